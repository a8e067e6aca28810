"""What the networks share agrees with NumPy's reference and with torch's own Adam."""

import sys

import numpy as np
import pytest
import torch
from pytest import approx

import engine
from engine.kernels.gpu.pooling import attention_pool, sparse_attention_pool
from engine.networks.learner import Learner
from engine.networks.torch_check import require_torch


@pytest.mark.parametrize("seed", range(5))
def test_both_twins_give_what_attend_gives(seed):
    rng = np.random.default_rng(seed)
    queries, keys, values = 30 * rng.normal(size=(3, 6, 4))
    allowed = rng.random((6, 6)) < 0.5
    allowed[2] = False
    wanted = engine.attend(queries, keys, values, allowed=allowed)
    matches, values, allowed = map(torch.tensor, (wanted.matches, values, allowed))

    weights, output = attention_pool(matches, values, allowed)
    assert weights.numpy() == approx(wanted.weights) and output.numpy() == approx(wanted.output)
    asker, key = allowed.nonzero().T
    weights, output = sparse_attention_pool(matches[asker, key], values[key], asker, 6)
    assert weights.numpy() == approx(wanted.weights[asker, key])
    assert output.numpy() == approx(wanted.output)


@pytest.mark.slow
def test_the_learner_steps_as_adam_does_and_leaves_global_state_alone():
    before = torch.get_rng_state()
    learner = Learner(0)
    ours = learner.glorot(3, 2)
    learner.dropout(ours, 0.5)
    assert torch.equal(torch.get_rng_state(), before)

    theirs = ours.detach().clone().requires_grad_()
    optimiser = torch.optim.Adam([theirs], 0.1, weight_decay=0.01)
    for _ in range(10):
        learner.step((ours.T - 1).pow(4).sum(), 0.1, 0.01)
        optimiser.zero_grad()
        (theirs.T - 1).pow(4).sum().backward()
        optimiser.step()
    assert ours.detach().numpy() == approx(theirs.detach().numpy(), abs=1e-5)


def test_without_torch_the_message_says_how_to_add_it(monkeypatch):
    monkeypatch.setitem(sys.modules, "torch", None)
    with pytest.raises(engine.InputError, match="pip install torch"):
        require_torch()
