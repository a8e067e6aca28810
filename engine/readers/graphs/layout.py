"""Which row of a table is its header, and which columns hold the links."""

import re
from collections.abc import Sequence

import numpy as np

from ...edges import header_words
from ...edges.columns import (
    DATE,
    SAMPLE_LINES,
    TELLING_ROWS,
    Columns,
    ColumnsError,
    Layout,
    by_content,
    by_headings,
    cannot_tell,
    check_columns,
    column_names,
    is_number,
    usual_width,
)
from ...edges.header_words import named
from ..tables.grid import Grid
from ..tables.headers import TITLE_ROWS


class Survey:
    """The top of a table. A `bold` survey also guesses at unfamiliar headers and wide tables."""

    def __init__(self, grid: Grid, bold: bool) -> None:
        self.grid, self.bold = grid, bold
        self.rows = grid[: TITLE_ROWS + SAMPLE_LINES].rows()
        self.width = usual_width(self.rows)
        self.top = self._table_top()
        self.head = self.rows[self.top][1]
        self.body = self.rows[self.top + 1 : self.top + SAMPLE_LINES]

    def headed(self) -> Layout | None:
        for top, (_, cells) in enumerate(self.rows[:TITLE_ROWS]):
            numbered = top == 0 and not self._recurs(0)
            if layout := by_headings(cells, top + 1, numbered=numbered, bold=self.bold):
                return layout
        return None

    def guess(self) -> Layout:
        if layout := self.headed():
            return layout
        head, sample = self.head, self.rows[self.top : SAMPLE_LINES]
        header = head if self.has_header() else None
        first = self.top + (header is not None)
        thirds = [is_number(cells[2]) for _, cells in sample if len(cells) > 2]
        wide = self.width > 3 or (self.width == 3 and 2 * sum(thirds) < len(thirds))
        if self.bold and header and len(header) > 2:
            wide = (
                wide
                or header_words.heads_no_weight(header[2])
                or bool(named(header[:2], header_words.TIME))
            )
        # A weight among the first two headings means that a column is missing.
        weight = header_words.AMOUNT if self.bold else header_words.WEIGHT
        if self.bold and named(head, f"{header_words.FROM}|{header_words.TO}"):
            weight += "|type"
        if wide or (named(head[:2], weight) and not self._recurs(self.top, SAMPLE_LINES)):
            if self.bold and wide and (layout := by_content(header, self.rows[first:], first)):
                return layout
            raise self._cannot_tell()
        weighted = self.width == 3 or (any(thirds) and all(thirds))
        return Layout(first, header, 0, 1, 2 if weighted else None)

    def chosen(self, columns: Columns) -> Layout:
        """Columns by header name, or by position counted from 1."""
        check_columns(columns)
        wanted = [str(column).strip().casefold() for column in columns]
        if not all(name.isdecimal() for name in wanted):
            for top, (_, cells) in enumerate(self.rows[:TITLE_ROWS]):
                header = [cell.casefold() for cell in cells]
                if not set(wanted) <= set(header):
                    header = [name.casefold() for name in column_names(cells)]
                if set(wanted) <= set(header):
                    return _at(top + 1, cells, [header.index(name) for name in wanted])
        head = self.head
        if not all(name.isdecimal() and 1 <= int(name[:9]) <= len(head) for name in wanted):
            raise self._cannot_tell()
        titled = (
            bool(named(head, header_words.FROM) and named(head, header_words.TO))
            or self.has_header()
        )
        return _at(self.top + titled, head if titled else None, [int(n) - 1 for n in wanted])

    def has_header(self) -> bool:
        if self._words_over_numbers():
            return True
        if not (self.bold and self._may_be_header()):
            return False
        if not self.body:
            return all(map(header_words.is_heading, self.head))
        # Over user_2 and user_3, user_1 is a name.
        series = {_series(cell) for _, row in self.body for cell in row} - {None}
        if any(header_words.is_heading(c) and _series(c) not in series for c in self.head):
            return True
        # Two names that never come again, in a table where nearly every row has one that does.
        below = self.grid[self.top + 1 :]
        left, right = below.column(0), below.column(1)
        times = np.bincount(np.concatenate([left, right]))
        strays = (times[left] == 1) & (times[right] == 1)
        return len(below) >= TELLING_ROWS and bool(strays.mean() <= 0.02)

    def _cannot_tell(self) -> ColumnsError:
        return cannot_tell(self.head, is_header=self._may_be_header() or self.has_header())

    def _may_be_header(self) -> bool:
        """No cell is a number or a date, and none stands again below, but in a repeated header."""
        if any(is_number(cell) or DATE.fullmatch(cell) for cell in self.head):
            return False
        own, below = self.grid[self.top : self.top + 1], self.grid[self.top + 1 :]
        below = below[~below.same_as(own)]
        codes = np.concatenate([own.column(i) for i in range(min(len(self.head), 12))])
        return not any(np.isin(below.column(i), codes[codes > 0]).any() for i in range(len(codes)))

    def _table_top(self) -> int:
        """The first row that is shaped like the table; those above it are titles."""
        for top, (_, cells) in enumerate(self.rows[:TITLE_ROWS]):
            fits = len(cells) == self.width or (len(cells) in (2, 3) and is_number(cells[-1]))
            # A header is wider than the rows if its last columns are mostly left empty.
            fits |= self.bold and len(cells) > self.width and any(map(header_words.kind_of, cells))
            below = self.rows[top + 1][1] if top + 1 < len(self.rows) else []
            if self.bold and not all(cells) and sum(map(header_words.is_heading, below)) > 1:
                continue  # headings for groups of columns
            if fits or (len(cells) > 1 and self._recurs(top)):
                return top
        return 0

    def _recurs(self, top: int, within: int | None = None) -> bool:
        """Does either of this row's first two cells stand in the first two columns below?"""
        own, below = self.grid[top : top + 1], self.grid[top + 1 : within and top + within]
        names = [own.column(place, absent=-2)[0] for place in (0, 1)]
        return any(np.isin(below.column(place, absent=-1), names).any() for place in (0, 1))

    def _words_over_numbers(self) -> bool:
        """Words that stand over a column of numbers, and appear nowhere else."""
        return not self._recurs(self.top, SAMPLE_LINES) and any(
            not is_number(cell)
            and (under := [row[i] for _, row in self.body if len(row) > i])
            and all(map(is_number, under))
            and (i == 2 or not any(map(is_number, self.head)))
            for i, cell in enumerate(self.head)
        )


def _at(first: int, header: list[str] | None, places: Sequence[int]) -> Layout:
    return Layout(first, header, places[0], places[1], places[2] if len(places) > 2 else None)


def _series(cell: str) -> str | None:
    match = re.fullmatch(r"(\D+?)(?:\d+|[ _][A-Za-z])", cell[:80])
    return match[1] if match else None
