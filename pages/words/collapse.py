"""Once company moves too, only random words keep everything from becoming alike."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

import numpy as np

import engine
from engine import InputError
from engine.arrays import Floats, Ints, unit
from engine.embedding import BothTables, sgns_step
from engine.errors import quoted
from engine.readers import tokenize
from ui.marks import Mark, Selection, Style, arrow, cloud, thing_color, xy
from ui.picture import Panel, Picture, Sum, Term, Working
from ui.pictures import Area, axes, camera_on, curves, dot, ghost_dot
from ui.scene import settings as declare
from ui.scene.contract import Beat, Names, Progress, Scene, Try
from ui.scene.recipes import script, text_source
from ui.scene.sample_text import read_typed
from ui.scene.wording import counted, number, numbers, product, short

from .moves import MIKOLOV
from .sample import THREE_SENTENCES

MOST_TOKENS = 80
FRAMES = 48
ALIKE = 0.7
SETTLING = 8  # passes
PLANE_WIDTH = 325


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
    return (asked + spare)[: min(6, max(2, len(asked)))]


def cosine(run: BothTables, pair: list[int]) -> Floats:
    first, second = unit(run.history[:, pair[:2]]).swapaxes(0, 1)
    along: Floats = (first * second).sum(axis=1)
    return along


def draw(runs: Runs, settings: Settings, pinned: Runs | None) -> Picture:
    labels = runs.without.labels
    rows = watched(labels, settings.watch)
    first, second = (short(labels[row]) for row in rows[:2])
    shown = np.unique((np.linspace(0, 1, FRAMES) ** 2.2 * settings.epochs).round().astype(int))
    both = (runs.without, runs.with_random)
    cosines = np.column_stack([cosine(run, rows)[shown] for run in both])
    reach = np.abs([run.history[shown] for run in both]).max(axis=(0, 2, 3))
    before = (pinned.without, pinned.with_random) if pinned else (None, None)
    titles = {
        "without": "No random words",
        "with": f"With {counted(settings.negatives, 'random word')}",
    }
    panels = [
        replace(
            plane(side, run, shown, rows, reach, old),
            title=[f"{title}: cosine {value}" for value in numbers(column, 2)],
        )
        for (side, title), run, old, column in zip(
            titles.items(), both, before, cosines.T, strict=True
        )
    ]
    lines = curves(
        "cosine",
        Area(4, 46, 236, 326),
        cosines,
        names=list(titles),
        colors=["ink", "accent"],
        xs=np.sqrt(shown),
        x_ticks={
            float(np.sqrt(n)): str(n) for n in (0, 10, 50, 100, 200, 300) if n <= settings.epochs
        },
        span=(-1, 1),
    )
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
        [
            *panels,
            Panel(
                "cosine",
                250,
                lines,
                f"{first} against {second}",
                "Cosine by pass; 1 is the same way",
            ),
        ],
        captions,
        f"Words train on two planes, one without random words and one with. {captions[-1]}",
        steps=[f"pass {epoch} of {settings.epochs}" for epoch in shown],
        seconds=np.r_[2.2, np.full(len(shown) - 1, 0.22)],
        working=working(runs, shown, rows, settings.selected),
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
    return cheat + " Random words rule that out." * bool(negatives)


def plane(
    side: str,
    run: BothTables,
    shown: Ints,
    rows: list[int],
    reach: Floats,
    pinned: BothTables | None,
) -> Panel:
    words, company = run.history[shown], run.company_history[shown]
    # The camera draws back as the vectors grow, at about the same scale for both planes.
    seen = np.concatenate([words, company, 0 * words[:, :1]], axis=1)
    low, high = np.minimum.accumulate(seen.min(axis=1)), np.maximum.accumulate(seen.max(axis=1))
    half = np.maximum(0.62 * np.maximum.accumulate(reach), (high - low).max(axis=1) / 2)
    corners = (low + high)[:, None] / 2 + half[:, None, None] * [[-1], [1]]
    camera = camera_on(Area(30, 48, PLANE_WIDTH - 30, 312), corners)
    marks: list[Mark] = [
        *axes(camera, numbered=False),
        cloud("company", company[..., 0], company[..., 1], 2.5, color="muted", opacity=0.6),
    ]
    for row, word in enumerate(run.labels):
        style = (
            Style(color=thing_color(watch_color(rows.index(row))))
            if row in rows
            else Style(color="muted", opacity=0.55)
        )
        marks.append(
            arrow(
                f"vector\n{word}",
                (0, 0),
                xy(words[:, row]),
                width=2.2 if row in rows else 1,
                gaps=(0, 5 * (row in rows)),
                **style | Style(pick=(side, word), tip=word),
            )
        )
    for position, row in enumerate(rows):
        word, color = run.labels[row], thing_color(watch_color(position))
        marks += dot(word, words[:, row], color=color, pick=(side, word), r=5)
        if pinned and word in pinned.labels:
            marks += ghost_dot(word, pinned.history[-1, pinned.labels.index(word)], color)
    return Panel(
        side,
        PLANE_WIDTH,
        marks,
        hint="Arrows are words; dots, their company vectors",
        camera=camera,
    )


def watch_color(position: int) -> int:
    """Tea, carburettor and coffee are watched in that order, and keep their colours from `meet`."""
    return {1: 2, 2: 1}.get(position, position)


def working(runs: Runs, shown: Ints, rows: list[int], selected: Selection) -> Working | None:
    labels = runs.without.labels
    if not selected or selected[1] not in labels:
        return None
    run, row = (
        runs.without if selected[0] == "without" else runs.with_random,
        labels.index(selected[1]),
    )
    pair = [rows[0], rows[1] if row == rows[0] else row]
    first, second = unit(run.history[shown][:, pair]).transpose(1, 2, 0)
    terms = [
        Term(name, [product(*both) for both in zip(a, b, strict=True)], a * b)
        for name, a, b in zip(("across", "up"), first, second, strict=True)
    ]
    return Working(
        f"{short(labels[pair[0]])} and {short(labels[pair[1]])}, {selected[0]} random words",
        [Sum(terms, "cosine", cosine(run, pair)[shown])],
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
