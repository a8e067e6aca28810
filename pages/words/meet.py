"""Tea and coffee meet without ever sharing a sentence."""

from dataclasses import dataclass
from functools import cache

import numpy as np

from engine import InputError
from engine.arrays import Floats, pca_axes
from engine.embedding import logistic_step
from ui.marks import line, rule, text, thing_color, xy
from ui.picture import Panel, Picture, Sum, Term, Working
from ui.pictures import Area, camera_on, curves, dot
from ui.scene.contract import Beat, Names, Scene, Try
from ui.scene.settings import Points, as_places, as_points
from ui.scene.wording import counted, listed, number, numbers, short
from ui.views import charts

from . import moves
from .move_pictures import (
    SIDE_WIDTH,
    move_working,
    plane_panel,
    run_captions,
    squash_marks,
    squash_titles,
)
from .moves import MIKOLOV, MoveSettings, Run, keeps_setting, vectors_setting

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
    frames, here, there = len(apart), run.places[:, 0], run.places[:, 1]
    tape = rule(
        "tape",
        xy(here),
        xy(there),
        dashed=True,
        color="muted",
        opacity=np.arange(frames) > run.singles,
        pick=("distance",),
    )
    side = [
        *squash_marks(run),
        text("distance title", 8, 186, f"Distance from {first}", size=16, bold=True, fit=190),
        text(
            "distance",
            344,
            186,
            [f"{short(second, 12)}: {d}" for d in numbers(apart[:, 0], 2)],
            size=16,
            bold=True,
            anchor="end",
            color=thing_color(1),
            pick=("distance",),
            tip=f"The distance from {first} to {second}",
        ),
        *curves(
            "apart",
            Area(10, 212, 344, 344),
            apart,
            names=run.words[1:],
            colors=[thing_color(i) for i in range(1, len(run.words))],
            xs=run.made,
            x_ticks={0: "start", int(run.made[-1]): f"round {settings.rounds}"},
        ),
    ]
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
    return Picture(
        [plane_panel(run, pinned, [tape]), Panel("side", SIDE_WIDTH, side, squash_titles(run))],
        captions,
        f"{listed(run.words, 6)} move on a plane. {captions[-1]}",
        steps=run.steps(),
        seconds=run.seconds(),
        working=(
            distance_working(run)
            if settings.selected == ("distance",)
            else move_working(run, settings.selected)
        ),
    )


def verdict(run: Run, apart: Floats, rounds: int) -> str:
    first, second = run.words[:2]
    shared = [name for name in dict.fromkeys(run.keeps[first]) if name in run.keeps[second]]
    fact = (
        f"After {counted(rounds, 'round')}, {short(first)} and {short(second)} are"
        f" {number(apart[-1], 2)} apart; they started {number(apart[0], 2)} apart."
    )
    if not shared:
        return f"{fact} They keep no company in common."
    strangers = second not in run.keeps[first] and first not in run.keeps[second]
    if strangers and apart[-1] < apart[0] / 2:
        return (
            f"{fact} They never shared a sentence: keeping the same company, {listed(shared)}, was"
            " enough. That is word2vec."
        )
    return f"{fact} The company they have in common is {listed(shared)}."


def distance_working(run: Run) -> Working:
    gaps, apart = run.places[:, 0] - run.places[:, 1], distances(run.places)[:, 0]
    terms = [
        Term(f"gap {name}, squared", [f"{g}²" for g in numbers(np.abs(gap))], gap**2)
        for name, gap in zip(("across", "up"), gaps.T, strict=True)
    ]
    note = [f"The distance is its square root, {d}." for d in numbers(apart)]
    return Working(
        f"From {listed(run.words[:1])} to {listed(run.words[1:2])}",
        [Sum(terms, "distance squared", apart**2)],
        note,
    )


@cache
def preview() -> Picture:
    run = compute(Settings())
    places = run.trails.history[[0, 1, 2, 3, 5, 8, 12, 18, 27, 38, 50]]
    places = places @ pca_axes(places[-1])  # turned to lie along the wide preview
    marks = []
    for i, word in enumerate(run.words):
        trail = line(
            f"trail{i}",
            *xy(places[:, i]),
            upto=np.arange(len(places)),
            color=thing_color(i),
            opacity=0.5,
        )
        marks += [trail, *dot(word, places[:, i], color=thing_color(i), pick=(), r=5)]
    camera = camera_on(Area(10, 12, 260, 86), places.reshape(-1, 2))
    alt = "Tea and coffee drift together, and carburettor away."
    panel = Panel("plane", 270, marks, height=96, camera=camera)
    return Picture([panel], [alt] * len(places), alt, seconds=[1.2, *[0.3] * (len(places) - 2), 2])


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
            (0, 0),
        ),
        Beat(
            "A word is pulled along its company, and pushed from a random word.",
            "Tea was seen with “drank”, so it moves along that arrow. The worse it predicted that"
            " neighbour, the longer the move. Then it is pushed from a word that it was not seen"
            " with. Without that push, the model could cheat by making everything match.",
            (0, 2),
        ),
        Beat(
            "Tea and coffee meet, though they never shared a sentence.",
            "Now every word takes its turn, round after round. Nothing pulls tea towards coffee:"
            " they fill the same gaps, so they must predict the same neighbours. Watch the distance"
            " between them fall, while carburettor goes its own way. That is word2vec.",
            (4, -1),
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
