"""GraphRec (Fan et al., 2019): three weighed blends and a rating, trained on the whole table."""

import math

import numpy as np
import torch
from torch import Tensor

from ..arrays import Floats
from ..rating_model import Layers
from ..rating_table import RatingTable
from .learning import Learner
from .weighing import weigh_and_blend_listed

SMALL_TABLE = 1_000  # ratings; a smaller table is learned from in several copies at once
MOST_COPIES = 16
FRIENDS_HIDDEN = 0.4  # in each step, so that any of them can be switched off later
DECAY = 1e-5
SHRINK = 1e-3  # a large table's people and items are mostly rare, and would be learned by heart


class GraphRec:
    def __init__(self, table: RatingTable, dim: int, weigh: bool, seed: int) -> None:
        self.learner = learner = Learner(seed)
        self.weigh, self.small = weigh, len(table.rater) < SMALL_TABLE
        self.ratings = torch.tensor(np.array([table.rater, table.rated, table.level]))
        self.links = torch.tensor(np.array([table.chooser, table.friend]))
        self.mean, self.spread = float(table.stars.mean()), float(table.stars.std())
        self.targets = torch.tensor((table.levels - self.mean) / (self.spread or 1)).float()
        # The spare last rows are for strangers, who have no company.
        self.p = learner.normal(len(table.people) + 1, dim, spread=1 if self.small else 0.3)
        self.q = learner.normal(len(table.items) + 1, dim, spread=1 if self.small else 0.3)
        self.e = learner.normal(len(table.levels), dim, spread=1)
        self.dense: dict[str, tuple[Tensor, Tensor]] = {}
        for name in ("opinion", "review", "person"):
            self._add(name, 2 * dim, dim)
            self._add(f"{name} out", dim, dim)
        for name in ("items", "friends", "raters"):
            self._add(name, dim, dim)
            self._add(f"{name} match", 2 * dim, dim)
            self._add(f"{name} match out", dim, 1, gain=0)  # so all start with equal weights
        self._add("rating", 2 * dim, 2 * dim)
        self._add("rating out", 2 * dim, 1, gain=0)  # and every guess at the mean
        # Friends' tastes start out being read like one's own, or training may never find them.
        self.dense["friends"][0].detach().copy_(torch.eye(dim))
        reading = self.dense["person"][0].detach()
        reading[dim:] = reading[:dim]

    def describe(self, ratings: Tensor, links: Tensor, copies: int = 1) -> list[Tensor]:
        """Every person by their items and by their friends, and every item by its raters."""
        (rater, rated, level), (chooser, friend) = ratings, links
        p, q, e = self.p.repeat(copies, 1), self.q.repeat(copies, 1), rows(self.e, level)
        opinions = self.network("opinion", rows(q, rated), e)  # (ratings, dim)
        reviews = self.network("review", rows(p, rater), e)  # (ratings, dim)
        by_items = self.aggregate("items", opinions, p, rater)  # (people, dim)
        by_friends = self.aggregate("friends", rows(by_items, friend), p, chooser)
        by_raters = self.aggregate("raters", reviews, q, rated)  # (items, dim)
        return [by_items, by_friends, by_raters]

    def aggregate(self, name: str, company: Tensor, queries: Tensor, asker: Tensor) -> Tensor:
        """Match each of the company with its asker, then softmax and blend."""
        matches = self.network(f"{name} match", company, rows(queries, asker))[:, 0] * self.weigh
        _, blends = weigh_and_blend_listed(matches, company, asker, len(queries))
        return self.linear(name, blends).relu()

    def guess(self, ratings: Tensor, hidden: Tensor, links: Tensor, copies: int = 1) -> Tensor:
        """The hidden ratings, from the others alone."""
        by_items, by_friends, by_raters = self.describe(ratings[:, ~hidden], links, copies)
        person, item, _ = ratings[:, hidden]
        h = self.network("person", rows(by_items, person), rows(by_friends, person))
        return self.network("rating", h, rows(by_raters, item))[:, 0]

    def step(self, rate: float) -> None:
        """Each person loses a random share of their ratings, so that some are always newcomers."""
        copies = min(MOST_COPIES, math.ceil(SMALL_TABLE / self.ratings.shape[1]))
        people, items = len(self.p), len(self.q)
        ratings = _side_by_side(self.ratings, copies, people, items, 0)
        links = _side_by_side(self.links, copies, people, people)
        hidden = self._dice(ratings.shape[1]) < self._dice(copies * people)[ratings[0]]
        heard = self._dice(links.shape[1]) >= FRIENDS_HIDDEN
        guesses = self.guess(ratings, hidden, links[:, heard], copies)
        loss = (guesses - self.targets[ratings[2, hidden]]).square().sum() / max(1, len(guesses))
        if not self.small:
            loss = loss + SHRINK * (self.p.square().sum() + self.q.square().sum())
        self.learner.step(loss, rate, DECAY)

    def layers(self) -> Layers:
        """A NumPy copy, whose last layer speaks in stars."""
        with torch.no_grad():
            described = self.describe(self.ratings, self.links)
        dense = {name: (_copy(w), _copy(b)) for name, (w, b) in self.dense.items()}
        weights, bias = (part.astype(float) * self.spread for part in dense["rating out"])
        dense["rating out"] = weights, bias + self.mean
        return Layers(dense, *map(_copy, (self.p, self.q, self.e, *described)))

    def linear(self, name: str, signal: Tensor) -> Tensor:
        weights, biases = self.dense[name]
        return torch.addmm(biases, signal, weights)

    def network(self, name: str, left: Tensor, right: Tensor) -> Tensor:
        return self.linear(f"{name} out", self.linear(name, torch.cat([left, right], 1)).relu())

    def _add(self, name: str, inputs: int, outputs: int, gain: float = 1.4) -> None:
        weights = self.learner.normal(inputs, outputs, spread=gain / math.sqrt(inputs))
        self.dense[name] = weights, self.learner.constant(outputs)

    def _dice(self, count: int) -> Tensor:
        return torch.rand(count, generator=self.learner.dice)


def rows(vectors: Tensor, numbers: Tensor) -> Tensor:
    return vectors.index_select(0, numbers)  # its gradient is far quicker than that of vectors[...]


def _side_by_side(numbers: Tensor, copies: int, *strides: int) -> Tensor:
    """Copies of a list of links that share no person and no item."""
    shifts = torch.tensor(strides)[:, None] * torch.arange(copies)
    return (numbers[:, None, :] + shifts[:, :, None]).flatten(1)


def _copy(tensor: Tensor) -> Floats:
    return tensor.detach().numpy().copy()
