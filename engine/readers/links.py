"""A file of links as a Company."""

import re
from dataclasses import dataclass

from .. import limits
from ..company import Company
from ..errors import InputError
from .arrows import Found, has_arrows, read_arrows
from .edge_list import Columns, read_edge_list
from .receipt import Receipt
from .source import Source, decode, load
from .tables import SAMPLE_LINES, plain_letters, text_table, workbook_table

_OTHER_FORMATS = {
    "XML": r"<\?xml|<graphml|<gexf",
    "GML": r"(?:(?:Creator|Version)\b.*\n)*\s*graph\s*\[",
    "Pajek": r"(?:%.*\n)*\s*\*(?:vertices|network)",
    "Matrix Market": r"%%MatrixMarket",
    "Graphviz": r"(?:strict\s+)?(?:di)?graph\b[^\n,]*\{",
    "JSON": r'\{\s*"|\[\s*[\[{]',
}


@dataclass(frozen=True, eq=False)
class LinksReading:
    company: Company
    receipt: Receipt


def read_links(
    source: Source,
    *,
    name: str | None = None,
    columns: Columns | None = None,
    directed: bool | None = None,
) -> LinksReading:
    """Read `a -> b, c` lines, an edge list or a square matrix: text or .xlsx, gzipped or not.

    `columns` is (from, to) or (from, to, weight), each a header's name or a position counted
    from 1. `directed=False` makes every link run both ways and True only as written; by default
    the file decides, and one that does not say is directed. Names stay as typed.
    """
    data, _ = load(source, name)
    found = _find(data, columns)
    limits.check_limit(len(found.links), limits.LINKS, "links")
    if not found.links:
        raise InputError("There are no links here. Write one on each line, like: a -> b")
    back = [
        (target, origin, weight)
        for (origin, target, weight), both_ways in zip(found.links, found.both_ways, strict=True)
        if (both_ways if directed is None else not directed) and origin != target
    ]
    company = Company.from_links(found.links + back, found.things)
    limits.check_limit(len(company.rows), limits.THINGS, "things")
    receipt = Receipt(
        found.format,
        read=len(found.links),
        skipped=dict(+found.skipped),
        merged=len(found.links) - len({link[:2] for link in found.links}),
        notes=(*found.notes, *([f"Links that run both ways: {len(back):,}."] if back else [])),
    )
    return LinksReading(company, receipt)


def _find(data: bytes, columns: Columns | None) -> Found:
    if data.startswith(b"PK\x03\x04"):
        return read_edge_list(workbook_table(data), columns)
    text, encoding = decode(data)
    for format_name, opening in _OTHER_FORMATS.items():
        if re.match(opening, text[:2000].lstrip(), re.IGNORECASE):
            raise InputError(
                f"This is {format_name}, which cannot be read. "
                "Export its links as a table with the columns source and target."
            )
    # Refused by a count of its lines, before the slow part. A few may be titles or comments.
    lines = text.count("\n") - 2 * text.count("\n\n")
    limits.check_limit(lines - SAMPLE_LINES, limits.LINKS, "links")
    text = plain_letters(text)
    if has_arrows(text):
        return read_arrows(text)
    return read_edge_list(text_table(text, encoding), columns)
