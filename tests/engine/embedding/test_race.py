"""Each loop takes autograd's step, reads what it should, and makes the work that is counted."""

from itertools import count

import numpy as np
import pytest
import torch
from pytest import approx
from torch.nn.functional import cross_entropy, logsigmoid

import engine
from engine.embedding import race
from engine.embedding.multiply_adds import MultiplyAdds, mean_neighbours
from engine.kernels.cpu import cbow, nnlm, skipgram
from engine.vocabulary import encode

TEXT = [s.split() for s in ("i drank tea from a cup", "i drank coffee from a cup", "stop", "go on")]
RATE = 0.1


def tables(seed, *shapes):
    rng = np.random.default_rng(seed)
    arrays = [rng.normal(0, 0.6, shape).astype("f4") for shape in shapes]
    return arrays, [torch.tensor(array, requires_grad=True) for array in arrays]


def stepped(tensor, rate=RATE):
    return approx((tensor - rate * tensor.grad).detach().numpy(), abs=1e-5)


@pytest.mark.parametrize("before", [[], [2], [4, 1, 7], [3, 3, 0]])
def test_bengios_step_agrees_with_autograd(before):
    arrays, (words, first, second) = tables(len(before), (9, 4), (3 * 4 + 1, 5), (5 + 1, 9))
    joined = torch.cat([words[before].ravel(), torch.zeros(4 * (3 - len(before)))])
    hidden = torch.tanh(joined @ first[:-1] + first[-1])
    cross_entropy(hidden @ second[:-1] + second[-1], torch.tensor(6)).backward()
    nnlm.nnlm_step(*arrays, np.array(before, np.int32), 6, RATE)
    for array, tensor in zip(arrays, (words, first, second), strict=True):
        assert array == stepped(tensor)


@pytest.mark.parametrize("around", [[2], [4, 1, 7], [3, 3]])
def test_cbows_step_is_autograds_with_a_longer_stride_for_the_window(around):
    arrays, (words, company) = tables(len(around), (9, 4), (9, 4))
    matches = company[[6, 0, 8]] @ words[around].mean(dim=0)
    (-logsigmoid(matches[0]) - logsigmoid(-matches[1:]).sum()).backward()
    rows, spare = np.array([6, 0, 8], np.int32), np.empty((2, 4), "f4")
    cbow.cbow_step(*arrays, np.array(around, np.int32), rows, RATE, spare)
    assert arrays[0] == stepped(words, RATE * len(around))
    assert arrays[1] == stepped(company)


def steps_taken(monkeypatch, kernel, step, note, **options):
    """Run a loop as plain Python, noting its steps in place of taking them."""
    taken = []
    monkeypatch.setattr(kernel, step, lambda *given: taken.append(note(*given)))
    monkeypatch.setattr(kernel, "train_sentences", kernel.train_sentences.py_func)
    engine.race(TEXT, window=2, **options)
    return taken


def test_bengio_guesses_each_word_from_those_before_it_in_its_sentence(monkeypatch):
    labels = encode(TEXT).labels

    def note(_words, _first, _second, before, target, _rate):
        return [labels[row] for row in (*before[::-1], target)]

    expected = [words[max(0, i - 2) : i + 1] for words in TEXT for i in range(len(words))]
    taken = steps_taken(monkeypatch, nnlm, "nnlm_step", note, epochs=1)
    assert sorted(taken) == sorted(expected)


@pytest.mark.parametrize(
    ("kernel", "step", "note"),
    [(cbow, "cbow_step", lambda *given: len(given[2])), (skipgram, "sgns_step", lambda *_: 1)],
)
def test_the_neighbours_counted_are_those_that_the_loops_meet(monkeypatch, kernel, step, note):
    corpus = encode(TEXT)
    met = sum(steps_taken(monkeypatch, kernel, step, note, epochs=400))
    assert met / (400 * len(corpus.tokens)) == approx(mean_neighbours(corpus, 2), rel=0.02)


def test_only_the_full_softmax_pays_for_the_vocabulary():
    work = MultiplyAdds(dim=10, window=3, negatives=4, neighbours=2.5)
    assert [work.total("bengio", size) for size in (100, 1000)] == [3930, 30930]
    assert {work.total("cbow", size) for size in (100, 1000)} == {200}
    assert {work.total("skipgram", size) for size in (100, 1000)} == {400}


def test_a_seed_repeats_the_vectors_whatever_the_clock_says(monkeypatch):
    first = engine.race(TEXT, epochs=50)
    ticks = count()
    monkeypatch.setattr(race.time, "thread_time", lambda: next(ticks))
    again, other = engine.race(TEXT, epochs=50), engine.race(TEXT, epochs=50, seed=1)
    for name, runner in again.items():
        assert np.array_equal(runner.model.vectors, first[name].model.vectors)
        assert not np.array_equal(runner.model.vectors, other[name].model.vectors)
        # One tick a turn: the compiling call is not on the clock.
        assert (runner.read, runner.seconds) == (50 * 15, race.FEWEST_TURNS)
        assert runner.speed == runner.read / runner.seconds


def test_watch_can_stop_the_race():
    runners = engine.race(TEXT, epochs=50, watch=lambda done, _: done > 0.3)
    assert 0 < runners["bengio"].read < runners["bengio"].length


@pytest.mark.parametrize("option", ["dim", "window", "negatives", "epochs", "min_count", "seed"])
def test_a_bad_option_is_named(option):
    with pytest.raises(engine.InputError, match=option):
        engine.race(TEXT, **{option: -1})
