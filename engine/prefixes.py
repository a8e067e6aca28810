"""One vector for the words so far: four kinds of average, of which only the last sees order.

The terms are written once, for NumPy's arrays and torch's alike.
"""

from collections.abc import Callable
from typing import Any

import numpy as np

from .arrays import Floats
from .attention import weigh_and_blend

RUNGS = ("average", "positions", "linear", "nonlinear")


def relu(signal: Any) -> Any:
    return signal.clip(min=0)


def rung_terms(
    rung: str, words: Any, positions: Any, linear: Any, bend: Callable[[Any], Any] = relu
) -> Any:
    """What a rung averages: a term for each word. `words` is (..., T, d)."""
    if rung == "average":
        return words
    if rung == "positions":
        return words + positions
    if rung == "linear":
        return (words + positions) @ linear.T
    return bend(words + positions)


def average(terms: Floats) -> Floats:
    """An average is attention in which every match is zero."""
    _, mean = weigh_and_blend(np.zeros(len(terms)), terms, np.ones(len(terms), bool))
    return mean  # (d,)
