"""Trained vectors, and the questions that can be put to them."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from .arrays import Floats, log_squash, unit
from .company import Label
from .errors import InputError, check_whole, quoted


@dataclass(frozen=True, eq=False)
class Vectors:
    labels: list[Label]  # commonest first
    vectors: Floats  # (words, dim): each word as itself
    company_vectors: Floats  # (words, dim): each word as another's neighbour

    def copy(self) -> "Vectors":
        """The vectors as they are now, which further training will not move."""
        return Vectors(self.labels, self.vectors.copy(), self.company_vectors.copy())

    def nearest(self, label: Label, k: int = 10) -> list[tuple[Label, float]]:
        """The k other words whose vectors point most the same way, with their cosines."""
        (row,) = self._rows([label])
        units = unit(self.vectors)
        return self._best(units @ units[row], k, leave_out=[row])

    def analogy(self, a: Label, b: Label, c: Label, k: int = 10) -> list[tuple[Label, float]]:
        """a is to b as c is to what? Cosines with b − a + c on unit vectors, without the three."""
        rows = self._rows([a, b, c])
        units = unit(self.vectors)
        return self._best(units @ unit(np.array([-1, 1, 1]) @ units[rows]), k, leave_out=rows)

    def fill(self, company: Iterable[Label], k: int = 10) -> list[tuple[Label, float]]:
        """The k other words that best predict this company.

        The score is the geometric mean of the squashed matches, so a word must fit all of it.
        """
        rows = self._rows(company)
        if not rows:
            raise InputError("A gap needs company. Give at least one word beside it.")
        fits = np.exp(log_squash(self.vectors @ self.company_vectors[rows].T).mean(axis=1))
        return self._best(fits, k, leave_out=rows)

    @cached_property
    def _index(self) -> dict[Label, int]:
        return {label: i for i, label in enumerate(self.labels)}

    def _rows(self, labels: Iterable[Label]) -> list[int]:
        try:
            return [self._index[label] for label in labels]
        except KeyError as missing:
            raise InputError(
                f"{quoted(missing.args[0])} has no vector: it is not in the text, or is too rare."
            ) from None

    def _best(self, scores: Floats, k: int, leave_out: list[int]) -> list[tuple[Label, float]]:
        check_whole("k", k, 0)
        order = np.argsort(-scores, kind="stable")[: k + len(leave_out)]
        return [(self.labels[i], float(scores[i])) for i in order if i not in leave_out][:k]
