"""Seeded weights, dropout and Adam, none of which touch torch's global random state."""

import math

import torch
from torch import Tensor
from torch.optim.adam import adam


class Learner:
    """Makes a network's weights from one seed, and moves them all down a loss.

    Training is paused between steps and may go on in another thread. So never yield inside
    `torch.no_grad()`, which belongs to a thread.
    """

    def __init__(self, seed: int) -> None:
        self.dice = torch.Generator().manual_seed(seed)
        self.weights: list[Tensor] = []
        self._memory: list[tuple[Tensor, Tensor, Tensor]] = []  # Adam's means, squares and counts

    def glorot(self, *shape: int) -> Tensor:
        """Uniform, scaled by the last two sizes so that signals keep their strength."""
        reach = math.sqrt(6 / sum(shape[-2:]))
        return self._learned(torch.empty(shape).uniform_(-reach, reach, generator=self.dice))

    def normal(self, *shape: int, spread: float) -> Tensor:
        return self._learned(spread * torch.randn(shape, generator=self.dice))

    def constant(self, *shape: int, value: float = 0) -> Tensor:
        return self._learned(torch.full(shape, float(value)))

    def dropout(self, signal: Tensor, share: float) -> Tensor:
        if not share:
            return signal
        return signal * ((torch.rand(signal.shape, generator=self.dice) >= share) / (1 - share))

    def step(self, loss: Tensor, rate: float, decay: float = 0) -> None:
        """One step of Adam. `decay` is the L2 penalty."""
        slopes = torch.autograd.grad(loss, self.weights, materialize_grads=True)
        means, squares, counts = map(list, zip(*self._memory, strict=True))
        # The function, because the class imports torch's compiler, which takes two seconds.
        with torch.no_grad():
            adam(
                self.weights,
                [slope.contiguous() for slope in slopes],
                means,
                squares,
                [],
                counts,
                fused=True,
                amsgrad=False,
                beta1=0.9,
                beta2=0.999,
                lr=rate,
                weight_decay=decay,
                eps=1e-8,
                maximize=False,
            )

    def copy_weights(self) -> list[Tensor]:
        return [weight.detach().clone() for weight in self.weights]

    def restore_weights(self, copies: list[Tensor]) -> None:
        for weight, copy in zip(self.weights, copies, strict=True):
            weight.detach().copy_(copy)

    def _learned(self, start: Tensor) -> Tensor:
        self.weights.append(start.requires_grad_())
        self._memory.append((torch.zeros_like(start), torch.zeros_like(start), torch.zeros(())))
        return start
