"""Graph attention in torch: GAT (Veličković et al., 2018) and GATv2 (Brody et al., 2022)."""

from collections.abc import Callable, Iterator
from functools import partial

import numpy as np
import torch
from scipy.sparse import csr_array
from torch import Tensor
from torch.nn.functional import cross_entropy, elu, leaky_relu

from ...arrays import Floats, Ints
from ...kernels.gpu.pooling import sparse_attention_pool
from ..learner import Learner, to_device, to_numpy
from .features import Features

Dropout = Callable[[Tensor], Tensor]
EPOCHS_AHEAD = 20  # a GPU runs this many before it is waited for


class Graph:
    """Along link p, `query_node[p]` attends to `neighbour[p]`."""

    def __init__(self, links: csr_array, features: csr_array, device: str = "cpu") -> None:
        self.features = Features(features, device)
        ends = np.array(links.tocoo().coords, np.int64)
        self.query_node, self.neighbour = to_device(ends, device)
        self.has_neighbours = to_device(
            np.isin(np.arange(features.shape[0]), ends[0])[:, None, None], device
        )

    def ends(self, of_queries: Tensor, of_neighbours: Tensor) -> tuple[Tensor, Tensor]:
        return of_queries.index_select(0, self.query_node), of_neighbours.index_select(
            0, self.neighbour
        )


def receptive_field(
    links: csr_array, features: csr_array, known: Ints, layers: int, device: str = "cpu"
) -> Graph:
    """All that the scores of `known` depend on, with those things first. A step needs no more."""
    reached = known
    for _ in range(layers):
        query_nodes = reached
        reached = np.r_[query_nodes, np.setdiff1d(links[query_nodes].indices, query_nodes)]
    return Graph(links[query_nodes][:, reached], features[reached], device)


def gat_scores(z: Tensor, a: Tensor, bias: Tensor | float, graph: Graph) -> Tensor:
    """The query adds one number to all its matches, which cannot change their order."""
    left, right = graph.ends((z * a[0]).sum(-1), (z * a[1]).sum(-1))  # (links, heads)
    return leaky_relu(left + right + bias, 0.2)


def gatv2_scores(queries: Tensor, z: Tensor, a: Tensor, graph: Graph) -> Tensor:
    """The activation comes before `a`, so the query can change the order."""
    left, right = graph.ends(queries, z)  # (links, heads, size)
    return (leaky_relu(left + right, 0.2) * a[0]).sum(-1)


class Layer:
    """Heads that each weigh a thing's neighbours and blend them."""

    def __init__(
        self,
        learner: Learner,
        scoring: str,
        inputs: int,
        heads: int,
        size: int,
        *,
        bare: bool,
        biased: bool,
    ) -> None:
        """A `bare` one starts from an equal split instead of a random one."""
        self.scoring, self.shape = scoring, (-1, heads, size)
        self.w = learner.glorot(inputs, heads * size)
        if scoring == "gatv2":
            self.w_query = learner.glorot(inputs, heads * size)
        halves = 2 if scoring == "gat" else 1
        self.a = (learner.constant if bare else learner.glorot)(halves, heads, size, 1)
        # The paper's equations leave these out, but its authors' code has them: one for each half
        # of a match, and one for the blend.
        self.biases = (
            (learner.constant(2, heads), learner.constant(heads, size)) if biased else None
        )

    def __call__(self, h: Tensor | Features, graph: Graph, drop: Dropout) -> tuple[Tensor, ...]:
        """Votes (things, heads, size), matches and weights (links, heads), and the votes' blend."""
        times = (
            partial(torch.matmul, drop(h))
            if isinstance(h, Tensor)
            else h.with_dropout(drop, self.shape[1])
        )
        z, a = times(self.w).view(self.shape), self.a[..., 0]
        if self.scoring == "gat":
            matches = gat_scores(z, a, self.biases[0].sum(0) if self.biases else 0, graph)
        elif self.scoring == "gatv2":
            matches = gatv2_scores(times(self.w_query).view(self.shape), z, a, graph)
        else:
            matches = z.new_zeros(len(graph.query_node), z.shape[1])
        values = drop(z).index_select(0, graph.neighbour)
        weights, blend = sparse_attention_pool(matches, values, graph.query_node, len(z), drop)
        if self.biases:  # weights add up to 1, so the blend's bias is a part of every vote
            z, blend = z + self.biases[1], blend + self.biases[1] * graph.has_neighbours
        return z, matches, weights, blend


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
        device: str = "cpu",
        biased: bool = True,
    ) -> None:
        self.learner = Learner(seed, device)
        layer = partial(Layer, self.learner, scoring, biased=biased and layers == 2)
        self.hidden = layer(words, heads, dim, bare=False) if layers == 2 else None
        if self.hidden:
            self.last = layer(heads * dim, 1, classes, bare=False)
            self.reading = to_device(np.eye(classes), device)
        else:
            self.last = layer(words, 1, dim, bare=True)
            self.reading = self.learner.constant(dim, classes)

    def forward(self, graph: Graph, dropout: float) -> tuple[Tensor, ...]:
        """The last layer's votes (things, classes), matches and weights (links,), and scores."""
        drop = partial(self.learner.dropout, share=dropout)
        h: Tensor | Features = graph.features
        if self.hidden:
            h = elu(self.hidden(h, graph, drop)[-1].flatten(1))
        z, matches, weights, blend = (part[:, 0] for part in self.last(h, graph, drop))
        return z @ self.reading, matches, weights, blend @ self.reading

    def learn(
        self, graph: Graph, answers: Tensor, dropout: float, rate: float, decay: float
    ) -> None:
        """One step. `answers` are those of the graph's first things."""
        scores = self.forward(graph, dropout)[-1][: len(answers)]
        self.learner.step(cross_entropy(scores, answers), rate, decay)

    def read(self, graph: Graph) -> tuple[Tensor, ...]:
        with torch.no_grad():
            return self.forward(graph, 0)

    def readings(
        self, whole: Graph, training_graph: Graph, answers: Ints, epochs: int, *recipe: float
    ) -> Iterator[list[Floats]]:
        """What it makes of the whole graph at the start, and after each epoch of `learn`."""
        device, waiting = self.learner.device, []
        truths = to_device(answers, device)
        for epoch in range(epochs + 1):
            if epoch:
                self.learn(training_graph, truths, *recipe)
            waiting.append(self.read(whole))
            if device == "cpu" or epoch % EPOCHS_AHEAD == 0 or epoch == epochs:
                parts = [to_numpy(torch.stack(part)) for part in zip(*waiting, strict=True)]
                yield from ([part[n].copy() for part in parts] for n in range(len(waiting)))
                waiting = []
