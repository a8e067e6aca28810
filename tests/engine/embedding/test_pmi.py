"""The counted table is where the real training loop's pulls and pushes cancel."""

from collections import Counter

import numpy as np
import pytest
from pytest import approx

import engine
from engine.embedding.pmi import count_pairs
from engine.embedding.word2vec import noise_table
from engine.kernels.cpu import skipgram
from engine.vocabulary import encode

CORPUS = encode([list("abacada"), list("bcb"), list("da")])


@pytest.mark.slow
def test_the_targets_balance_the_draws_that_the_loop_makes(monkeypatch):
    pulls, pushes = Counter(), Counter()

    def note(word, _company, rows, *_):
        pulls[word[0], rows[0]] += 1
        pushes.update((word[0], row) for row in rows[1:] if row != rows[0])

    monkeypatch.setattr(skipgram, "sgns_step", note)
    numbered, passes = np.arange(4)[:, None], 2_000
    text = (CORPUS.tokens, CORPUS.bounds, np.arange(3), CORPUS.keep(0), noise_table(CORPUS))
    skipgram.train_sentences.py_func(numbered, None, *text, 3, 2, 0, 1, 0, 3 * passes, 7)
    counted = count_pairs(CORPUS, 3, 2)
    pairs = list(map(tuple, counted.pairs))
    assert set(pairs) == set(pulls)
    assert counted.positives == approx([pulls[pair] / passes for pair in pairs], rel=0.08)
    balance = np.log([pulls[pair] / pushes[pair] for pair in pairs])
    assert counted.targets() == approx(balance, abs=0.08)
    assert count_pairs(CORPUS, 3, 2, as_drawn=False).targets() != approx(balance, abs=0.3)


def test_plain_counting_is_shifted_pmi():
    joint = np.zeros((4, 4))
    np.add.at(joint, tuple(CORPUS.pairs(2).T), 1)
    joint /= joint.sum()
    lift = (joint / np.outer(joint.sum(axis=1), joint.sum(axis=0)))[joint > 0]
    assert count_pairs(CORPUS, 2, 5, as_drawn=False).targets() == approx(np.log(lift) - np.log(5))


def test_a_pair_that_nothing_pushes_is_left_out():
    counted = count_pairs(encode([list("abc")]), 1, 5)
    assert (counted.pairs.tolist(), counted.filled) == ([[1, 0], [1, 2]], 4)
    with pytest.raises(engine.InputError, match="two different neighbours"):
        count_pairs(encode([list("ab")]), 1, 5)
