"""Vectors for the things of any table, with the effort fitted to its size."""

from collections.abc import Iterator, Sequence
from typing import Any

import numpy as np
from scipy.sparse import csr_array

from ..arrays import Floats, Ints, Label
from ..company import Company
from ..errors import InputError
from ..vocabulary import index_tokens
from .deepwalk import walk_corpus
from .vectors import Vectors
from .word2vec import INITIAL_RATE, default_epochs, train_word2vec

MAX_EMBEDDED = 20_000
FEWEST_STEPS, MOST_STEPS = 30_000, 3_000_000
STEPS_PER_ROW = 1_000
FEW_THINGS = 2_000
WALK_LENGTH = 20
WINDOW, NEGATIVES = 3, 5
REPORTS = 50

Sentences = Sequence[Sequence[Label]]


def train_table_vectors(
    company: Company, sentences: Sentences | None, seed: int, device: str
) -> Iterator[tuple[float, Vectors]]:
    """Yield (share done, model) from the untrained start. The model changes in place.

    Sequences train as they are, links as walks that go either way, and a two-sided table by cell,
    which is always on the CPU.
    """
    if company.two_sided:
        return _by_cells(company, seed)
    if sentences is not None:
        text = index_tokens(sentences)
        counts = sorted(text.counts.tolist(), reverse=True)
        fewest = counts[MAX_EMBEDDED] + 1 if len(counts) > MAX_EMBEDDED else 1
        epochs = max(1, min(default_epochs(sum(counts)), MOST_STEPS // sum(counts)))
        things, fewest = min(len(counts), MAX_EMBEDDED), min(fewest, counts[0])
    else:
        ties = undirected(company)
        kept = _highest_degree(ties)
        labels = [company.rows[i] for i in kept]
        things, fewest, epochs = len(kept), 1, 1
        walks = max(1, _steps(things) // (WALK_LENGTH * max(1, things)))
        linked = Company(labels, labels, ties[kept][:, kept])
        if not linked.weights.nnz:
            raise InputError("Nothing here keeps the company of anything else. Add some links.")
        text = walk_corpus(linked, walks=walks, length=WALK_LENGTH, seed=seed, device=device)
    # Among few things all are common, and subsampling would leave nothing to learn from.
    subsample = 0 if things < FEW_THINGS else 1e-3
    options: dict[str, Any] = dict(
        device=device, window=WINDOW, negatives=NEGATIVES, epochs=epochs, min_count=fewest
    )
    return train_word2vec(text, dim=_dimensions(things), seed=seed, subsample=subsample, **options)


def undirected(company: Company) -> csr_array:
    """Each thing's company, whichever way its links run, and without itself."""
    if company.two_sided:
        return company.weights
    halves = company.weights / 2
    ties = csr_array(halves + halves.T).tocoo()
    others = ties.row != ties.col
    return csr_array((ties.data[others], (ties.row[others], ties.col[others])), ties.shape)


def _by_cells(company: Company, seed: int) -> Iterator[tuple[float, Vectors]]:
    """Skip-gram on (row, column) pairs, drawn in proportion to the cells."""
    rows = _highest_degree(company.weights)
    columns = _highest_degree(csr_array(company.weights[rows].T))
    rows = rows[np.diff(company.weights[rows][:, columns].indptr) > 0]
    cells = company.weights[rows][:, columns].tocoo()
    if not cells.nnz:
        raise InputError("Every cell of this table is empty. Add some pairs.")
    rng, dim = np.random.default_rng(seed), _dimensions(len(rows))
    things = (rng.random((len(rows), dim), np.float32) - 0.5) / dim
    names = [company.rows[i] for i in rows], [company.columns[j] for j in columns]
    model = Vectors(names[0], things, np.zeros((len(columns), dim), np.float32), names[1])
    yield 0.0, model

    from ..kernels.cpu.skipgram_pairs import train_pairs

    strengths = cells.data / cells.data.max()
    by_cell, by_column = strengths.cumsum(), (np.bincount(cells.col, strengths) ** 0.75).cumsum()
    batch = _steps(len(rows) + len(columns)) // REPORTS
    for report in range(REPORTS):
        drawn = _draw(by_cell, rng.random(batch))
        negatives = _draw(by_column, rng.random((batch, NEGATIVES)))
        predicted = np.column_stack([cells.col[drawn], negatives]).astype(np.int32)
        rates = 2 * INITIAL_RATE * (1 - (report + np.arange(batch) / batch) / REPORTS)
        train_pairs(things, model.company_vectors, cells.row[drawn], predicted, rates)
        yield (report + 1) / REPORTS, model


def _draw(cumulative: Floats, uniforms: Floats) -> Ints:
    drawn: Ints = np.searchsorted(cumulative[:-1], uniforms * cumulative[-1], "right")
    return drawn


def _highest_degree(table: csr_array) -> Ints:
    """The rows that have most company, and at least some."""
    sizes = np.diff(table.indptr)
    return np.argsort(-sizes, kind="stable")[: min(MAX_EMBEDDED, np.count_nonzero(sizes))]


def _steps(things: int) -> int:
    return min(MOST_STEPS, max(FEWEST_STEPS, STEPS_PER_ROW * things))


def _dimensions(things: int) -> int:
    """Few enough that like things must share a place, rather than each having its own."""
    return 8 if things < 60 else 16 if things < 500 else 32
