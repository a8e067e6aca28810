"""`skipgram.train_sentences` for long texts: the same draws and steps, several times as fast.

Pairs are drawn ahead of their steps, so that their rows can be fetched while others are worked on.
"""

import numpy as np

from ...arrays import Floats, Ints
from .jit import compiled
from .rng import random_uniform
from .simd import axpy, dot, load, prefetch, store

QUEUE = 512  # pairs
AHEAD = 2
MAX_LOGIT, SLOTS_A_UNIT = 12, 128
SIGMOID_TABLE = 1 / (
    1 + np.exp(-np.linspace(-MAX_LOGIT, MAX_LOGIT, 2 * MAX_LOGIT * SLOTS_A_UNIT + 1, dtype="f4"))
)


@compiled
def sgns_steps(
    words: Floats, company: Floats, shape: tuple[int, ...], queue: Ints, count: int, rate: float
) -> None:
    """Each line of the queue is a word, its neighbour, and then the negatives."""
    f32 = np.float32
    for pair in range(count):
        line, later = queue[pair], queue[pair + AHEAD]
        prefetch(words, later[0], shape)
        word = moved = load(words, line[0], shape)
        for i in range(1, len(line)):
            prefetch(company, later[i], shape)
            if i > 1 and line[i] == line[1]:
                continue
            other = load(company, line[i], shape)
            slot = dot(word, other) * f32(SLOTS_A_UNIT) + f32(MAX_LOGIT * SLOTS_A_UNIT + 0.5)
            sigmoid = SIGMOID_TABLE[min(len(SIGMOID_TABLE) - 1, max(0, np.int64(slot)))]
            step = f32(rate) * (f32(i == 1) - sigmoid)
            moved = axpy(moved, step, other)
            store(company, line[i], axpy(other, step, word))
        store(words, line[0], moved)


@compiled
def train_sentences(
    words: Floats,
    company: Floats,
    shape: tuple[int, ...],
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
    """`words` and `company` are `padded`, and `shape` has an item for each line of a row."""
    state = np.full(1, seed, np.uint64)
    queue = np.zeros((QUEUE + AHEAD, negatives + 2), np.uint32)
    for visit in range(first, last):
        rate = initial_rate * max(1e-4, 1 - visit / visits)
        sentence = order[visit % len(order)]
        kept = [
            t
            for t in tokens[bounds[sentence] : bounds[sentence + 1]]
            if random_uniform(state) < keep[t]
        ]
        count = 0
        for centre in range(len(kept)):
            radius = 1 + int(random_uniform(state) * window)
            for beside in range(max(0, centre - radius), min(len(kept), centre + radius + 1)):
                if beside != centre:
                    queue[count, 0], queue[count, 1] = kept[centre], kept[beside]
                    for i in range(2, negatives + 2):
                        queue[count, i] = noise[np.uint64(random_uniform(state) * len(noise))]
                    count += 1
                if count == QUEUE:
                    sgns_steps(words, company, shape, queue, count, rate)
                    count = 0
        sgns_steps(words, company, shape, queue, count, rate)
