"""The cruder models find the same neighbours for less."""

from dataclasses import replace

import pytest

from pages.words.race import scene as race
from pages.words.race import texts
from ui.scene import Upload

SEEDS = range(10)


def finished(**changes):
    settings = replace(race.SCENE.defaults, **changes)
    *_, last = race.compute(settings)
    return last.snapshot, settings


@pytest.mark.slow
def test_all_three_find_coffee_and_only_one_works_hard_for_it():
    def holds(seed):
        runners = finished(seed=seed)[0].moments[-1]
        bengio, cbow, skipgram = (runner.work for runner in runners.values())
        nearest = {runner.model.nearest("tea", 1)[0][0] for runner in runners.values()}
        return nearest == {"coffee"} and bengio > 50 * skipgram > 50 * cbow

    assert sum(map(holds, SEEDS)) >= 9


def test_the_race_ends_on_the_neighbours_that_it_shows(shown):
    assert (
        "All three put coffee nearest to tea." in shown("words/race", villages=10)[1].captions[-1]
    )


def test_a_long_book_is_cut_and_says_so(monkeypatch):
    monkeypatch.setattr(texts, "MOST_READ", 20)
    monkeypatch.setattr(texts, "MOST_VOCABULARY", 3)
    book = "\n".join(f"tea and cake {page}" for page in range(9))
    result, _ = finished(file=Upload.of("book.txt", book.encode()))
    assert result.labels == ["tea", "and", "cake"]
    assert "The start only. 15 words" in result.receipt
    assert result.source.endswith("tokens = tokens[:5]")
