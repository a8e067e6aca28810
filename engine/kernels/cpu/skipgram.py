"""Skip-gram's inner loops. `embedding.toy.sgns_step` is the same step in NumPy."""

from typing import Any

import numpy as np

from ...arrays import Floats, Ints
from .jit import compiled
from .rng import random_uniform


@compiled
def sgns_step(word: Floats, company: Floats, rows: Ints, rate: float, move: Floats) -> None:
    """Pull `word` and company[rows[0]] together; push it and the negatives, rows[1:], apart."""
    move[:] = 0
    for i in range(len(rows)):
        if i > 0 and rows[i] == rows[0]:
            continue  # the negative happens to be the real neighbour
        other = company[rows[i]]
        score = np.float32(0)
        for d in range(len(word)):
            score += word[d] * other[d]
        sigmoid = 1 / (1 + np.exp(-min(30.0, max(-30.0, float(score)))))
        step = np.float32(rate * ((i == 0) - sigmoid))
        for d in range(len(word)):
            move[d] += step * other[d]
            other[d] += step * word[d]
    for d in range(len(word)):
        word[d] += move[d]


@compiled
def train_sentences(
    words: Floats,
    company: Floats,
    tokens: Ints,
    bounds: Ints,
    order: Ints,
    keep: Floats,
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
    rows = np.empty(negatives + 1, np.int32)
    move = np.empty(words.shape[1], np.float32)
    for visit in range(first, last):
        rate = initial_rate * max(1e-4, 1 - visit / visits)
        sentence = order[visit % len(order)]
        kept = [
            t
            for t in tokens[bounds[sentence] : bounds[sentence + 1]]
            if random_uniform(state) < keep[t]
        ]
        for centre in range(len(kept)):
            radius = 1 + int(random_uniform(state) * window)
            for beside in range(max(0, centre - radius), min(len(kept), centre + radius + 1)):
                if beside != centre:
                    rows[0] = kept[beside]
                    for i in range(1, negatives + 1):
                        rows[i] = noise[int(random_uniform(state) * len(noise))]
                    sgns_step(words[kept[centre]], company, rows, rate, move)


@compiled
def train_spans(*arguments: Any) -> None:
    """`train_sentences`, with arrays of cuts and seeds in place of `first`, `last` and `seed`."""
    cuts, seeds = arguments[-2:]
    for i in range(len(seeds)):
        span = cuts[i], cuts[i + 1], seeds[i]
        train_sentences(*(arguments[:-2] + span))
