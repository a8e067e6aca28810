import numpy as np
import pytest
import torch
from pytest import approx

import engine

RIVER = [(0.1, 0.5), (0, 0.6), (0.1, 0.5), (0, 0.5), (2, 0), (1, 1)]
LOAN = [(0.1, 0.5), (0.1, 0.4), (0, 0.5), (1, 1), (0, 2)]


@pytest.mark.parametrize(
    ("words", "matches", "weight", "new", "plain"),
    [
        (RIVER, [0.9, 0.9, 0.9, 0.75, 3, 3], 0.404405, (1.223119, 0.504952), (0.533333, 0.516667)),
        (LOAN, [0.9, 0.75, 0.75, 3, 3], 0.428586, (0.438351, 1.352654), (0.24, 0.88)),
    ],
)
def test_the_bank_toy(words, matches, weight, new, plain):
    result = engine.attend([(1.5, 1.5), (0, 0)], words, words)
    assert result.matches[0] == approx(matches)
    assert result.weights[0, -2:] == approx([weight, weight], abs=1e-6)
    assert result.output == approx(np.array([new, plain]), abs=1e-6)


@pytest.mark.parametrize("seed", range(20))
def test_agrees_with_torch(seed):
    rng = np.random.default_rng(seed)
    n, m, d, width = rng.integers(1, 9, 4)
    q, k, v = (rng.normal(size=(2, 3, *shape)) for shape in ((n, d), (m, d), (m, width)))
    allowed, scale = rng.random((n, m)) < 0.6, rng.uniform(0.1, 3)
    allowed[:, 0] = True
    expected = torch.nn.functional.scaled_dot_product_attention(
        *map(torch.tensor, (q, k, v, allowed)), scale=scale
    )
    assert engine.attend(q, k, v, allowed=allowed, scale=scale).output == approx(expected.numpy())


def test_a_row_with_nothing_to_look_at_is_zero():
    result = engine.attend([(1, 1)] * 2, LOAN, LOAN, allowed=[[False] * 5, [True] * 5])
    assert not result.weights[0].any() and not result.output[0].any()
    assert result.weights[1].sum() == approx(1)


def test_a_huge_query_picks_the_best_match():
    assert engine.attend([(1e300, 0)], RIVER, RIVER).output.tolist() == [[2, 0]]


def test_float32_stays_float32():
    words = np.array(RIVER, np.float32)
    assert engine.attend(words, words, words).output.dtype == np.float32


@pytest.mark.parametrize(
    ("query", "options", "cause"),
    [
        ([(1e308, 1e308)], {}, "too large"),
        ([(np.nan, 0)], {}, "finite"),
        ([("a", "b")], {}, "numbers"),
        ([1, 1], {}, r"\(\.\.\., n, d\)"),
        ([(1, 1, 1)], {}, "last dimension"),
        ([(1, 1)], {"allowed": [[True, False]]}, "do not fit"),
        ([(1, 1)], {"allowed": np.zeros((1, 6))}, "True and False"),
    ],
)
def test_bad_input_names_the_cause(query, options, cause):
    with pytest.raises(engine.InputError, match=cause):
        engine.attend(query, RIVER, RIVER, **options)
