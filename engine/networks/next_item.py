"""The trainable weights of `predictor.Block`, and one step of their training."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
import torch
from torch import Tensor

from ..arrays import Floats, Ints
from ..predictor import Block, causal_mask, look_back
from ..sequences import ROW_LENGTH, Rows
from .learning import Learner, fetch, put
from .weighing import weigh_and_blend

DROPOUT = 0.2


class Batch(NamedTuple):
    items: Tensor  # (rows, places), as is the next
    sequence: Tensor
    guessing: Tensor  # (guesses,): the places that guess, counted along the rows
    truth: Tensor


class NextItemNetwork:
    def __init__(self, items: int, dim: int, window: int, seed: int, device: str) -> None:
        self.learner = learner = Learner(seed, device)
        one_row = np.zeros(window - 1 + ROW_LENGTH, int)
        self.back, self.near = (put(part, device) for part in causal_mask(one_row, window))
        self.block = Block(
            items=learner.normal(items, dim, spread=0.1),
            liking=learner.constant(items),
            query=learner.glorot(dim, dim),
            key=learner.glorot(dim, dim),
            value=learner.glorot(dim, dim),
            inner=learner.glorot(dim, dim),
            outer=learner.glorot(dim, dim),
            recency=learner.constant(window),
        )

    def batches(self, rows: Rows, picks: Sequence[Ints]) -> list[Batch]:
        """A whole pass goes to the device at once, and is cut up there."""
        parts = [
            (each.items, each.sequence, np.flatnonzero(each.guessed), each.following[each.guessed])
            for each in map(rows.__getitem__, picks)
        ]
        columns = (
            torch.split(put(np.concatenate(column), self.learner.device), [*map(len, column)])
            for column in zip(*parts, strict=True)
        )
        return [Batch(*each) for each in zip(*columns, strict=True)]

    def learn(self, batch: Batch, rate: float) -> None:
        """Every place guesses the item after it, all at once."""
        block, thin = self.block, self.learner.dropout
        allowed = self.near & (batch.sequence[:, :, None] == batch.sequence[:, None])
        x = thin(block.items[batch.items], DROPOUT)
        _, states = look_back(block, x, self.back, allowed, weigh_and_blend)
        guessing = thin(states.flatten(0, 1)[batch.guessing], DROPOUT)
        scores = torch.addmm(block.liking, guessing, block.items.T)
        self.learner.step(torch.nn.functional.cross_entropy(scores, batch.truth), rate)

    def copy(self) -> Block[Floats]:
        return Block(*map(fetch, self.block))
