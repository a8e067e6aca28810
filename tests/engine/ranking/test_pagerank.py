import io

import igraph
import numpy as np
import pytest
from pytest import approx

import engine
from engine import Company, InputError

TOY = Company.from_links([(0, 1), (0, 2), (1, 2), (2, 0), (3, 2)])
DEAD_END = Company.from_links([(0, 1), (0, 2), (1, 2)])


@pytest.mark.parametrize(
    ("web", "options", "scores"),
    [
        (TOY, {}, [0.372527, 0.195824, 0.394149, 0.0375]),
        (TOY, {"damping": 1}, [0.4, 0.2, 0.4, 0]),
        (DEAD_END, {}, [0.197580, 0.281551, 0.520869]),
        (DEAD_END, {"restart": {0: 1}}, [0.452233, 0.192199, 0.355568]),
        (
            Company.from_links([(0, 1), (0, 1), (0, 2), (1, 0), (2, 0)]),
            {},
            [0.486486, 0.325676, 0.187838],
        ),
    ],
)
def test_reference_scores(web, options, scores):
    ranking = engine.pagerank(web, **options)
    assert ranking.settled
    assert ranking.scores == approx(scores, abs=1e-6)


def test_every_round_is_kept_on_request():
    ranking = engine.pagerank(TOY, damping=1, keep_rounds=True)
    assert ranking.history[:3].tolist() == [
        [0.25] * 4,
        [0.25, 0.125, 0.625, 0],
        [0.625, 0.125, 0.25, 0],
    ]
    assert len(ranking.history) == ranking.rounds + 1
    assert engine.pagerank(TOY).history is None


@pytest.mark.parametrize("seed", range(20))
def test_agrees_with_igraph(seed):
    rng = np.random.default_rng(seed)
    size = int(rng.integers(2, 60))
    ends = rng.integers(size, size=(2 * size, 2)).tolist()  # with repeats, loops and dead ends
    weights, restart, damping = (
        rng.random(len(ends)) + 0.01,
        rng.random(size),
        rng.uniform(0.1, 0.95),
    )
    web = Company.from_links([(*e, w) for e, w in zip(ends, weights, strict=True)], range(size))
    oracle = igraph.Graph(size, ends, directed=True)
    assert engine.pagerank(web, damping=damping).scores == approx(
        oracle.pagerank(damping=damping, weights=weights.tolist()), abs=1e-8
    )
    assert engine.pagerank(web, damping=damping, restart=dict(enumerate(restart))).scores == approx(
        oracle.personalized_pagerank(
            damping=damping, weights=weights.tolist(), reset=restart.tolist()
        ),
        abs=1e-8,
    )


def test_a_dead_end_leaks_on_request():
    history = engine.pagerank(DEAD_END, damping=1, dead_ends="leak", keep_rounds=True).history
    assert history.sum(axis=1)[:4] == approx([1, 2 / 3, 1 / 6, 0])


def test_a_cycle_with_an_uneven_start_is_reported_unsettled():
    cycle = Company.from_links([("a", "b"), ("b", "a")])
    ranking = engine.pagerank(cycle, damping=1, start={"a": 5}, max_rounds=7)
    assert (ranking.settled, ranking.rounds, ranking.scores.tolist()) == (False, 7, [0, 1])


def test_a_two_sided_table_ranks_its_rows():
    pairs = [("tea", "cup", 3), ("coffee", "cup", 1), ("coffee", "tea", 1)]
    both_ways = igraph.Graph([(0, 2), (1, 2), (1, 3)]).pagerank(weights=[3, 1, 1])
    ranking = engine.pagerank(Company.from_pairs(pairs))
    assert ranking.labels == ["tea", "coffee"]
    assert ranking.scores == approx(np.array(both_ways[:2]) / sum(both_ways[:2]))


@pytest.mark.parametrize("weight", [1e308, 5e-324])
def test_only_the_proportions_of_weights_matter(weight):
    web = Company.from_links([(0, 1, weight), (0, 2, weight), (1, 2, weight)])
    assert engine.pagerank(web).scores == approx(engine.pagerank(DEAD_END).scores)


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"damping": 1.5}, "damping"),
        ({"damping": float("nan")}, "damping"),
        ({"restart": {0: 0}}, "zero"),
        ({"restart": {"x": 1}}, "“x”"),
        ({"start": {0: -1}}, "start weight"),
        ({"dead_ends": "drop"}, "dead_ends"),
        ({"device": "abacus"}, "abacus"),
    ],
)
def test_bad_options_name_the_cause(options, cause):
    with pytest.raises(InputError, match=cause):
        engine.pagerank(TOY, **options)


@pytest.mark.parametrize(
    "link", [("a", "b", -1), ("a", "b", float("inf")), ("a", "b", "x"), ("a",), "ab"]
)
def test_a_bad_link_is_named(link):
    with pytest.raises(InputError, match="Entry 2"):
        Company.from_links([("a", "b"), link])


def test_an_empty_table_is_refused():
    with pytest.raises(InputError, match="nothing to rank"):
        engine.pagerank(Company.from_links([]))


def test_a_surfer_closes_in_on_the_scores_and_follows_only_real_links():
    web = Company.from_links([(0, 1, 3), (0, 2), (1, 2), (3, 0)])
    walk = engine.surf(web, clicks=100_000)
    assert walk.shares == approx(engine.pagerank(web).scores, abs=0.006)
    followed = np.c_[walk.path[:-1], walk.path[1:]][~walk.jumped[1:]]
    assert set(map(tuple, followed.tolist())) == {(0, 1), (0, 2), (1, 2), (3, 0)}


@pytest.mark.slow
def test_wikispeedia(wikispeedia_links):
    reading = engine.read_links(io.BytesIO(wikispeedia_links))
    ranking = engine.pagerank(reading.company)
    top = np.argsort(-ranking.scores)[:3]
    assert (len(ranking.labels), reading.receipt.read) == (4589, 119_879)
    assert [ranking.labels[i] for i in top] == ["United_States", "France", "Europe"]
    assert ranking.scores[top] == approx([0.009566, 0.006446, 0.006353], abs=1e-6)
