"""Graph attention in torch: GAT (Veličković et al., 2018) and GATv2 (Brody et al., 2022)."""

from collections.abc import Callable
from functools import partial
from typing import Any

import numpy as np
import torch
from scipy.sparse import csr_array
from torch import Tensor
from torch.nn.functional import cross_entropy, elu, leaky_relu

from ..arrays import Floats, Ints
from .learning import Learner
from .weighing import weigh_and_blend_listed

Thin = Callable[[Tensor], Tensor]


class Graph:
    """Along link p, thing `asker[p]` listens to thing `neighbour[p]`."""

    def __init__(self, links: csr_array, features: csr_array) -> None:
        self.features = features
        self.asker, self.neighbour = torch.from_numpy(np.array(links.tocoo().coords, np.int64))

    def ends(self, of_askers: Tensor, of_neighbours: Tensor) -> tuple[Tensor, Tensor]:
        return of_askers.index_select(0, self.asker), of_neighbours.index_select(0, self.neighbour)


def within_reach(links: csr_array, features: csr_array, known: Ints, layers: int) -> Graph:
    """All that the scores of `known` depend on, with those things first. A step needs no more."""
    reached = known
    for _ in range(layers):
        askers = reached
        reached = np.r_[askers, np.setdiff1d(links[askers].indices, askers)]
    return Graph(links[askers][:, reached], features[reached])


def gat_matches(z: Tensor, a: Tensor, graph: Graph) -> Tensor:
    """The asker adds one number to all its matches, which cannot change their order."""
    asking, offering = graph.ends((z * a[0]).sum(-1), (z * a[1]).sum(-1))  # (links, heads)
    return leaky_relu(asking + offering, 0.2)


def gatv2_matches(queries: Tensor, z: Tensor, a: Tensor, graph: Graph) -> Tensor:
    """The bend comes before `a`, so the asker can change the order."""
    asking, offering = graph.ends(queries, z)  # (links, heads, size)
    return (leaky_relu(asking + offering, 0.2) * a[0]).sum(-1)


class Layer:
    """Heads that each weigh a thing's neighbours and blend them."""

    def __init__(
        self, learner: Learner, scoring: str, inputs: int, heads: int, size: int, *, even: bool
    ) -> None:
        """`even` starts it from an equal split instead of a random one."""
        self.scoring, self.shape = scoring, (-1, heads, size)
        self.w = learner.glorot(inputs, heads * size)
        if scoring == "gatv2":
            self.w_asker = learner.glorot(inputs, heads * size)
        halves = 2 if scoring == "gat" else 1
        self.a = (learner.constant if even else learner.glorot)(halves, heads, size, 1)

    def __call__(self, h: Tensor | csr_array, graph: Graph, thin: Thin) -> tuple[Tensor, ...]:
        """z (things, heads, size), matches and weights (links, heads), and the blend, like z."""
        z, a = _product(h, self.w).view(self.shape), self.a[..., 0]
        if self.scoring == "gat":
            matches = gat_matches(z, a, graph)
        elif self.scoring == "gatv2":
            matches = gatv2_matches(_product(h, self.w_asker).view(self.shape), z, a, graph)
        else:
            matches = z.new_zeros(len(graph.asker), z.shape[1])
        values = thin(z).index_select(0, graph.neighbour)
        return z, matches, *weigh_and_blend_listed(matches, values, graph.asker, len(z), thin)


class Network:
    """Two layers as in the paper, or one head whose blend is read off by a linear map."""

    def __init__(
        self,
        words: int,
        classes: int,
        *,
        scoring: str,
        layers: int,
        heads: int,
        dim: int,
        seed: int,
    ) -> None:
        self.learner = Learner(seed)
        layer = partial(Layer, self.learner, scoring)
        self.hidden = layer(words, heads, dim, even=False) if layers == 2 else None
        if self.hidden:
            self.last = layer(heads * dim, 1, classes, even=False)
            self.reading = torch.eye(classes)
        else:
            self.last = layer(words, 1, dim, even=True)
            self.reading = self.learner.constant(dim, classes)

    def forward(self, graph: Graph, dropout: float) -> tuple[Tensor, ...]:
        """The last layer's votes (things, classes), matches and weights (links,), and scores."""
        thin = partial(self.learner.dropout, share=dropout)
        h: Tensor | csr_array = _thinned(graph.features, thin) if dropout else graph.features
        if self.hidden:
            h = thin(elu(self.hidden(h, graph, thin)[-1].flatten(1)))
        z, matches, weights, blend = (part[:, 0] for part in self.last(h, graph, thin))
        return z @ self.reading, matches, weights, blend @ self.reading

    def learn(self, graph: Graph, answers: Ints, dropout: float, rate: float, decay: float) -> None:
        """One step. `answers` are those of the graph's first things."""
        scores = self.forward(graph, dropout)[-1][: len(answers)]
        self.learner.step(cross_entropy(scores, torch.from_numpy(answers)), rate, decay)

    def read(self, graph: Graph) -> list[Floats]:
        with torch.no_grad():
            return [part.numpy() for part in self.forward(graph, 0)]


def _thinned(features: csr_array, thin: Thin) -> csr_array:
    """Dropping a zero changes nothing, so dice are thrown only for the other cells."""
    kept = thin(torch.from_numpy(features.data)).numpy()
    return csr_array((kept, features.indices, features.indptr), features.shape)


def _product(h: Tensor | csr_array, w: Tensor) -> Tensor:
    return h @ w if isinstance(h, Tensor) else _SparseProduct.apply(h, w)  # type: ignore[no-untyped-call]


class _SparseProduct(torch.autograd.Function):
    """h·W by SciPy, whose slope needs no transposed copy of h."""

    @staticmethod
    def forward(context: Any, h: csr_array, w: Tensor) -> Tensor:
        context.h = h
        return torch.from_numpy(h @ w.detach().numpy())

    @staticmethod
    def backward(context: Any, slope: Tensor) -> tuple[None, Tensor]:
        return None, torch.from_numpy(context.h.T @ slope.numpy())
