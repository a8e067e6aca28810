"""Once company moves too, only random words keep everything from becoming alike."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import partial

import numpy as np

import engine
from engine import InputError
from engine.arrays import Floats, Ints, unit
from engine.embedding import BothTables, sgns_step
from engine.errors import quoted
from engine.readers import tokenize
from ui.draw import (
    Drawing,
    Room,
    Style,
    arrow,
    axes,
    camera_on,
    cloud,
    curves,
    dot,
    ghost,
    thing_color,
    xy,
)
from ui.scene import (
    Beat,
    Names,
    Panel,
    Pick,
    Picture,
    Progress,
    Scene,
    Step,
    Steps,
    Sum,
    Try,
    Working,
    read_typed,
    script,
    text_source,
)
from ui.scene import settings as declare
from ui.scene.wording import counted, number, numbers, short

from ._shared.cosines import axis_terms, cosine
from ._shared.papers import MIKOLOV
from ._shared.sample import THREE_SENTENCES

MOST_TOKENS = 80
FRAMES = 48
ALIKE = 0.7
SETTLING = 8  # passes
# Tea, carburettor and coffee are watched in that order, and keep their colours from `meet`.
COLORS = [thing_color(i) for i in (0, 2, 1, 3, 4, 5)]
PLANES = {"without": "Pulls only", "with": "With pushes"}
STEPS = Steps(
    Step("start", tuple(PLANES.values()), 2.2),
    Step("passes", (*PLANES.values(), "Cosine"), 0.22, frames=None),
    Step("end", ("Cosine", *PLANES.values()), 0.22),
)


@dataclass(frozen=True)
class Settings(declare.Settings):
    negatives: int = declare.slider("Random words, on the right", 3, 0, 8)
    sentences: str = declare.typed("Sentences", THREE_SENTENCES, lines=4)
    watch: str = declare.typed(
        "Words to watch",
        "tea, carburettor, coffee",
        most=200,
        view=True,
        help="The first two are compared.",
    )
    seed: int = declare.random_seed(1)
    epochs: int = declare.slider("Passes over the text", 200, 10, 300, 10, folded=True)


@dataclass(frozen=True)
class Runs:
    without: BothTables
    with_random: BothTables

    def side(self, name: str) -> BothTables:
        return self.without if name == "without" else self.with_random


def compute(settings: Settings) -> Iterator[Progress[Runs]]:
    tokens = read_typed(settings.sentences).tokens
    if sum(map(len, tokens)) > MOST_TOKENS:
        raise InputError(
            f"This toy takes {MOST_TOKENS} words in all. “Your sentences” takes a book."
        )
    runs: list[BothTables] = []
    for negatives in (0, settings.negatives):
        yield Progress(len(runs) / 2, f"Training with {counted(negatives, 'random word')}")
        runs.append(
            engine.train_both_tables(
                tokens, negatives=negatives, epochs=settings.epochs, seed=settings.seed
            )
        )
    yield Progress(1, "Done", Runs(*runs))


def watched(labels: list[str], typed: str) -> list[int]:
    """The words asked for that are in the text, made up to two with its rarest."""
    asked = [labels.index(word) for word in dict.fromkeys(tokenize(typed)) if word in labels]
    spare = [row for row in reversed(range(len(labels))) if row not in asked]
    if len(labels) < 2:
        raise InputError("Write at least two different words.")
    return (asked + spare)[: min(len(COLORS), max(2, len(asked)))]


@dataclass(frozen=True)
class Watching:
    runs: Runs
    shown: Ints  # the pass in each frame
    rows: list[int]  # the watched words

    def cosine(self, side: str, pair: list[int]) -> Floats:
        return cosine(*self.runs.side(side).history[self.shown][:, pair].swapaxes(0, 1))


def draw(runs: Runs, settings: Settings, pinned: Runs | None) -> Picture:
    labels = runs.without.labels
    rows = watched(labels, settings.watch)
    first, second = (short(labels[row]) for row in rows[:2])
    shown = np.unique((np.linspace(0, 1, FRAMES) ** 2.2 * settings.epochs).round().astype(int))
    watching = Watching(runs, shown, rows)
    cosines = np.column_stack([watching.cosine(side, rows[:2]) for side in PLANES])
    panels, hint = [], "Arrows are words; dots, their company vectors"
    headings = "No random words", f"With {counted(settings.negatives, 'random word')}"
    for side, heading, column in zip(PLANES, headings, cosines.T, strict=True):
        titles = [f"{heading}: cosine {value}" for value in numbers(column, 2)]
        drawing = partial(plane, watching, side, pinned.side(side) if pinned else None)
        panels.append(Panel(PLANES[side], drawing, titles, hint, 325))
    chart, hint = partial(cosine_chart, cosines, shown), "Cosine by pass; 1 is the same way"
    panels.append(Panel("Cosine", chart, f"{first} against {second}", hint, 250))
    captions = [
        f"Pass {epoch}: the likeness (cosine) of {first} and {second} is {number(a, 2)} without"
        f" random words, and {number(b, 2)} with {settings.negatives}."
        for epoch, (a, b) in zip(shown, cosines, strict=True)
    ]
    captions[0] = (
        "Both runs start from the same small random places. Now the company vectors, the grey dots,"
        " move as well."
    )
    for frame in np.flatnonzero((shown > 0) & (shown < SETTLING)):
        captions[frame] += " This early, the directions are still mostly chance."
    captions[-1] += moral(*xy(cosines[-1]), settings.negatives)
    missing = [quoted(word) for word in tokenize(settings.watch) if word not in labels]
    return Picture(
        panels,
        captions,
        f"Words train on two planes, one without random words and one with. {captions[-1]}",
        STEPS,
        [f"pass {epoch} of {settings.epochs}" for epoch in shown],
        receipt=f"Not in the sentences, so not watched: {', '.join(missing)}." if missing else "",
    )


def moral(without: float, with_random: float, negatives: int) -> str:
    if without <= ALIKE:
        return " This time pulls alone do not make the two alike."
    if negatives and with_random > ALIKE:
        return " These two end up alike even with random words."
    cheat = (
        " With pulls alone, the easy way to predict every neighbour is to make everything match."
    )
    return f"{cheat} Random words rule that out." if negatives else cheat


def cosine_chart(cosines: Floats, shown: Ints, room: Room) -> Drawing:
    """Most of the change comes early, so passes are spaced by their square roots."""
    ticks = {n**0.5: str(n) for n in (0, 10, 50, 100, 200, 300) if n <= shown[-1]}
    colors = ["ink", "accent"]
    return curves(room, cosines, list(PLANES), colors, ticks, xs=np.sqrt(shown), span=(-1, 1))


def plane(watching: Watching, side: str, pinned: BothTables | None, room: Room) -> Drawing:
    run, shown, rows = watching.runs.side(side), watching.shown, watching.rows
    words, company = run.history[shown], run.company_history[shown]
    # The camera draws back as the vectors grow, at about the same scale for both planes.
    reach = np.abs([watching.runs.side(s).history[shown] for s in PLANES]).max(axis=(0, 2, 3))
    seen = np.concatenate([words, company, 0 * words[:, :1]], axis=1)
    low, high = np.minimum.accumulate(seen.min(axis=1)), np.maximum.accumulate(seen.max(axis=1))
    half = np.maximum(0.62 * np.maximum.accumulate(reach), (high - low).max(axis=1) / 2)
    corners = (low + high)[:, None] / 2 + half[:, None, None] * [[-1], [1]]
    yield (camera := camera_on(room, corners))
    yield from axes(room, camera, numbered=False)
    yield cloud(*xy(company), 2.5, color="muted", opacity=0.6)
    picks = [Pick((side, w), partial(likeness, watching, side, w)) for w in run.labels]
    for row, word in enumerate(run.labels):
        if row not in rows:
            style = Style(color="muted", opacity=0.55, pick=picks[row], tip=word)
            yield arrow((0, 0), xy(words[:, row]), width=1, **style)
    for row, color in zip(rows, COLORS, strict=False):
        word, style = run.labels[row], Style(color=color, pick=picks[row])
        yield arrow((0, 0), xy(words[:, row]), width=2.2, gaps=(0, 5), **style)
        yield from dot(word, words[:, row], 5, **style)
        if pinned and word in pinned.labels:
            yield from ghost(xy(pinned.history[-1, pinned.labels.index(word)]), color)


def likeness(watching: Watching, side: str, word: str) -> Working:
    """The cosine of the first watched word with this one, or if this is it, with the second."""
    run, (first, second, *_) = watching.runs.side(side), watching.rows
    pair = [first, second if word == run.labels[first] else run.labels.index(word)]
    terms = axis_terms(*unit(run.history[watching.shown][:, pair]).swapaxes(0, 1))
    return Working(
        f"{short(run.labels[pair[0]])} and {short(run.labels[pair[1]])}, {side} random words",
        [Sum(terms, "cosine", watching.cosine(side, pair))],
        "Both vectors are first scaled to length 1.",
    )


SCENE = Scene(
    id="collapse",
    title="Why random words",
    question="What stops every word from becoming the same?",
    lead=(
        "In the real thing nobody places the company vectors: they are learned too. That opens a"
        " way to cheat. Here are two runs from the same start, one with pulls alone and one with"
        " pushes as well."
    ),
    defaults=Settings(),
    compute=compute,
    draw=draw,
    tries=[
        Try(
            "Remove “a”, the one shared word",
            {"sentences": THREE_SENTENCES.replace("a new", "new")},
        ),
        Try("Is one random word enough?", {"negatives": 1}),
        Try("Compare tea with coffee", {"watch": "tea, coffee"}),
    ],
    beats=[
        Beat(
            "With pulls alone, even carburettor ends up like tea. Random words prevent it.",
            "Both runs start alike, and now the company moves too. With only pulls, the easy way to"
            " predict every neighbour is to make everything match. The shared word “a” is enough to"
            " drag the sentences together. Pushing from random words rules out that cheat.",
            guess="Without the push, where does carburettor end up?",
        )
    ],
    names=Names(
        "The cheat is **representation collapse**. The random words are **negative samples**, drawn"
        " in proportion to their count to the power 0.75. The two tables are the **input** and"
        " **output** embeddings, and a step touches only *k* + 2 of their vectors.",
        r"\text{raise}\quad \log \sigma(c \cdot w) + \sum_{i=1}^{k} \log \sigma(-n_i \cdot w)",
        [sgns_step],
        [MIKOLOV],
    ),
    table=lambda runs, _: {
        "word": runs.with_random.labels,
        "across, with random words": runs.with_random.history[-1, :, 0].tolist(),
        "up, with random words": runs.with_random.history[-1, :, 1].tolist(),
    },
    recipe=lambda _, s: script(
        text_source(s.sentences),
        f"options = dict(negatives={s.negatives}, epochs={s.epochs}, seed={s.seed})",
        "result = engine.train_both_tables(tokens, **options).history[-1, :, 1]",
    ),
    left_over="That is the whole algorithm. All it needs now is text.",
    see_also=("Train it on your own sentences", "corpus"),
)
