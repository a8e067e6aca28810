"""PageRank for large webs, where the rounds are not wanted. `ranking.pass_around` is the reference.

Each page holds a debt: what it has received and not yet passed on. A sweep pays the debts in turn,
so a page passes on what reached it earlier in the same sweep (Gauss–Seidel), and debts too small
to be worth their links wait. It reads the table as it is stored, with nothing to build first.
"""

import numpy as np

from ..arrays import Floats, Ints
from .compiling import compiled

WORTH_PAYING = 0.5  # of the average debt for each link


@compiled
def settle(
    bounds: Ints,
    targets: Ints,
    weights: Floats,
    restart: Floats,
    damping: float,
    tolerance: float,
    most_sweeps: int,
) -> tuple[Floats, int, bool]:
    """(scores, sweeps, settled): settled when a round would move them less than `tolerance`."""
    pages = len(restart)
    passed, even = np.zeros(pages), np.ones(pages, np.bool_)  # for each unit of a link's weight
    for page in range(pages):
        total, differing = 0.0, 0
        for link in range(bounds[page], bounds[page + 1]):
            total += weights[link]
            differing += weights[link] != weights[bounds[page]]
        if total > 1e300 or 0 < total < 1e-300:  # the reference scales such weights first
            return passed, 0, False
        if total > 0:
            even[page] = differing == 0
            passed[page] = damping / (bounds[page + 1] - bounds[page] if even[page] else total)

    scores, debts = np.zeros(pages), restart.copy()
    least, total = 0.0, 0.0
    for sweep in range(1, most_sweeps + 1):
        for page in range(pages):
            debt, first, last = debts[page], bounds[page], bounds[page + 1]
            if abs(debt) <= least * (last - first):
                continue
            scores[page] += debt
            total += debt
            debts[page] = 0
            share = debt * passed[page]
            if even[page]:  # the weights need not be read
                for link in range(first, last):
                    debts[targets[link]] += share
            else:
                for link in range(first, last):
                    debts[targets[link]] += share * weights[link]

        # Any amount of restart gives the same scores once they are scaled to sum 1. So take the
        # amount at which the debts cancel, which removes the slowest part of the error.
        surplus, owed = debts.sum(), 0.0
        for page in range(pages):
            debts[page] -= surplus * restart[page]
            owed += abs(debts[page])
        if owed < tolerance * total:
            return scores + debts, sweep, True  # so that pages with the same givers tie
        least = WORTH_PAYING * owed / len(targets)
    return scores, most_sweeps, False
