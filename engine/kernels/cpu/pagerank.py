"""PageRank for large webs, where the rounds are not wanted. `ranking.power_step` is the reference.

Each page holds a residual: what it has received and not yet passed on. A sweep pushes the residuals
in order, so a page passes on what reached it earlier in the same sweep (Gauss–Seidel), and skips
those that are small for their number of links. It reads the CSR table as it is stored.
"""

import numpy as np

from ...arrays import Bools, Floats, Ints
from .jit import compiled
from .simd import prefetch_item

PUSH_THRESHOLD = 0.5  # of the mean residual for each link
BLOCK, AHEAD = 256, 8  # pages scanned at once; active pages whose links are prefetched


def gauss_seidel(
    indptr: Ints,
    targets: Ints,
    weights: Floats,
    restart: Floats,
    damping: float,
    tolerance: float,
    most_sweeps: int,
) -> tuple[Floats, int, bool]:
    """(scores, sweeps, settled): settled when a round would move them less than `tolerance`."""
    # Made by NumPy, which asks for huge pages where Numba does not. Access to them is random.
    scores, passed, residuals = np.zeros(len(restart)), np.zeros(len(restart)), restart.copy()
    even = np.ones(len(restart), np.bool_)
    if not normalize_links(indptr, weights, damping, passed, even):
        return scores, 0, False
    threshold = 0.0
    for sweep in range(1, most_sweeps + 1):
        push_sweep(indptr, targets, weights, passed, even, threshold, scores, residuals)
        norm = center_residuals(residuals, restart)
        if norm < tolerance * scores.sum():
            return scores + residuals, sweep, True  # so that pages with the same in-links tie
        threshold = PUSH_THRESHOLD * norm / len(targets)
    return scores, most_sweeps, False


@compiled
def normalize_links(
    indptr: Ints, weights: Floats, damping: float, passed: Floats, even: Bools
) -> bool:
    """Fills in what each page passes for a unit of weight, and whether its links are all equal."""
    for page in range(len(passed)):
        total, differing = 0.0, 0
        for link in range(indptr[page], indptr[page + 1]):
            total += weights[link]
            differing += weights[link] != weights[indptr[page]]
        if total > 1e300 or 0 < total < 1e-300:  # the reference scales such weights first
            return False
        if total > 0:
            even[page] = differing == 0
            passed[page] = damping / (indptr[page + 1] - indptr[page] if even[page] else total)
    return True


@compiled
def push_sweep(
    indptr: Ints,
    targets: Ints,
    weights: Floats,
    passed: Floats,
    even: Bools,
    threshold: float,
    scores: Floats,
    residuals: Floats,
) -> None:
    """One sweep, over the pages whose residual exceeds `threshold` for each of their links."""
    active, ends = np.empty(BLOCK, np.uint64), indptr[1:]
    for start in range(0, len(residuals), BLOCK):
        count = 0
        for page in range(np.uint64(start), np.uint64(min(start + BLOCK, len(residuals)))):
            active[count] = page  # listed without a branch, which would be mispredicted
            count += abs(residuals[page]) > threshold * (ends[page] - indptr[page])
        for n in range(count):
            prefetch_item(targets, indptr[active[min(n + AHEAD, count - 1)]])
            page = active[n]
            share = residuals[page] * passed[page]
            scores[page] += residuals[page]
            residuals[page] = 0
            if even[page]:  # the weights need not be read
                for link in range(indptr[page], ends[page]):
                    residuals[targets[link]] += share
            else:
                for link in range(indptr[page], ends[page]):
                    residuals[targets[link]] += share * weights[link]


@compiled
def center_residuals(residuals: Floats, restart: Floats) -> float:
    """Makes them sum to zero, which removes the slowest part of the error. Returns their L1 norm.

    That is allowed because any amount of restart gives the same scores once they are scaled.
    """
    surplus, norm = 0.0, 0.0
    for page in range(len(residuals)):
        surplus += residuals[page]
    for page in range(len(residuals)):
        residuals[page] -= surplus * restart[page]
        norm += abs(residuals[page])
    return norm
