"""Skip-gram on pairs that are already drawn."""

import numpy as np

from ...arrays import Floats, Ints
from .jit import compiled
from .skipgram import sgns_step


@compiled
def train_pairs(things: Floats, company: Floats, rows: Ints, columns: Ints, rates: Floats) -> None:
    """Row rows[i] predicts columns[i, 0], and not the random columns[i, 1:]."""
    move = np.empty(things.shape[1], np.float32)
    for i in range(len(rows)):
        sgns_step(things[rows[i]], company, columns[i], rates[i], move)
