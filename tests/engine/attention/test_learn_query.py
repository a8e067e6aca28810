"""The learned query's slopes and path, against torch's autograd."""

import numpy as np
import pytest
import torch
from pytest import approx

import engine


@pytest.mark.parametrize("decay", [0, 0.05])
def test_every_step_is_the_one_that_autograd_takes(decay):
    rng = np.random.default_rng(0)
    sentences = [rng.normal(size=(n, 3)) for n in (1, 4, 7, 2)]
    answers, readout, start = [True, False, True, False], *rng.normal(size=(2, 3))
    run = engine.learn_query(
        sentences, answers, readout, start=start, rate=0.3, decay=decay, steps=20
    )
    query = torch.tensor(start, requires_grad=True)
    for step in range(21):
        assert run.history[step] == approx(query.detach().numpy())
        slopes = []
        for i, words in enumerate(map(torch.tensor, sentences)):
            weights = (words @ query).softmax(0)
            score = weights @ words @ torch.tensor(readout)
            loss = torch.nn.functional.binary_cross_entropy_with_logits(
                score, score.new_tensor(answers[i])
            )
            slopes += torch.autograd.grad(loss, query)
            assert run.slopes[step, i] == approx(slopes[-1].numpy())
            assert run.weights[step, i] == approx([*weights.tolist(), *[0] * (7 - len(words))])
            assert (run.losses[step, i], run.chances[step, i]) == approx(
                (loss.item(), score.sigmoid().item())
            )
        query = query - 0.3 * (sum(slopes) / 4 + decay * query)


@pytest.mark.parametrize(
    ("changes", "cause"),
    [
        ({"sentences": []}, "one or more vectors"),
        ({"sentences": 3}, "one or more vectors"),
        ({"sentences": [[[1, 2, 3]]]}, "as long as the readout"),
        ({"sentences": [[[np.nan, 0]]]}, "finite"),
        ({"answers": [2]}, "True or False"),
        ({"answers": [True, False]}, "for each sentence"),
        ({"start": [0]}, "same length"),
        ({"decay": -1}, "decay"),
        ({"steps": 1.5}, "steps"),
        ({"sentences": [np.ones((200, 2))], "steps": 100_000}, "limit"),
    ],
)
def test_bad_input_is_named(changes, cause):
    usual = {"sentences": [[[1, 0]]], "answers": [True], "readout": [1, -1]}
    with pytest.raises(engine.InputError, match=cause):
        engine.learn_query(**usual | changes)
