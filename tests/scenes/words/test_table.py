"""The vectors learn the table, given room."""

from dataclasses import replace

import pytest

from engine import InputError
from pages.words.table import scene as table
from pages.words.table.pairs import CLOSE

SEEDS = range(10)


def finished(**changes):
    settings = replace(table.SCENE.defaults, **changes)
    *_, last = table.compute(settings)
    return last.snapshot, settings


@pytest.mark.slow
def test_dot_products_reach_the_table_as_drawn_unless_dimensions_are_few():
    def holds(seed):
        roomy, cramped = (finished(seed=seed, dim=dim)[0] for dim in (32, 2))
        drawn, plain, few = (
            (pairs.misses[-1] < CLOSE).mean()
            for pairs in (roomy.pairs(True), roomy.pairs(False), cramped.pairs(True))
        )
        return drawn > 0.85 and plain < 0.6 and few < 0.25

    assert sum(map(holds, SEEDS)) >= 9


@pytest.mark.slow
def test_the_captions_follow_the_dimensions_to_a_million_words():
    captions = table.draw(*finished(dim=2), None).captions
    assert "do not reach the table" in captions[len(table.KEPT_AT)]
    assert "do not reach the table" in captions[-1] and "250,000 times smaller" in captions[-1]
    ending = table.draw(*finished(), None).captions[-1]
    assert "1 km across" in ending and "8 m across and 15,625 times" in ending


def test_a_clicked_dot_opens_its_own_pair():
    learned, settings = finished(sentences="a b c d")
    picture = table.draw(learned, replace(settings, selected=("dot", "4")), None)
    assert picture.working.title == "“b” beside “c”"


def test_too_long_a_text_for_the_table_is_refused():
    with pytest.raises(InputError, match="10,000 words"):
        finished(sentences="a b c\n" * 3_334)
