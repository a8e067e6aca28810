"""Graph attention agrees with the papers' equations written out densely, and refuses bad input."""

from functools import partial
from itertools import islice

import numpy as np
import pytest
import torch
from pytest import approx
from scipy.sparse import csr_array

import engine
from engine import Company, InputError
from engine.networks.gat.features import Features
from engine.networks.gat.network import Graph, Network, receptive_field
from engine.networks.gat.train import propagate_predictions, train_gat
from engine.networks.learner import Learner

THINGS, WORDS = 30, 7
ANSWERS = {4: "a", 1: "b", 9: "c", 20: "a"}


def random_web(seed):
    rng = np.random.default_rng(seed)
    linked = rng.random((THINGS, THINGS)) < 0.06
    features = rng.random((THINGS, WORDS)) * (rng.random((THINGS, WORDS)) < 0.5) + np.eye(WORDS)[0]
    web = Company.from_links(np.argwhere(linked).tolist(), range(THINGS))
    return web, linked | np.eye(THINGS, dtype=bool), features


def network(scoring, seed):
    return Network(WORDS, 3, scoring=scoring, layers=2, heads=2, dim=4, seed=seed)


def dense_layer(layer, h, allowed):
    """Every pair scored as in the papers, then the masked softmax of a plain attention."""
    leaky = torch.nn.LeakyReLU(0.2)
    _, heads, size = layer.shape
    blends = []
    for head in range(heads):
        own, a = slice(head * size, (head + 1) * size), layer.a[:, head, :, 0]
        pairs = torch.cat(torch.broadcast_tensors(h[:, None], h[None]), -1)  # [h_i ‖ h_j]
        if layer.scoring == "gatv2":
            e = leaky(pairs @ torch.cat([layer.w_query[:, own], layer.w[:, own]])) @ a[0]
        else:
            e = leaky(
                pairs @ torch.block_diag(*[layer.w[:, own]] * 2) @ a.flatten().repeat(2)[: 2 * size]
                + layer.biases[0][:, head].sum()
            )
        weights = (e * (layer.scoring != "equal")).masked_fill(~allowed, -torch.inf).softmax(1)
        blends.append(weights @ h @ layer.w[:, own] + layer.biases[1][head])
    return torch.cat(blends, 1), weights


@pytest.mark.slow
@pytest.mark.parametrize("scoring", ["gat", "gatv2", "equal"])
@pytest.mark.parametrize(("seed", "device"), [(0, "cpu"), (1, "cpu"), (0, "torch-cpu")])
def test_training_follows_dense_equations_and_torchs_adam(scoring, seed, device):
    web, allowed, features = random_web(seed)
    twin, allowed = network(scoring, seed), torch.tensor(allowed)
    h = torch.tensor(features / features.sum(axis=1, keepdims=True)).float()
    optimiser = torch.optim.Adam(twin.learner.weights, 0.01, weight_decay=0.01)
    for _ in range(6):
        hidden = torch.nn.functional.elu(dense_layer(twin.hidden, h, allowed)[0])
        scores, weights = dense_layer(twin.last, hidden, allowed)
        optimiser.zero_grad()
        truths = torch.tensor([0, 1, 2, 0])
        torch.nn.functional.cross_entropy(scores[list(ANSWERS)], truths).backward()
        optimiser.step()

    options = dict(heads=2, dim=4, dropout=0, rate=0.01, decay=0.01, epochs=5, seed=seed)
    ours = engine.graph_attention(web, features, ANSWERS, scoring=scoring, device=device, **options)
    assert ours.scores == approx(scores.detach().numpy(), abs=1e-4)
    assert ours.weights.toarray() == approx(weights.detach().numpy(), abs=1e-4)
    assert ours.weights @ ours.votes == approx(ours.scores, abs=1e-5)


def test_a_step_reads_only_what_is_within_reach_and_loses_nothing():
    _, allowed, features = random_web(0)
    links, rows = csr_array(allowed), csr_array(features.astype(np.float32))
    near, model = receptive_field(links, rows, np.array([9, 4]), 2), network("gat", 0)
    assert near.features.table.shape[0] < THINGS
    whole = model.read(Graph(links, rows))[-1]
    assert model.read(near)[-1][:2].numpy() == approx(whole[[9, 4]].numpy(), abs=1e-6)


@pytest.mark.parametrize("device", ["cpu", "torch-cpu"])
def test_each_head_loses_its_own_features(device):
    features = Features(csr_array(np.eye(100, dtype=np.float32)), device)
    times = features.with_dropout(partial(Learner(0).dropout, share=0.5), heads=2)
    first, second = times(torch.ones(100, 6)).view(100, 2, 3).unbind(1)
    assert set(first.flatten().tolist()) == {0, 2} and not torch.equal(first, second)
    assert torch.equal(first[:, 0], first[:, 2])


def test_one_gat_head_ranks_alike_for_every_asker_and_gatv2_need_not():
    web = Company.from_links([(i, j) for i in range(THINGS) for j in range(THINGS)])
    features = np.random.default_rng(0).normal(size=(THINGS, WORDS))

    def orders(scoring):
        options = dict(scoring=scoring, layers=1, dropout=0, rate=0.05, epochs=30)
        matches = engine.graph_attention(web, features, ANSWERS, **options).matches.toarray()
        return {tuple(row) for row in matches.argsort(axis=1)}

    assert len(orders("gat")) == 1 < len(orders("gatv2"))


def test_passing_around_closes_in_on_the_solved_equation():
    web = Company.from_links([(0, 1), (1, 0), (1, 2), (2, 1)], range(4))
    chances, links = np.random.default_rng(0).random((4, 2)), web.weights.toarray() + np.eye(4)
    shares = links / np.sqrt(np.outer(links.sum(1), links.sum(1)))
    solved = 0.1 * np.linalg.solve(np.eye(4) - 0.9 * shares, chances)
    assert propagate_predictions(web, chances, rounds=300) == approx(solved)


def test_validation_stops_the_training_and_is_never_learned_from():
    web, _, features = random_web(1)
    checked = {i: "abc"[i % 3] for i in range(10, 20)}
    *_, (last, kept) = train_gat(web, features, ANSWERS, validation=checked, patience=10, rate=0.05)
    assert kept.epoch <= last - 10 and last < 1000
    _, unchecked = next(islice(train_gat(web, features, ANSWERS, rate=0.05), kept.epoch, None))
    assert np.array_equal(kept.scores, unchecked.scores)


def test_a_seed_repeats_sparse_or_dense_and_watch_stops():
    web, _, features = random_web(2)
    before = torch.get_rng_state()

    def scores(features, seed):
        stop = dict(epochs=100, watch=lambda done, _: done >= 0.03)
        result = engine.graph_attention(web, features, ANSWERS, seed=seed, **stop)
        assert result.epoch == 3
        return result.scores

    assert np.array_equal(scores(features, 0), scores(csr_array(features), 0))
    assert not np.array_equal(scores(features, 0), scores(features, 1))
    assert torch.equal(torch.get_rng_state(), before)


@pytest.mark.parametrize("layers", [1, 2])
def test_with_nobody_to_listen_to_the_chances_are_even(layers):
    web, options = Company.from_links([], "abc"), dict(include_self=False, layers=layers, epochs=2)
    result = engine.graph_attention(web, np.eye(3), {"a": 0, "b": 1}, **options)
    assert result.chances == approx(0.5)


@pytest.mark.parametrize(
    ("changes", "cause"),
    [
        ({"company": Company.from_pairs([("a", "x")])}, "Company of links"),
        ({"features": np.ones((2, 2))}, "each of the 30 things"),
        ({"features": np.full((THINGS, 1), np.nan)}, "finite"),
        ({"features": csr_array(np.full((THINGS, 1), np.inf))}, "finite"),
        ({"answers": [0, 1]}, "must map"),
        ({"answers": {0: "a", 1: "a"}}, "two classes"),
        ({"answers": {0: "a", 99: "b"}}, "“99”, which is not in the table"),
        ({"validation": {}}, "at least one"),
        ({"validation": {4: "a"}}, "in answers and validation"),
        ({"validation": {5: "z"}}, "no answer teaches"),
        ({"scoring": "dot"}, "scoring"),
        ({"layers": 3}, "layers"),
        ({"dropout": 1}, "dropout"),
        ({"device": "tpu"}, "device"),
    ],
)
def test_bad_input_is_refused_by_its_cause(changes, cause):
    web, _, features = random_web(0)
    with pytest.raises(InputError, match=cause):
        engine.graph_attention(**dict(company=web, features=features, answers=ANSWERS) | changes)
