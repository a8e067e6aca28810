"""The plane, the two sentences and the arithmetic of `weigh`. `learn` shares the parts."""

import math

import numpy as np
from numpy.typing import ArrayLike

from engine.arrays import Floats
from ui.marks import (
    Edit,
    Mark,
    Selection,
    Style,
    Track,
    arrow,
    circle,
    label,
    text,
    thing_color,
    xy,
)
from ui.picture import Camera, Panel, Sum, Term, Working
from ui.pictures import Area, axes, camera_on, sentence_rows, spectrum, vector
from ui.scene.wording import number, numbers, product, short

from ._shared.blend import Blend, Weighing
from ._shared.lexicon import PLACES

STEPS = ("average", "match", "raise e", "divide", "blend")
PLANE_WIDTH, SENTENCE_WIDTH = 280, 310
ROWS = Area(8, 50, 176, 250)
COLUMNS = {"match": 212, "raise e": 258, "divide": 302}
LEFT, RIGHT, LINE = 54, 246, 304
RIVER, MONEY = thing_color(3), thing_color(0)
SMALL = {word for word, place in PLACES.items() if max(place) < 0.9}
FRAME = np.arange(len(STEPS))
BLENDING = np.array([step == "blend" for step in STEPS])


def word_color(place: Floats) -> str:
    if np.linalg.norm(place) < 0.9:
        return "muted"
    return RIVER if place[0] > 2 * place[1] else MONEY if place[1] > 2 * place[0] else "ink"


def compact(value: float) -> str:
    """Five characters or so, whatever the size."""
    if value >= 1e4 or 0 < value < 0.005:
        return (
            f"{value:.0e}".replace("e+0", "e")
            .replace("e+", "e")
            .replace("e-0", "e-")
            .replace("-", "−")
        )
    return number(value, 2 if value < 10 else 1 if value < 100 else 0)


def word_places(weighing: Weighing) -> dict[str, tuple[str, Floats]]:
    """Each word as it is written, and its place."""
    return {
        word: (written, place)
        for blend in weighing.blends
        for word, written, place in zip(blend.words, blend.written, blend.vectors, strict=True)
    }


def plane_camera(weighing: Weighing, also: ArrayLike) -> Camera:
    """Takes in every word, and these points."""
    words = [blend.vectors for blend in weighing.blends]
    seen = np.vstack([(-0.7, -0.2), (2.1, 2.1), also, *words])
    return camera_on(Area(12, 52, PLANE_WIDTH - 24, 310), seen)


def word_marks(weighing: Weighing) -> list[Mark]:
    places, marks = word_places(weighing), []
    # The small words lie on top of each other, so they share one label until they are moved.
    small = [
        word for word in places if word in SMALL and np.array_equal(places[word][1], PLACES[word])
    ]
    for word, (written, place) in places.items():
        unknown, touch = (
            word in weighing.unknown,
            Style(drag=Edit("moved", (word,)), pick=("word", word)),
        )
        if word in small:
            tip = f"{written}: drag to move"
            marks.append(
                circle(
                    f"handle\n{word}",
                    *xy(place),
                    4.5,
                    fill=0.15,
                    width=1.4,
                    **touch | Style(color="muted", tip=tip),
                )
            )
            continue
        color = "warn" if unknown else word_color(place)
        words = f"{written}?" if unknown else written
        marks += vector(
            word,
            place,
            color=color,
            words=words,
            drag=touch["drag"],
            pick=touch["pick"],
            dashed=unknown,
        )
    if small:
        x, y = np.mean([places[word][1] for word in small], axis=0)
        names = ", ".join(places[word][0] for word in small[:2]) + "…" * (len(small) > 2)
        marks.append(label("small", x, y, names, gap=12, angle=math.pi, size=14, color="muted"))
    return marks


def plane_panel(weighing: Weighing) -> Panel:
    places, camera = word_places(weighing), plane_camera(weighing, weighing.query)
    marks = axes(camera, numbered=False)
    marks += vector(
        "the query",
        weighing.query,
        color="accent",
        words="query",
        drag=Edit("query", ("query",)),
        pick=("query",),
        opacity=np.where(FRAME > 0, 1, 0.3),
        width=3,
    )
    marks += word_marks(weighing)
    for side, blend in enumerate(weighing.blends):
        x, y = xy(np.where(BLENDING[:, None], blend.output, places[weighing.word][1]))
        new = Style(color="accent", opacity=BLENDING, pick=("blend", str(side)))
        named = new | Style(tip=f"{weighing.word} in sentence {side + 1}")
        marks += [
            arrow(
                f"shift{side}",
                xy(places[weighing.word][1]),
                (x, y),
                gaps=(7, 11),
                **new | Style(dashed=True),
            ),
            circle(f"blend{side}", x, y, 9, text=str(side + 1), **named),
            label(f"blend name{side}", x, y, "new", gap=11, size=14, bold=True, **new),
        ]
    return Panel(
        "plane",
        PLANE_WIDTH,
        marks,
        "Across is river, up is money",
        "Set by hand. Drag any arrow’s tip.",
        camera=camera,
    )


def row_picks(weighing: Weighing, side: int) -> list[Selection]:
    return [("row", str(side), str(i)) for i in range(len(weighing.blends[side].words))]


def weighted_rows(
    weighing: Weighing, side: int, area: Area, widths: Floats, flow: Track = 0
) -> tuple[list[Mark], Floats]:
    blend = weighing.blends[side]
    return sentence_rows(
        "row",
        area,
        weighing.word,
        [f"{word}?" if word in weighing.unknown else word for word in blend.written],
        widths,
        colors=[
            "warn" if word in weighing.unknown else word_color(place)
            for word, place in zip(blend.words, blend.vectors, strict=True)
        ],
        picks=row_picks(weighing, side),
        flow=flow,
    )


def sentence_panel(weighing: Weighing, side: int, pinned: Weighing | None) -> Panel:
    blend, size = weighing.blends[side], len(weighing.blends[side].words)
    picks = row_picks(weighing, side)
    positive = np.maximum(blend.matches, 0)
    # Lines follow the step on show: equal shares, then the matches, then the weights.
    widths = np.array(
        [np.full(size, 1 / size), positive / (positive.sum() or 1), *[blend.weights] * 3]
    )
    marks, ys = weighted_rows(weighing, side, ROWS, widths, flow=BLENDING)
    columns = {
        "match": numbers(blend.matches, 2),
        "raise e": [compact(value) for value in blend.raised],
        "divide": numbers(blend.weights, 2),
    }
    for (step, x), heading in zip(COLUMNS.items(), ("match", "raised", "weight"), strict=True):
        frame, weights = STEPS.index(step), step == "divide"
        shown = np.where(frame <= FRAME, 1, weights * (FRAME == 0))
        colors = np.where((frame == FRAME) | (weights & (FRAME % 4 == 0)), "ink", "muted").tolist()
        marks.append(
            text(
                f"heading {step}",
                x,
                40,
                heading,
                size=12,
                anchor="end",
                color="muted",
                opacity=shown,
            )
        )
        for i, y in enumerate(ys):
            words = [f"1/{size}", columns[step][i]] if weights else columns[step][i]
            marks.append(
                text(
                    f"{step}{i}",
                    x,
                    y,
                    words,
                    size=min(14.5, ROWS.height / size - 1),
                    anchor="end",
                    bold=weights,
                    color=colors,
                    opacity=shown,
                    pick=picks[i],
                )
            )
    marks += lean_marks(weighing, side, pinned)
    return Panel(f"sentence{side}", SENTENCE_WIDTH, marks, f"{side + 1}. {blend.sentence}")


def lean_marks(weighing: Weighing, side: int, pinned: Weighing | None) -> list[Mark]:
    """The new place on a line from river to money: how far up, less how far across."""
    every = [
        place
        for each in (weighing, pinned or weighing)
        for blend in each.blends
        for place in (blend.output, blend.plain)
    ]
    widest = max(1.0, *(abs(y - x) for x, y in every))

    def along(place: Floats) -> float:
        return float(np.interp(place[1] - place[0], (-widest, widest), (LEFT, RIGHT)))

    blend, above = weighing.blends[side], -math.pi / 2
    plain, x = along(blend.plain), np.where(BLENDING, along(blend.output), along(blend.plain))
    new = Style(color="accent", opacity=BLENDING, pick=("blend", str(side)))
    grey = Style(color="muted", pick=("plain", str(side)))
    marks = [
        *spectrum("lean", LEFT, RIGHT, LINE, [("river", RIVER), ("money", MONEY)]),
        arrow("shift", (plain, LINE), (x, LINE), width=2, gaps=(8, 11), **new),
        circle("plain", plain, LINE, 6.5, fill=0.6, **grey | Style(tip="The plain average")),
        circle("new", x, LINE, 9, text=str(side + 1), **new | Style(tip="The weighted blend")),
        label(
            "new name",
            x,
            LINE,
            f"new {short(weighing.word, 12)}",
            gap=12,
            angle=above,
            bold=True,
            **new,
        ),
        label("plain name", plain, LINE, "plain average", gap=9, angle=-above, size=14, **grey),
    ]
    if pinned:
        old = along(pinned.blends[side].output)
        marks += [
            circle("pin", old, LINE, 12, fill=0, width=1.5, dashed=True),
            label("pin name", old, LINE, "pinned", gap=14, angle=above, size=12, rank="spare"),
        ]
    return marks


def weigh_working(weighing: Weighing, selected: Selection) -> Working | None:
    kind, *item = selected or ("",)
    if kind in ("blend", "plain"):
        return _blend_working(weighing.blends[int(item[0])], weighing.word, weighed=kind == "blend")
    if kind == "query":
        kind, item = "word", [weighing.word]
    if kind == "word":
        found = [
            (side, b.words.index(item[0]))
            for side, b in enumerate(weighing.blends)
            if item[0] in b.words
        ]
        return _row_working(weighing, *found[0]) if found else None
    if kind == "row" and tuple(selected) in row_picks(weighing, int(item[0])):
        return _row_working(weighing, *map(int, item))
    return None


def _row_working(weighing: Weighing, side: int, i: int) -> Working:
    blend, scale = weighing.blends[side], weighing.sharpness
    sharp = f"{scale:g} × " if scale != 1 else ""
    queries = np.atleast_2d(weighing.query)
    matches, weights, raised = np.atleast_2d(blend.matches, blend.weights, blend.raised)
    terms = [
        Term(f"{name}: query × word", [sharp + product(q, x, 2) for q in qs], scale * qs * x)
        for name, qs, x in zip(("across", "up"), queries.T, blend.vectors[i], strict=True)
    ]
    parts = [
        Term(word, [f"e^{m}" for m in numbers(ms, 2)], values)
        for word, ms, values in zip(blend.written, matches.T, raised.T, strict=True)
    ]
    totals = raised.sum(axis=1)
    return Working(
        [
            f"The weight of “{short(blend.written[i])}” in sentence {side + 1}: {number(own, 2)}"
            f" ÷ {number(total, 2)} = {number(weight)}"
            for own, total, weight in zip(raised[:, i], totals, weights[:, i], strict=True)
        ],
        [Sum(terms, "its match", matches[:, i]), Sum(parts, "total to divide by", totals)],
    )


def _blend_working(blend: Blend, word: str, weighed: bool) -> Working:
    weights = blend.weights if weighed else np.full(len(blend.words), 1 / len(blend.words))
    place = blend.output if weighed else blend.plain
    sums = []
    for axis, name in enumerate(("across: river", "up: money")):
        parts = zip(blend.written, weights, blend.vectors[:, axis], strict=True)
        terms = [Term(written, product(weight, x), weight * x) for written, weight, x in parts]
        sums.append(Sum(terms, name, place[axis]))
    subject = f"The new {short(word)}" if weighed else "The plain average"
    return Working(f"{subject}: weight × word", sums)
