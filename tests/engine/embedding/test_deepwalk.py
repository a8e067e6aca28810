from collections import Counter
from itertools import pairwise

import networkx
import pytest
from pytest import approx

import engine
from engine import Company, InputError
from engine.embedding.deepwalk import transition_probabilities

# From b, having come from a: back to a, beside a to c, or away to d.
KITE = Company.from_links(
    [("a", "b"), ("a", "c"), ("b", "a"), ("b", "c", 2), ("b", "d", 3), ("c", "a"), ("d", "b")]
)


@pytest.mark.parametrize(("p", "q"), [(1, 1), (0.25, 4), (4, 0.25), (1e6, 1e6), (1e3, 1e-3)])
def test_steps_use_real_links_in_the_right_proportions(p, q):
    walks = engine.random_walks(KITE, walks=400, length=80, p=p, q=q)
    links = {(KITE.rows[i], KITE.rows[j]) for i, j in zip(*KITE.weights.nonzero(), strict=True)}
    assert {step for walk in walks for step in pairwise(walk)} <= links
    taken = Counter(
        walk[i + 2] for walk in walks for i in range(78) if walk[i : i + 2] == ["a", "b"]
    )
    wanted = [1 / p, 2, 3 / q]
    wanted = [each / sum(wanted) for each in wanted]
    assert [taken[page] / taken.total() for page in "acd"] == approx(wanted, abs=0.02)
    assert transition_probabilities(KITE.shares(), 0, 1, p, q)[1] == approx(wanted)


def test_the_proportions_hold_when_nearly_every_draw_is_refused():
    web = Company.from_links([("a", "b"), ("b", "c"), ("b", "d", 3)])
    ends = Counter(walk[-1] for walk in engine.random_walks(web, walks=4000, q=1e6) if "a" in walk)
    assert ends["d"] / 4000 == approx(0.75, abs=0.03)


def test_a_dead_end_ends_the_walk_and_a_loner_gets_no_vector():
    web = Company.from_links([((1, 2), "b")], things=["alone"])
    assert engine.random_walks(web, walks=2) == [[(1, 2), "b"]] * 2
    assert set(engine.deepwalk(web, epochs=1).labels) == {(1, 2), "b"}


def test_a_seed_repeats_the_walks():
    first, again, other = (engine.random_walks(KITE, seed=seed) for seed in (1, 1, 2))
    assert first == again != other


@pytest.mark.slow
def test_the_karate_club_parts_as_it_did():
    club = networkx.karate_club_graph()
    web = Company.from_links(club.to_directed().edges())

    def agreeing(seed):
        model = engine.deepwalk(web, dim=16, epochs=5, seed=seed)
        side = club.nodes(data="club")
        return sum(side[member] == side[model.nearest(member, 1)[0][0]] for member in club)

    assert sum(agreeing(seed) >= 30 for seed in range(10)) >= 9


@pytest.mark.parametrize(
    ("web", "options", "cause"),
    [
        (KITE, {"p": 0}, "p must"),
        (KITE, {"length": 1}, "length must"),
        (KITE, {"walks": 10**12}, "limit"),
        (Company.from_links([], things=["a"]), {}, "no links"),
        (Company.from_pairs([("a", "b")]), {}, "like things"),
    ],
)
def test_refusals_name_the_cause(web, options, cause):
    with pytest.raises(InputError, match=cause):
        engine.deepwalk(web, **options)
