"""Each scene's point comes out of its numbers, and its captions follow an edit."""

import numpy as np
import pytest
from pytest import approx

from engine.vocabulary import encode
from pages import CHAPTERS
from pages.masks._shared.lexicon import MONEY, RIVER
from pages.masks.wardrobe import close_calls
from pages.words.corpus.scene import rows_to_map
from ui.scene.contract import next_on_path
from ui.scene.settings import Upload
from ui.session.scene_state import SceneState

# Two ids are used twice, and these stories are of the first of each.
SCENES = {scene.id: scene for chapter in reversed(CHAPTERS) for scene in chapter.scenes}
SEEDS = range(10)


def show(scene, **changes):
    visit = SceneState(SCENES[scene])
    visit.change(changes)
    view = visit.view(120)
    assert not view.error
    return visit.shown[0], view.picture


def test_next_follows_the_core_path():
    path = [(CHAPTERS[0], CHAPTERS[0].core[0])]
    while following := next_on_path(CHAPTERS, *path[-1]):
        path.append(following)
    assert [scene.id for _, scene in path] == [
        "table",
        "settle",
        "meet",
        "bank",
        "few",
        "weigh",
        "grid",
        "matters",
        "alike",
        "job",
        "pick",
        "ask",
    ]


def test_table_finds_whichever_rows_are_alike():
    assert "tea and coffee (0.97)" in show("table")[1].captions[-1]
    assert "a and c (1.00)" in show("table", rows="a: x 1\nb: y 1\nc: x 5")[1].captions[-1]
    assert "No two rows" in show("table", rows="a: x 1\nb: y 1\nc: x 0")[1].captions[-1]


def test_settle_opens_without_the_jump_and_ends_on_the_settled_scores():
    run, picture = show("settle")
    assert run.scores[1].tolist() == [0.25, 0.125, 0.625, 0]
    assert "0.125 + 0.250 + 0.250 = 0.625" in picture.captions[1]
    assert show("settle", jump=True)[0].scores[-1] == approx(
        [0.372527, 0.195824, 0.394149, 0.0375], abs=1e-6
    )


def test_settle_says_when_it_does_not():
    _, picture = show("settle", links="a -> b\nb -> a\nc -> a")
    assert "not settled even" in picture.captions[-1] and "settled" not in picture.steps


def test_stuffing_wins_by_words_and_not_by_links():
    honest, stuffed = (show("traps", repeats=n)[1].captions[-1] for n in (0, 12))
    assert "top result is wiki" in honest and "top result is shop" in stuffed
    assert honest.split("PageRank")[1] == stuffed.split("PageRank")[1]
    assert "top result is wiki" in show("traps", by_links=True)[1].captions[-1]


def test_each_trap_springs_and_its_mend_works():
    def run(trap, **mend):
        return show("traps", trap=trap, **mend)[0].run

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


def test_a_trap_that_was_edited_away_is_not_claimed():
    _, picture = show("traps", trap="pair", links="A -> B\nB -> C, A\nC -> A")
    assert "nothing can hoard" in picture.captions[-1]


@pytest.mark.parametrize("seed", SEEDS)
def test_the_surfer_closes_in(seed):
    assert show("surfer", seed=seed)[0].gaps[-1] < 0.015


def test_real_ranks_and_searches_an_upload(wikispeedia_links):
    file = Upload.of("links.tsv", wikispeedia_links)
    assert (
        "United_States is number 1 by PageRank, with 0.009566"
        in show("real", file=file)[1].captions[-1]
    )
    assert (
        show("real", file=file, search="united kingdom")[1]
        .captions[-1]
        .startswith("United_Kingdom is number 4 ")
    )


def test_meet_draws_its_moral_only_when_it_holds():
    assert "0.42 apart" in show("meet")[1].captions[-1]
    assert "never shared" in show("meet")[1].captions[-1]
    assert "no company in common" in show("meet", keeps="tea: cup\ncoffee: engine")[1].captions[-1]


def test_bank_is_halfway_unless_the_text_leans():
    assert (
        "(3.38, 3.37)" in show("bank")[1].captions[-1] and "halfway" in show("bank")[1].captions[-1]
    )
    assert "leans to river" in show("bank", **SCENES["bank"].tries[1].changes)[1].captions[-1]


def test_collapse_credits_random_words_only_when_there_are_some():
    assert "rule that out" in show("collapse")[1].captions[-1]
    assert "rule that out" not in show("collapse", negatives=0)[1].captions[-1]


@pytest.mark.parametrize("seed", SEEDS)
def test_the_sample_corpus_answers_all_three_questions(seed):
    model = show("corpus", seed=seed)[0].model
    assert model.nearest("tea", 1)[0][0] == "coffee"
    assert model.fill(["i", "drank", "a", "cup", "of"], 1)[0][0] in ("tea", "coffee", "cocoa")
    assert model.analogy("man", "king", "woman", 1)[0][0] == "queen"


def test_the_map_puts_most_words_beside_one_of_their_nearest():
    trained = show("corpus")[0]
    words, places = (
        [trained.model.labels[row] for row in rows_to_map(trained.model.labels)],
        trained.stages.maps[-1],
    )
    beside = np.linalg.norm(places[:, None] - places, axis=2).argsort(axis=1)[:, 1]
    true = [
        words[other] in dict(trained.model.nearest(word, 8))
        for word, other in zip(words, beside, strict=True)
    ]
    assert np.mean(true) > 0.85


def test_corpus_names_a_word_that_it_does_not_know():
    assert "no vector for “zebra”" in show("corpus", word="zebra")[1].captions[-1]


def test_corpus_counts_pairs_as_the_engine_makes_them():
    sliding = show("corpus", sentences="a b a c\nc b\nb", window=2)[0].sliding
    corpus = encode([["a", "b", "a", "c"], ["c", "b"], ["b"]])
    pairs = [(corpus.labels[i], corpus.labels[j]) for i, j in corpus.pairs(2)]
    assert sliding.pairs == len(pairs)
    assert sliding.tables[-1].tolist() == [[pairs.count((a, b)) for b in "abc"] for a in "abc"]


@pytest.mark.parametrize("seed", SEEDS)
def test_bank_sorts_into_two_masks_and_run_does_not_sort(seed):
    senses = show("few", seed=seed)[0].senses
    river = senses.groups[0]
    assert (senses.groups == river).tolist() == [True] * 8 + [False] * 8
    assert senses.fits(["i", "sat", "on", "the", "river", "bank"]).argmax() == river
    assert senses.fits(["i", "took", "a", "bank", "loan"]).argmax() != river
    run = show("few", word="run", masks=3, seed=seed)[0].senses
    assert close_calls(senses).sum() <= 1 < close_calls(run).sum()


def test_weigh_opens_on_the_plain_average_and_ends_on_two_masks():
    weighing, picture = show("weigh")
    assert "“river” gets 1/6, just like “on”" in picture.captions[0]
    assert np.array([blend.output for blend in weighing.blends]) == approx(
        np.array([(1.223119, 0.504952), (0.438351, 1.352654)]), abs=1e-6
    )
    assert "different mask" in picture.captions[-1]
    assert "different mask" not in show("weigh", second="the muddy bank")[1].captions[-1]


def test_weigh_knows_forty_words_and_flags_others():
    weighing, picture = show(
        "weigh", first="the Thames bank", second="I deposited money at the bank"
    )
    across, up = weighing.blends[1].output
    assert len(RIVER | MONEY) >= 40 and up > 3 * across
    assert weighing.unknown == ["thames"] and "thames" in picture.receipt
