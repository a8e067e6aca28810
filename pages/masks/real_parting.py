"""One word in several sentences: it starts in one place, and parts layer by layer."""

import numpy as np

from engine import InputError
from engine.arrays import Floats, unit
from engine.errors import quoted
from engine.readers import STOP_WORDS, tokenize
from ui.marks import Mark, Selection, Style, circle, label, line, text, thing_color, xy
from ui.picture import Panel, Picture, Sum, Term, Working
from ui.pictures import Area, bars, camera_on
from ui.scene.wording import number, product, short

from .real_reading import Read

DIMENSIONS_SHOWN = 5


def places_of(read: Read, word: str) -> Floats:
    """(stages, sentences, width) unit vectors. A word of several pieces is their mean."""
    if len(read.sentences) < 2:
        raise InputError("Write two or more sentences that share a word, a line each.")
    found = []
    for n, sentence in enumerate(read.sentences, 1):
        if not (pieces := sentence.pieces_of(word)):
            raise InputError(
                f"Sentence {n} lacks the word {quoted(word)}. Put it in, or follow another word."
            )
        stages = np.concatenate([sentence.reading.words[None], sentence.reading.states])
        found.append(stages[:, pieces].mean(axis=1))
    return unit(np.stack(found, axis=1).astype(float))


def flattened(units: Floats) -> Floats:
    """Each stage's widest flat view, turned to lie as near as it can to the stage after."""
    views: list[Floats] = []
    for stage in units[::-1]:
        directions, spreads, _ = np.linalg.svd(stage - stage.mean(axis=0), full_matrices=False)
        view = (directions * spreads)[:, :2]
        if views:
            left, _, right = np.linalg.svd(view.T @ views[-1])
            view = view @ left @ right
        views.append(view)
    return np.array(views[::-1])


def draw_parting(read: Read, word: str, selected: Selection, pinned: Read | None) -> Picture:
    units = places_of(read, word)
    cosines = units @ units.swapaxes(1, 2)  # (stages, sentences, sentences)
    layers = [f"layer {n}" for n in range(1, len(units) - 1)]
    lines = captions(read, word, cosines)
    return Picture(
        [
            plane_panel(read, word, flattened(units), units.shape[2]),
            likeness_panel(read, word, cosines, pinned),
        ],
        lines,
        f"“{short(word)}” in {len(read.sentences)} sentences, layer by layer. {lines[-1]}",
        steps=["the word alone", "with its position", *layers],
        seconds=[3.5, 3.5, *[1.6] * len(layers)],
        working=working(units, cosines, selected),
    )


def plane_panel(read: Read, word: str, places: Floats, width: int) -> Panel:
    marks: list[Mark] = []
    for n, sentence in enumerate(read.sentences):
        style, (xs, ys) = Style(color=thing_color(n)), xy(places[:, n])
        # Dots that lie on top of each other show no numeral.
        apart = np.linalg.norm(np.delete(places, n, axis=1) - places[:, [n]], axis=2).min(axis=1)
        numerals = np.where(apart > np.ptp(places) / 16, str(n + 1), "").tolist()
        before = sentence.text[: sentence.reading.spans[sentence.pieces_of(word)[0]][0]]
        company = before if sentence.reading.causal else sentence.text
        telling = [each for each in tokenize(company) if each not in {*STOP_WORDS, *tokenize(word)}]
        marks += [
            line(
                f"trail {n}",
                xs,
                ys,
                upto=np.arange(len(xs)),
                width=1.5,
                **style | Style(opacity=0.5),
            ),
            circle(
                f"use {n}",
                xs,
                ys,
                10,
                text=numerals,
                **style | Style(pick=("cosine", str(n)), tip=sentence.text),
            ),
            label(
                f"use name {n}",
                xs,
                ys,
                short(f"{n + 1}. {' '.join(telling[-2:])}", 26),
                gap=12,
                size=14,
                **style,
            ),
        ]
    seen = np.vstack([places.reshape(-1, 2), [(-0.05, -0.05), (0.05, 0.05)]])
    hint = f"A projection of {width} dimensions, about their middle"
    return Panel(
        "plane",
        470,
        marks,
        f"Where “{short(word)}” is",
        hint,
        camera=camera_on(Area(70, 60, 400, 300), seen),
    )


def likeness_panel(read: Read, word: str, cosines: Floats, pinned: Read | None) -> Panel:
    count, old = len(read.sentences), {}
    if (
        pinned
        and len(pinned.sentences) > 1
        and all(each.pieces_of(word) for each in pinned.sentences)
    ):
        last = places_of(pinned, word)[-1]
        old = dict(enumerate((last @ last[0]).tolist()))
    pitch, marks = min(62, 290 / count), []
    for n, sentence in enumerate(read.sentences):
        top = 34 + n * pitch
        marks.append(
            text(
                f"sentence {n}",
                8,
                top + 9,
                f"{n + 1}. {sentence.text}",
                size=14.5,
                fit=410,
                color=thing_color(n),
            )
        )
        marks += bars(
            f"cosine {n}",
            Area(-4, top + 18, 424, top + 42),
            [" "],
            cosines[:, 0, [n]],
            colors=[thing_color(n)],
            picks=[("cosine", str(n))],
            ghosts=[old.get(n)],
            top=1,
            digits=2,
        )
    return Panel(
        "likeness",
        430,
        marks,
        "How like it is to that in sentence 1",
        "Cosine, in all the dimensions. Click for the sum.",
    )


def captions(read: Read, word: str, cosines: Floats) -> list[str]:
    name, (first, second) = f"“{short(word, 16)}”", np.triu_indices(len(read.sentences), 1)
    pairs = cosines[:, first, second]

    def pair(stage: int, at: int) -> str:
        return f"{first[at] + 1} and {second[at] + 1} ({number(pairs[stage, at], 2)})"

    pieces = len(read.sentences[0].pieces_of(word))
    split = f" It is the mean of its {pieces} pieces." * (pieces > 1)
    same = pairs[0].min() > 1 - 1e-6
    start = (
        "has one stored vector, as in word2vec: the same in every sentence"
        if same
        else "is spelt in different pieces in these sentences, so it starts in more than one place"
    )
    lines = [
        f"Before any layer, {name} {start}.{split}",
        (
            "Each is told its position, and nothing yet about its company. The furthest apart are"
            f" {pair(1, int(pairs[1].argmin()))}."
        ),
        *(
            f"Layer {stage - 1} blends in whatever company it can see, as in the toy. The furthest"
            f" apart are now {pair(stage, int(pairs[stage].argmin()))}."
            for stage in range(2, len(pairs))
        ),
    ]
    if pairs[-1].min() > 0.99:
        stage = int(pairs.min(axis=1).argmin())
        widest = f"after layer {stage - 1}" if stage > 1 else "before any layer"
        why = " This model sees only the words before it." * read.sentences[0].reading.causal
        if pairs.min() < 0.95:
            why = " The last layers turn all vectors much the same way, which hides the difference."
        lines[-1] = (
            f"At the top, no two have a cosine under {number(pairs[-1].min(), 3)}. They were"
            f" furthest apart, at {number(pairs.min(), 2)}, {widest}.{why}"
        )
    else:
        nearest = f", and the nearest {pair(-1, int(pairs[-1].argmax()))}" * (len(first) > 1)
        lines[-1] = (
            f"At the top, {name} wears a mask made by its company. The furthest apart are"
            f" {pair(-1, int(pairs[-1].argmin()))}{nearest}."
        )
    return lines


def working(units: Floats, cosines: Floats, selected: Selection) -> Working | None:
    if selected[:1] != ("cosine",) or (n := int(selected[1])) >= units.shape[1]:
        return None
    parts = units[:, 0] * units[:, n]
    largest = np.argsort(-np.abs(parts[-1]))
    terms = [
        Term(f"dimension {d + 1}", [product(*pair) for pair in units[:, [0, n], d]], parts[:, d])
        for d in largest[:DIMENSIONS_SHOWN]
    ]
    rest = largest[DIMENSIONS_SHOWN:]
    terms.append(Term(f"the other {len(rest)}", "", parts[:, rest].sum(axis=1)))
    return Working(
        f"In sentences 1 and {n + 1}",
        [Sum(terms, "their cosine", cosines[:, 0, n])],
        "Both vectors are first scaled to length 1.",
    )
