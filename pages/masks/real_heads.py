"""A pretrained model's heads: all of them at a glance, and one as lines."""

import numpy as np

from engine.arrays import Floats
from ui.marks import Edit, Mark, Selection, Style, arrow, box, cloud, text
from ui.picture import Panel, Picture, Working
from ui.pictures import Area
from ui.pictures.area import text_width
from ui.scene.wording import listed, number, numbers, percent, short
from ui.views.softmax import match_sum, softmax_sum

from .head_lines import both_sides, head_lines, row_heights
from .real_reading import Focus, Head, called

GLANCE = Area(30, 50, 444, 326)
MOST_IN_COLUMNS, MOST_ARCS, MOST_DETAILED = 19, 5, 40
WIDTH = 450


def draw_heads(focus: Focus, selected: Selection, pinned: Focus | None) -> Picture:
    sentence, habits = focus.sentence, {} if focus.chosen else focus.sentence.habits()
    tour = [*habits, focus.head] if habits else [focus.head] * 2
    weights = np.array([sentence.attention(head).weights for head in tour], float)
    layers, heads = sentence.reading.weights.shape[:2]
    captions = [
        f"One of {layers * heads} heads, each trained and none told what to do. In {called(head)},"
        f" a piece gives {percent(share)} of its weight, on average, to {place}."
        for head, (place, share) in habits.items()
    ]
    if not habits:
        weights[0] = sentence.allowed / sentence.allowed.sum(axis=1, keepdims=True)
        captions = ["With no query, every piece would take the plain average of those it can see."]
    captions.append(verdict(focus, weights[-1, focus.asker]))
    titles = [called(head).capitalize() for head in tour]
    return Picture(
        [glance_panel(focus, tour), head_panel(focus, weights, titles, WIDTH, pinned)],
        captions,
        f"{layers} layers of {heads} heads, and one of them as lines. {captions[-1]}",
        steps=[called(head) for head in tour] if habits else ["plain average", called(focus.head)],
        seconds=5 if habits else 0.8,
        working=weight_working(focus, tour, selected),
    )


def verdict(focus: Focus, weights: Floats) -> str:
    pieces = [f"“{short(piece, 14)}”" for piece in focus.sentence.pieces]
    best = [f"{pieces[j]} {number(weights[j], 2)}" for j in np.argsort(-weights)[:2] if weights[j]]
    found = (
        "" if focus.chosen else "We searched the heads for its strongest tie to a telling word. "
    )
    return (
        f"In {called(focus.head)}, {pieces[focus.asker]} gives {listed(best)}. {found}A weight"
        " shows where a head looked, not why the model answers as it does."
    )


def glance_panel(focus: Focus, tour: list[Head]) -> Panel:
    weights = focus.sentence.reading.weights
    layers, heads, count, _ = weights.shape
    width, height = GLANCE.width / heads, GLANCE.height / layers
    small = Style(color="muted")
    marks: list[Mark] = [
        text(
            f"head {h}",
            GLANCE.left + (h + 0.46) * width,
            40,
            str(h + 1),
            size=12,
            anchor="middle",
            **small,
        )
        for h in range(heads)
    ]
    for layer in range(layers):
        y = GLANCE.top + layer * height
        marks.append(
            text(
                f"layer {layer}", 22, y + height / 2, str(layer + 1), size=12, anchor="end", **small
            )
        )
        for head in range(heads):
            touch = Style(
                color="muted",
                click=Edit("head", (f"{layer + 1} {head + 1}",)),
                tip=called((layer, head)),
            )
            marks.append(
                box(
                    f"thumb {layer} {head}",
                    GLANCE.left + head * width,
                    y,
                    width - 3,
                    height - 3,
                    fill=0.08,
                    **touch,
                )
            )
    # Two clouds draw every thumbnail: a mark for each weight would be a million marks.
    bands = {"strong": (0.5, 2, 1.0), "weak": (0.15, 0.5, 0.4)}
    for name, (low, high, opacity) in bands.items():
        chosen = (weights >= low) & (weights < high)
        if count > MOST_DETAILED:
            chosen &= weights == weights.max(axis=3, keepdims=True)
        layer_of, head_of, i, j = np.nonzero(chosen)
        xs = GLANCE.left + head_of * width + 2 + (j + 0.5) / count * (width - 7)
        ys = GLANCE.top + layer_of * height + 2 + (i + 0.5) / count * (height - 7)
        if len(xs):
            r = float(np.clip(14 / count, 0.6, 2.2))
            marks.append(
                cloud(
                    name, xs.round(1)[None], ys.round(1)[None], r, color="accent", opacity=opacity
                )
            )
    at = np.array(tour) * (height, width) + (GLANCE.top, GLANCE.left)
    marks.append(box("cursor", at[:, 1] - 1, at[:, 0] - 1, width - 1, height - 1, fill=0, width=2))
    hint = "In each, rows ask and columns are weighed. Click one to open it."
    return Panel("glance", 900 - WIDTH, marks, "Every layer (down) and head (across)", hint)


def head_panel(
    focus: Focus, weights: Floats, titles: list[str] | str, width: float, pinned: Focus | None
) -> Panel:
    """`weights` is (frames, pieces, pieces)."""
    pieces, asker = focus.sentence.pieces, focus.asker
    touches = [Style(click=Edit("piece", (str(i),))) for i in range(len(pieces))]
    if len(pieces) > MOST_IN_COLUMNS:
        marks = running_marks(pieces, weights[:, asker], asker, touches, width)
    else:
        area = Area(100, 32, width - 150, 328)
        marks = [
            *head_lines("line", area, weights, asker),
            *both_sides(area, pieces, asker, 88, touches),
        ]
        for j, y in enumerate(row_heights(area, len(pieces))):
            style = Style(pick=("weight", str(asker), str(j)), color="accent")
            marks.append(
                text(
                    f"weight {j}",
                    width - 16,
                    y,
                    numbers(weights[:, asker, j], 2),
                    size=13.5,
                    anchor="end",
                    **style,
                )
            )
    hint = "Click a piece to let it ask, or a number for its sum"
    if pinned:
        old, names = (
            pinned.sentence.reading.weights[pinned.head][pinned.asker],
            pinned.sentence.pieces,
        )
        hint = (
            f"Pinned: {short(names[pinned.asker], 12)} gave {short(names[old.argmax()], 12)}"
            f" {number(old.max(), 2)}"
        )
    return Panel("head", width, marks, titles, hint)


def running_marks(
    pieces: list[str], weights: Floats, asker: int, touches: list[Style], width: float
) -> list[Mark]:
    """A long sentence as running text, shaded by the asker's weights (frames, pieces)."""
    area = Area(8, 32, width - 8, 304)
    size, rooms = next(
        (s, r)
        for s in (16, 14, 13, 12, 11, 10, 9, 8, 6)
        if (r := flow(pieces, area, s))[-1].bottom <= area.bottom or s == 6
    )
    centres = [((room.left + room.right) / 2, (room.top + room.bottom) / 2) for room in rooms]
    ranks = np.argsort(-weights, axis=1, kind="stable")
    top = np.zeros_like(weights)
    np.put_along_axis(top, ranks[:, :MOST_ARCS], 1, axis=1)
    marks: list[Mark] = []
    for j, (piece, room) in enumerate(zip(pieces, rooms, strict=True)):
        fill = 0.05 + 0.6 * weights[:, j] / weights.max(axis=1)
        marks.append(
            box(
                f"piece {j}",
                room.left,
                room.top,
                room.width,
                room.height,
                fill=fill,
                width=2 * (j == asker),
                text=piece,
                size=size,
                **touches[j] | Style(color="accent"),
            )
        )
    for j in np.flatnonzero(top.any(axis=0)).tolist():
        if j != asker:
            style = Style(color="accent", opacity=0.5 * top[:, j] * (weights[:, j] > 0))
            marks.append(
                arrow(
                    f"arc {j}",
                    centres[asker],
                    centres[j],
                    width=1 + 8 * weights[:, j],
                    bend=14,
                    gaps=(9, 9),
                    head=False,
                    **style,
                )
            )
    for n in range(3):
        listing = [
            f"{short(pieces[row[n]], 10)} {number(each[row[n]], 2)}"
            for row, each in zip(ranks, weights, strict=True)
        ]
        pick = Style(pick=("weight", str(asker), str(ranks[-1, n])), color="accent")
        marks.append(
            text(
                f"best {n}",
                8 + n * area.width / 3,
                320,
                listing,
                size=14,
                bold=True,
                fit=area.width / 3 - 4,
                **pick,
            )
        )
    return marks


def flow(pieces: list[str], area: Area, size: float) -> list[Area]:
    rooms, x, y = [], area.left, area.top
    for piece in pieces:
        width = min(area.width, text_width(piece, size) + 6)
        if x + width > area.right:
            x, y = area.left, y + size * 1.7
        rooms.append(Area(x, y, x + width, y + size * 1.45))
        x += width + 2
    return rooms


def weight_working(focus: Focus, tour: list[Head], selected: Selection) -> Working | None:
    sentence, pieces = focus.sentence, focus.sentence.pieces
    if selected[:1] != ("weight",) or max(map(int, selected[1:])) >= len(pieces):
        return None
    (i, j), reading = map(int, selected[1:]), sentence.reading
    steps = [sentence.attention(head) for head in tour]
    matches, weights = np.array(
        [(step.matches[i], step.weights[i]) for step in steps], float
    ).swapaxes(0, 1)
    query, key = np.array(
        [(reading.queries[head][i], reading.keys[head][j]) for head in tour], float
    ).swapaxes(0, 1)
    apart = [
        float(np.abs(step.weights - reading.weights[head]).max())
        for step, head in zip(steps, tour, strict=True)
    ]
    return Working(
        [
            f"“{short(pieces[i], 14)}” weighs “{short(pieces[j], 14)}”, in {called(head)}"
            for head in tour
        ],
        [
            match_sum(query, key, sentence.scale, matches[:, j]),
            softmax_sum(pieces, np.where(sentence.allowed[i], matches, -np.inf), weights, j, 3),
        ],
        [
            "This is the toy’s own step. It differs from the model’s weights by at most"
            f" {number(each, 7)}."
            for each in apart
        ],
    )
