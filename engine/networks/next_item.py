"""The trainable weights of `predictor.Block`, and one step of their training."""

import torch

from ..arrays import Floats
from ..predictor import Block, causal_mask, look_back
from ..sequences import Rows
from .learning import Learner
from .weighing import weigh_and_blend

DROPOUT = 0.2


class NextItemNetwork:
    def __init__(self, items: int, dim: int, window: int, seed: int) -> None:
        self.learner = learner = Learner(seed)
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

    def learn(self, rows: Rows, rate: float) -> None:
        """Every place guesses the item after it, all at once."""
        block, thin = self.block, self.learner.dropout
        back, allowed = map(torch.from_numpy, causal_mask(rows.sequence, len(block.recency)))
        x = thin(block.items[torch.from_numpy(rows.items)], DROPOUT)
        _, states = look_back(block, x, back, allowed, weigh_and_blend)
        guessing = thin(states[torch.from_numpy(rows.guessed)], DROPOUT)
        scores = torch.addmm(block.liking, guessing, block.items.T)
        truth = torch.from_numpy(rows.following[rows.guessed])
        self.learner.step(torch.nn.functional.cross_entropy(scores, truth), rate)

    def copy(self) -> Block[Floats]:
        return Block(*(weight.detach().numpy().copy() for weight in self.block))
