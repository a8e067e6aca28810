"""Random numbers inside a kernel."""

import numpy as np

from ...arrays import Ints
from .jit import compiled


@compiled
def random_uniform(state: Ints) -> float:
    """The next number from 0 up to 1 (SplitMix64). The state belongs to one thread."""
    state[0] += np.uint64(0x9E3779B97F4A7C15)
    bits = state[0]
    bits = (bits ^ (bits >> np.uint64(30))) * np.uint64(0xBF58476D1CE4E5B9)
    bits = (bits ^ (bits >> np.uint64(27))) * np.uint64(0x94D049BB133111EB)
    return float((bits ^ (bits >> np.uint64(31))) >> np.uint64(11)) / 2.0**53
