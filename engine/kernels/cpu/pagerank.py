"""PageRank for large webs, where the rounds are not wanted. `ranking.power_step` is the reference.

Each page holds a debt: what it has received and not yet passed on. A sweep pays the debts in turn,
so a page passes on what reached it earlier in the same sweep (Gauss–Seidel), and debts too small
to be worth their links wait. It reads the table as it is stored, with nothing to build first.
"""

import numpy as np

from ...arrays import Bools, Floats, Ints
from .jit import compiled
from .simd import prefetch_item

WORTH_PAYING = 0.5  # of the average debt for each link
BLOCK, AHEAD = 256, 8  # pages looked over at once; payers whose links are on their way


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
    # Made by NumPy, which asks for huge pages where Numba does not. The debts are hit at random.
    scores, passed, debts = np.zeros(len(restart)), np.zeros(len(restart)), restart.copy()
    even = np.ones(len(restart), np.bool_)
    if not weigh_links(bounds, weights, damping, passed, even):
        return scores, 0, False
    least = 0.0
    for sweep in range(1, most_sweeps + 1):
        pay(bounds, targets, weights, passed, even, least, scores, debts)
        owed = cancel(debts, restart)
        if owed < tolerance * scores.sum():
            return scores + debts, sweep, True  # so that pages with the same givers tie
        least = WORTH_PAYING * owed / len(targets)
    return scores, most_sweeps, False


@compiled
def weigh_links(bounds: Ints, weights: Floats, damping: float, passed: Floats, even: Bools) -> bool:
    """Fills in what each page passes for a unit of weight, and whether its links are all equal."""
    for page in range(len(passed)):
        total, differing = 0.0, 0
        for link in range(bounds[page], bounds[page + 1]):
            total += weights[link]
            differing += weights[link] != weights[bounds[page]]
        if total > 1e300 or 0 < total < 1e-300:  # the reference scales such weights first
            return False
        if total > 0:
            even[page] = differing == 0
            passed[page] = damping / (bounds[page + 1] - bounds[page] if even[page] else total)
    return True


@compiled
def pay(
    bounds: Ints,
    targets: Ints,
    weights: Floats,
    passed: Floats,
    even: Bools,
    least: float,
    scores: Floats,
    debts: Floats,
) -> None:
    """One sweep, over the pages that owe more than `least` for each of their links."""
    payers, ends = np.empty(BLOCK, np.uint64), bounds[1:]
    for start in range(0, len(debts), BLOCK):
        count = 0
        for page in range(np.uint64(start), np.uint64(min(start + BLOCK, len(debts)))):
            payers[count] = page  # listed without a branch, which would be guessed wrong
            count += abs(debts[page]) > least * (ends[page] - bounds[page])
        for n in range(count):
            prefetch_item(targets, bounds[payers[min(n + AHEAD, count - 1)]])
            page = payers[n]
            share = debts[page] * passed[page]
            scores[page] += debts[page]
            debts[page] = 0
            if even[page]:  # the weights need not be read
                for link in range(bounds[page], ends[page]):
                    debts[targets[link]] += share
            else:
                for link in range(bounds[page], ends[page]):
                    debts[targets[link]] += share * weights[link]


@compiled
def cancel(debts: Floats, restart: Floats) -> float:
    """Makes the debts sum to zero, which removes the slowest part of the error. Returns their size.

    That is allowed because any amount of restart gives the same scores once they are scaled.
    """
    surplus, owed = 0.0, 0.0
    for page in range(len(debts)):
        surplus += debts[page]
    for page in range(len(debts)):
        debts[page] -= surplus * restart[page]
        owed += abs(debts[page])
    return owed
