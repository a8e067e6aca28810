"""Finding the links in a table: a square matrix, or from, to and weight columns."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

from ..errors import InputError, quoted
from .arrows import Found
from .tables import SAMPLE_LINES, Row, Table, is_number, read_weights

Columns = Sequence[str | int]

TITLE_ROWS = 20
_ENDING = r"(?:node|page|name|id|url|user|person|article)*"
_FROM = re.compile(rf"(?:link)?(?:from|source|src|sender|origin|follower|citing){_ENDING}")
_TO = re.compile(
    rf"(?:link)?(?:to|target|tgt|dst|dest|destination|recipient|receiver|followee|cited){_ENDING}"
)
_NUMBERED = r"(?:node|page|vertex|id|name|person|user|character)"
_WEIGHT = re.compile(r"(?:edge|link)?(?:weights?|count|value|strength|amount|frequency)")


@dataclass(frozen=True)
class Layout:
    first: int  # the index of the first row of links
    header: list[str] | None
    source: int
    target: int
    weight: int | None = None


def read_edge_list(table: Table, columns: Columns | None) -> Found:
    found = Found(table.format, skipped=Counter(table.skipped))
    rows = _without_margin(_without_remarks(table.rows, found))
    if not any(len(cells) > 1 for _, cells in rows):
        if rows:
            number, cells = rows[0]
            raise InputError(f"Line {number}, {quoted(cells[0])}, is not a link. Write: a -> b")
        return found
    if columns is None and _read_matrix(rows, found, table.separator):
        return found
    layout = _guess(rows) if columns is None else _chosen(rows, columns)
    found.skipped["title lines"] += layout.first - (layout.header is not None)
    _read_rows(rows[layout.first :], layout, found, table.separator)
    return found


def _usual_width(rows: list[Row]) -> int:
    widths = Counter(len(cells) for _, cells in rows[:SAMPLE_LINES] if len(cells) > 1)
    return max(widths, key=lambda width: (widths[width], -width), default=0)


def _without_remarks(rows: list[Row], found: Found) -> list[Row]:
    """A row that begins with # or % is a comment unless it is shaped like the others."""
    width = _usual_width([row for row in rows[:1000] if row[1][0][:1] not in ("#", "%")] or rows)
    kept = [row for row in rows if row[1][0][:1] not in ("#", "%") or len(row[1]) == width]
    found.skipped["comments"] += len(rows) - len(kept)
    return kept


def _without_margin(rows: list[Row]) -> list[Row]:
    """Drop the empty columns that spreadsheets leave to the left of a table."""
    margin = min(
        (next(i for i, cell in enumerate(cells) if cell) for _, cells in rows if len(cells) > 1),
        default=0,
    )
    return [(n, cells[margin:] or cells) for n, cells in rows] if margin else rows


def _read_matrix(rows: list[Row], found: Found, separator: str) -> bool:
    """Read a square table whose columns are named as its rows are; False if it is not one."""
    for top, (_, header) in enumerate(rows[:TITLE_ROWS]):
        size = len(rows) - top - 1
        if size < 2 or len(header) not in (size, size + 1):
            continue
        names, body = header[-size:], rows[top + 1 :]
        sides = [cells[0] for _, cells in body]
        if [name.casefold() for name in names] == [name.casefold() for name in sides]:
            names = sides
        if len(set(names)) < size or set(names) != set(sides):
            continue
        cells = [
            (number, row[0], name, cell)
            for number, row in body
            for name, cell in zip(names, row[1:], strict=False)
            if cell
        ]
        # "a b c / b c 1 / c b 2" has the same outline, but is a list of links.
        if header[0] and not all(is_number(cell) for *_, cell in cells):
            continue
        if header[0] and all(map(is_number, header)):
            continue
        for number, row in body:
            if len(row) > size + 1:
                raise InputError(f"Line {number} has more cells than the matrix has names.")
        weights = read_weights([(number, cell) for number, *_, cell in cells], separator)
        found.links = [(a, b, w) for (_, a, b, _), w in zip(cells, weights, strict=True) if w]
        found.both_ways = [False] * len(found.links)
        found.things = names
        found.skipped["title lines"] += top
        found.notes.append("It is a square matrix, read with rows as “from”.")
        return True
    return False


def _plain(cell: str) -> str:
    return re.sub(r"[\W_]", "", cell.casefold())


def _named(header: list[str], pattern: str | re.Pattern[str]) -> list[int]:
    return [i for i, cell in enumerate(header) if re.fullmatch(pattern, _plain(cell))]


def _guess(rows: list[Row]) -> Layout:
    for top, (_, cells) in enumerate(rows[:TITLE_ROWS]):
        sources, targets = _named(cells, _FROM), _named(cells, _TO)
        if not (sources and targets) and top == 0 and not _recurs(cells, rows[1:]):
            sources, targets = _named(cells, _NUMBERED + "1"), _named(cells, _NUMBERED + "2")
        if sources and targets:
            weights = _named(cells, _WEIGHT)
            if max(len(sources), len(targets), len(weights)) > 1:
                raise _cannot_tell(cells)
            return Layout(top + 1, cells, sources[0], targets[0], next(iter(weights), None))

    top = _table_top(rows)
    (_, head), body = rows[top], rows[top + 1 : top + SAMPLE_LINES]
    thirds = [is_number(cells[2]) for _, cells in rows[top:SAMPLE_LINES] if len(cells) > 2]
    if _usual_width(rows) > 3 or (_usual_width(rows) == 3 and 2 * sum(thirds) < len(thirds)):
        raise _cannot_tell(head)
    if _named(head[:2], _WEIGHT) and not _recurs(head, body):  # a header that lacks a column
        raise _cannot_tell(head)
    header = head if _looks_like_header(head, body) else None
    weighted = _usual_width(rows) == 3 or (any(thirds) and all(thirds))
    return Layout(top + (header is not None), header, 0, 1, 2 if weighted else None)


def _table_top(rows: list[Row]) -> int:
    """The first row that is shaped like the table; those above it are titles."""
    width = _usual_width(rows)
    for top, (_, cells) in enumerate(rows[:TITLE_ROWS]):
        fits = len(cells) == width or (len(cells) in (2, 3) and is_number(cells[-1]))
        if fits or (len(cells) > 1 and _recurs(cells, rows[top + 1 :])):
            return top
    return 0


def _recurs(cells: list[str], below: list[Row]) -> bool:
    names = set(cells[:2])
    return any(not names.isdisjoint(row[:2]) for _, row in below)


def _looks_like_header(head: list[str], body: list[Row]) -> bool:
    """Words that stand over a column of numbers, and appear nowhere else."""
    return not _recurs(head, body) and any(
        not is_number(cell)
        and (under := [row[i] for _, row in body if len(row) > i])
        and all(map(is_number, under))
        and (i == 2 or not any(map(is_number, head)))
        for i, cell in enumerate(head)
    )


def _cannot_tell(head: list[str]) -> InputError:
    candidates = ", ".join(f"{i} {quoted(cell)}" for i, cell in enumerate(head[:12], 1))
    return InputError(
        f"Which columns hold the links? The candidates are {candidates}. "
        "Give the columns by name or number: from, to and, if there is one, the weight. "
        "A matrix needs the same names across its top and down its side."
    )


def _chosen(rows: list[Row], columns: Columns) -> Layout:
    """Columns by header name, or by position counted from 1."""
    if isinstance(columns, str) or len(columns) not in (2, 3):
        raise InputError("Give two or three columns: from, to and, if there is one, the weight.")
    wanted = [str(column).strip().casefold() for column in columns]
    for top, (_, cells) in enumerate(rows[:TITLE_ROWS]):
        header = [cell.casefold() for cell in cells]
        if not all(name.isdecimal() for name in wanted) and set(wanted) <= set(header):
            return Layout(top + 1, cells, *map(header.index, wanted))
    top = _table_top(rows)
    head = rows[top][1]
    if not all(name.isdecimal() and 1 <= int(name[:9]) <= len(head) for name in wanted):
        raise _cannot_tell(head)
    titled = (_named(head, _FROM) and _named(head, _TO)) or _looks_like_header(
        head, rows[top + 1 : top + SAMPLE_LINES]
    )
    return Layout(top + bool(titled), head if titled else None, *(int(n) - 1 for n in wanted))


def _read_rows(rows: list[Row], layout: Layout, found: Found, separator: str) -> None:
    header = layout.header
    width = max(len(header or ()), _usual_width(rows) * (header is None), (layout.weight or 1) + 1)
    kind = next(iter(_named(header or [], "type")), None)
    pairs, weights = [], []
    for number, row in rows:
        if row == header:
            found.skipped["repeated headers"] += 1
            continue
        cells = row + [""] * (width - len(row))
        source, target = cells[layout.source], cells[layout.target]
        if len(row) > width or not (source and target):
            fault = f"has {len(row)} cells, not {width}" if len(row) > width else "lacks a name"
            raise InputError(
                f"Line {number}, {quoted(' | '.join(row))}, {fault}. A link is two names; "
                "put a name that holds the separator in quotation marks."
            )
        pairs.append((source, target))
        weights.append((number, "" if layout.weight is None else cells[layout.weight]))
        found.both_ways.append(kind is not None and cells[kind].casefold() == "undirected")

    given = iter(read_weights([entry for entry in weights if entry[1]], separator))
    found.links = [
        (*pair, next(given) if cell else 1.0)
        for pair, (_, cell) in zip(pairs, weights, strict=True)
    ]
    if layout.weight is not None and (blank := sum(not cell for _, cell in weights)):
        found.notes.append(f"Rows with no weight count as 1 ({blank:,}).")
    if header is None:
        found.notes.append(f"No header was found, so line {rows[0][0]} is a link.")
    elif unused := [
        quoted(name)
        for i, name in enumerate(header)
        if name and i not in (layout.source, layout.target, layout.weight, kind)
    ]:
        found.notes.append(f"Columns not used: {', '.join(unused[:8])}.")
