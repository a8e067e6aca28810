"""The toy heads do what they were set to."""

import pytest


def test_each_head_finds_what_it_seeks(shown):
    ending = shown("masks/everyone")[1].captions[-1]
    assert "“bank” gives “river”" in ending and "“I” gives “sat”" in ending
    loan = shown("masks/everyone", sentence="She took a loan at the bank")[0].heads.output[-1]
    assert loan[1] > 2 * loan[0]  # more money than river


@pytest.mark.slow
def test_without_the_scale_softmax_hears_one_word(shown):
    runs = [shown("masks/everyone", kind="random", seed=seed)[0] for seed in range(10)]
    tops = [[each.weights.max(axis=2).mean() for each in (r.heads, r.other_scale)] for r in runs]
    assert sum(scaled < 0.6 and unscaled > 0.8 for scaled, unscaled in tops) >= 9
