"""CBOW's inner loops: skip-gram's step, taken once for the average of a whole window."""

import numpy as np

from ...arrays import Floats, Ints
from .jit import compiled
from .rng import random_uniform
from .skipgram import sgns_step


@compiled
def cbow_step(
    words: Floats, company: Floats, around: Ints, rows: Ints, rate: float, scratch: Floats
) -> None:
    """The average of words[around] guesses rows[0], against the negatives, rows[1:]."""
    average, move = scratch[0], scratch[1]
    average[:] = 0
    for row in around:
        for d in range(len(average)):
            average[d] += words[row, d] / np.float32(len(around))
    sgns_step(average, company, rows, rate, move)
    for row in around:  # as in word2vec's own code, each takes the whole move, not its share
        for d in range(len(move)):
            words[row, d] += move[d]


@compiled
def train_sentences(
    words: Floats,
    company: Floats,
    tokens: Ints,
    bounds: Ints,
    order: Ints,
    noise: Ints,
    window: int,
    negatives: int,
    initial_rate: float,
    visits: int,
    first: int,
    last: int,
    seed: int,
) -> None:
    """Make visits `first` to `last` out of `visits`, going round the sentences in `order`."""
    state = np.full(1, seed, np.uint64)
    rows, around = np.empty(negatives + 1, np.int32), np.empty(2 * window, np.int32)
    scratch = np.empty((2, words.shape[1]), np.float32)
    for visit in range(first, last):
        rate = initial_rate * max(1e-4, 1 - visit / visits)
        sentence = order[visit % len(order)]
        start, end = bounds[sentence], bounds[sentence + 1]
        for centre in range(start, end):
            radius, found = 1 + int(random_uniform(state) * window), 0
            for beside in range(max(start, centre - radius), min(end, centre + radius + 1)):
                if beside != centre:
                    around[found] = tokens[beside]
                    found += 1
            if found:
                rows[0] = tokens[centre]
                for i in range(1, negatives + 1):
                    rows[i] = noise[int(random_uniform(state) * len(noise))]
                cbow_step(words, company, around[:found], rows, rate, scratch)
