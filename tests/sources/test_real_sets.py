"""Each set reads with the counts that its makers give."""

from itertools import islice

import pytest

import sources

pytestmark = [pytest.mark.slow, pytest.mark.usefixtures("data")]


def test_wikispeedia():
    links = sources.wikispeedia_links()
    assert len(links) == 119_879 and ("Áedán mac Gabráin", "Bede") in links
    assert sources.wikispeedia_subjects()["Tea"] == "Everyday life"
    for title, page in islice(sources.wikispeedia_texts(), 50):
        assert "%" not in title and "Schools Wikipedia" not in page and "Disclaimer" not in page


def test_the_labelled_networks():
    assert len(sources.email_links()) == 25_571
    assert len(set(sources.email_departments().values())) == 42
    blogs, papers = sources.blogcatalog(), sources.cora()
    assert (len(blogs.links), blogs.groups.shape) == (333_983, (10_312, 39))
    assert (len(papers.links), papers.features.shape) == (5_278, (2_708, 1_433))
    assert len({*papers.training, *papers.validation, *papers.test}) == 140 + 500 + 1_000
    # Test rows left in their stored order would break the agreement between linked papers.
    assert (papers.classes[papers.links[:, 0]] == papers.classes[papers.links[:, 1]]).mean() > 0.8


def test_films_and_songs():
    assert (len(sources.filmtrust_ratings()), len(sources.filmtrust_trust())) == (35_497 - 3, 1_853)
    playlists = sources.radio_playlists()
    assert len({song for playlist in playlists for song in playlist}) == 3_168
    assert sum(len(playlist) - 1 for playlist in playlists) == 134_431
