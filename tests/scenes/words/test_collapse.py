"""Random words keep the vectors apart."""


def test_collapse_credits_random_words_only_when_there_are_some(shown):
    assert "rule that out" in shown("words/collapse")[1].captions[-1]
    assert "rule that out" not in shown("words/collapse", negatives=0)[1].captions[-1]
