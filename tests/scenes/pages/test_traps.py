from itertools import pairwise

from pytest import approx

from ui.draw.layout import PHONE, lay_out


def test_stuffing_wins_by_words_and_not_by_links(shown):
    honest, stuffed = (shown("pages/traps", repeats=n)[1].captions[-1] for n in (0, 12))
    assert "top result is wiki" in honest and "top result is shop" in stuffed
    assert honest.split("PageRank")[1] == stuffed.split("PageRank")[1]
    assert "top result is wiki" in shown("pages/traps", by_links=True)[1].captions[-1]


def test_each_trap_springs_and_its_mend_works(shown):
    def run(trap, **mend):
        return shown("pages/traps", trap=trap, **mend)[0].run

    assert run("pair").scores[-1, 3:].sum() == approx(1)
    assert run("pair", jump=True).scores[-1, 3:].sum() == approx(0.755, abs=1e-3)
    assert run("leak").scores[-1].sum() == approx(0, abs=1e-6)
    assert run("leak", rescue=True).scores[-1].sum() == approx(1)
    assert not run("cycle").ranking.settled
    assert run("cycle", jump=True).scores[-1] == approx([1 / 3] * 3)
    winners = [
        r.names[r.scores[-1].argmax()]
        for r in (run("farm", farm=0), run("farm"), run("farm", trust=True))
    ]
    assert winners == ["wiki", "shop", "wiki"]


def test_a_trap_that_was_edited_away_is_not_claimed(shown):
    _, picture = shown("pages/traps", trap="pair", links="A -> B\nB -> C, A\nC -> A")
    assert "nothing can hoard" in picture.captions[-1]


def test_a_farm_on_the_largest_web_says_how_many_bars_are_left_out(shown):
    ring = ["wiki", "shop", *"abcdefghijklmn", "wiki"]
    links = "\n".join(f"{a} -> {b}" for a, b in pairwise(ring))
    _, picture = shown("pages/traps", trap="farm", links=links)
    (scores,) = lay_out(picture, PHONE).around["Scores"]
    bars = sum(mark.key.endswith("/bar") for mark in scores.marks)
    assert f"and {24 - bars} more" in [mark.tracks.get("text") for mark in scores.marks]
