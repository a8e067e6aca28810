"""Which columns of a table hold the links, by their headings or by what is under them."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

from ..errors import InputError, quoted
from . import header_words
from .header_words import named

Columns = Sequence[str | int]
Row = tuple[int, list[str]]  # the line's number, and its cells without empty ones at the end

SAMPLE_LINES = 200
TELLING_ROWS = 20  # with fewer, it means little whether names repeat
_RECORDS = {"order", "invoice"}
DATE = re.compile(r"\d{1,4}[-/.]\d\d?[-/.]\d{1,4}\b.*|\d\d?:\d\d\b.*")


class ColumnsError(InputError):
    """The columns cannot be told. Any two or three of `.candidates` can be given as `columns`."""

    def __init__(self, message: str, candidates: Sequence[str] = ()) -> None:
        super().__init__(message)
        self.candidates = tuple(candidates)


@dataclass(frozen=True)
class Layout:
    first: int  # the index of the first row of links
    header: list[str] | None
    source: int
    target: int
    weight: int | None = None
    picked: bool = False  # from among other columns, by what they hold

    @property
    def used(self) -> list[int]:
        return [self.source, self.target, *([] if self.weight is None else [self.weight])]


def is_number(cell: str) -> bool:
    return bool(re.fullmatch(r"[-+−]?[.,]?\d[\d.,'’ \u202f]*(?:[eE][-+]?\d+)?", cell))


def usual_width(rows: list[Row]) -> int:
    widths = Counter(len(cells) for _, cells in rows[:SAMPLE_LINES] if len(cells) > 1)
    return max(widths, key=lambda width: (widths[width], -width), default=0)


def column_names(header: Sequence[str] | None, width: int = 0) -> tuple[str, ...]:
    """What to call each column: its heading if that is enough to find it, or else its position."""
    cells = header or [""] * width
    times = Counter(cell.casefold() for cell in cells)
    return tuple(
        cell if cell and times[cell.casefold()] == 1 and not cell.isdecimal() else str(position)
        for position, cell in enumerate(cells, 1)
    )


def cannot_tell(head: Sequence[str], *, is_header: bool = True) -> ColumnsError:
    candidates = ", ".join(f"{i} {quoted(cell)}" for i, cell in enumerate(head[:12], 1))
    return ColumnsError(
        f"Which columns hold the links? The candidates are {candidates}. "
        "Give the columns by name or number: from, to and, if there is one, the weight. "
        "A matrix needs the same names across its top and down its side.",
        column_names(head if is_header else None, len(head)),
    )


def check_columns(columns: Columns) -> None:
    if not hasattr(columns, "__len__") or isinstance(columns, str) or len(columns) not in (2, 3):
        raise InputError("Give two or three columns: from, to and, if there is one, the weight.")


def by_headings(
    header: list[str], first: int, *, numbered: bool, bold: bool = False
) -> Layout | None:
    """The columns that are headed from and to, or the like."""
    sources, targets = named(header, header_words.FROM), named(header, header_words.TO)
    if numbered and not (sources and targets):
        sources, targets = (named(header, header_words.NUMBERED + end) for end in "12")
    if not (sources and targets):
        return None
    weights = named(header, header_words.WEIGHT)
    if max(len(sources), len(targets), len(weights)) > 1:
        raise cannot_tell(header)
    if bold and not weights and len(amounts := named(header, header_words.AMOUNT)) == 1:
        weights = amounts
    return Layout(first, header, sources[0], targets[0], next(iter(weights), None))


def by_content(header: list[str] | None, body: list[Row], first: int) -> Layout | None:
    """The one evident pair of name columns, with the one column that is headed like a weight."""
    head = header or [""] * usual_width(body)
    under = [[row[i] for _, row in body if len(row) > i and row[i]] for i in range(len(head))]
    names = [i for i, cells in enumerate(under) if _holds_names(head[i], cells, len(body))]
    if len(names) > 2:
        names = [i for i in names if not _tells_nothing(head[i], under[i])]
    if len(names) > 2:
        kinds = {i: header_words.kind_of(head[i]) for i in names}
        # Beside an order's id, an unknown word may well head the products.
        names = [] if _RECORDS & set(kinds.values()) else [i for i in names if kinds[i]]
    if any(
        header_words.kind_of(cell) and not cells for cell, cells in zip(head, under, strict=True)
    ):
        return None
    if len(names) != 2 or (header and not all(head[i] for i in names)):
        return None
    weights = named(head, header_words.AMOUNT)
    if not weights and len(head) == 3:
        weights = [i for i in range(3) if i not in names and _may_weigh(head[i], under[i])]
    return Layout(
        first, header, names[0], names[1], weights[0] if len(weights) == 1 else None, True
    )


def _holds_names(heading: str, cells: list[str], rows: int) -> bool:
    if 2 * len(cells) <= rows or named(
        [heading], f"{header_words.AMOUNT}|{header_words.TIME}|type"
    ):
        return False
    if 2 * sum(bool(is_number(cell) or DATE.fullmatch(cell)) for cell in cells) <= len(cells):
        return True
    return bool(header_words.kind_of(heading)) or header_words.is_id(heading)


def _tells_nothing(heading: str, cells: list[str]) -> bool:
    """A row's own id or remark, or one word throughout."""
    if header_words.kind_of(heading) not in ("", *_RECORDS):
        return False
    serial = all(re.fullmatch(r"# ?\d+", cell) for cell in cells)
    telling = len(cells) >= TELLING_ROWS or header_words.is_id(heading) or serial
    return telling and len(set(cells)) in (1, len(cells))


def _may_weigh(heading: str, cells: list[str]) -> bool:
    counting = len(cells) > 2 and cells == [str(i) for i in range(len(cells))]  # a frame's index
    numbers = bool(cells) and all(map(is_number, cells))
    return numbers and not counting and not header_words.heads_no_weight(heading)
