"""All the walkers take each step together. `walks.transition_probabilities` is the rule."""

import numpy as np
import torch
from torch import Tensor

from ...arrays import Floats, Ints

GRAIN = 2**31  # shares are whole multiples of 1 / GRAIN, which needs no float64
MOST_REFUSALS = 32


class Walkers:
    def __init__(
        self,
        bounds: Ints,
        targets: Ints,
        shares: Floats,
        p: float,
        q: float,
        seed: int,
        device: str,
    ) -> None:
        pages = len(bounds) - 1
        running = np.r_[0, np.ceil(shares * GRAIN).astype(np.int64).cumsum()]
        links = np.repeat(np.arange(pages), np.diff(bounds)) * pages + targets  # in rising order
        self.bounds, self.targets, self.running, self.links = (
            torch.tensor(each, dtype=torch.int64, device=device)
            for each in (bounds, targets, running, links)
        )
        self.pages, self.p, self.q, self.device = pages, p, q, device
        self.dice = torch.Generator(device).manual_seed(seed)

    def walk(self, paths: Ints) -> None:
        """Fill each row of `paths` on from its first cell, until a dead end."""
        steps = torch.tensor(paths.T, device=self.device)
        walking = torch.arange(len(paths), device=self.device)
        here = previous = steps[0].long()
        for step in range(1, len(steps)):
            going = self.bounds[here] < self.bounds[here + 1]
            walking, here, previous = walking[going], here[going], previous[going]
            plain = step == 1 or self.p == self.q == 1
            here, previous = self._by_weight(here) if plain else self._leaning(here, previous), here
            steps[step, walking] = here.int()
        paths[:] = steps.T.cpu().numpy()

    def _roll(self, count: int) -> Tensor:
        return torch.rand(count, generator=self.dice, device=self.device)

    def _by_weight(self, here: Tensor) -> Tensor:
        low, high = self.running[self.bounds[here]], self.running[self.bounds[here + 1]]
        dice = torch.randint(2**62, here.shape, generator=self.dice, device=self.device)
        link = torch.searchsorted(self.running, low + dice % (high - low), right=True) - 1
        return self.targets[link]

    def _lean(self, target: Tensor, previous: Tensor) -> Tensor:
        wanted = previous * self.pages + target
        at = torch.searchsorted(self.links, wanted).clamp(max=len(self.links) - 1)
        onward = torch.where(self.links[at] == wanted, 1.0, 1 / self.q)
        return torch.where(target == previous, 1 / self.p, onward)

    def _leaning(self, here: Tensor, previous: Tensor) -> Tensor:
        """Draw by weight and keep by leaning. The few who keep refusing weigh every link."""
        chosen, most = torch.empty_like(here), max(1 / self.p, 1, 1 / self.q)
        open_ = torch.arange(len(here), device=self.device)
        for _ in range(MOST_REFUSALS):
            chosen[open_] = drawn = self._by_weight(here[open_])
            open_ = open_[self._roll(len(open_)) * most >= self._lean(drawn, previous[open_])]
            if not len(open_):
                return chosen
        first = self.bounds[here[open_]]
        counts = self.bounds[here[open_] + 1] - first
        walker = torch.repeat_interleave(counts)
        link = (
            torch.arange(len(walker), device=self.device)
            + (first - counts.cumsum(0) + counts)[walker]
        )
        chance = (self.running[link + 1] - self.running[link]) * self._lean(
            self.targets[link], previous[open_][walker]
        )
        # Each link is an alarm that rings at its own rate, and the first to ring is taken.
        rings = -(-self._roll(len(link))).log1p() / chance
        soonest = rings.new_zeros(len(open_)).scatter_reduce(
            0, walker, rings, "amin", include_self=False
        )
        won = rings == soonest[walker]
        chosen[open_[walker[won]]] = self.targets[link[won]]
        return chosen
