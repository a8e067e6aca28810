"""The trainable weights of `prefix_model.LanguageModel`, and one step of their training."""

import torch

from ..arrays import Bools, Floats, Ints
from ..prefix_model import DIM, represent
from .learning import Learner
from .weighing import weigh_and_blend

SPREAD = 0.5
PADDING = -1
# (first rate, L2 penalty). An average needs long steps. Attention with no penalty often fixes all
# its weight on a wrong word early, and the softmax then leaves no slope to get away by.
FOR_A_RUNG, FOR_ATTENTION = (0.2, 0.0), (0.03, 5e-4)


class PrefixNetwork:
    def __init__(self, kind: str, labels: int, places: int, seed: int) -> None:
        self.kind, self.learner = kind, Learner(seed)
        self.rate, self.decay = FOR_ATTENTION if kind == "attention" else FOR_A_RUNG
        maps = ("query", "key", "value") if kind == "attention" else ("linear",)
        self.learned = {
            "words": self.learner.normal(labels, DIM, spread=SPREAD),
            "positions": self.learner.normal(places, DIM, spread=SPREAD),
            "unembed": self.learner.constant(labels, DIM),  # so every kind starts at the same loss
            **{name: self.learner.glorot(DIM, DIM) for name in maps},
        }

    def learn(self, tokens: Ints, real: Bools, allowed: Bools, done: float) -> None:
        """Every place guesses the token after it, all at once."""
        given = torch.from_numpy(tokens)
        _, h = represent(self.kind, self.learned, given, torch.from_numpy(allowed), weigh_and_blend)
        scores = h[:, :-1].flatten(0, 1) @ self.learned["unembed"].T
        truth = given.masked_fill(torch.from_numpy(~real), PADDING)[:, 1:].flatten()
        loss = torch.nn.functional.cross_entropy(scores, truth, ignore_index=PADDING)
        self.learner.step(loss, self.rate * (1 - done), self.decay)

    def copy(self) -> dict[str, Floats]:
        return {name: weight.detach().numpy().copy() for name, weight in self.learned.items()}
