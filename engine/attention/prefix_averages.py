"""One vector for the words so far: four kinds of average, of which only the last sees order.

The terms are written once, for NumPy's arrays and torch's alike.
"""

from collections.abc import Callable
from typing import Any

import numpy as np

from ..arrays import Floats
from .attend import attention_pool

AVERAGE_KINDS = ("average", "positions", "linear", "nonlinear")


def relu(signal: Any) -> Any:
    return signal.clip(min=0)


def prefix_terms(
    kind: str, words: Any, positions: Any, linear: Any, activation: Callable[[Any], Any] = relu
) -> Any:
    """What this kind of average is taken over: a term for each word. `words` is (..., T, d)."""
    if kind == "average":
        return words
    if kind == "positions":
        return words + positions
    if kind == "linear":
        return (words + positions) @ linear.T
    return activation(words + positions)


def average(terms: Floats) -> Floats:
    """An average is attention in which every match is zero."""
    _, mean = attention_pool(np.zeros(len(terms)), terms, np.ones(len(terms), bool))
    return mean  # (d,)
