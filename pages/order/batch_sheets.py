"""A matrix of signed numbers that can move about, and light up a row, a column or a cell."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from engine.arrays import Floats
from ui.marks import Mark, Selection, Style, Words, box, text
from ui.scene.wording import number

from .batch_stack import PAD

SPOKEN = {  # by the kind of arithmetic that a cell opens
    "share": "A share",
    "word": "A word’s vector",
    "mapped": "H times W",
    "match": "A match",
    "weight": "A weight",
    "blend": "The batch’s blend",
    "looped": "The loop’s blend",
}


@dataclass(frozen=True)
class Sheet:
    key: str
    left: Any  # one value, or an array with one for each frame
    top: float
    width: float  # of a cell
    height: float
    shape: tuple[int, int]

    @property
    def right(self) -> Any:
        return self.left + self.width * self.shape[1]

    @property
    def bottom(self) -> float:
        return self.top + self.height * self.shape[0]

    @property
    def middle(self) -> float:
        return (self.top + self.bottom) / 2

    def x(self, column: int) -> Any:
        return self.left + (column + 0.5) * self.width

    def y(self, row: int) -> float:
        return self.top + (row + 0.5) * self.height

    def cell(
        self, i: int, j: int, words: Words, fill: Any, style: Style, outline: float = 0
    ) -> Mark:
        corner = self.left + j * self.width + 1, self.top + i * self.height + 1
        size = min(13.5, self.height - 6, self.width / 3.1 + 2)
        if "pick" in style:
            style = Style(tip=f"{SPOKEN[style['pick'][0]]}: row {i + 1}, column {j + 1}") | style
        return box(
            f"{self.key} {i} {j}",
            *corner,
            self.width - 2,
            self.height - 2,
            text=words,
            fill=fill,
            width=outline,
            size=size,
            **style,
        )

    def numbers(
        self, values: Floats, digits: int, pick: Callable[[int, int], Selection], colors: Any
    ) -> list[Mark]:
        """Cells shaded by size. `colors` is one name, or an array that spreads over the cells."""
        shades = 0.08 + 0.3 * np.abs(values) / max(1, np.abs(values).max())
        colors = np.broadcast_to(colors, self.shape)
        return [
            self.cell(
                i,
                j,
                number(value, digits),
                shades[i, j],
                Style(color=str(colors[i, j]), pick=pick(i, j)),
            )
            for (i, j), value in np.ndenumerate(values)
        ]

    def row_names(self, names: Sequence[str], room: float = 58) -> list[Mark]:
        size = min(14, self.height - 5)
        return [
            text(
                f"{self.key} row {i}",
                self.left - 5,
                self.y(i),
                name,
                size=size,
                anchor="end",
                fit=room,
                color=_ink(name),
            )
            for i, name in enumerate(names)
        ]

    def column_names(self, names: Sequence[str]) -> list[Mark]:
        return [
            text(
                f"{self.key} column {j}",
                self.x(j),
                self.top - 9,
                name,
                size=13,
                anchor="middle",
                fit=self.width - 1,
                color=_ink(name),
            )
            for j, name in enumerate(names)
        ]

    def heading(self, words: Words, above: float = 12) -> Mark:
        centre = (self.left + self.right) / 2
        return text(
            f"{self.key} heading",
            centre,
            self.top - above,
            words,
            size=14,
            anchor="middle",
            bold=True,
        )

    def lit(self, row: int | None = None, column: int | None = None) -> Mark:
        """An outline round one row, one column, or with both one cell."""
        rows, columns = (
            1 if at is not None else n for at, n in zip((row, column), self.shape, strict=True)
        )
        corner = self.left + (column or 0) * self.width, self.top + (row or 0) * self.height
        key = f"{self.key} lit {row is None} {column is None}"
        return box(
            key, *corner, columns * self.width, rows * self.height, fill=0, width=2.5, color="ink"
        )


def _ink(name: str) -> str:
    return "muted" if name == PAD else "ink"
