"""The Order chapter's morals hold, and its captions follow an edit that spoils one."""

import json
import re
from dataclasses import replace
from functools import cache

import numpy as np
import pytest
from pytest import approx

from engine import InputError
from pages.order import CHAPTER, ladder, predict
from pages.order.batch import scene as batch
from pages.order.batch.stack import STEPS, timing
from pages.order.predict_contest import PEEKING
from ui.draw.layout import explain, lay_out
from ui.draw.payload import pack_picture
from ui.scene.contract import Gesture

SEEDS = range(10)
BLIND = ("average", "positions", "linear")


def show(module, **changes):
    settings = replace(module.SCENE.defaults, **changes)
    snapshot = contest(settings) if module is predict else module.compute(settings)
    return snapshot, module.draw(snapshot, settings, None)


@cache
def contest(settings):
    *_, last = predict.compute(settings)
    return last.snapshot


def mark(picture, key):
    return next(m for panel in picture.panels for m in panel.marks if m.key == key)


@pytest.mark.parametrize("changes", [{}, {"bend": "sigmoid"}, ladder.SCENE.tries[0].changes])
def test_the_paths_meet_on_three_rungs_and_part_on_the_last(changes):
    climbed, picture = show(ladder, **changes)
    assert climbed.gaps[:3].tolist() == [0, 0, 0] and climbed.gaps[3] > 0.02
    assert all(path.joints[:, -1] == approx(path.ends) for path in climbed.paths)
    assert "the paths part" in picture.captions[-1]


@pytest.mark.parametrize(
    ("changes", "says"),
    [
        ({"placed": False}, "With no positions"),
        (ladder.all_positive(ladder.Settings()), "nothing to cut"),
        ({"second": "uncle iroh ran to zuko!"}, "are the same"),
    ],
)
def test_the_ladder_says_why_the_paths_never_part(changes, says):
    climbed, picture = show(ladder, **changes)
    assert not climbed.gaps.any() and says in picture.captions[-1]


def test_the_longest_sentences_of_new_words_all_get_places_of_their_own():
    climbed, _ = show(ladder, first="a b c d e f g h", second="i j k l m n o p")
    assert len(set(climbed.places.values())) == 16 + 8


def test_different_words_are_no_test_of_order():
    climbed, picture = show(ladder, second="Zuko ran")
    assert climbed.gaps.all() and "no test of order" in picture.captions[-1]


def test_the_opening_shares_are_those_of_the_batch():
    stack, _ = show(batch)
    equal, similar = stack.alone(1).weights
    assert equal[-1] == approx([0.25] * 4)
    assert stack.sentences[1][similar[-1].argmax()] == "drank"
    assert similar == approx(stack.together.weights[1, 1:, 1:])


@pytest.mark.parametrize(
    ("changes", "wrong", "says"),
    [
        ({}, 0, "the same numbers"),
        ({"padding": False}, 6, "padding takes a share"),
        ({"padding": False, "in_front": False}, 0, "even with these switches"),
        ({"causal": False}, 8, "words see later words"),
        ({"wrong_axis": True}, 11, "no longer add up to 1"),
    ],
)
def test_each_switch_breaks_what_its_caption_says(changes, wrong, says):
    stack, picture = show(batch, **changes)
    assert stack.wrong.sum() == wrong and says in picture.captions[-1]


def test_the_timed_batch_is_large_and_agrees_with_its_loop():
    assert timing().words > 1_000 and timing().difference < 1e-12


def test_a_clicked_match_lights_its_row_and_its_column():
    stack, picture = show(batch, selected=("match", "4", "2"))
    marks = lay_out(picture).marks
    lit = [m for m in marks if m.kind == "box" and m.tracks["width"] == 2.5]
    row, column, cell = (m.tracks for m in lit)
    assert (row["y"], column["x"]) == (cell["y"], cell["x"])
    assert all(m.style["opacity"][STEPS.during("X·Xᵀ")] for m in lit)
    working = explain(picture, ("match", "4", "2"))
    assert working.sums[0].total == approx(stack.x[1, 4] @ stack.x[1, 2])


def test_the_blind_rungs_stick_together_and_peeking_writes_nonsense():
    def holds(seed):
        result = contest(predict.Settings(seed=seed))
        loss = {name: result.losses(name)[-1] for name in result.stages[-1]}
        blind = [loss[name] for name in BLIND]
        return (
            np.ptp(blind) < 0.01
            and min(blind) - 0.1 > loss["nonlinear"] > loss["attention"] > result.floor
            and loss["attention"] < result.floor + 0.03
            and loss[PEEKING] < 0.02
            and result.valid("attention")[-1] > result.valid(PEEKING)[-1] + 50
        )

    assert sum(map(holds, SEEDS)) >= 9


def test_only_a_model_that_sees_order_knows_who_hugs():
    models = {name: stage.model for name, stage in show(predict)[0].stages[-1].items()}
    for runner, hugger in (("zuko", "iroh"), ("iroh", "zuko")):
        prefix = [runner, "ran", "to", hugger, "so"]
        for name in ("nonlinear", "attention"):
            assert models[name].guess(prefix).chances[models[name].index[hugger]] > 0.9
        for name in BLIND:
            chances = models[name].guess(prefix).chances
            assert chances == approx(models[name].guess(prefix[::-1]).chances, abs=1e-4)


def test_the_captions_of_predict_follow_the_switch_and_the_text():
    assert "stuck together" in show(predict)[1].captions[-1]
    assert "collapses" in show(predict, causal=False)[1].captions[-1]
    assert "without knowing the order" in show(predict, corpus="tea")[1].captions[-1]
    assert "gained little" in show(predict, corpus="tea", causal=False)[1].captions[-1]


def test_sampling_on_finishes_the_sentence_and_does_not_repeat_itself():
    assert mark(show(predict)[1], "To the end").style["click"].item == (
        "Zuko ran to Iroh so Iroh hugged Zuko",
    )
    settings, written = predict.Settings(prefix=""), set()
    for _ in range(6):
        click = mark(show(predict, prefix="", roll=settings.roll)[1], "Sample a word").style[
            "click"
        ]
        settings = replace(settings, **predict.go_on(settings, Gesture(click.item)))
        written.add(settings.prefix)
    assert len(written) > 1 and written <= {"Zuko", "Iroh", "Aang", "Toph"}


def test_a_prefix_says_what_was_left_out():
    assert "never met “azula”" in show(predict, prefix="Azula ran")[1].receipt
    assert "only the first 8" in show(predict, prefix="ran " * 9)[1].receipt


@pytest.mark.parametrize(
    ("module", "changes", "cause"),
    [
        (ladder, {"second": "a " * 9}, "second sentence has 9 words"),
        (batch, {"sentences": "a\nb\nc\nd"}, "1 to 3 sentences"),
        (batch, {"sentences": "a\n?"}, "Sentence 2 has no words"),
        (predict, {"corpus": "a\n\n" + "b " * 11}, "Line 3 has 11 words"),
    ],
)
def test_limits_are_named(module, changes, cause):
    with pytest.raises(InputError, match=cause):
        show(module, **changes)


def test_mask_never_stands_alone_in_this_chapter():
    pictures = [show(m, **c)[1] for m in (batch, predict) for c in ({}, {"causal": False})]
    said = json.dumps([pack_picture(picture) for picture in pictures])
    said += " ".join(f"{s.lead} {s.names.text} {s.left_over}" for s in CHAPTER.scenes)
    assert set(re.findall(r"(\w+) masks?\b", said.lower())) == {"causal", "padding"}
