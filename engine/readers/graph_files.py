"""The file formats of graph tools, told apart by how they open."""

import re

from ..errors import InputError
from .found import Found

_OPENINGS = {
    "GraphML": r"(?=<[?!]|<graphml)(?s:.*?)<(?:\w+:|!DOCTYPE\s+)?graphml\b",
    "GEXF": r"(?=<[?!]|<gexf)(?s:.*?)<(?:\w+:|!DOCTYPE\s+)?gexf\b",
    "XML": r"<\?xml",
    "GML": r"(?:(?:Creator\b|Version\b|#).*\n\s*)*graph\s*\[",
    "Pajek": r"(?:%.*\n\s*)*\*(?:vertices|network)",
    "Matrix Market": r"%%MatrixMarket",
    "Graphviz": r"(?:strict\s+)?(?:di)?graph\b[^\n,]*\{",
    "Node-link JSON": r'\{(?=\s*")(?s:.*?)"(?:nodes|links|edges)"\s*:\s*\[',
    "JSON": r'\{\s*"|\[\s*[\[{]',
}


def graph_format(text: str) -> str:
    """The format's name; empty for a table or typed links."""
    start = text[:20_000].lstrip()
    return next((name for name, form in _OPENINGS.items() if re.match(form, start, re.I)), "")


def read_graph_file(form: str, text: str, encoding: str, two_sided: bool | None) -> Found:
    raise InputError(
        f"This is {form}, which cannot be read. "
        "Export its links as a table with the columns source and target."
    )
