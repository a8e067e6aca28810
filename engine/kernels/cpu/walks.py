"""The walker's inner loop. `deepwalk.transition_probabilities` is the same rule in NumPy."""

import numpy as np

from ...arrays import Floats, Ints
from .jit import compiled
from .rng import random_uniform

MAX_REJECTIONS = 32


@compiled
def sample_index(cumulative: Floats, state: Ints) -> int:
    """A position, with a chance in proportion to what it adds to the total."""
    share = random_uniform(state)
    wanted, guess = share * cumulative[-1], int(share * len(cumulative))
    # Where the links weigh the same, the guess is right, and there is nothing to search.
    if wanted < cumulative[guess] and (guess == 0 or cumulative[guess - 1] <= wanted):
        return guess
    return int(np.searchsorted(cumulative[:-1], wanted, "right"))


@compiled
def search_bias(target: int, previous: int, around_previous: Ints, p: float, q: float) -> float:
    """node2vec: 1/p to go back, 1 to stay beside the page before, 1/q to move away."""
    if target == previous:
        return 1 / p
    at = np.searchsorted(around_previous, target)
    return 1.0 if at < len(around_previous) and around_previous[at] == target else 1 / q


@compiled
def walk(
    indptr: Ints, targets: Ints, shares: Floats, paths: Ints, p: float, q: float, seed: int
) -> None:
    """Fill each row of `paths` on from its first cell, until a dead end. The table is CSR."""
    state = np.full(1, seed, np.uint64)
    running = shares.copy()
    for page in range(len(indptr) - 1):
        running[indptr[page] : indptr[page + 1]] = shares[indptr[page] : indptr[page + 1]].cumsum()
    most = max(1 / p, 1.0, 1 / q)
    for path in paths:
        for step in range(1, len(path)):
            first, last = indptr[path[step - 1]], indptr[path[step - 1] + 1]
            if first == last:
                break
            options = targets[first:last]
            path[step] = options[sample_index(running[first:last], state)]
            if step == 1 or p == q == 1:
                continue
            # Rejection sampling, which costs the same however many links there are.
            previous = path[step - 2]
            around = targets[indptr[previous] : indptr[previous + 1]]
            for _ in range(MAX_REJECTIONS):
                if random_uniform(state) * most < search_bias(path[step], previous, around, p, q):
                    break
                path[step] = options[sample_index(running[first:last], state)]
            else:
                biases = np.array([search_bias(each, previous, around, p, q) for each in options])
                path[step] = options[sample_index((shares[first:last] * biases).cumsum(), state)]
