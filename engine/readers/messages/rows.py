"""Links from rows of from, to and perhaps a count, with several recipients in a cell."""

import re

from ...edges.columns import SAMPLE_LINES, is_number
from ...errors import InputError, quoted
from ..files.normalize import plain_letters
from ..files.source import decode
from ..tables.headers import Columns, Layout, Roles, table_top
from ..tables.rows import Table, read_weights, text_table
from .addresses import AddressBook, Person
from .counts import MessageCounts

_ENDING = "(?:e?mail)?(?:address(?:es)?)?"
ROLES = Roles(
    {
        "from": (f"(?:from|sender){_ENDING}", "(?:from|sender)(?:name|id)|source|author"),
        "to": (f"(?:to|recipients?|receivers?){_ENDING}", "(?:to|recipient)(?:names?|id)|target"),
        "count": ("count|weight|(?:message|e?mail)count", "messages|e?mails|n"),
        "cc": (f"cc{_ENDING}",),
    },
    needed=("from", "to"),
    what="messages",
    advice="Give the columns by name or number: from, to and, if there is one, the count.",
)
_ENTITY = re.compile(r"&#?\w+;")  # the semicolon of “&amp;” separates nobody
_ADDRESS = re.compile(r"[^\s@<>,;]@[^\s@<>,;]+\.\w")


def holds_messages(table: Table) -> bool:
    """Clear evidence: rows from one address to another, or to several people under a header."""
    top, found = ROLES.header(table.rows)
    headed = found.keys() >= set(ROLES.needed)
    a, b = (found["from"][0], found["to"][0]) if headed else (0, 1)
    rows = table.rows[top + 1 if headed else table_top(table.rows) :][:SAMPLE_LINES]
    pairs = [
        (_ENTITY.sub("", cells[a]), _ENTITY.sub("", cells[b]))
        for _, cells in rows
        if len(cells) > max(a, b)
    ]
    addressed = sum(bool(_ADDRESS.search(s) and _ADDRESS.search(r)) for s, r in pairs)
    if 2 * addressed > len(rows):
        return True
    # “Paris, Texas” is one name, so a list must name someone who is also there alone.
    alone = {name for pair in pairs for name in pair}
    lists = [names for _, cell in pairs if len(names := re.split(r"\s*[,;|]\s*", cell)) > 1]
    if any(re.search("[,;|]", sender) for sender, _ in pairs):
        return False
    return headed and any(alone & set(names) or ";" in pairs[0][1] for names in lists)


def message_table(data: bytes) -> Table:
    table = ROLES.table(data)
    senders = [cells[0] for _, cells in table.rows[:SAMPLE_LINES]]
    # With no header, “ann,bob;cat” is split at its semicolon, but a sender is one person.
    crowded = sum(bool(re.search(r",\S|@\S+, .*@", sender[:200])) for sender in senders)
    if table.separator in (";", "|") and 2 * crowded > len(senders):
        text, encoding = decode(data)
        return text_table(plain_letters(text), encoding, ",")
    return table


def read_rows(table: Table, columns: Columns | None, post: MessageCounts) -> None:
    if not table.rows:
        return
    layout = ROLES.layout(table.rows, columns) or _without_header(table)
    post.skipped += table.skipped
    rows = list(layout.records(table, post.skipped))
    written = [(line, row["count"]) for line, row in rows if row.get("count")]
    counts = iter(read_weights(written, table.separator))
    # Where senders are written “Lee, Ann”, a comma does not part the recipients.
    surnames_first = any("," in row["from"] and "@" not in row["from"] for _, row in rows)
    parting, book = re.compile("[;|]" if surnames_first else "[;|,]"), AddressBook()
    for line, row in rows:
        count = next(counts) if row.get("count") else 1
        senders = _people(row["from"], None, book)
        if len(senders) > 1:
            raise InputError(f"Line {line} has several senders, {quoted(row['from'])}. Give one.")
        if not senders:
            post.skipped["messages with no sender"] += 1
            continue
        sender, signature = senders[0]
        if signature:
            post.signed[sender][signature] = None
        recipients = [p for role in ("to", "cc") for p in _people(row.get(role, ""), parting, book)]
        post.called |= {key: name for key, name in recipients if name and key not in post.called}
        post.send(sender, [key for key, _ in recipients], count)
    post.notes += layout.notes(table)
    if "count" in layout.at and len(written) < len(rows):
        post.notes.append(f"Rows with no count count as 1 ({len(rows) - len(written):,}).")


def _without_header(table: Table) -> Layout:
    top = table_top(table.rows)
    (line, head), body = table.rows[top], [cells for _, cells in table.rows[top + 1 :]]
    if len(head) < 2:
        raise InputError(
            f"Line {line}, {quoted(head[0])}, is not a message. Give an mbox file, a Slack "
            "export, or rows of from and to."
        )
    # Words over a column of addresses or of numbers are a header that is not known here.
    unknown_header = body and any(
        not any(map(test, head)) and all(any(map(test, cells)) for cells in body[:SAMPLE_LINES])
        for test in (_ADDRESS.search, is_number)
    )
    counts = [cells[2] for cells in (head, *body) if len(cells) > 2]
    too_wide = any(len(cells) > 3 for cells in (head, *body))
    if unknown_header or too_wide or not all(map(is_number, counts[:1])):
        raise ROLES.cannot_tell(head)
    return Layout({"from": 0, "to": 1} | ({"count": 2} if counts else {}), top)


def _people(cell: str, parting: re.Pattern[str] | None, book: AddressBook) -> list[Person]:
    """Addresses are parsed as in mail. Anything else is a name, and stays as typed."""
    if "@" in cell and re.search("[<(]", cell):
        return book.people(cell.replace("|", ";")) or [(cell, "")]
    people: list[Person] = []
    for part in map(str.strip, parting.split(cell) if parting else [cell]):
        pieces = [piece.strip("'\"[]") for piece in re.split(r"[\s,;]+", part) if piece]
        if all("@" in piece[1:] for piece in pieces):
            people += [(piece.lower(), "") for piece in pieces]
        else:
            people.append((part, ""))
    return people
