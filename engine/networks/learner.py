"""Seeded weights, dropout and Adam, none of which touch torch's global random state."""

import math
from typing import Any

import numpy as np
import torch
from torch import Tensor
from torch.optim.adam import adam

from ..arrays import Floats
from ..devices import in_torch


def to_device(array: Any, device: str) -> Tensor:
    """NumPy's numbers on a chosen device. Apple's has no float64, so none is sent anywhere."""
    numbers = np.asarray(array)
    numbers = numbers.astype(np.float32) if numbers.dtype == np.float64 else numbers
    return torch.from_numpy(numbers).to(in_torch(device))


def to_numpy(tensor: Tensor) -> Floats:
    """A NumPy copy. It waits for a GPU to finish its work, so a step never calls it."""
    return tensor.detach().cpu().numpy().copy()


class Learner:
    """Makes a network's weights from one seed, and moves them all down a loss.

    Training is paused between steps and may go on in another thread. So never yield inside
    `torch.no_grad()`, which belongs to a thread.
    """

    def __init__(self, seed: int, device: str = "cpu") -> None:
        self.device, self._place = device, in_torch(device)
        # A seed gives the same starting weights on every device. Later draws are made on it.
        self._init_rng = self._rng = torch.Generator().manual_seed(seed)
        if self._place != "cpu":
            self._rng = torch.Generator(self._place).manual_seed(seed)
        self.weights: list[Tensor] = []
        self._adam_state: list[
            tuple[Tensor, Tensor, Tensor]
        ] = []  # Adam's means, squares and counts

    def glorot(self, *shape: int) -> Tensor:
        """Uniform, scaled by the last two sizes so that signals keep their strength."""
        bound = math.sqrt(6 / sum(shape[-2:]))
        return self._learned(torch.empty(shape).uniform_(-bound, bound, generator=self._init_rng))

    def normal(self, *shape: int, std: float) -> Tensor:
        return self._learned(std * torch.randn(shape, generator=self._init_rng))

    def constant(self, *shape: int, value: float = 0) -> Tensor:
        return self._learned(torch.full(shape, float(value)))

    def uniform(self, *shape: int) -> Tensor:
        """Random numbers from 0 to 1."""
        return torch.rand(shape, generator=self._rng, device=self._place)

    def dropout(self, signal: Tensor, share: float) -> Tensor:
        if not share:
            return signal
        return signal * ((self.uniform(*signal.shape) >= share) / (1 - share))

    def step(self, loss: Tensor, rate: float, decay: float = 0) -> None:
        """One step of Adam. `decay` is the L2 penalty."""
        gradients = torch.autograd.grad(loss, self.weights, materialize_grads=True)
        means, squares, counts = map(list, zip(*self._adam_state, strict=True))
        # The function, because the class imports torch's compiler, which takes two seconds.
        with torch.no_grad():
            adam(
                self.weights,
                [gradient.contiguous() for gradient in gradients],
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
        self._adam_state.append(
            (torch.zeros_like(start), torch.zeros_like(start), start.new_zeros(()))
        )
        return start
