"""The vectors learn the table, given room; the cruder models find the same neighbours for less."""

from dataclasses import replace

import pytest

from engine import InputError
from pages.words.race import scene as race
from pages.words.race import texts as race_texts
from pages.words.table import scene as table
from pages.words.table.pairs import CLOSE
from ui.scene.settings import Upload

SEEDS = range(10)


def finished(module, **changes):
    settings = replace(module.SCENE.defaults, **changes)
    *_, last = module.compute(settings)
    return last.snapshot, settings


def test_dot_products_reach_the_table_as_drawn_unless_dimensions_are_few():
    def holds(seed):
        roomy, cramped = (finished(table, seed=seed, dim=dim)[0] for dim in (32, 2))
        drawn, plain, few = (
            (pairs.misses[-1] < CLOSE).mean()
            for pairs in (roomy.pairs(True), roomy.pairs(False), cramped.pairs(True))
        )
        return drawn > 0.85 and plain < 0.6 and few < 0.25

    assert sum(map(holds, SEEDS)) >= 9


def test_the_captions_follow_the_dimensions_to_a_million_words():
    captions = table.draw(*finished(table, dim=2), None).captions
    assert "do not reach the table" in captions[len(table.KEPT_AT)]
    assert "do not reach the table" in captions[-1] and "250,000 times smaller" in captions[-1]
    ending = table.draw(*finished(table), None).captions[-1]
    assert "1 km across" in ending and "8 m across and 15,625 times" in ending


def test_a_clicked_dot_opens_its_own_pair():
    learned, settings = finished(table, sentences="a b c d")
    picture = table.draw(learned, replace(settings, selected=("dot", "4")), None)
    assert picture.working.title == "“b” beside “c”"


def test_too_long_a_text_for_the_table_is_refused():
    with pytest.raises(InputError, match="10,000 words"):
        finished(table, sentences="a b c\n" * 3_334)


def test_all_three_find_coffee_and_only_one_works_hard_for_it():
    def holds(seed):
        runners = finished(race, seed=seed)[0].moments[-1]
        bengio, cbow, skipgram = (runner.work for runner in runners.values())
        nearest = {runner.model.nearest("tea", 1)[0][0] for runner in runners.values()}
        return nearest == {"coffee"} and bengio > 50 * skipgram > 50 * cbow

    assert sum(map(holds, SEEDS)) >= 9


def test_the_race_ends_on_the_neighbours_that_it_shows(shown):
    assert (
        "All three put coffee nearest to tea." in shown("words/race", villages=10)[1].captions[-1]
    )


def test_a_long_book_is_cut_and_says_so(monkeypatch):
    monkeypatch.setattr(race_texts, "MOST_READ", 20)
    monkeypatch.setattr(race_texts, "MOST_VOCABULARY", 3)
    book = "\n".join(f"tea and cake {page}" for page in range(9))
    result, _ = finished(race, file=Upload.of("book.txt", book.encode()))
    assert result.labels == ["tea", "and", "cake"]
    assert "The start only. 15 words" in result.receipt
    assert result.source.endswith("tokens = tokens[:5]")
