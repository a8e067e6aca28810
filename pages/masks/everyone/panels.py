"""The four linked views of `everyone`: words, their vectors, a table of weights, and lines."""

from collections.abc import Sequence
from functools import partial

import numpy as np

from engine.arrays import Floats
from ui.draw import Drawing, Edit, Marks, Room, Style, Table, shown, text, thing_color
from ui.scene import Panel
from ui.scene.wording import number, short

from .._shared.head_lines import HeadLines
from . import working
from .showing import Showing
from .toy import FEATURES, HEAD_SIZE, Round

COLORS = np.array(["accent", thing_color(2), thing_color(6)])  # of the heads
HEADINGS, CELL = 54, (56, 54)


def panels(showing: Showing, pinned: Round | None) -> list[Panel]:
    weighed = showing.round
    typing, opening = "Set by hand. Click or drag a cell.", "Click a number for its sum"
    if not weighed.by_hand:
        typing, opening = "Random and untrained", f"The first few of {weighed.size} dimensions"
    scaled = f"Matches ÷ √{weighed.size}" if weighed.scale != 1 else "Matches, not divided"
    titles = showing.steps.track(
        {
            "match": "Matches: query · key",
            "scale": scaled,
            "softmax": "Weights: each row adds up to 1",
        }
    )
    hint = "Rows ask, and columns are weighed"
    if pinned and (asker := weighed.words[showing.asker(showing.head)]) in pinned.words:
        old = pinned.heads.weights[
            min(showing.head, len(pinned.names) - 1), pinned.words.index(asker)
        ]
        best = pinned.written[old.argmax()]
        hint = f"Pinned: {short(asker, 10)} gave {short(best, 10)} {number(old.max(), 2)}"
    return [
        Panel("Words", partial(features, showing), "Each word is a row", typing, 260),
        Panel(
            "Vectors", partial(vectors, showing), "Three views of each, and its blend", opening, 370
        ),
        Panel("Weights", partial(weights, showing), titles, hint, 340),
        Panel(
            "Lines", partial(lines, showing), "The same, as lines", "Click a word or a line", 240
        ),
    ]


def features(showing: Showing, room: Room) -> Drawing:
    weighed, values = showing.round, showing.round.x[None, :, : len(FEATURES)]

    def editing(i: int, d: int) -> Style:
        item, value = (weighed.words[i], str(d)), float(weighed.x[i, d])
        editable = Style(
            write=(Edit("type", item), f"{value:g}"),
            slide=(Edit("slide", item), value, 0.02),
            tip=f"{weighed.written[i]}, {FEATURES[d]}: {value:g}",
        )
        return editable if weighed.by_hand else Style()

    numbered = [f"dim. {d + 1}" for d in range(len(FEATURES))]
    table = word_table(showing, room, FEATURES if weighed.by_hand else numbered)
    yield from table.cells(values, editing, words=brief(values), color="muted")
    yield from word_names(showing, table)


def vectors(showing: Showing, room: Room) -> Drawing:
    weighed, heads, at = showing.round, showing.round.heads, showing.head_at
    blocks = [
        ("query", "queries", heads.queries),
        ("key", "keys", heads.keys),
        ("value", "values", heads.values),
        ("blend", "blend", heads.blends),
    ]

    def touch(kind: str, values: Floats, i: int, d: int) -> Style:
        tip = f"The {kind} of {weighed.written[i]}, number {d + 1}"
        return Style(pick=working.entry(showing, kind, values, i, d), tip=tip)

    whole = word_table(showing, room, HEAD_SIZE * len(blocks))
    above = Room(whole.grid.left, room.top, whole.grid.width, whole.grid.top - room.top)
    name, headings = above.rows("1fr", 24)
    names = [f"Head {head + 1}: {short(weighed.names[head])}" for head in at]
    yield text(
        name, names, anchor="middle", color=COLORS[at], opacity=showing.steps.since("queries")
    )
    parts = (each.columns(*["1fr"] * len(blocks), gap=7) for each in (headings, whole.grid))
    for (kind, step, every), heading, part in zip(blocks, *parts, strict=True):
        values, table = (
            every[at, :, :HEAD_SIZE],
            Table(part, len(weighed.words), HEAD_SIZE, cell=CELL),
        )
        reached = showing.steps.since(step)
        words, shades = (
            np.where(reached[:, None, None], brief(values), ""),
            shading(values) * reached[:, None, None],
        )
        yield text(
            heading,
            kind,
            anchor="middle",
            bold=True,
            color=COLORS[at],
            opacity=np.where(reached, 1, 0.3),
        )
        yield from table.cells(
            values, partial(touch, kind, values), words=words, shades=shades, color=COLORS[at]
        )
    yield from word_names(showing, whole)


def weights(showing: Showing, room: Room) -> Drawing:
    weighed, steps, at = showing.round, showing.steps, showing.head_at
    table, words = word_table(showing, room, weighed.written), weighed.written
    matched, softened = (steps.since(step)[:, None, None] for step in ("match", "softmax"))
    scales = np.where(steps.since("scale"), 1, 1 / weighed.scale)[:, None, None]
    values = np.where(
        softened, weighed.heads.weights[at], weighed.heads.matches[at] * scales * matched
    )
    shares = np.vectorize(lambda value: number(value, 2).removeprefix("0").replace("1.00", "1"))
    yield from table.cells(
        values,
        lambda i, j: Style(pick=working.weight(showing, i, j), tip=f"{words[i]} weighs {words[j]}"),
        words=np.select([softened, matched], [shares(values), brief(values)], ""),
        shades=shading(values),
        color=COLORS[at],
    )
    yield from word_names(showing, table)


def lines(showing: Showing, room: Room) -> Drawing:
    weighed, softened = showing.round, showing.steps.since("softmax")
    legend, body = room.rows(HEADINGS, "1fr")
    sides = HeadLines(body, weighed.written, partial(working.weight, showing), CELL[1])
    for head, lane in enumerate(legend.lanes(len(weighed.names), most=20)):
        shares = np.where(
            softened[:, None, None], weighed.heads.weights[head], 1 / len(weighed.words)
        )
        on_show = (showing.head_at == head) | showing.steps.during("all heads")
        marks = sides.lines(shares, showing.asker(head), COLORS[head])
        yield from shown(on_show * np.where(softened, 1, 0.25), marks)
        style = Style(color=COLORS[head])
        if head != showing.head:
            style |= Style(click=Edit("head", (str(head),)), tip=f"Follow head {head + 1}")
        yield text(
            lane,
            f"{head + 1}: {weighed.names[head]}",
            anchor="middle",
            bold=head == showing.head,
            **style,
        )
        names = sides.names(showing.asker(head), lambda i: Style(pick=working.row(showing, i)))
        yield from shown(showing.head_at == head, names)


def word_table(showing: Showing, room: Room, columns: Sequence[str] | int) -> Table:
    """A row for each word, level with the same word's row in the other panels."""
    words = showing.round.written
    height = min(CELL[1], (room.height - HEADINGS) / len(words))
    used = room.trim(right=2).at_most(height=HEADINGS + height * len(words), align=(0, 0))
    return Table(used, words, columns, cell=(CELL[0], height), align=(0.5, 1))


def word_names(showing: Showing, table: Table) -> Marks:
    def style(i: int) -> Style:
        known = showing.round.words[i] not in showing.round.unknown
        return Style(pick=working.row(showing, i), color="ink" if known else "warn")

    yield from table.names(style)
    for head in range(len(showing.round.names)):
        yield from shown(showing.head_at == head, table.lit(showing.asker(head)))


def shading(values: Floats) -> Floats:
    """Each frame on a scale of its own."""
    shades: Floats = np.abs(values) / np.abs(values).max(axis=(1, 2), keepdims=True).clip(1)
    return shades


@np.vectorize
def brief(value: float) -> str:
    """Three characters or so."""
    return number(value, 0 if abs(value) >= 9.95 else 1).removesuffix(".0")
