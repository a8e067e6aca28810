"""Models blind to order stick together, and one that peeks cannot write."""

import json
import re
from dataclasses import replace
from functools import cache

import numpy as np
import pytest
from pytest import approx

from engine import InputError
from pages.order import CHAPTER
from pages.order.predict import scene as predict
from pages.order.predict.contest import PEEKING
from ui.draw.layout import PHONE, lay_out
from ui.draw.payload import pack_picture
from ui.scene import Gesture

pytestmark = pytest.mark.slow  # each trains six models

SEEDS = range(10)
BLIND = ("average", "positions", "linear")


def show(**changes):
    settings = replace(predict.SCENE.defaults, **changes)
    snapshot = contest(settings)
    return snapshot, predict.draw(snapshot, settings, None)


@cache
def contest(settings):
    *_, last = predict.compute(settings)
    return last.snapshot


def mark(picture, key):
    return next(m for m in lay_out(picture).marks if m.key == key)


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
    models = {name: stage.model for name, stage in show()[0].stages[-1].items()}
    for runner, hugger in (("zuko", "iroh"), ("iroh", "zuko")):
        prefix = [runner, "ran", "to", hugger, "so"]
        for name in ("nonlinear", "attention"):
            assert models[name].guess(prefix).chances[models[name].index[hugger]] > 0.9
        for name in BLIND:
            chances = models[name].guess(prefix).chances
            assert chances == approx(models[name].guess(prefix[::-1]).chances, abs=1e-4)


def test_the_captions_of_predict_follow_the_switch_and_the_text():
    assert "stuck together" in show()[1].captions[-1]
    assert "collapses" in show(causal=False)[1].captions[-1]
    assert "without knowing the order" in show(corpus="tea")[1].captions[-1]
    assert "gained little" in show(corpus="tea", causal=False)[1].captions[-1]


def test_sampling_on_finishes_the_sentence_and_does_not_repeat_itself():
    assert mark(show()[1], "To the end").style["click"].item == (
        "Zuko ran to Iroh so Iroh hugged Zuko",
    )
    settings, written = predict.Settings(prefix=""), set()
    for _ in range(6):
        click = mark(show(prefix="", roll=settings.roll)[1], "Sample a word").style["click"]
        settings = replace(settings, **predict.go_on(settings, Gesture(click.item)))
        written.add(settings.prefix)
    assert len(written) > 1 and written <= {"Zuko", "Iroh", "Aang", "Toph"}


def test_a_prefix_says_what_was_left_out():
    assert "never met “azula”" in show(prefix="Azula ran")[1].receipt
    assert "only the first 8" in show(prefix="ran " * 9)[1].receipt


def test_a_phone_turns_to_the_guess_once_the_caption_speaks_of_it():
    assert lay_out(show()[1], PHONE).focus[-1] == "Loss"
    assert lay_out(show(prefix="Iroh ran")[1], PHONE).focus[-1] == "Next word"


def test_the_limit_is_named():
    with pytest.raises(InputError, match="Line 3 has 11 words"):
        show(corpus="a\n\n" + "b " * 11)


def test_mask_never_stands_alone():
    said = json.dumps([pack_picture(show(causal=causal)[1]) for causal in (True, False)])
    said += " ".join(f"{s.lead} {s.names.text} {s.left_over}" for s in CHAPTER.scenes)
    assert set(re.findall(r"(\w+) masks?\b", said.lower())) == {"causal", "padding"}
