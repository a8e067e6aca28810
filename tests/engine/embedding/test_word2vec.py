from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest
import torch
from pytest import approx

import engine
from engine.arrays import CHUNK, unit
from engine.embedding import toy, train_word2vec
from engine.embedding.tsne import tsne_layout
from engine.kernels.cpu import skipgram
from engine.vocabulary import encode

THREE = [
    s.split()
    for s in (
        "i drank tea from a cup",
        "i drank coffee from a cup",
        "the engine needs a new carburettor",
    )
]
TOY = {
    "starts": {"tea": (1, -1), "coffee": (-1, 1), "carburettor": (1, 1)},
    "company": {"drank": (0, 1), "cup": (1, 0), "engine": (-1, -1)},
    "keeps": {"tea": ["drank", "cup"], "coffee": ["drank", "cup"], "carburettor": ["engine"]},
    "random_words": {"tea": ["engine"], "coffee": ["engine"], "carburettor": ["cup"]},
}


def tea_to_coffee(run):
    return np.linalg.norm(run.history[-1, 0] - run.history[-1, 1])


def test_the_toy():
    run = engine.pull_and_push(**TOY)
    assert run.moves[0].after - run.moves[0].before == approx([0, 0.365529], abs=1e-6)
    assert run.history[1, 0] == approx([1.465628, -0.284153], abs=1e-6)
    ends = [(3.535729, 3.253937), (3.247959, 3.556124), (-3.540414, -1.074882)]
    assert run.history[50] == approx(np.array(ends), abs=1e-6)
    assert tea_to_coffee(run) == approx(0.417287, abs=1e-6)
    assert tea_to_coffee(engine.pull_and_push(**TOY, rounds=500)) == approx(0.05, abs=0.005)
    assert tea_to_coffee(engine.pull_and_push(**TOY | {"random_words": None})) == approx(
        0.23, abs=0.005
    )


def test_bank_ends_halfway():
    company = {"river": (1, 0), "loan": (0, 1), "engine": (-1, -1)}
    run = engine.pull_and_push(
        {"bank": (0, 0)}, company, {"bank": ["river", "loan"]}, {"bank": ["engine"]}
    )
    assert run.history[-1, 0] == approx([3.378375, 3.366749], abs=1e-6)


@pytest.mark.slow
@pytest.mark.parametrize(("negatives", "low", "high"), [(0, 0.7, 1), (3, -0.35, 0.35)])
@pytest.mark.parametrize("seed", range(10))
def test_only_random_words_keep_tea_from_carburettor(negatives, low, high, seed):
    run = engine.train_both_tables(THREE, negatives=negatives, seed=seed)
    words = dict(zip(run.labels, unit(run.history[-1]), strict=True))
    assert low <= words["tea"] @ words["carburettor"] <= high
    assert words["tea"] @ words["coffee"] > 0.95


def after_autograd(word, company, rows, rate):
    w, c = (torch.tensor(array, requires_grad=True) for array in (word, company))
    logsigmoid = torch.nn.functional.logsigmoid
    (logsigmoid(c[rows[0]] @ w) + logsigmoid(-c[rows[1:]] @ w).sum()).backward()
    return word + rate * w.grad.numpy(), company + rate * c.grad.numpy()


def compiled_step(word, company, rows, rate):
    skipgram.sgns_step(word, company, rows.astype(np.int32), rate, np.empty_like(word))


@pytest.mark.parametrize("step", [toy.sgns_step, compiled_step])
@pytest.mark.parametrize("seed", range(10))
def test_the_step_agrees_with_autograd(step, seed):
    rng = np.random.default_rng(seed)
    word, company = rng.normal(size=7).astype("f4"), rng.normal(size=(9, 7)).astype("f4")
    rows = rng.permutation(9)[: 1 + seed % 6]
    expected = after_autograd(word, company, rows, 0.1)
    step(word, company, rows, 0.1)
    assert word == approx(expected[0], abs=1e-5)
    assert company == approx(expected[1], abs=1e-5)


@pytest.mark.parametrize("seed", range(5))
def test_a_pull_agrees_with_autograd(seed):
    word, other = np.random.default_rng(seed).normal(size=(2, 3))
    assert toy.logistic_step(word, other, True, 0.5) == approx(
        after_autograd(word, other[None], np.array([0]), 0.5)[0]
    )


def test_a_random_word_that_is_the_neighbour_is_skipped():
    once, twice = np.ones((2, 2, 3), "f4")
    compiled_step(once[0], once[1:], np.array([0]), 0.1)
    compiled_step(twice[0], twice[1:], np.array([0, 0]), 0.1)
    assert once.tolist() == twice.tolist()


def test_noise_thinning_and_windows():
    corpus = encode([["a"] * 16, ["b", "a"], ["c"]], min_count=1)
    assert corpus.noise() == approx(np.array([17**0.75, 1, 1]) / (17**0.75 + 2))
    rarity = 0.1 / (17 / 19)
    assert corpus.keep(0.1) == approx([rarity**0.5 + rarity, 1, 1])
    assert encode([["a", "b", "c"], ["d", "e"]]).pairs(1).tolist() == [
        [0, 1],
        [1, 0],
        [1, 2],
        [2, 1],
        [3, 4],
        [4, 3],
    ]


def test_the_compiled_window_stops_at_the_end_of_a_sentence():
    start = engine.word2vec([["a", "b"], ["alone"]], epochs=1)
    later = engine.word2vec([["a", "b"], ["alone"]], epochs=200)
    assert (start.vectors == later.vectors).all(axis=1).tolist() == [False, False, True]


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(10))
def test_three_sentences_are_enough(seed):
    assert engine.word2vec(THREE, seed=seed).nearest("tea", 1)[0][0] == "coffee"


def test_a_seed_repeats_even_with_other_visitors_training():
    with ThreadPoolExecutor(4) as pool:
        runs = list(pool.map(lambda seed: engine.word2vec(THREE, seed=seed).vectors, [1, 1, 1, 2]))
    assert [np.array_equal(runs[0], other) for other in runs[1:]] == [True, True, False]


@pytest.mark.slow
def test_several_threads_learn_too():
    assert engine.word2vec(iter(THREE * 50), threads=2).nearest("tea", 1)[0][0] == "coffee"


def test_watch_sees_progress_and_can_stop():
    seen = []
    model = engine.word2vec(THREE, watch=lambda *step: seen.append(step) or step[0] >= 0.5)
    done = [share for share, _ in seen]
    assert done == sorted(done) and done[0] > 0 and done[-1] == approx(0.5, abs=0.02)
    assert np.array_equal(seen[-1][1], model.vectors)
    assert not np.array_equal(seen[0][1], model.vectors)


def trained_at(read_at, device="cpu", epochs=100):
    options = {"dim": 16, "window": 3, "negatives": 3, "seed": 1, "epochs": epochs}
    steps = train_word2vec(THREE, **options, device=device, read_at=read_at)
    return {done: model.vectors.copy() for done, model in steps}


@pytest.mark.parametrize("device", ["cpu", "torch-cpu"])
def test_a_model_read_at_a_few_shares_is_the_same_there(device):
    shares = (0, 0.025, 0.3, 1)
    every, few = trained_at(None, device), trained_at(shares, device)
    reached = [min(done for done in every if done >= share) for share in shares]
    assert list(few) == (reached if device == "cpu" else list(every))
    for done in reached:
        assert np.array_equal(few[done], every[done])


def test_a_longer_training_that_is_read_only_at_its_end_still_yields_so_that_it_can_be_stopped():
    tokens_read = 20_000 * sum(map(len, THREE))
    done = list(trained_at([1], epochs=20_000))
    assert done[-1] == 1 and 0 < np.diff(done).max() * tokens_read < 60_000


@pytest.mark.parametrize(
    ("sentences", "options", "cause"),
    [
        ([], {}, "no words"),
        (["i drank tea"], {}, "list of tokens"),
        ([["tea"], ["coffee"]], {}, "neighbour"),
        (THREE, {"min_count": 9}, "min_count"),
        (THREE, {"dim": 0}, "dim"),
        (THREE, {"seed": -1}, "seed"),
    ],
)
def test_bad_input_names_the_cause(sentences, options, cause):
    with pytest.raises(engine.InputError, match=cause):
        engine.word2vec(sentences, **options)


def test_an_unknown_word_is_named():
    with pytest.raises(engine.InputError, match="cocoa"):
        engine.word2vec(THREE, epochs=1).nearest("cocoa")


def test_a_map_keeps_clusters_together():
    rng = np.random.default_rng(0)
    cluster = np.repeat(np.arange(8), 10)
    places = tsne_layout(
        rng.normal(size=(8, 30))[cluster] + rng.normal(0, 0.3, (80, 30)), steps=400
    )
    distances = np.linalg.norm(places[:, None] - places, axis=2) + np.diag([np.inf] * 80)
    assert (cluster[distances.argmin(axis=1)] == cluster).all()


def test_a_text_longer_than_one_stretch_is_numbered_whole():
    words = [f"w{n % 7}" for n in range(2 * CHUNK + 3)]
    corpus = encode([words[:5], words[5:]])
    assert [corpus.labels[n] for n in corpus.tokens] == words
