"""GraphRec agrees with its definition written out in loops, and never sees what it predicts."""

import numpy as np
import pytest
import torch
from pytest import approx

import engine
import sources
from engine.networks.graphrec.baselines import baseline_errors, fit_biases, split_ratings
from engine.networks.graphrec.model import Recommender, root_mean_square
from engine.networks.graphrec.network import GraphRec
from engine.networks.graphrec.ratings import RatingTable

RNG = np.random.default_rng(0)
CELLS = [(f"p{i}", f"film{j}") for i in range(6) for j in range(5)]
RATINGS = [(*cell, int(RNG.integers(1, 6))) for cell in CELLS if RNG.random() < 0.7]
UNRATED = [(*cell, 3) for cell in CELLS if cell not in [row[:2] for row in RATINGS]]
FRIENDS = [("p0", "p1"), ("p0", "p2"), ("p0", "new"), ("p1", "p0"), ("new", "p3"), ("p4", "p4")]
TABLE = RatingTable.of(RATINGS, FRIENDS)


@pytest.fixture(scope="module")
def network():
    network = GraphRec(TABLE, 8, True, 0)
    for _ in range(30):
        network.step(0.01)
    return network


def by_the_book(net, person, film, without=()):
    """The rating and the three sets of weights, one vector at a time."""
    p = {name: net.p[i] for name, i in TABLE.people.items()}
    q = {name: net.q[j] for name, j in TABLE.items.items()}
    e = dict(zip(TABLE.levels, net.e, strict=True))
    known = [row for row in RATINGS if row[:2] != (person, film)]

    def mlp(name, x, y):
        (w1, b1), (w2, b2) = net.dense[name], net.dense[f"{name} out"]
        return np.maximum(np.r_[x, y] @ w1 + b1, 0) @ w2 + b2

    def blend(name, company, query):
        raised = [np.exp(mlp(f"{name} match", x, query)[0]) for x in company]
        weights = [each / sum(raised) for each in raised]
        total = sum((w * x for w, x in zip(weights, company, strict=True)), np.zeros(len(query)))
        return np.maximum(total @ net.dense[name][0] + net.dense[name][1], 0), weights

    def by_items(who):
        return blend("items", [mlp("opinion", q[f], e[n]) for o, f, n in known if o == who], p[who])

    friends = [o for who, o in FRIENDS if who == person and o not in (person, *without)]
    own, item_weights = by_items(person)
    social, friend_weights = blend("friends", [by_items(o)[0] for o in friends], p[person])
    reviews = [mlp("review", p[o], e[n]) for o, f, n in known if f == film]
    z, rater_weights = blend("raters", reviews, q[film])
    rating = np.clip(mlp("rating", mlp("person", own, social), z)[0], 1, 5)
    return [rating, *item_weights, *friend_weights, *rater_weights]


@pytest.mark.parametrize("without", [(), ("p1",), ("p0", "p1", "p2", "p3", "new")])
def test_predictions_and_weights_follow_the_definition(network, without):
    layers = network.layers()
    model = Recommender(TABLE, layers)
    for person, film in [*CELLS, ("new", "film0")]:
        guess = model.predict(person, film, without=without)
        heard = guess.friends.weights[[name not in without for name in guess.friends.labels]]
        ours = [guess.rating, *guess.items.weights, *heard, *guess.raters.weights]
        assert ours == approx(by_the_book(layers, person, film, without), abs=1e-4)
    assert np.ptp(model.predict("p0", "film0").friends.weights) > 1e-3


def guess_hidden(network, ratings, hidden):
    return network.guess(ratings[:, ~hidden], ratings[:, hidden], network.links)


@pytest.mark.parametrize("share", [0, 0.4, 1])
def test_masking_gives_the_loss_and_the_slopes_of_picking(network, share):
    rng = np.random.default_rng(0)
    hidden = torch.tensor(rng.random(network.all_ratings.shape[1]) < share)
    heard = torch.tensor(rng.random(network.all_links.shape[1]) < 0.6)

    def slopes(loss_of):
        loss = loss_of(hidden, heard)
        found = torch.autograd.grad(loss, network.learner.weights, materialize_grads=True)
        return torch.cat([loss.detach()[None], *(each.flatten() for each in found)]).numpy()

    assert slopes(network.loss_by_masking) == approx(slopes(network.loss_by_picking), abs=1e-5)


def test_training_guesses_what_the_finished_model_predicts(network):
    model = Recommender(TABLE, network.layers())
    for k, (person, film, _) in enumerate(RATINGS):
        guess = guess_hidden(network, network.ratings, torch.arange(len(RATINGS)) == k).item()
        stars = np.clip(network.mean + network.std * guess, 1, 5)
        assert stars == approx(model.predict(person, film).rating, abs=1e-4)


@pytest.mark.parametrize("way", ["loss_by_picking", "loss_by_masking"])
def test_a_hidden_rating_cannot_reach_its_guess_but_a_shown_one_can(network, way, monkeypatch):
    usual = network.all_ratings
    hidden = torch.arange(usual.shape[1]) % 3 == 0
    monkeypatch.setattr(network, "targets", 0 * network.targets)  # so the loss is the guesses' size

    def guesses(changed):
        ratings = usual.clone()
        ratings[2, changed] = (ratings[2, changed] + 2) % 5
        monkeypatch.setattr(network, "all_ratings", ratings)
        return getattr(network, way)(hidden, network.all_links[0] >= 0).item()

    assert guesses(hidden) == guesses(hidden & False) != approx(guesses(~hidden))


def test_histories_hold_training_ratings_only_and_not_the_one_predicted():
    model = engine.graphrec(RATINGS, FRIENDS, validation=UNRATED, steps=5)
    for person, film in CELLS:
        guess = model.predict(person, film)
        assert guess.items.labels == [f for p, f, _ in RATINGS if p == person and f != film]
        assert guess.raters.labels == [p for p, f, _ in RATINGS if f == film and p != person]
        assert person not in guess.friends.labels


@pytest.mark.parametrize("friends", [True, False])
def test_the_error_is_that_of_the_single_predictions(network, friends):
    model, without = Recommender(TABLE, network.layers()), () if friends else TABLE.people
    asked = [*RATINGS, *UNRATED, ("stranger", "film1", 2), ("p1", "unseen", 4), ("x", "y", 1)]
    misses = [model.predict(p, f, without=without).rating - stars for p, f, stars in asked]
    assert model.rmse(asked, friends=friends) == approx(np.mean(np.square(misses)) ** 0.5, abs=1e-5)


@pytest.mark.slow
def test_validation_keeps_the_best_stage_and_teaches_nothing():
    stages = []
    engine.graphrec(RATINGS, FRIENDS, steps=40, watch=lambda _, model: stages.append(model))
    stages.append(
        engine.graphrec(RATINGS, FRIENDS, steps=40, validation=[(p, f, 5) for p, f, _ in UNRATED])
    )
    *errors, kept = (model.rmse([(p, f, 5) for p, f, _ in UNRATED]) for model in stages)
    assert kept == min(errors) < errors[-1]


def test_a_seed_repeats_a_run_and_watch_stops_it():
    before, seen = torch.get_rng_state(), []
    first, again, other = (
        engine.graphrec(RATINGS, steps=5, seed=s).rmse(UNRATED) for s in (1, 1, 2)
    )
    assert first == again != other and torch.equal(torch.get_rng_state(), before)
    engine.graphrec(RATINGS, watch=lambda done, _: seen.append(done) or len(seen) == 2)
    assert len(seen) == 2 and 0 < seen[0] < seen[1] < 1


def test_unlearned_weights_are_equal_and_one_rating_is_enough():
    guess = engine.graphrec(RATINGS, FRIENDS, steps=10, weigh=False).predict("p0", "film0")
    assert guess.friends.weights == approx([1 / 3] * 3)
    assert engine.graphrec([("a", "x", 4)], steps=10).predict("b", "y").rating == 4


@pytest.mark.parametrize(
    ("given", "message"),
    [
        ({"ratings": []}, "no ratings"),
        ({"ratings": 3}, "must be a list"),
        ({"ratings": ["abc"]}, "Rating 1 must be"),
        ({"ratings": [(["a"], "x", 1)]}, "Rating 1 must be"),
        ({"ratings": [("a", "x", float("nan"))]}, "stars of rating 1"),
        ({"ratings": [("a", "x", 1), ("a", "x", 2)]}, "twice"),
        ({"ratings": [("a", n, n) for n in range(200)]}, "Round them"),
        ({"friends": [("a", "b", "c")]}, "Friendship 1 must be"),
        ({"validation": RATINGS[:1]}, "both ratings and validation"),
        ({"steps": 0}, "steps"),
        ({"dim": 0}, "dim"),
        ({"seed": -1}, "seed"),
        ({"device": "abacus"}, "abacus"),
    ],
)
def test_bad_input_is_named(given, message):
    with pytest.raises(engine.InputError, match=message):
        engine.graphrec(**{"ratings": RATINGS} | given)


def test_the_biases_solve_ridge_regression():
    people, items = len(TABLE.people) + 1, len(TABLE.items) + 1
    design = np.c_[np.eye(people)[TABLE.rater], np.eye(items)[TABLE.rated]]
    ridge = np.diag([2] * people + [5] * items)
    wanted = np.linalg.solve(
        design.T @ design + ridge, design.T @ (TABLE.stars - TABLE.stars.mean())
    )
    assert np.concatenate(fit_biases(TABLE, (2, 5))) == approx(wanted, abs=1e-6)


@pytest.mark.slow
def test_on_filmtrust_a_short_training_closes_most_of_the_gap_to_the_biases(data):
    ratings = sources.filmtrust_ratings()
    train, validation, test = split_ratings(ratings)
    assert sorted(train + validation + test) == sorted(ratings)
    assert len(validation) == len(test) == len(ratings) // 10
    mean, biases = map(root_mean_square, baseline_errors(train, validation, test))
    model = engine.graphrec(train, sources.filmtrust_trust(), validation=validation, steps=60)
    assert biases < mean - 0.1 and model.rmse(test) < mean - 0.7 * (mean - biases)
