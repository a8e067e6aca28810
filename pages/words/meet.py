"""Tea and coffee meet without ever sharing a sentence."""

from dataclasses import dataclass
from functools import cache, partial

import numpy as np

from engine import InputError
from engine.arrays import Floats, pca_axes
from engine.embedding import logistic_step
from ui.draw import (
    Drawing,
    Room,
    Style,
    camera_on,
    curves,
    dot,
    line,
    rule,
    text,
    text_width,
    thing_color,
    xy,
)
from ui.scene import (
    Beat,
    Names,
    Panel,
    Picture,
    Points,
    Scene,
    Step,
    Steps,
    Sum,
    Term,
    Try,
    Working,
    as_places,
    as_points,
    explains,
)
from ui.scene.wording import counted, listed, number, numbers, short
from ui.views import charts

from ._shared import moves
from ._shared.move_captions import run_captions
from ._shared.move_panels import SIDE_WIDTH, move_panels, steps_of
from ._shared.moves import MoveSettings, Run, keeps_setting, vectors_setting
from ._shared.papers import MIKOLOV

STEPS = steps_of("Distance")
DRINKS = "tea: drank, cup; not engine\ncoffee: drank, cup; not engine\ncarburettor: engine; not cup"


@dataclass(frozen=True)
class Settings(MoveSettings):
    keeps: str = keeps_setting(DRINKS)
    starts: Points = vectors_setting(
        "Starts", {"tea": (1, -1), "coffee": (-1, 1), "carburettor": (1, 1)}
    )
    company: Points = vectors_setting(
        "Company", {"drank": (0, 1), "cup": (1, 0), "engine": (-1, -1)}
    )


def compute(settings: Settings) -> Run:
    run = moves.compute(settings)
    if len(run.words) < 2:
        raise InputError("It takes two to meet. Add a line like “coffee: drank, cup; not engine”.")
    return run


def distances(places: Floats) -> Floats:
    """From the first word to each of the others: (frames, words − 1)."""
    apart: Floats = np.linalg.norm(places[:, 1:] - places[:, :1], axis=2)
    return apart


def draw(run: Run, settings: Settings, pinned: Run | None) -> Picture:
    apart, (first, second, *_) = distances(run.places), map(short, run.words)
    company = "; ".join(
        f"{short(word)} with {listed(list(dict.fromkeys(kept)))}"
        for word, kept in list(run.keeps.items())[:3]
    )
    captions = run_captions(
        run,
        f"The words start at places that mean nothing, {first} and {second}"
        f" {number(apart[0, 0], 2)} apart. We have seen {company}.",
        [f"{first} and {second} are {d} apart" for d in numbers(apart[:, 0], 2)],
        verdict(run, apart[:, 0], settings.rounds),
    )
    tape = Style(dashed=True, color="muted", pick=distance(run))
    tape["opacity"] = np.arange(len(apart)) > run.singles
    panels = [
        *move_panels(run, pinned, [rule(xy(run.places[:, 0]), xy(run.places[:, 1]), **tape)]),
        Panel("Distance", partial(distance_chart, run), f"Distance from {first}", width=SIDE_WIDTH),
    ]
    alt = f"{listed(run.words, 6)} move on a plane. {captions[-1]}"
    return Picture(panels, captions, alt, steps_of("Distance", run.singles), run.labels())


def distance_chart(run: Run, room: Room) -> Drawing:
    apart, (first, *others) = distances(run.places), run.words
    colors, printed = [thing_color(i) for i in range(1, len(run.words))], numbers(apart[:, 0], 2)
    head, body = room.rows(40, "1fr")
    figure, name = head.columns(text_width(printed, "figure"), "1fr", gap=8)
    tip = f"The distance from {first} to {others[0]}"
    yield text(figure, printed, "figure", color=colors[0], pick=distance(run), tip=tip)
    yield text(name.trim(top=9), f"to {others[0]}", color=colors[0])
    ticks = {0.0: "start", run.made[-1]: f"round {run.arguments['rounds']}"}
    yield from curves(body, apart, others, colors, ticks, xs=run.made)


def verdict(run: Run, apart: Floats, rounds: int) -> str:
    first, second = run.words[:2]
    shared = [name for name in dict.fromkeys(run.keeps[first]) if name in run.keeps[second]]
    fact = (
        f"After {counted(rounds, 'round')}, {short(first)} and {short(second)} are"
        f" {number(apart[-1], 2)} apart; they started {number(apart[0], 2)} apart."
    )
    if not shared:
        return f"{fact} They keep no company in common."
    never_met = second not in run.keeps[first] and first not in run.keeps[second]
    if never_met and apart[-1] < apart[0] / 2:
        return (
            f"{fact} They never shared a sentence: keeping the same company, {listed(shared)}, was"
            " enough. That is word2vec."
        )
    return f"{fact} The company they have in common is {listed(shared)}."


@explains("distance")
def distance(run: Run) -> Working:
    gaps, apart = run.places[:, 0] - run.places[:, 1], distances(run.places)[:, 0]
    terms = [
        Term(f"gap {name}, squared", [f"{g}²" for g in numbers(np.abs(gap))], gap**2)
        for name, gap in zip(("across", "up"), gaps.T, strict=True)
    ]
    note = [f"The distance is its square root, {d}." for d in numbers(apart)]
    title = f"From {short(run.words[0])} to {short(run.words[1])}"
    return Working(title, [Sum(terms, "distance squared", apart**2)], note)


@cache
def preview() -> Picture:
    run = compute(Settings())
    places = run.trails.history[[0, 1, 2, 3, 5, 8, 12, 18, 27, 38, 50]]
    places = places @ pca_axes(places[-1])  # turned to lie along the wide preview

    def drawing(room: Room) -> Drawing:
        yield camera_on(room, places.reshape(-1, 2), margin=10)
        for i, word in enumerate(run.words):
            color = thing_color(i)
            yield line(*xy(places[:, i]), upto=np.arange(len(places)), color=color, opacity=0.5)
            yield from dot(word, places[:, i], 5, color=color)

    alt = "Tea and coffee drift together, and carburettor away."
    steps = Steps(Step("start", (), 1.2), Step("rounds", (), 0.3, None), Step("end", (), 2))
    return Picture([Panel("Plane", drawing, width=270, height=96)], [alt] * len(places), alt, steps)


SCENE = Scene(
    id="meet",
    title="Words meet",
    question="How can tea find coffee, if they never meet?",
    lead=(
        "“I drank tea from a cup.” “I drank coffee from a cup.” “The engine needs a new"
        " carburettor.” A table for a million words would have 10¹² cells, so give each word a"
        " place instead, and nudge it to predict its company."
    ),
    defaults=Settings(),
    compute=compute,
    draw=draw,
    tries=[
        Try(
            "Put coffee in the engine",
            {"keeps": DRINKS.replace("coffee: drank, cup; not engine", "coffee: engine; not cup")},
        ),
        Try(
            "Start coffee far away",
            lambda s: {"starts": as_points(as_places(s.starts) | {"coffee": (-4, -2)})},
        ),
        Try("Keep going for 500 rounds", {"rounds": 500}),
    ],
    beats=[
        Beat(
            "A table of all words is too big, so give each word a place instead.",
            "A row and a column for every word makes a vast table, nearly all of it empty. Earlier"
            " models that avoided it were slow, so word2vec bet on a cruder model and far more"
            " text. Each word is just a point, and starts anywhere. The arrows are the company that"
            " it may be seen with.",
            STEPS.hold("start"),
        ),
        Beat(
            "A word is pulled along its company, and pushed from a random word.",
            "Tea was seen with “drank”, so it moves along that arrow. The worse it predicted that"
            " neighbour, the longer the move. Then it is pushed from a word that it was not seen"
            " with. Without that push, the model could cheat by making everything match.",
            STEPS.play(until="move 2"),
        ),
        Beat(
            "Tea and coffee meet, though they never shared a sentence.",
            "Now every word takes its turn, round after round. Nothing pulls tea towards coffee:"
            " they fill the same gaps, so they must predict the same neighbours. Watch the distance"
            " between them fall, while carburettor goes its own way. That is word2vec.",
            STEPS.play("move 4"),
            guess="No two of these words share a sentence. Which two will end up closest?",
        ),
    ],
    names=Names(
        "This is word2vec’s **skip-gram with negative sampling**. A word’s place is its"
        " **embedding**, the match is a **dot product**, the squash σ is the **logistic function**,"
        " and each nudge is a step of **stochastic gradient descent**. Earlier models were slow;"
        " this one bet on being cruder and reading far more, and its authors report 100 billion"
        " words a day on one machine.",
        r"\text{pull: } w \leftarrow w + \eta\,\bigl(1 - \sigma(w \cdot c)\bigr)\,c \qquad"
        r" \text{push: } w \leftarrow w - \eta\,\sigma(w \cdot n)\,n",
        [logistic_step],
        [MIKOLOV],
    ),
    table=lambda run, _: run.table(),
    recipe=lambda run, _: run.recipe(),
    charts=lambda run, _: [
        charts.curve(
            f"From {run.words[0]} to {run.words[1]}",
            np.arange(len(run.trails.history)),
            distances(run.trails.history)[:, 0],
            "round",
            "distance",
        )
    ],
    left_over="One word, one place. What about a word with two meanings?",
    see_also=(
        "They meet with the push switched off, too. So what are random words for?",
        "collapse",
    ),
)
