"""Marks that step back while the story is elsewhere."""

from collections.abc import Iterable
from dataclasses import replace

import numpy as np

from ..marks import Mark, Style, Track


def faded(strength: Track, marks: Iterable[Mark]) -> list[Mark]:
    """The marks, with their opacity multiplied by `strength` in each frame."""
    return [
        replace(
            mark,
            style=mark.style | Style(opacity=np.multiply(strength, mark.style.get("opacity", 1.0))),
        )
        for mark in marks
    ]
