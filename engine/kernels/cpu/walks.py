"""The walker's inner loop. `walks.transition_probabilities` is the same rule in NumPy."""

import numpy as np

from ...arrays import Floats, Ints
from .jit import compiled
from .skipgram import roll

MOST_REFUSALS = 32


@compiled
def draw(running_total: Floats, state: Ints) -> int:
    """A position, with a chance in proportion to what it adds to the total."""
    share = roll(state)
    wanted, guess = share * running_total[-1], int(share * len(running_total))
    # Where the links weigh the same, the guess is right, and there is nothing to search.
    if wanted < running_total[guess] and (guess == 0 or running_total[guess - 1] <= wanted):
        return guess
    return int(np.searchsorted(running_total[:-1], wanted, "right"))


@compiled
def search_bias(target: int, previous: int, around_previous: Ints, p: float, q: float) -> float:
    """node2vec: 1/p to go back, 1 to stay beside the page before, 1/q to move away."""
    if target == previous:
        return 1 / p
    at = np.searchsorted(around_previous, target)
    return 1.0 if at < len(around_previous) and around_previous[at] == target else 1 / q


@compiled
def walk(
    bounds: Ints, targets: Ints, shares: Floats, paths: Ints, p: float, q: float, seed: int
) -> None:
    """Fill each row of `paths` on from its first cell, until a dead end. The table is CSR."""
    state = np.full(1, seed, np.uint64)
    running = shares.copy()
    for page in range(len(bounds) - 1):
        running[bounds[page] : bounds[page + 1]] = shares[bounds[page] : bounds[page + 1]].cumsum()
    most = max(1 / p, 1.0, 1 / q)
    for path in paths:
        for step in range(1, len(path)):
            first, last = bounds[path[step - 1]], bounds[path[step - 1] + 1]
            if first == last:
                break
            options = targets[first:last]
            path[step] = options[draw(running[first:last], state)]
            if step == 1 or p == q == 1:
                continue
            # Draw by weight and keep by leaning, which costs the same however many links there are.
            previous = path[step - 2]
            around = targets[bounds[previous] : bounds[previous + 1]]
            for _ in range(MOST_REFUSALS):
                if roll(state) * most < search_bias(path[step], previous, around, p, q):
                    break
                path[step] = options[draw(running[first:last], state)]
            else:
                leanings = np.array([search_bias(each, previous, around, p, q) for each in options])
                path[step] = options[draw((shares[first:last] * leanings).cumsum(), state)]
