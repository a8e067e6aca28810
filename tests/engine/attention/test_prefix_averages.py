"""What an average can see of order, and what batching must not change."""

from itertools import permutations

import numpy as np
import pytest
import torch
from hypothesis import assume, given, settings
from hypothesis import strategies as st
from pytest import approx

from engine.arrays import sigmoid
from engine.attention.prefix_averages import AVERAGE_KINDS, average, prefix_terms, relu
from engine.attention.transformer import (
    attention_mask,
    batched_attention,
    batched_wrong_axis,
    looped_attention,
    pad,
)

steady = settings(derandomize=True, deadline=None, database=None, max_examples=60)
rngs = st.integers(0, 2**32).map(np.random.default_rng)
orders = st.integers(2, 8).flatmap(lambda n: st.permutations(range(n)))
lengths = st.lists(st.integers(1, 7), min_size=1, max_size=4)
activations = st.sampled_from([relu, sigmoid])


def ladder(words, positions, linear, activation=relu):
    return np.array(
        [average(prefix_terms(r, words, positions, linear, activation)) for r in AVERAGE_KINDS]
    )


def blends(sentences, in_front, **rules):
    x, real = pad(sentences, in_front=in_front)
    output = batched_attention(x, attention_mask(real, **rules)).output
    return [rows[kept] for rows, kept in zip(output, real, strict=True)]


def test_the_rungs_by_hand():
    words, positions = np.array([[2.0, -3], [0, 1]]), np.array([[1.0, 1], [-2, 1]])
    found = ladder(words, positions, np.array([[0, 2], [1, 0]]))
    assert found.tolist() == [[1, -1], [0.5, 0], [0, 0.5], [1.5, 1]]


@steady
@given(orders, rngs, activations)
def test_three_rungs_ignore_any_reordering_and_the_fourth_does_not(order, rng, activation):
    assume(order != sorted(order))
    words, positions = rng.normal(size=(2, len(order), 48))
    linear = rng.normal(size=(48, 48))
    before, after = (ladder(each, positions, linear, activation) for each in (words, words[order]))
    assert after[:3] == approx(before[:3], abs=1e-12)
    assert np.linalg.norm(after[3] - before[3]) > 1e-3


@steady
@given(rngs)
def test_relu_needs_both_positions_and_mixed_signs(rng):
    words, positions = rng.normal(size=(2, 3, 4))
    for x, p in ((words, 0 * positions), (abs(words), abs(positions))):
        ends = [ladder(x[list(order)], p, np.eye(4))[3] for order in permutations(range(3))]
        assert np.ptp(ends, axis=0).max() < 1e-12


@steady
@given(lengths, rngs, st.booleans())
def test_batched_equals_looped_and_torch(sizes, rng, in_front):
    sentences = [2 * rng.normal(size=(n, 5)) for n in sizes]
    for x, found in zip(sentences, blends(sentences, in_front), strict=True):
        given = [torch.tensor(x)[None]] * 3
        wanted = torch.nn.functional.scaled_dot_product_attention(*given, is_causal=True, scale=1)
        assert found == approx(looped_attention(x), abs=1e-12)
        assert found == approx(wanted[0].numpy(), abs=1e-12)


@steady
@given(st.integers(1, 6), st.integers(1, 6), rngs)
def test_a_later_token_never_changes_an_earlier_causal_output(kept, changed, rng):
    first = rng.normal(size=(kept + changed, 4))
    second = np.vstack([first[:kept], rng.normal(size=(changed, 4))])
    one, other = blends([first, second], True)
    assert one[:kept] == approx(other[:kept], abs=1e-12)
    one, other = blends([first, second], True, causal=False)
    assert np.abs(one[:kept] - other[:kept]).max() > 1e-9


@steady
@given(lengths, st.integers(1, 5), rngs, st.booleans(), st.booleans())
def test_padding_changes_nothing_whatever_it_holds(sizes, extra, rng, in_front, causal):
    sentences = [rng.normal(size=(n, 4)) for n in (*sizes, max(sizes) + extra)]
    x, real = pad(sentences, in_front=in_front)
    x[~real] = 50 * rng.normal(size=x[~real].shape)
    padded = batched_attention(x, attention_mask(real, causal=causal)).output[real]
    alone = [blends([each], in_front, causal=causal)[0] for each in sentences]
    assert padded == approx(np.concatenate(alone), abs=1e-12)


@pytest.mark.parametrize("in_front", [True, False])
def test_with_no_padding_mask_only_padding_in_front_does_harm(in_front):
    sentences = [np.ones((3, 2)), np.array([[1.0, 0]])]
    found = blends(sentences, in_front, padding=False)[1]
    assert found[0] == approx([np.e / (np.e + 2) if in_front else 1, 0])


def test_the_wrong_axis_is_a_softmax_down_the_columns():
    x = np.random.default_rng(0).normal(size=(2, 4, 3))
    allowed = attention_mask(np.ones((2, 4), bool))
    wanted = torch.tensor(np.where(allowed, x @ x.mT, -np.inf)).softmax(dim=-2).numpy()
    found = batched_wrong_axis(x, allowed)
    assert found.weights == approx(wanted) and found.output == approx(wanted @ x)
