"""The grid, DeepWalk, TextRank and Who to Follow: their points, and their awkward cases."""

import sys

import pytest

from engine.networks.torch_check import require_torch
from pages.swap import grid_results
from pages.swap.grid import CELLS
from ui.scene.settings import Upload

SEEDS = range(10)


def test_every_cell_has_a_result_and_like_things_meet(shown):
    runs = [shown("swap/grid", seed=seed) for seed in SEEDS]
    assert all(found[cell.key].values for found, _ in runs for cell in CELLS)
    assert "All nine" in runs[0][1].captions[-1]
    for cell, alike in {
        "deepwalk": {"coffee", "cup"},
        "word2vec": {"coffee"},
        "people": {"Ben", "Cleo"},
    }.items():
        assert sum(next(iter(found[cell].values)) in alike for found, _ in runs) >= 9


def test_without_torch_seven_cells_still_run(shown, monkeypatch):
    def untrainable():
        require_torch()

    monkeypatch.setitem(sys.modules, "torch", None)
    for name in grid_results.NETWORKS:
        monkeypatch.setitem(grid_results.NETWORKS, name, untrainable)
    found, picture = shown("swap/grid")
    assert sum(bool(result.values) for result in found.values()) == 7
    assert "Graph attention and GraphRec have no result" in picture.captions[-1]


@pytest.mark.parametrize(("data", "least"), [("toy", 1), ("karate", 0.88)])
def test_communities_part(shown, data, least):
    runs = [shown("swap/deepwalk", data=data, seed=seed)[0] for seed in SEEDS]
    assert sum(run.agreement[-1] >= least > run.agreement[0] for run in runs) >= 9


def test_dead_ends_and_loners_are_explained(shown):
    toy = {"links": "a -> b\nalone", "both_ways": False}
    _, picture = shown("swap/deepwalk", **toy, page="a")
    assert "No link leads on" in picture.captions[1] and "no vector: alone" in picture.receipt
    assert "No walk visits “alone”" in shown("swap/deepwalk", **toy, page="alone")[1].captions[-1]
    assert "There is no “zz”" in shown("swap/deepwalk", **toy, page="zz")[1].captions[-1]


def test_an_uploaded_web_is_walked(shown):
    rows = "from;to\n" + "\n".join(f"p{n};p{(n + 1) % 90}" for n in range(90))
    walked, picture = shown(
        "swap/deepwalk", data="own", file=Upload.of("w.csv", rows.encode()), page="P7"
    )
    assert {name for name, _ in walked.stages.model.nearest("p7", 2)} <= {"p5", "p6", "p8", "p9"}
    assert "Nearest to p7" in picture.captions[-1]


def test_the_summary_follows_the_text(shown):
    assert "keeps sentences 3 and 6" in shown("swap/textrank")[1].captions[-1]
    assert "keeps flood and river" in shown("swap/textrank", unit="word")[1].captions[-1]
    for document, why in [("One line.", "only one sentence"), ("Cats purr. Dogs bark.", "No two")]:
        picture = shown("swap/textrank", document=document)[1]
        assert why in picture.captions[-1] and "no ranking" in picture.captions[-1]


def test_a_long_document_is_lit_in_full(shown, data):
    speech = (data / "documents" / "inaugural-1961-Kennedy.txt").read_bytes()
    ranked, picture = shown("swap/textrank", file=Upload.of("speech.txt", speech), keep=3)
    assert [part.words for part in picture.passage] == ranked.text.sentences
    assert [part.words for part in picture.passage if part.lit] == ranked.text.summary(3)


def test_the_circle_beats_popularity_and_says_when_it_cannot(shown):
    ending = shown("swap/follow")[1].captions[-1]
    assert "Suggest Dev" in ending and "through Cleo and Ben" in ending and "say Star" in ending
    assert "falls back on popularity" in shown("swap/follow", person="Star")[1].captions[-1]
    assert "nobody to suggest" in shown("swap/follow", links="a <-> b")[1].captions[-1]


def test_wikipedia_by_its_links(shown, data):
    web, _ = shown("pages/real", data="wikispeedia")
    assert [web.company.rows[page] for page in web.order[:3]] == [
        "United States",
        "France",
        "Europe",
    ]
