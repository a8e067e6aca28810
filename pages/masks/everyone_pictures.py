"""The three linked views of `everyone`: the vectors, the table of weights, and the lines."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from engine.arrays import Bools, Floats, Ints
from ui.marks import Edit, Mark, Selection, Style, Track, box, text, thing_color
from ui.picture import Panel
from ui.pictures import Area
from ui.scene.wording import number, short

from .everyone_toy import FEATURES, Round, keenest
from .head_lines import both_sides, head_lines, row_heights

WORDS, QUERIES, KEYS, VALUES, MATCH, SCALE, SOFTMAX, BLEND = range(8)
ROWS = Area(0, 86, 0, 328)
CELL = 27


@dataclass(frozen=True)
class Showing:
    """One head step by step, then each of the others, then all together."""

    round: Round
    head: int
    selected: Selection

    @property
    def head_at(self) -> Ints:
        others = [head for head in range(len(self.round.names)) if head != self.head]
        return np.array([self.head] * (BLEND + 1) + others + [self.head])

    @property
    def frame(self) -> Ints:
        return np.arange(len(self.head_at))

    @property
    def last(self) -> Bools:
        return self.frame >= len(self.frame) - 1

    @property
    def rows(self) -> list[int]:
        """The words that the selection is about."""
        named = [int(each) for each in self.selected[1 : 2 + (self.selected[:1] == ("weight",))]]
        return named if all(row < len(self.round.words) for row in named) else []

    @property
    def asker(self) -> int:
        words = self.round.words
        usual = words.index("bank") if "bank" in words else len(words) - 1
        asks = self.round.heads.queries[self.head, usual].any()
        return next(iter(self.rows), usual if asks else keenest(self.round, self.head))


def head_color(head: int) -> str:
    return ("masks", thing_color(2), thing_color(6))[head]


def brief(value: float) -> str:
    """Three characters or so."""
    return number(value, 0 if abs(value) >= 9.95 or value == 0 else 1).removesuffix(".0")


def cells(
    key: str,
    left: float,
    width: float,
    values: Floats,
    *,
    color: list[str],
    shown: Track,
    touch: Callable[[int, int], Style],
    written: Callable[[int, float], str] = lambda _, value: brief(value),
) -> list[Mark]:
    """`values` is (frames, words, columns), in the rows that all three panels share."""
    ys = row_heights(ROWS, values.shape[1])
    height = min(36, ROWS.height / len(ys) - 2)
    shades = np.abs(values) / np.maximum(np.abs(values).max(axis=(1, 2), keepdims=True), 1)
    return [
        box(
            f"{key} {i} {j}",
            left + j * width,
            ys[i] - height / 2,
            width - 2,
            height,
            fill=0.06 + 0.55 * shades[:, i, j],
            text=[written(frame, value) for frame, value in enumerate(values[:, i, j])],
            size=11.5 if width < 30 else 13,
            **Style(color=color, opacity=shown) | touch(i, j),
        )
        for i, j in np.ndindex(values.shape[1:])
    ]


def row_frame(showing: Showing, left: float, right: float, row: int, color: str) -> Mark:
    ys = row_heights(ROWS, len(showing.round.words))
    height = min(40, ROWS.height / len(ys))
    return box(
        f"row {color}",
        left,
        ys[row] - height / 2,
        right - left,
        height,
        fill=0,
        width=1.5,
        color=color,
    )


def slanted(key: str, x: float, words: str, shown: Track = 1) -> Mark:
    return text(
        key, x, ROWS.top - 6, words, size=13, turn=-55, fit=50, color="muted", opacity=shown
    )


def vectors_panel(showing: Showing) -> Panel:
    weighed, frame = showing.round, showing.frame
    heads, colors = weighed.heads, [head_color(head) for head in showing.head_at]
    marks: list[Mark] = []
    for i, y in enumerate(row_heights(ROWS, len(weighed.words))):
        style = Style(
            pick=("word", str(i)), color="warn" if weighed.words[i] in weighed.unknown else "ink"
        )
        marks.append(
            text(
                f"word {i}",
                60,
                y,
                weighed.written[i],
                anchor="end",
                bold=i == showing.asker,
                fit=56,
                **style,
            )
        )
    for d, name in enumerate(FEATURES):
        marks.append(
            slanted(f"feature {d}", 74 + CELL * d, name if weighed.by_hand else f"dim. {d + 1}")
        )

    def editing(i: int, d: int) -> Style:
        edit, value = (weighed.words[i], str(d)), float(weighed.x[i, d])
        editable = Style(
            write=(Edit("type", edit), f"{value:g}"),
            slide=(Edit("slide", edit), value, 0.02),
            tip=f"{weighed.written[i]}, {FEATURES[d]}: {value:g}",
        )
        return editable if weighed.by_hand else Style()

    marks += cells(
        "x", 66, CELL, weighed.x[None, :, : len(FEATURES)], color=["muted"], shown=1, touch=editing
    )
    blocks = {
        "query": heads.queries,
        "key": heads.keys,
        "value": heads.values,
        "blend": heads.blends,
    }
    for n, ((kind, values), begins) in enumerate(
        zip(blocks.items(), (QUERIES, KEYS, VALUES, BLEND), strict=True)
    ):
        left, shown = 209 + (2 * CELL + 5) * n, np.where(frame >= begins, 1, 0.1)
        marks.append(
            text(
                kind,
                left + CELL - 1,
                ROWS.top - 13,
                kind,
                anchor="middle",
                bold=True,
                color=colors,
                opacity=shown,
            )
        )
        marks += cells(
            kind,
            left,
            CELL,
            values[showing.head_at][..., :2],
            color=colors,
            shown=shown,
            touch=lambda i, d, kind=kind: Style(  # type: ignore[misc]
                pick=(kind, str(i), str(d)),
                tip=f"The {kind} of {weighed.written[i]}, number {d + 1}",
            ),
        )
    names = [f"Head {head + 1}: {short(weighed.names[head])}" for head in showing.head_at]
    marks += [
        text("head", 324, 46, names, anchor="middle", fit=228, color=colors, opacity=frame > WORDS),
        row_frame(showing, 3, 443, showing.asker, "ink"),
    ]
    hint = (
        "Set by hand. Click a grey cell to type, or drag it sideways."
        if weighed.by_hand
        else f"Random and untrained. The first few of {weighed.size} dimensions."
    )
    return Panel("vectors", 445, marks, "Each word, and three views of it", hint)


def table_panel(showing: Showing, pinned: Round | None) -> Panel:
    weighed, frame, words = showing.round, showing.frame, showing.round.written
    matches, weights = (
        weighed.heads.matches[showing.head_at],
        weighed.heads.weights[showing.head_at],
    )
    step = frame[:, None, None]
    values = np.select(
        [step < MATCH, step == MATCH, step == SCALE], [0, matches / weighed.scale, matches], weights
    )
    width = min(40, 256 / len(words))

    def written(at: int, value: float) -> str:
        share = number(value, 2).removeprefix("0").replace("1.00", "1")
        return "" if at < MATCH else brief(value) if at < SOFTMAX else share

    marks = cells(
        "weight",
        8,
        width,
        values,
        color=[head_color(head) for head in showing.head_at],
        shown=1,
        touch=lambda i, j: Style(
            pick=("weight", str(i), str(j)), tip=f"{words[i]} weighs {words[j]}"
        ),
        written=written,
    )
    marks += [slanted(f"column {j}", 4 + (j + 0.5) * width, word) for j, word in enumerate(words)]
    marks.append(row_frame(showing, 5, 9 + len(words) * width, showing.asker, "ink"))
    hint = "Rows ask, and columns are weighed"
    if pinned and (asker := weighed.words[showing.asker]) in pinned.words:
        old = pinned.heads.weights[
            min(showing.head, len(pinned.names) - 1), pinned.words.index(asker)
        ]
        hint = (
            f"Pinned: {short(asker, 10)} gave {short(pinned.written[old.argmax()], 10)}"
            f" {number(old.max(), 2)}"
        )
    scaled = f"Matches ÷ √{weighed.size}" if weighed.scale != 1 else "Matches, not divided"
    titles = np.select(
        [frame <= MATCH, frame == SCALE],
        ["Matches: query · key", scaled],
        "Weights: each row adds up to 1",
    )
    return Panel("table", 275, marks, titles.tolist(), hint)


def lines_panel(showing: Showing) -> Panel:
    weighed, area, frame = showing.round, Area(52, ROWS.top, 128, ROWS.bottom), showing.frame
    even = np.full_like(weighed.heads.weights[0], 1 / len(weighed.words))
    marks: list[Mark] = []
    for head, name in enumerate(weighed.names):
        weights = np.where((frame >= SOFTMAX)[:, None, None], weighed.heads.weights[head], even)
        shown = ((showing.head_at == head) | showing.last) * np.where(frame >= SOFTMAX, 1, 0.25)
        followed = head == showing.head or showing.rows
        asker = showing.asker if followed else keenest(weighed, head)
        marks += head_lines(
            f"line{head}", area, weights, asker, color=head_color(head), shown=shown
        )
        touch = Style(color=head_color(head))
        if head != showing.head:
            touch |= Style(click=Edit("head", (str(head),)), tip=f"Follow head {head + 1}")
        marks.append(
            text(
                f"head {head}",
                8,
                37 + 17 * head,
                f"{head + 1}: {name}",
                size=14,
                bold=head == showing.head,
                fit=166,
                **touch,
            )
        )
    touches = [Style(pick=("word", str(i))) for i in range(len(weighed.words))]
    marks += both_sides(area, weighed.written, showing.asker, 44, touches)
    return Panel("lines", 180, marks, "The same, as lines", "Click a word or a line")
