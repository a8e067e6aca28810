"""The uses of “bank” sort into two masks, and those of “run” shade into each other."""

import pytest

from pages.masks.few.wardrobe import close_calls

SEEDS = [0, *(pytest.param(seed, marks=pytest.mark.slow) for seed in range(1, 10))]


@pytest.mark.parametrize("seed", SEEDS)
def test_bank_sorts_into_two_masks_and_run_does_not_sort(shown, seed):
    senses = shown("masks/few", seed=seed)[0].senses
    river = senses.groups[0]
    assert (senses.groups == river).tolist() == [True] * 8 + [False] * 8
    assert senses.fits(["i", "sat", "on", "the", "river", "bank"]).argmax() == river
    assert senses.fits(["i", "took", "a", "bank", "loan"]).argmax() != river
    run = shown("masks/few", word="run", masks=3, seed=seed)[0].senses
    assert close_calls(senses).sum() <= 1 < close_calls(run).sum()
