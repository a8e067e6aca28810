"""From values to pixels."""

import math
from dataclasses import dataclass
from typing import Any

import numpy as np

from ..scene.room import Room


@dataclass(frozen=True)
class Scale:
    """Linear, and clamped at the ends.

    >>> Scale((0, 4), (100, 300))([1, 9]).tolist()
    [150.0, 300.0]
    """

    domain: tuple[float, float]
    pixels: tuple[float, float]

    @classmethod
    def across(cls, room: Room, low: float, high: float) -> "Scale":
        return cls((low, high), (room.left, room.right))

    @classmethod
    def up(cls, room: Room, low: float, high: float) -> "Scale":
        return cls((low, high), (room.bottom, room.top))

    def __call__(self, values: Any) -> Any:
        low, high = self.domain
        return np.interp(values, (low, max(high, low + 1e-12)), self.pixels)


def round_up(value: float) -> float:
    """A round number at or above this one, for the end of an axis."""
    if value <= 0:
        return 1.0
    power = 10.0 ** math.floor(math.log10(value))
    return power * next(
        s for s in (1, 1.5, 2, 3, 4, 5, 6, 8, 10) if s * power >= value * (1 - 1e-9)
    )


def tick_text(value: float) -> str:
    return f"{value:g}".replace("-", "−")
