"""Tea and coffee meet, and the caption says so only when they do."""


def test_meet_draws_its_moral_only_when_it_holds(shown):
    assert "0.42 apart" in shown("words/meet")[1].captions[-1]
    assert "never shared" in shown("words/meet")[1].captions[-1]
    assert (
        "no company in common"
        in shown("words/meet", keeps="tea: cup\ncoffee: engine")[1].captions[-1]
    )
