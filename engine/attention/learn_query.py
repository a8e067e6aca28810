"""Where a query comes from: gradient descent, in plain NumPy, with every step recorded."""

from collections.abc import Iterable
from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from ..arrays import Bools, Floats, log_sigmoid, sigmoid
from ..errors import InputError, check_limit, check_number, check_whole, finite_array
from .attend import Attention, attend

QUERY_RATE, QUERY_STEPS = 0.5, 400
MOST_RECORDED = 20_000_000


@dataclass(frozen=True, eq=False)
class Descent:
    """Every array has a row for the start, then one for each step."""

    history: Floats  # (steps + 1, dim): the query
    matches: Floats  # (steps + 1, sentences, words); 0 past a sentence's end, as are the weights
    weights: Floats
    chances: Floats  # (steps + 1, sentences): that the answer is True
    losses: Floats  # (steps + 1, sentences)
    slopes: Floats  # (steps + 1, sentences, dim): of each sentence's loss


def score_and_gradient(
    query: Floats, words: Floats, present: Bools, readout: Floats, answers: Floats
) -> tuple[Attention, Floats, Floats]:
    """Each sentence's score, and how its loss would change with the query."""
    attended = attend(query[None], words, words, allowed=present[:, None])
    scores = attended.output[:, 0] @ readout  # (sentences,)
    error = sigmoid(scores) - answers  # the guess, less the truth
    # More weight on a word moves the score by how far that word's own score lies from it.
    score_gradients = attended.weights[:, 0] * (
        words @ readout - scores[:, None]
    )  # (sentences, words)
    return attended, scores, error[:, None] * (score_gradients[..., None] * words).sum(axis=1)


def gradient_step(query: Floats, slopes: Floats, rate: float, decay: float) -> Floats:
    """One step against the mean gradient, with weight decay."""
    moved: Floats = query - rate * (slopes.mean(axis=0) + decay * query)
    return moved


def learn_query(
    sentences: Iterable[ArrayLike],
    answers: ArrayLike,
    readout: ArrayLike,
    *,
    start: ArrayLike | None = None,
    rate: float = QUERY_RATE,
    decay: float = 0,
    steps: int = QUERY_STEPS,
) -> Descent:
    """Learn one query whose blend of each sentence predicts that sentence's answer.

    A sentence is a row for each word's vector, and an answer is True or False. The chance of True
    is σ(blend · readout). Only the query learns, from zero unless `start` is given.

    >>> run = learn_query([[[2, 0], [0, 1]], [[0, 2], [0, 1]]], [False, True], [-2, 2])
    >>> run.chances[[0, -1]].round(2).tolist()
    [[0.27, 0.95], [0.02, 0.97]]
    """
    check_number("rate", rate, 0, 100)
    check_number("decay", decay, 0, 1 / max(rate, 1))  # any more would overshoot zero
    check_whole("steps", steps, 0, 100_000)
    direction, truth = finite_array("readout", readout), finite_array("answers", answers)
    query = np.zeros_like(direction) if start is None else finite_array("start", start)
    if direction.ndim != 1 or query.shape != direction.shape:
        raise InputError("The readout and the start must be vectors of the same length.")
    words, present = _padded(sentences, len(direction))
    if truth.shape != (len(words),) or not np.isin(truth, (0, 1)).all():
        raise InputError("Give one answer, True or False, for each sentence.")
    check_limit((steps + 1) * words.size, MOST_RECORDED, "steps × words × dimensions")

    record = []
    for _ in range(steps + 1):
        attended, scores, slopes = score_and_gradient(query, words, present, direction, truth)
        record.append((query, attended.matches[:, 0], attended.weights[:, 0], scores, slopes))
        query = gradient_step(query, slopes, rate, decay)
    history, matches, weights, scores, slopes = map(np.array, zip(*record, strict=True))
    losses = -log_sigmoid((2 * truth - 1) * scores)
    return Descent(history, matches, weights, sigmoid(scores), losses, slopes)


def _padded(sentences: Iterable[ArrayLike], dim: int) -> tuple[Floats, Bools]:
    given = sentences if isinstance(sentences, Iterable) else ()
    arrays = [finite_array("A sentence", sentence) for sentence in given]
    if not arrays or any(each.shape[1:] != (dim,) or not each.size for each in arrays):
        raise InputError("Give sentences of one or more vectors, each as long as the readout.")
    lengths = np.array([len(each) for each in arrays])
    present = np.arange(lengths.max()) < lengths[:, None]
    words = np.zeros((*present.shape, dim))
    words[present] = np.concatenate(arrays)
    return words, present
