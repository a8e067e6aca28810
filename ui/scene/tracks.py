"""What marks and arithmetic are made of.

Any number, text or colour may be one value, or a track: a list with one value for each frame.
A track that is too short holds its last value.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

Track = float | np.number[Any] | Sequence[float] | NDArray[Any]
Words = str | Sequence[str] | NDArray[np.str_]
Point = tuple[Track, Track]

OPEN = "open"  # the action whose item is a (chapter, scene) to go to


@dataclass(frozen=True)
class Edit:
    """What a gesture changes: `action` names a setting, or one of the scene's actions."""

    action: str
    item: tuple[str, ...] = ()
