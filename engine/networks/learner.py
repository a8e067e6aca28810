"""Seeded weights, dropout and Adam, none of which touch torch's global random state."""

import math
from typing import Any

import numpy as np
import torch
from torch import Tensor
from torch.optim.adam import adam

from ..arrays import Floats
from ..devices import in_torch


def put(array: Any, device: str) -> Tensor:
    """NumPy's numbers on a chosen device. Apple's has no float64, so none is sent anywhere."""
    numbers = np.asarray(array)
    numbers = numbers.astype(np.float32) if numbers.dtype == np.float64 else numbers
    return torch.from_numpy(numbers).to(in_torch(device))


def fetch(tensor: Tensor) -> Floats:
    """A NumPy copy. It waits for a GPU to finish its work, so a step never calls it."""
    return tensor.detach().cpu().numpy().copy()


class Learner:
    """Makes a network's weights from one seed, and moves them all down a loss.

    Training is paused between steps and may go on in another thread. So never yield inside
    `torch.no_grad()`, which belongs to a thread.
    """

    def __init__(self, seed: int, device: str = "cpu") -> None:
        self.device, self._place = device, in_torch(device)
        # A seed gives the same starting weights on every device. A GPU throws its own later dice.
        self._first_dice = self._dice = torch.Generator().manual_seed(seed)
        if self._place != "cpu":
            self._dice = torch.Generator(self._place).manual_seed(seed)
        self.weights: list[Tensor] = []
        self._memory: list[tuple[Tensor, Tensor, Tensor]] = []  # Adam's means, squares and counts

    def glorot(self, *shape: int) -> Tensor:
        """Uniform, scaled by the last two sizes so that signals keep their strength."""
        reach = math.sqrt(6 / sum(shape[-2:]))
        return self._learned(torch.empty(shape).uniform_(-reach, reach, generator=self._first_dice))

    def normal(self, *shape: int, spread: float) -> Tensor:
        return self._learned(spread * torch.randn(shape, generator=self._first_dice))

    def constant(self, *shape: int, value: float = 0) -> Tensor:
        return self._learned(torch.full(shape, float(value)))

    def throw(self, *shape: int) -> Tensor:
        """Dice from 0 to 1."""
        return torch.rand(shape, generator=self._dice, device=self._place)

    def dropout(self, signal: Tensor, share: float) -> Tensor:
        if not share:
            return signal
        return signal * ((self.throw(*signal.shape) >= share) / (1 - share))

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
        start = start.to(self._place)
        self.weights.append(start.requires_grad_())
        self._memory.append((torch.zeros_like(start), torch.zeros_like(start), start.new_zeros(())))
        return start
