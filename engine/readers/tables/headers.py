"""Which column of a table is which, by its header or as the user says."""

import re
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass

from ...edges.columns import Row
from ...errors import InputError, quoted
from ..files.archive import File
from ..files.normalize import plain_letters
from ..files.source import OPENING_BYTES, ZIP, decode
from .rows import Table, text_table, workbook_table

Columns = Sequence[str | int | None]

TITLE_ROWS = 20
LARGEST_WORKBOOK_TO_GLANCE_AT = 1_000_000  # bytes; a workbook has to be read whole


@dataclass(frozen=True)
class Layout:
    at: dict[str, int]  # role: column
    top: int  # the index of the first row of data
    header: list[str] | None = None

    def records(self, table: Table, skipped: Counter[str]) -> Iterator[tuple[int, dict[str, str]]]:
        """Each line's number, and its cell for each role."""
        skipped["title lines"] += self.top - bool(self.header)
        for number, cells in table.rows[self.top :]:
            if cells == self.header:
                skipped["repeated headers"] += 1
            elif self.header and len(cells) > len(self.header):
                raise InputError(
                    f"Line {number} has {len(cells)} cells, and the header {len(self.header)}. "
                    "Put a cell that holds the separator in quotation marks."
                )
            else:
                size = len(cells)
                yield number, {role: cells[i] if i < size else "" for role, i in self.at.items()}

    def notes(self, table: Table) -> list[str]:
        if not self.header:
            line = table.rows[self.top][0]
            return [f"No header was found, so line {line} is read as {', '.join(self.at)}."]
        unused = [quoted(h) for i, h in enumerate(self.header) if h and i not in self.at.values()]
        return [f"Columns not used: {', '.join(unused[:8])}."] if unused else []


@dataclass(frozen=True)
class Roles:
    """What the columns of one kind of table mean."""

    patterns: Mapping[str, Sequence[str]]  # for each role, its headers, the surest first
    needed: tuple[str, ...]
    what: str
    advice: str

    def table(self, data: bytes) -> Table:
        """Split as its header is, since cells that are lists hold separators of their own."""
        if data.startswith(ZIP):
            return workbook_table(data)
        text, encoding = decode(data)
        text = plain_letters(text)
        for line in text[:OPENING_BYTES].split("\n")[:TITLE_ROWS]:
            marks = set(line) & set("\t;,|")
            if len(marks) == 1 and len(self._matches(line.split(mark := marks.pop()))) > 1:
                return text_table(text, encoding, mark)
        return text_table(text, encoding)

    def glance(self, file: File) -> Table:
        """The first rows alone."""
        opening = file.opening()
        if not opening.startswith(ZIP):
            return self.table(opening)
        data = file.read()
        small = len(data) <= LARGEST_WORKBOOK_TO_GLANCE_AT
        return self.table(data if small else b"")

    def header(self, rows: list[Row]) -> tuple[int, dict[str, list[int]]]:
        """The row that names the most roles, and the candidates for each."""
        found = [self._matches(cells) for _, cells in rows[:TITLE_ROWS]]
        top = max(range(len(found)), key=lambda n: len(found[n]), default=0)
        return (top, found[top]) if found and (top == 0 or len(found[top]) > 1) else (0, {})

    def layout(self, rows: list[Row], columns: Columns | None) -> Layout | None:
        """None where there is no header to go by."""
        top, found = self.header(rows)
        if columns is not None:
            return self._chosen(rows, columns, top if found else None)
        if not found:
            return None
        if not found.keys() >= set(self.needed) or max(map(len, found.values())) > 1:
            raise self.cannot_tell(rows[top][1])
        return Layout({role: at for role, (at,) in found.items()}, top + 1, rows[top][1])

    def cannot_tell(self, head: list[str]) -> InputError:
        candidates = ", ".join(f"{i} {quoted(cell)}" for i, cell in enumerate(head[:12], 1) if cell)
        return InputError(
            f"Which columns hold the {self.what}? The candidates are {candidates}. {self.advice}"
        )

    def _matches(self, cells: list[str]) -> dict[str, list[int]]:
        plain = [re.sub(r"[\W_]", "", cell[:60].casefold()) for cell in cells[:200]]
        found: dict[str, list[int]] = {}
        for role, patterns in self.patterns.items():
            for pattern in patterns:
                if at := [i for i, cell in enumerate(plain) if re.fullmatch(pattern, cell)]:
                    found.setdefault(role, at)
        return found

    def _chosen(self, rows: list[Row], columns: Columns, named_row: int | None) -> Layout:
        """Columns by header name, or by position counted from 1."""
        given = columns if isinstance(columns, list | tuple) and len(columns) in (2, 3) else ()
        wanted = {
            role: str(column).strip().casefold()
            for role, column in zip(self.patterns, given, strict=False)
            if column not in (None, "")
        }
        if not wanted.keys() >= set(self.needed):
            raise InputError(f"Those are not two or three columns. {self.advice}")
        numbered = all(name.isdecimal() for name in wanted.values())
        for top, (_, cells) in enumerate([] if numbered else rows[:TITLE_ROWS]):
            names = [cell.casefold() for cell in cells]
            if set(wanted.values()) <= set(names):
                return Layout({role: names.index(n) for role, n in wanted.items()}, top + 1, cells)
        top = table_top(rows) if named_row is None else named_row
        widest = max(len(cells) for _, cells in rows[top : top + TITLE_ROWS])
        if not numbered or not all(1 <= int(name[:9]) <= widest for name in wanted.values()):
            raise self.cannot_tell(rows[top][1])
        at = {role: int(name[:9]) - 1 for role, name in wanted.items()}
        return Layout(at, top) if named_row is None else Layout(at, top + 1, rows[top][1])


def table_top(rows: list[Row]) -> int:
    """The first row of more than one cell; those above it are titles."""
    return next(
        (n for n, (_, cells) in enumerate(rows[:TITLE_ROWS]) if sum(map(bool, cells)) > 1), 0
    )


def opening_text(file: File) -> str:
    """Nothing for a workbook."""
    opening = file.opening()
    return "" if opening.startswith(ZIP) else decode(opening)[0]
