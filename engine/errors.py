"""The one error that callers are meant to catch, and the checks that raise it."""

import math
from numbers import Integral, Real
from typing import Any

import numpy as np

from .arrays import Floats


class InputError(ValueError):
    """The input cannot be used. The message names the cause and the mend."""


def quoted(value: object) -> str:
    """A user's value, short enough to stand in a message."""
    text = str(value)
    return f"“{text[:57]}…”" if len(text) > 60 else f"“{text}”"


def check_whole(name: str, value: Any, low: int, high: float = math.inf) -> None:
    if not isinstance(value, Integral) or not low <= int(value) <= high:
        raise InputError(f"{name} must be a whole number {_span(low, high)}, not {quoted(value)}.")


def check_number(name: str, value: Any, low: float, high: float = math.inf) -> None:
    if not isinstance(value, Real) or not math.isfinite(value) or not low <= float(value) <= high:
        raise InputError(f"{name} must be a number {_span(low, high)}, not {quoted(value)}.")


def check_limit(count: int, limit: int, what: str) -> None:
    if count > limit:
        raise InputError(f"That is more than the limit of {limit:,} {what}. Use a smaller part.")


def finite_array(name: str, value: Any) -> Floats:
    """The value as floats; float32 stays float32."""
    try:
        array = np.asarray(value)
        array = array if array.dtype == np.float32 else array.astype(float, casting="same_kind")
    except (TypeError, ValueError):
        raise InputError(f"{name} must be numbers, in rows of equal length.") from None
    if not np.isfinite(array).all():
        raise InputError(f"{name} must be finite: remove the NaN or infinity.")
    return array


def _span(low: float, high: float) -> str:
    if high == math.inf:
        return "that is finite" if low == -math.inf else f"of at least {low:,}"
    return f"from {low:,} to {high:,}"
