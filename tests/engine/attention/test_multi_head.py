import numpy as np
import pytest
import torch
from hypothesis import given, settings
from hypothesis import strategies as st
from pytest import approx

import engine
from engine.attention.multi_head import attention_rollout


@settings(derandomize=True, deadline=None, max_examples=40)
@given(st.integers(1, 7), st.integers(1, 4), st.integers(1, 5), st.booleans(), st.integers(0, 999))
def test_multi_head_attention_equals_torch(words, heads, size, causal, seed):
    rng, width = np.random.default_rng(seed), heads * size
    x, maps = rng.normal(size=(words, width)), rng.normal(size=(3, heads, width, size))
    mix = rng.normal(size=(width, width))
    allowed = np.tri(words, dtype=bool) | (not causal)
    ours = engine.self_attention(x, *maps, mix, allowed=allowed)

    peer = torch.nn.MultiheadAttention(width, heads, bias=False, dtype=torch.float64)
    peer.in_proj_weight.data = torch.tensor(maps.swapaxes(2, 3).reshape(3 * width, width))
    peer.out_proj.weight.data = torch.tensor(mix.T)
    output, weights = peer(
        *[torch.tensor(x)] * 3, attn_mask=torch.tensor(~allowed), average_attn_weights=False
    )
    assert ours.output == approx(output.detach().numpy())
    assert ours.weights == approx(weights.detach().numpy())


def test_maps_that_do_not_fit_are_named():
    maps = np.ones((3, 2, 4, 3))
    with pytest.raises(engine.InputError, match=r"to_output \(5, 4\)"):
        engine.self_attention(np.ones((2, 4)), *maps, np.ones((5, 4)))


def test_rollout_multiplies_the_later_layer_on_the_left():
    second_reads_first, third_reads_second = np.eye(3)[[0, 0, 2]], np.eye(3)[[0, 1, 1]]
    reached = attention_rollout(np.array([[second_reads_first], [third_reads_second]]))
    assert reached[-1, 2].tolist() == [0.25, 0.25, 0.5]
