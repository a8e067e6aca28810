"""What a predictor of ratings is measured on, and the plain guesses that it has to beat."""

from collections.abc import Sequence
from itertools import product

import numpy as np

from ...arrays import Floats
from .model import root_mean_square
from .ratings import Rating, RatingTable

REGULARIZERS = (1, 2, 5, 10, 20)
ROUNDS = 20


def split_ratings(ratings: Sequence[Rating]) -> tuple[list[Rating], list[Rating], list[Rating]]:
    """80% to train on, 10% to choose by and 10% to test on: always the same shuffle."""
    shuffled = [ratings[k] for k in np.random.default_rng(0).permutation(len(ratings))]
    tenth = len(ratings) // 10
    return shuffled[2 * tenth :], shuffled[:tenth], shuffled[tenth : 2 * tenth]


def fit_biases(table: RatingTable, regularizers: Sequence[float]) -> tuple[Floats, Floats]:
    """How far above the mean each person rates and each item is rated; last, 0 for the unknown.

    Each is a mean, shrunk as if by `regularizers` (for people, for items) more ratings of 0.
    """
    sides = (table.rater, table.rated)
    biases: list[Floats] = [np.zeros(len(table.people) + 1), np.zeros(len(table.items) + 1)]
    above = table.stars - table.stars.mean()
    for _, side in product(range(ROUNDS), (0, 1)):
        size, left = len(biases[side]), above - biases[1 - side][sides[1 - side]]
        counts = np.bincount(sides[side], minlength=size)
        biases[side] = np.bincount(sides[side], left, size) / (counts + regularizers[side])
    return biases[0], biases[1]


def baseline_errors(
    train: Sequence[Rating], validation: Sequence[Rating], test: Sequence[Rating]
) -> tuple[Floats, Floats]:
    """On the test ratings: the global mean's misses, and those of the mean plus biases."""
    table = RatingTable.of(train, ())
    mean, choosing, testing = table.stars.mean(), table.locate(validation), table.locate(test)

    def misses(biases: tuple[Floats, Floats], tested: bool = False) -> Floats:
        people, items, stars = testing if tested else choosing
        guesses: Floats = np.clip(
            mean + biases[0][people] + biases[1][items], *table.levels[[0, -1]]
        )
        return guesses - stars

    fits = (fit_biases(table, regularizers) for regularizers in product(REGULARIZERS, REGULARIZERS))
    best = min(fits, key=lambda biases: root_mean_square(misses(biases)))
    return mean - testing[2], misses(best, tested=True)
