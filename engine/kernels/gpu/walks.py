"""All the walkers take each step together. `deepwalk.transition_probabilities` is the rule."""

import numpy as np
import torch
from torch import Tensor

from ...arrays import Floats, Ints

GRAIN = 2**31  # shares are whole multiples of 1 / GRAIN, which needs no float64
MAX_REJECTIONS = 32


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
        self.rng = torch.Generator(device).manual_seed(seed)

    def walk(self, paths: Ints) -> None:
        """Fill each row of `paths` on from its first cell, until a dead end."""
        steps = torch.tensor(paths.T, device=self.device)
        walking = torch.arange(len(paths), device=self.device)
        here = previous = steps[0].long()
        for step in range(1, len(steps)):
            going = self.bounds[here] < self.bounds[here + 1]
            walking, here, previous = walking[going], here[going], previous[going]
            plain = step == 1 or self.p == self.q == 1
            here, previous = (
                self._by_weight(here) if plain else self._biased_step(here, previous),
                here,
            )
            steps[step, walking] = here.int()
        paths[:] = steps.T.cpu().numpy()

    def _uniform(self, count: int) -> Tensor:
        return torch.rand(count, generator=self.rng, device=self.device)

    def _by_weight(self, here: Tensor) -> Tensor:
        low, high = self.running[self.bounds[here]], self.running[self.bounds[here + 1]]
        draws = torch.randint(2**62, here.shape, generator=self.rng, device=self.device)
        link = torch.searchsorted(self.running, low + draws % (high - low), right=True) - 1
        return self.targets[link]

    def _search_bias(self, target: Tensor, previous: Tensor) -> Tensor:
        wanted = previous * self.pages + target
        at = torch.searchsorted(self.links, wanted).clamp(max=len(self.links) - 1)
        onward = torch.where(self.links[at] == wanted, 1.0, 1 / self.q)
        return torch.where(target == previous, 1 / self.p, onward)

    def _biased_step(self, here: Tensor, previous: Tensor) -> Tensor:
        """Rejection sampling. The few walkers that are rejected every time sample exactly."""
        chosen, most = torch.empty_like(here), max(1 / self.p, 1, 1 / self.q)
        open_ = torch.arange(len(here), device=self.device)
        for _ in range(MAX_REJECTIONS):
            chosen[open_] = drawn = self._by_weight(here[open_])
            open_ = open_[
                self._uniform(len(open_)) * most >= self._search_bias(drawn, previous[open_])
            ]
            if not len(open_):
                return chosen
        first = self.bounds[here[open_]]
        counts = self.bounds[here[open_] + 1] - first
        walker = torch.repeat_interleave(counts)
        link = (
            torch.arange(len(walker), device=self.device)
            + (first - counts.cumsum(0) + counts)[walker]
        )
        chance = (self.running[link + 1] - self.running[link]) * self._search_bias(
            self.targets[link], previous[open_][walker]
        )
        # The least of exponential variates picks each link in proportion to its rate.
        arrivals = -(-self._uniform(len(link))).log1p() / chance
        soonest = arrivals.new_zeros(len(open_)).scatter_reduce(
            0, walker, arrivals, "amin", include_self=False
        )
        won = arrivals == soonest[walker]
        chosen[open_[walker[won]]] = self.targets[link[won]]
        return chosen
