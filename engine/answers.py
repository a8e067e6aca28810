"""All three questions, put to one table of any kind."""

import sys
from collections import deque
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, NamedTuple

import numpy as np
from scipy.sparse import csr_array, issparse

from . import devices
from .arrays import Label, argsort_descending
from .attention.attend import Attention, attend
from .company import Company
from .embedding.any_table import Sentences, train_table_vectors, undirected
from .embedding.vectors import Vectors
from .errors import InputError, check_whole, quoted
from .ranking.pagerank import Ranking, adjacency_matrix, pagerank
from .readers.detect import Reading, read
from .readers.receipt import Receipt

FEW_THINGS = 8
LITTLE_COMPANY = 2


class Standing(NamedTuple):
    label: Label
    score: float
    counted: int  # the plain count: how many link to it, or how many cells its row has


class Neighbour(NamedTuple):
    label: Label
    cosine: float
    shared: list[Label]  # the company that both keep, strongest first
    agreeing: int  # in how many of the runs it is among the k nearest


@dataclass(frozen=True, eq=False)
class Answers:
    """What `ask` gives. Vectors are trained when they are first needed."""

    company: Company
    receipt: Receipt | None = None
    sentences: Sentences | None = field(default=None, repr=False)
    seed: int = 0
    runs: int = 5
    device: str = "auto"
    trained: list[Vectors] = field(default_factory=list, repr=False)  # one for each run so far

    def matters(self, k: int = 10) -> list[Standing]:
        """Who matters: the top k by PageRank, each beside its plain count."""
        check_whole("k", k, 0)
        table, scores = self.company.weights, self.ranking.scores
        counts = np.diff((table if self.company.two_sided else table.tocsc()).indptr)
        top = argsort_descending(scores)[:k]
        return [Standing(self.company.rows[i], float(scores[i]), int(counts[i])) for i in top]

    def alike(self, label: Label, k: int = 5) -> list[Neighbour]:
        """Who is like this thing: its k nearest in the first run, and whether the others agree."""
        self._row(label)
        first, *others = (dict(model.nearest(label, k)) for model in self._models(self.runs))
        return [
            Neighbour(other, cosine, self.shared(label, other), 1 + sum(other in o for o in others))
            for other, cosine in first.items()
        ]

    def fits(self, context: Iterable[Label], k: int = 10) -> list[tuple[Label, float]]:
        """Who fits here: the k things that get most weight from this context, which is columns."""
        check_whole("k", k, 0)
        weights = attend_to_context(self.vectors, context).weights[0]
        top = argsort_descending(weights)[:k]
        return [(self.vectors.labels[i], float(weights[i])) for i in top if weights[i] > 0]

    def shared(self, one: Label, other: Label) -> list[Label]:
        """The company that both keep, strongest first."""
        both = self.ties[[self._row(one)]].minimum(self.ties[[self._row(other)]]).tocoo()
        return [self.company.columns[j] for j in both.col[np.argsort(-both.data, kind="stable")]]

    @cached_property
    def ranking(self) -> Ranking:
        return pagerank(self.company, device=self.device)

    @property
    def vectors(self) -> Vectors:
        return self._models(1)[0]

    @cached_property
    def alone(self) -> list[Label]:
        """The things with no company. They get no vector."""
        return [self.company.rows[i] for i in np.flatnonzero(np.diff(self.ties.indptr) == 0)]

    @cached_property
    def doubts(self) -> list[str]:
        """Why the data may be too thin for an answer; empty if nothing suggests it."""
        sizes, doubts = np.diff(self.ties.indptr), []
        if (known := np.count_nonzero(sizes)) < FEW_THINGS:
            doubts.append(f"Only {known} of the things have company: too few to tell likeness.")
        if (thin := int((sizes < LITTLE_COMPANY).sum())) * 2 > len(sizes):
            doubts.append(f"{thin:,} of the {len(sizes):,} things have one neighbour or none.")
        if np.bincount(self.ties.indices, minlength=1).max() < 2:
            doubts.append("No two things share any company, so none can be called alike.")
        if len(sizes) > 1 and np.ptp(self.ranking.scores) < 1e-9:
            doubts.append("Every thing gets the same score, so none matters more.")
        return doubts

    @cached_property
    def ties(self) -> csr_array:
        return undirected(self.company)

    @cached_property
    def index(self) -> dict[Label, int]:
        return {label: i for i, label in enumerate(self.company.rows)}

    def training(self, run: int) -> Iterator[tuple[float, Vectors]]:
        """(share done, model) for one run, step by step."""
        return train_table_vectors(self.company, self.sentences, self.seed + run, self.device)

    def _row(self, label: Label) -> int:
        if label not in self.index:
            raise InputError(f"{quoted(label)} is not a row of the table. See .company.rows.")
        return self.index[label]

    def _models(self, runs: int) -> list[Vectors]:
        for run in range(len(self.trained), runs):
            ((_, model),) = deque(self.training(run), 1)
            self.trained.append(model)
        return self.trained


def attend_to_context(model: Vectors, context: Iterable[Label]) -> Attention:
    """The context's company vectors, averaged, are the query. Every other thing is a key."""
    chosen = model.company_rows([context] if isinstance(context, str) else context)
    query = model.company_vectors[chosen].sum(axis=0, dtype=float) / max(1, len(chosen))
    allowed = np.ones(len(model.labels), bool)
    if model.company_labels is None:  # the context is itself among the things
        allowed[chosen] = False
    return attend([query], model.vectors, model.vectors, allowed=allowed)


def ask(data: Any, *, seed: int = 0, runs: int = 5, device: str = "auto") -> Answers:
    """Put the three questions to a file, a Company, a networkx graph, a matrix or a DataFrame.

    A file is a path or a binary file of any kind that `read` knows, or what `read` gave. Likeness
    is trained `runs` times, from successive seeds, to show how stable it is.

    >>> drinks = Company.from_pairs([("tea", "cup"), ("coffee", "cup"), ("petrol", "can")])
    >>> ask(drinks).alike("tea", 1)[0].label
    'coffee'
    """
    check_whole("seed", seed, 0)
    check_whole("runs", runs, 1, 100)
    devices.choose(device)
    found = _table_in(data)
    if isinstance(found, Reading):
        return Answers(found.company, found.receipt, found.sentences, seed, runs, device)
    adjacency_matrix(found)  # refuses an empty table now, rather than at the first question
    return Answers(found, seed=seed, runs=runs, device=device)


def _table_in(data: Any) -> Company | Reading:
    def is_a(module: str, name: str) -> bool:
        """Without importing it: whoever made one has already."""
        return module in sys.modules and isinstance(data, getattr(sys.modules[module], name))

    if isinstance(data, Company | Reading):
        return data
    if is_a("networkx", "Graph"):
        return Company.from_networkx(data)
    if is_a("pandas", "DataFrame"):
        return Company.from_frame(data)
    if issparse(data) or isinstance(data, np.ndarray):
        return Company.from_matrix(data)
    return read(data)
