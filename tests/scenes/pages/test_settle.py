from pytest import approx

from ui.draw.layout import explain


def test_settle_opens_without_the_jump_and_ends_on_the_settled_scores(shown):
    run, picture = shown("pages/settle")
    assert run.scores[1].tolist() == [0.25, 0.125, 0.625, 0]
    assert "0.125 + 0.250 + 0.250 = 0.625" in picture.captions[1]
    assert shown("pages/settle", jump=True)[0].scores[-1] == approx(
        [0.372527, 0.195824, 0.394149, 0.0375], abs=1e-6
    )


def test_settle_says_when_it_does_not(shown):
    _, picture = shown("pages/settle", links="a -> b\nb -> a\nc -> a")
    assert "not settled even" in picture.captions[-1] and "settled" not in picture.labels


def test_the_captions_follow_the_selected_page(shown):
    _, picture = shown("pages/settle", selected=("node", "1"))
    assert picture.captions[1].startswith("Round 1: page 1 gets 0.125")
    assert explain(picture, ("node", "1")).buttons[-1].label == "Restart here"
