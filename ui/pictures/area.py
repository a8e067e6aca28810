"""The part of a panel that a picture fills."""

import math
import unicodedata
from dataclasses import dataclass


@dataclass(frozen=True)
class Area:
    left: float
    top: float
    right: float
    bottom: float

    @property
    def width(self) -> float:
        return self.right - self.left

    @property
    def height(self) -> float:
        return self.bottom - self.top


def text_width(words: str, size: float = 15) -> float:
    """A generous estimate. The stage measures for real, and cuts text that does not fit."""
    return size * sum(_letter_width(letter) for letter in words[:120])


def wrap(words: str, width: float, size: float, most: int) -> list[str]:
    """At most this many lines. The last holds all the rest, for the stage to cut short."""
    lines = [""]
    for word in words[: 200 * most].split():
        longer = f"{lines[-1]} {word}".strip()
        if lines[-1] and len(lines) < most and text_width(longer, size) > width:
            lines.append(word)
        else:
            lines[-1] = longer
    return lines


def round_up(value: float) -> float:
    """A round number at or above this one, for the end of an axis."""
    if value <= 0:
        return 1.0
    power = 10.0 ** math.floor(math.log10(value))
    return power * next(
        s for s in (1, 1.5, 2, 3, 4, 5, 6, 8, 10) if s * power >= value * (1 - 1e-9)
    )


def _letter_width(letter: str) -> float:
    if unicodedata.east_asian_width(letter) in "WF":
        return 1.05
    if letter in "iljtfr.,'’ I":
        return 0.34
    return 0.86 if letter in "mwMW%" else 0.66 if letter.isupper() else 0.56
