"""A scene’s numbers as a CSV in which nothing runs."""

import csv
import io
import re
from typing import Any

from .contract import Table

# A spreadsheet runs a cell that starts with one of these, even after spaces.
FORMULA = re.compile(r"\s*[=+\-@＝＋－＠]|[\t\r]")


def as_csv(table: Table) -> str:
    """It starts with a byte-order mark, or Excel would not read it as UTF-8."""
    written = io.StringIO()
    rows = (table, *zip(*table.values(), strict=True))
    csv.writer(written).writerows(map(inert, row) for row in rows)
    return "\ufeff" + written.getvalue()


def inert(cell: Any) -> Any:
    """The cell in a form that no spreadsheet runs."""
    return f"'{cell}" if isinstance(cell, str) and FORMULA.match(cell) else cell
