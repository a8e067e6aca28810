"""Cora's papers, sorted into subjects three ways: by their words, passed around, and weighed."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import zip_longest

import numpy as np

import sources
from engine import Company
from engine.arrays import Floats, Ints
from engine.graph_learning import Classified, passed_around, training
from sources.graphs import Papers

PAPERS = 2708
EPOCHS, USUAL_EPOCHS = 2000, 1000  # validation stops it long before the first
WAYS = ("Its words alone", "Passed around", "Weighed")
PUBLISHED, PUBLISHED_SPREAD = 83.0, 0.7
# The files number the subjects. Their names follow from their sizes, which all differ.
SUBJECTS = (
    "theory",
    "reinforcement",
    "genetic",
    "neural nets",
    "probabilistic",
    "case-based",
    "rule learning",
)
KEPT_EPOCHS = frozenset(np.r_[0, np.geomspace(1, EPOCHS, 44).round()].astype(int).tolist())


@dataclass(frozen=True)
class Stage:
    epoch: int
    weighed: Classified
    guesses: Ints  # (ways, papers)


@dataclass(frozen=True)
class Sorting:
    papers: Papers
    scoring: str
    stages: tuple[Stage, ...] = ()
    finished: bool = False

    @cached_property
    def right(self) -> Ints:
        """(stages, ways, subjects): how many test papers are placed right."""
        test, subjects = self.papers.test, self.papers.classes[self.papers.test]
        hits = np.array([stage.guesses[:, test] == subjects for stage in self.stages])
        counts: Ints = hits @ np.eye(len(SUBJECTS), dtype=int)[subjects]
        return counts

    @property
    def accuracies(self) -> Floats:
        """(stages, ways), per cent."""
        accuracies: Floats = 100 * self.right.sum(axis=2) / len(self.papers.test)
        return accuracies


def citations(papers: Papers) -> Company:
    both_ways = np.r_[papers.links, papers.links[:, ::-1]]
    return Company.from_links(both_ways.tolist(), range(len(papers.classes)))


def train(
    papers: Papers, web: Company, scoring: str, seed: int
) -> Iterator[tuple[int, Classified]]:
    """The paper's recipe. The test papers' subjects never reach it."""
    known, checked = (
        dict(zip(rows.tolist(), papers.classes[rows].tolist(), strict=True))
        for rows in (papers.training, papers.validation)
    )
    return training(
        web, papers.features, known, validation=checked, scoring=scoring, epochs=EPOCHS, seed=seed
    )


def sort_papers(scoring: str, seed: int) -> Iterator[tuple[int, Sorting]]:
    """(epoch, the stages so far) after each epoch. Each network stops when it stops gaining."""
    papers = sources.cora()
    web = citations(papers)
    unlinked = Company.from_links([], web.rows)
    sorting = Sorting(papers, scoring)

    def with_stage(epoch: int) -> Sorting:
        passed = passed_around(web, alone.chances)
        guesses = np.array([alone.scores, passed, weighed.scores]).argmax(axis=2)
        earlier = (stage for stage in sorting.stages if stage.epoch < epoch)
        return replace(sorting, stages=(*earlier, Stage(epoch, weighed, guesses)))

    runs = train(papers, unlinked, "equal", seed), train(papers, web, scoring, seed)
    for epoch, (by_words, by_links) in enumerate(zip_longest(*runs)):
        if by_words:
            _, alone = by_words
        if by_links:
            _, weighed = by_links
        if epoch in KEPT_EPOCHS:
            sorting = with_stage(epoch)
        yield epoch, sorting
    yield epoch, replace(with_stage(epoch), finished=True)
