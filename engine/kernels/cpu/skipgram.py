"""Skip-gram's inner loops. `toy_vectors.sgns_step` is the same step in NumPy."""

import numpy as np

from ...arrays import Floats, Ints
from .jit import compiled


@compiled
def roll(state: Ints) -> float:
    """The next number from 0 up to 1 (SplitMix64). The state belongs to one thread."""
    state[0] += np.uint64(0x9E3779B97F4A7C15)
    bits = state[0]
    bits = (bits ^ (bits >> np.uint64(30))) * np.uint64(0xBF58476D1CE4E5B9)
    bits = (bits ^ (bits >> np.uint64(27))) * np.uint64(0x94D049BB133111EB)
    return float((bits ^ (bits >> np.uint64(31))) >> np.uint64(11)) / 2.0**53


@compiled
def sgns_step(word: Floats, company: Floats, rows: Ints, rate: float, move: Floats) -> None:
    """Pull `word` and company[rows[0]] together; push it and the random rows[1:] apart."""
    move[:] = 0
    for i in range(len(rows)):
        if i > 0 and rows[i] == rows[0]:
            continue  # the random word happens to be the real neighbour
        other = company[rows[i]]
        match = np.float32(0)
        for d in range(len(word)):
            match += word[d] * other[d]
        squashed = 1 / (1 + np.exp(-min(30.0, max(-30.0, float(match)))))
        step = np.float32(rate * ((i == 0) - squashed))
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
    first_rate: float,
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
        rate = first_rate * max(1e-4, 1 - visit / visits)
        sentence = order[visit % len(order)]
        kept = [t for t in tokens[bounds[sentence] : bounds[sentence + 1]] if roll(state) < keep[t]]
        for centre in range(len(kept)):
            radius = 1 + int(roll(state) * window)
            for beside in range(max(0, centre - radius), min(len(kept), centre + radius + 1)):
                if beside != centre:
                    rows[0] = kept[beside]
                    for i in range(1, negatives + 1):
                        rows[i] = noise[int(roll(state) * len(noise))]
                    sgns_step(words[kept[centre]], company, rows, rate, move)
