"""Checked weights as a sparse table."""

import math
from collections.abc import Hashable, Iterable, Sequence
from typing import Any, NamedTuple

import numpy as np
from scipy.sparse import csr_array

from ..arrays import Label
from ..errors import InputError, quoted


class Adjacency(NamedTuple):
    """The fields of a `Company`, for the code that it imports."""

    rows: list[Label]
    columns: list[Label]
    weights: csr_array
    two_sided: bool = False


def tabulate(
    entries: Iterable[Sequence[Any]], rows: dict[Hashable, int], columns: dict[Hashable, int]
) -> csr_array:
    """The entries as a table. Labels seen for the first time are added to `rows` and `columns`."""
    at_row, at_column, strengths = [], [], []
    for number, entry in enumerate(entries, 1):
        try:
            source, target, *rest = () if isinstance(entry, str) else entry
            (weight,) = rest or (1.0,)
            at_row.append(rows.setdefault(source, len(rows)))
            at_column.append(columns.setdefault(target, len(columns)))
        except (TypeError, ValueError):
            raise InputError(
                f"Entry {number} is {quoted(entry)}. Give (from, to) or (from, to, weight)."
            ) from None
        strengths.append(link_weight(weight, f"Entry {number}"))
    return table_of(strengths, at_row, at_column, len(rows), len(columns))


def table_of(weights: Any, at_row: Any, at_column: Any, height: int, width: int) -> csr_array:
    """Sound weights at their places. Repeats add up, and zeros are dropped."""
    table = csr_array((weights, (at_row, at_column)), (height, width), dtype=float)
    if not np.isfinite(table.data).all():
        raise InputError("Repeated weights add up to more than a number can hold. Scale them down.")
    table.eliminate_zeros()
    return table


def link_weight(weight: Any, where: str) -> float:
    """The weight as a number, or an error that says where it stands."""
    try:
        strength = float(weight)
    except (TypeError, ValueError, OverflowError):
        strength = math.nan
    if not 0 <= strength < math.inf:
        raise InputError(
            f"{where} has the weight {quoted(weight)}. Use a finite number, not negative."
        )
    return strength
