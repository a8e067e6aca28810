"""GraphRec (Fan et al., 2019): three weighed blends and a rating, trained on the whole table."""

import math

import numpy as np
import torch
from torch import Tensor

from ...arrays import Ints
from ...kernels.gpu.pooling import sparse_attention_pool
from ..learner import Learner, to_device, to_numpy
from .model import Layers
from .ratings import RatingTable

SMALL_TABLE = 1_000  # ratings; a smaller table is learned from in several copies at once
MOST_COPIES = 16
FRIEND_DROPOUT = 0.4  # in each step, so that any of them can be switched off later
WEIGHT_DECAY = 1e-5
EMBEDDING_L2 = 1e-3  # a large table's people and items are mostly rare, and would be overfitted


class GraphRec:
    def __init__(
        self, table: RatingTable, dim: int, weigh: bool, seed: int, device: str = "cpu"
    ) -> None:
        self.learner = learner = Learner(seed, device)
        self.weigh, self.small = weigh, len(table.rater) < SMALL_TABLE
        ratings = np.array([table.rater, table.rated, table.level])
        links = np.array([table.truster, table.friend])
        people, items = len(table.people) + 1, len(table.items) + 1
        self.copies = min(MOST_COPIES, math.ceil(SMALL_TABLE / len(table.rater)))
        self.all_ratings = to_device(
            _disjoint_copies(ratings, self.copies, people, items, 0), device
        )
        self.all_links = to_device(_disjoint_copies(links, self.copies, people, people), device)
        self.ratings = self.all_ratings[:, : len(table.rater)]
        self.links = self.all_links[:, : len(table.truster)]
        self.unknown = to_device([[people - 1], [items - 1], [0]], device)  # as a rating
        self.mean, self.std = float(table.stars.mean()), float(table.stars.std())
        self.targets = to_device((table.levels - self.mean) / (self.std or 1), device)
        # The spare last rows are for unknown people and items, which have no company.
        self.p = learner.normal(people, dim, std=1 if self.small else 0.3)
        self.q = learner.normal(items, dim, std=1 if self.small else 0.3)
        self.e = learner.normal(len(table.levels), dim, std=1)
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
        self.dense["friends"][0].detach().copy_(to_device(np.eye(dim), device))
        reading = self.dense["person"][0].detach()
        reading[dim:] = reading[:dim]

    def describe(self, ratings: Tensor, links: Tensor, copies: int = 1) -> list[Tensor]:
        """Every person by their items and by their friends, and every item by its raters."""
        (rater, rated, level), (truster, friend) = ratings, links
        p, q, e = self.p.repeat(copies, 1), self.q.repeat(copies, 1), rows(self.e, level)
        opinions = self.network("opinion", rows(q, rated), e)  # (ratings, dim)
        reviews = self.network("review", rows(p, rater), e)  # (ratings, dim)
        by_items = self.aggregate("items", opinions, p, rater)  # (people, dim)
        by_friends = self.aggregate("friends", rows(by_items, friend), p, truster)
        by_raters = self.aggregate("raters", reviews, q, rated)  # (items, dim)
        return [by_items, by_friends, by_raters]

    def aggregate(self, name: str, company: Tensor, queries: Tensor, query_index: Tensor) -> Tensor:
        """Match each of the company with its query, then softmax and blend."""
        matches = (
            self.network(f"{name} match", company, rows(queries, query_index))[:, 0] * self.weigh
        )
        _, blends = sparse_attention_pool(matches, company, query_index, len(queries))
        return self.linear(name, blends).relu()

    def guess(self, shown: Tensor, asked: Tensor, links: Tensor, copies: int = 1) -> Tensor:
        """The ratings asked for, from those shown alone."""
        by_items, by_friends, by_raters = self.describe(shown, links, copies)
        person, item, _ = asked
        h = self.network("person", rows(by_items, person), rows(by_friends, person))
        return self.network("rating", h, rows(by_raters, item))[:, 0]

    def step(self, rate: float) -> None:
        """Each person loses a random share of their ratings, so that some are always newcomers."""
        uniform, raters = self.learner.uniform, self.all_ratings[0]
        hidden = uniform(len(raters)) < uniform(self.copies * len(self.p))[raters]
        kept_links = uniform(self.all_links.shape[1]) >= FRIEND_DROPOUT
        loss_of = self.loss_by_picking if self.learner.device == "cpu" else self.loss_by_masking
        loss = loss_of(hidden, kept_links)
        if not self.small:
            loss = loss + EMBEDDING_L2 * (self.p.square().sum() + self.q.square().sum())
        self.learner.step(loss, rate, WEIGHT_DECAY)

    def loss_by_picking(self, hidden: Tensor, kept_links: Tensor) -> Tensor:
        """The mean squared error on the hidden ratings."""
        shown, asked = self.all_ratings[:, ~hidden], self.all_ratings[:, hidden]
        guesses = self.guess(shown, asked, self.all_links[:, kept_links], self.copies)
        return (guesses - self.targets[asked[2]]).square().sum() / max(1, len(guesses))

    def loss_by_masking(self, hidden: Tensor, kept_links: Tensor) -> Tensor:
        """The same in fixed shapes, since picking would wait for a GPU to count.

        Hidden ratings and dropped links are moved to the unknown row, which no prediction reads.
        """
        shown = torch.where(hidden, self.unknown, self.all_ratings)
        links = torch.where(kept_links, self.all_links, self.unknown[0])
        guesses = self.guess(shown, self.all_ratings, links, self.copies)
        misses = (guesses - self.targets[self.all_ratings[2]]) * hidden
        return misses.square().sum() / hidden.sum().clamp(min=1)

    def layers(self) -> Layers:
        """A NumPy copy, whose last layer is rescaled to stars."""
        with torch.no_grad():
            described = self.describe(self.ratings, self.links)
        dense = {name: (to_numpy(w), to_numpy(b)) for name, (w, b) in self.dense.items()}
        weights, bias = (part.astype(float) * self.std for part in dense["rating out"])
        dense["rating out"] = weights, bias + self.mean
        return Layers(dense, *map(to_numpy, (self.p, self.q, self.e, *described)))

    def linear(self, name: str, signal: Tensor) -> Tensor:
        weights, biases = self.dense[name]
        return torch.addmm(biases, signal, weights)

    def network(self, name: str, left: Tensor, right: Tensor) -> Tensor:
        return self.linear(f"{name} out", self.linear(name, torch.cat([left, right], 1)).relu())

    def _add(self, name: str, inputs: int, outputs: int, gain: float = 1.4) -> None:
        weights = self.learner.normal(inputs, outputs, std=gain / math.sqrt(inputs))
        self.dense[name] = weights, self.learner.constant(outputs)


def rows(vectors: Tensor, numbers: Tensor) -> Tensor:
    return vectors.index_select(0, numbers)  # its gradient is far quicker than that of vectors[...]


def _disjoint_copies(numbers: Ints, copies: int, *strides: int) -> Ints:
    """Copies of a list of links that share no person and no item."""
    return np.hstack([numbers + copy * np.array(strides)[:, None] for copy in range(copies)])
