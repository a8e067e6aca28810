"""The inner loops of Bengio's 2003 model: earlier words, a tanh layer, and a full softmax.

Each layer is (inputs + 1, outputs). Its last row is the bias, whose input is always 1.
"""

import numpy as np

from ...arrays import Floats, Ints
from .jit import compiled


@compiled
def forward(inputs: Floats, layer: Floats) -> Floats:
    outputs: Floats = layer[-1].copy()
    for i in range(len(inputs)):
        given, weights = inputs[i], layer[i]
        for j in range(len(outputs)):
            outputs[j] += given * weights[j]
    return outputs


@compiled
def backward(inputs: Floats, layer: Floats, steps: Floats) -> Floats:
    """Move the layer so that its outputs take these steps, and give the steps for its inputs."""
    back = np.empty_like(inputs)
    for i in range(len(inputs)):
        given, weights, total = inputs[i], layer[i], np.float32(0)
        for j in range(len(steps)):
            total += weights[j] * steps[j]
            weights[j] += given * steps[j]
        back[i] = total
    for j in range(len(steps)):
        layer[-1, j] += steps[j]
    return back


@compiled
def softmax_steps(scores: Floats, target: int, rate: float) -> None:
    """Turn scores into steps: up for the target, and down for every word by its chance."""
    highest, total = scores[0], np.float32(0)
    for j in range(len(scores)):
        highest = max(highest, scores[j])
    for j in range(len(scores)):
        scores[j] = np.exp(scores[j] - highest)
        total += scores[j]
    share = np.float32(-rate / total)
    for j in range(len(scores)):
        scores[j] *= share
    scores[target] += rate


@compiled
def nnlm_step(
    words: Floats, first: Floats, second: Floats, before: Ints, target: int, rate: float
) -> None:
    """The words `before`, nearest first, guess `target` from the whole vocabulary."""
    dim = words.shape[1]
    joined = np.zeros(len(first) - 1, np.float32)  # zeros stand in before a sentence starts
    for i in range(len(before) * dim):
        joined[i] = words[before[i // dim], i % dim]
    hidden = forward(joined, first)
    for j in range(len(hidden)):
        hidden[j] = np.tanh(hidden[j])
    scores = forward(hidden, second)  # one for every word: this is the cost
    softmax_steps(scores, target, rate)
    steps = backward(hidden, second, scores)
    for j in range(len(hidden)):
        steps[j] *= 1 - hidden[j] * hidden[j]
    moves = backward(joined, first, steps)
    for i in range(len(before) * dim):
        words[before[i // dim], i % dim] += moves[i]


@compiled
def train_sentences(
    words: Floats,
    first_layer: Floats,
    second_layer: Floats,
    tokens: Ints,
    bounds: Ints,
    order: Ints,
    window: int,
    initial_rate: float,
    visits: int,
    first: int,
    last: int,
) -> None:
    """Make visits `first` to `last` out of `visits`, going round the sentences in `order`."""
    for visit in range(first, last):
        rate = initial_rate * max(1e-4, 1 - visit / visits)
        sentence = order[visit % len(order)]
        start = bounds[sentence]
        for at in range(start, bounds[sentence + 1]):
            before = tokens[max(start, at - window) : at][::-1]
            nnlm_step(words, first_layer, second_layer, before, tokens[at], rate)
