import pytest


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(10))
def test_the_surfer_closes_in(shown, seed):
    assert shown("pages/surfer", seed=seed)[0].gaps[-1] < 0.015
