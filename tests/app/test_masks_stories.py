"""Learning finds the hand-set query, and one vector loses long sentences that attention keeps."""

from dataclasses import replace
from functools import cache

import numpy as np
import pytest
from pytest import approx

import engine
from engine.networks.seq2seq.invented_language import (
    SENTENCE_LENGTHS,
    in_distribution,
    word_alignment,
)
from pages.masks import learn, translate
from pages.masks.contest import ATTENTIVE, PLAIN, Contest
from pages.masks.weigh import scene as weigh
from ui.scene.contract import Gesture
from ui.session.scene_state import SceneState

SEEDS = range(10)
WRONG_WAY, NO_DECAY, MORE, WRONG_ANSWERS = (edit.changes for edit in learn.SCENE.tries)


def taught(**changes):
    settings = replace(learn.SCENE.defaults, **changes)
    lesson = learn.compute(settings)
    return lesson, learn.draw(lesson, settings, None).captions


@cache
def contested(seed):
    *_, last = translate.compute(translate.Settings(seed=seed))
    return last.snapshot


def test_the_query_starts_as_the_plain_average_and_settles_by_the_one_set_by_hand():
    lesson, captions = taught()
    for learned, by_hand in zip(
        lesson.weighing.blends, weigh.compute(weigh.Settings()).blends, strict=True
    ):
        assert learned.output[0] == approx(by_hand.plain)
        assert learned.output[-1] == approx(by_hand.output, abs=0.15)
    assert lesson.descent.history[-1] == approx((1.6, 1.3), abs=0.05)
    assert "plain average" in captions[0]
    assert "settles at (1.64, 1.26), 7°" in captions[-1] and "answers alone" in captions[-1]


def test_without_decay_it_keeps_growing():
    lesson, captions = taught(**NO_DECAY)
    assert lesson.descent.history[200] == approx((2.5, 2.3), abs=0.05)
    assert (np.diff(lesson.descent.losses.mean(axis=1)) < 0).all()
    assert "still growing" in captions[-1] and abs(lesson.turns[-1]) < 1


def test_it_finds_the_direction_from_other_starts_and_other_sentences():
    starts = [np.random.default_rng(seed).uniform(-2, 2, 2) for seed in SEEDS]
    cases = [WRONG_WAY, MORE, *({"start": (("start", *start),)} for start in starts)]
    assert all("answers alone" in taught(**case)[1][-1] for case in cases)


def test_the_caption_owns_up_when_the_lesson_is_spoiled():
    assert "sentences wrong" in taught(**WRONG_ANSWERS)[1][-1]
    ending = taught(river="bank", money="bank")[1][-1]
    assert "(0.00, 0.00)" in ending and "°" not in ending and "2 of 2 sentences wrong" in ending


def test_any_sentence_can_be_put_on_show_and_then_edited_away():
    visit = SceneState(learn.SCENE)
    visit.change(MORE | {"selected": ("guess", "3")})
    visit.receive({"kind": "edit", "action": "show", "item": ["money", "1"]})
    assert visit.view().picture.panels[2].title == "4. my savings went to the bank"
    visit.change({"money": learn.MONEY})
    assert visit.view().picture.panels[2].title == "3. I took a bank loan"


@pytest.mark.parametrize(
    ("river", "cause"),
    [
        ("bank\n\nthe river", "Line 3 of the river"),
        ("bank\n" * 7, "1 to 6"),
        ("bank " * 13, "13 words"),
    ],
)
def test_a_faulty_sentence_is_named(river, cause):
    with pytest.raises(engine.InputError, match=cause):
        taught(river=river)


def test_one_vector_loses_long_sentences_while_attention_aligns_and_keeps_them():
    longest = [s for s, _ in engine.invented_language()[1] if len(s) == SENTENCE_LENGTHS[-1]]

    def aligned(stage):
        weights = stage.models[ATTENTIVE].write(longest, SENTENCE_LENGTHS[-1]).weights
        return (weights.argmax(axis=-1) == [word_alignment(s) for s in longest]).mean()

    def holds(seed):
        contest = contested(seed)
        plain, attentive = contest.shares[-1]
        first, *_, last = contest.stages
        bottleneck = plain[0] > 0.9 and plain[-1] < 0.5
        kept = attentive.min() > 0.8 and attentive[-1] > plain[-1] + 0.3
        return bottleneck and kept and aligned(first) < 0.3 and aligned(last) > 0.6

    assert sum(map(holds, SEEDS)) >= 9


def test_the_marks_and_the_caption_follow_the_sentence_and_the_result():
    contest, settings = contested(0), translate.Settings(sentence="The red cat sees a dog.")
    picture = translate.draw(contest, settings, None)
    marks = {mark.key: mark for mark in picture.panels[0].marks}
    for rival in (PLAIN, ATTENTIVE):
        for i, answer in enumerate(["cato", "reda", "dogo", "seeu"]):
            wrong = [word != answer for word in marks[f"written{rival}-{i}"].tracks["text"]]
            assert list(marks[f"strike{rival}-{i}"].style["opacity"]) == wrong
    assert "the bottleneck" in picture.captions[-1]

    odd = replace(settings, sentence="sees sees cat")
    assert "unlike any" in translate.draw(contest, odd, None).captions[-1]
    untrained = Contest(contest.dim, (contest.stages[0], replace(contest.stages[0], done=1.0)))
    assert "no clear win" in translate.draw(untrained, settings, None).captions[-1]


def test_a_click_changes_one_word_for_a_new_one_of_its_kind():
    changes = translate.swap_word(translate.Settings(sentence="cat sees dog"), Gesture(("0",)))
    assert changes == {"sentence": "fox sees dog"}
    assert in_distribution(translate.Settings().sentence.split())
