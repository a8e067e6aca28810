"""Arithmetic that was worked out on one clock, shown on another."""

from dataclasses import replace
from typing import Any

import numpy as np

from engine.arrays import Ints

from .picks import Sum, Term, Working


def retimed(working: Working, frame_at: Ints) -> Working:
    """Frame f shows what frame `frame_at[f]` showed."""

    def at(track: Any) -> Any:
        if np.ndim(track) == 0:
            return track
        return [track[min(frame, len(track) - 1)] for frame in frame_at]

    sums = [
        Sum([Term(at(t.label), at(t.how), at(t.value)) for t in s.terms], at(s.label), at(s.total))
        for s in working.sums
    ]
    return replace(working, title=at(working.title), note=at(working.note), sums=sums)
