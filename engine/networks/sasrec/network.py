"""The trainable weights of `Block`, and one step of their training."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
import torch
from torch import Tensor

from ...arrays import Floats, Ints
from ...kernels.gpu.pooling import attention_pool
from ..learner import Learner, to_device, to_numpy
from .model import Block, attention_block, causal_mask
from .sequences import ROW_LENGTH, PackedRows

DROPOUT = 0.2


class Batch(NamedTuple):
    items: Tensor  # (rows, places), as is the next
    sequence: Tensor
    guessing: Tensor  # (guesses,): the places that guess, counted along the rows
    truth: Tensor


class SASRecNetwork:
    def __init__(self, items: int, dim: int, window: int, seed: int, device: str) -> None:
        self.learner = learner = Learner(seed, device)
        one_row = np.zeros(window - 1 + ROW_LENGTH, int)
        self.back, self.near = (to_device(part, device) for part in causal_mask(one_row, window))
        self.block = Block(
            items=learner.normal(items, dim, std=0.1),
            item_bias=learner.constant(items),
            query=learner.glorot(dim, dim),
            key=learner.glorot(dim, dim),
            value=learner.glorot(dim, dim),
            inner=learner.glorot(dim, dim),
            outer=learner.glorot(dim, dim),
            recency=learner.constant(window),
        )

    def batches(self, rows: PackedRows, picks: Sequence[Ints]) -> list[Batch]:
        """A whole pass goes to the device at once, and is cut up there."""
        parts = [
            (each.items, each.sequence, np.flatnonzero(each.guessed), each.following[each.guessed])
            for each in map(rows.__getitem__, picks)
        ]
        columns = (
            torch.split(to_device(np.concatenate(column), self.learner.device), [*map(len, column)])
            for column in zip(*parts, strict=True)
        )
        return [Batch(*each) for each in zip(*columns, strict=True)]

    def learn(self, batch: Batch, rate: float) -> None:
        """Every place guesses the item after it, all at once."""
        block, dropout = self.block, self.learner.dropout
        allowed = self.near & (batch.sequence[:, :, None] == batch.sequence[:, None])
        x = dropout(block.items[batch.items], DROPOUT)
        _, states = attention_block(block, x, self.back, allowed, attention_pool)
        guessing = dropout(states.flatten(0, 1)[batch.guessing], DROPOUT)
        scores = torch.addmm(block.item_bias, guessing, block.items.T)
        self.learner.step(torch.nn.functional.cross_entropy(scores, batch.truth), rate)

    def copy(self) -> Block[Floats]:
        return Block(*map(to_numpy, self.block))
