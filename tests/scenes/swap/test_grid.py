"""All nine pairings give an answer, and a phone shows the whole grid too."""

import sys

import numpy as np
import pytest
from pytest import approx

from engine.networks.torch_check import require_torch
from pages.swap.grid.cells import CELLS
from pages.swap.grid.runs import NETWORKS, network_result
from ui.draw.layout import PHONE, lay_out

SEEDS = range(10)


@pytest.mark.slow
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
    for name in NETWORKS:
        monkeypatch.setitem(NETWORKS, name, untrainable)
    found, picture = shown("swap/grid")
    assert sum(bool(result.values) for result in found.values()) == 7
    assert "Graph attention and GraphRec have no result" in picture.captions[-1]


def test_the_small_view_goes_from_an_equal_split_to_the_forecast():
    small = network_result("gat")
    town, names, weights = small.asker, small.names, small.weights
    assert town == "Ely" and weights[0] == approx(1 / 3) and weights.sum(axis=1) == approx(1)
    assert "forecast" in names[weights[-1].argmax()] and weights[-1].max() > 0.8


def test_a_phone_shows_numbers_for_the_running_cell_and_at_last_for_all_nine(shown):
    _, picture = shown("swap/grid")
    picked = [mark for mark in lay_out(picture, PHONE).marks if "pick" in mark.style]

    def in_view(frame):
        return {m.style["pick"].selection[0] for m in picked if m.style["opacity"][frame]}

    for cell in CELLS:
        assert all(cell.key in in_view(frame) for frame in np.flatnonzero(cell.running))
    assert in_view(-1) == {cell.key for cell in CELLS}
