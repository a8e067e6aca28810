"""Where the query comes from: it starts at zero, and learns from labelled sentences."""

from dataclasses import dataclass
from typing import Any

import numpy as np

import engine
from engine import InputError
from engine.attention import QUERY_STEPS, gradient_step, score_and_gradient
from ui.scene import (
    Beat,
    Changes,
    Gesture,
    Names,
    Picture,
    Points,
    Scene,
    Source,
    Try,
    as_places,
    script,
)
from ui.scene import settings as declare
from ui.scene.wording import point
from ui.views import charts

from .._shared.blend import MOST_WORDS, Blend, Weighing, words_around
from .._shared.lexicon import HAND_SET_QUERY, REACH, place_words
from .captions import captions
from .lesson import MEANINGS, READOUT, SHOWN, Lesson
from .panels import STEPS, panels

WORD = "bank"
MOST_SENTENCES = 6  # of each meaning
DECAY = 0.02
RECEIPT = (
    "The words’ places are invented, and only the query learns. The target is the query that was"
    f" set by hand, {point(HAND_SET_QUERY, 1)}."
)
RIVER, MONEY = "I sat on the river bank", "I took a bank loan"


def sentences_setting(meaning: str, default: str) -> Any:
    help = (
        f"Up to {MOST_SENTENCES}, one to a line. Each has “{WORD}” and at most {MOST_WORDS} words."
    )
    return declare.typed(f"Where it means {meaning}", default, lines=2, most=1_000, help=help)


def shown_setting(meaning: str) -> Any:
    label = f"The {meaning} sentence on show"
    return declare.slider(label, 0, 0, MOST_SENTENCES - 1, view=True, hidden=True)


@dataclass(frozen=True)
class Settings(declare.Settings):
    river: str = sentences_setting("river", RIVER)
    money: str = sentences_setting("money", MONEY)
    decay: bool = declare.switch(
        "Weight decay", True, help="Every step also pulls the query a little way back to zero."
    )
    start: Points = declare.points("The start", {"start": (0, 0)}, -REACH, REACH)
    moved: Points = declare.points("Word vectors", {}, -REACH, REACH)
    river_shown: int = shown_setting("river")
    money_shown: int = shown_setting("money")


def labelled(settings: Settings) -> list[tuple[str, str, list[str]]]:
    """(meaning, sentence, words) for each line that is not empty."""
    found = []
    for meaning in MEANINGS:
        typed = enumerate(getattr(settings, meaning).splitlines(), 1)
        lines = {n: line.strip() for n, line in typed if line.strip()}
        if not 0 < len(lines) <= MOST_SENTENCES:
            raise InputError(
                f"Give from 1 to {MOST_SENTENCES} sentences where “{WORD}” means {meaning}, one to"
                " a line."
            )
        for n, line in lines.items():
            name = f"Line {n} of the {meaning} sentences"
            found.append((meaning, line, words_around(WORD, line, name)))
    return found


def compute(settings: Settings) -> Lesson:
    answers, sentences, words = zip(*labelled(settings), strict=True)
    places, unknown = place_words((w for each in words for w in each), as_places(settings.moved))
    vectors = [np.array([places[word] for word in each], float) for each in words]
    decay, start = DECAY if settings.decay else 0.0, as_places(settings.start)["start"]
    is_money = [answer == "money" for answer in answers]
    descent = engine.learn_query(vectors, is_money, READOUT, start=start, decay=decay)
    blends = []
    for i, own in enumerate(vectors):
        matches, weights = (
            each[SHOWN, i, : len(own)] for each in (descent.matches, descent.weights)
        )
        blends.append(
            Blend(sentences[i], words[i], own, matches, weights, weights @ own, own.mean(axis=0))
        )
    weighing = Weighing(WORD, descent.history[SHOWN], 1.0, blends, unknown)
    return Lesson(weighing, list(answers), decay, descent)


def on_show(lesson: Lesson, settings: Settings) -> list[int]:
    """A sentence of each meaning: the one chosen, or the last if that was edited away."""
    places = settings.river_shown, settings.money_shown
    return [lesson.taught_as(m)[: at + 1][-1] for m, at in zip(MEANINGS, places, strict=True)]


def draw(lesson: Lesson, settings: Settings, pinned: Lesson | None) -> Picture:
    shown = on_show(lesson, settings)
    lines = captions(lesson, shown)
    return Picture(
        panels(lesson, shown, pinned),
        lines,
        f"The path of a query on a plane, beside the weights in two sentences. {lines[-1]}",
        STEPS,
        [f"step {n} of {QUERY_STEPS}" for n in SHOWN],
        receipt=lesson.weighing.receipt or RECEIPT,
    )


def show_sentence(_: Settings, gesture: Gesture) -> Changes:
    meaning, place = gesture.item
    return {f"{meaning}_shown": int(place)}


def table(lesson: Lesson, _: Settings) -> dict[str, Any]:
    across, up = lesson.descent.history.T.tolist()
    loss = lesson.descent.losses.mean(axis=1).tolist()
    return {
        "step": list(range(QUERY_STEPS + 1)),
        "query across": across,
        "query up": up,
        "loss": loss,
    }


def recipe(lesson: Lesson, _: Settings) -> str:
    return script(
        f"sentences = {[blend.vectors.tolist() for blend in lesson.weighing.blends]}",
        f"is_money = {[answer == 'money' for answer in lesson.answers]}",
        f"start = {lesson.descent.history[0].tolist()}",
        f"run = engine.learn_query(sentences, is_money, {READOUT}, start=start,"
        f" decay={lesson.decay})",
        "result = run.losses.mean(axis=1)",
    )


SCENE = Scene(
    id="learn",
    title="Learn the query",
    question="Where does the query come from?",
    lead=(
        "We set the query by hand, but nobody needs to. Start it at zero. Blend each sentence,"
        " guess river or money from the blend, and nudge the query so that the guess is less wrong."
        " Then do it again."
    ),
    defaults=Settings(),
    compute=compute,
    draw=draw,
    actions={"show": show_sentence},
    tries=[
        Try("Start it facing the wrong way", {"start": (("start", -1.5, -1.0),)}),
        Try("Let it grow without decay", {"decay": False}),
        Try(
            "Teach it more sentences",
            {
                "river": f"{RIVER}\nwe went fishing at the bank",
                "money": f"{MONEY}\nmy savings went to the bank",
            },
        ),
        Try("Teach it the wrong answers", {"river": MONEY, "money": RIVER}),
    ],
    beats=[
        Beat(
            "A query of zero gives the plain average.",
            "So far the query was set by hand. Now start it at zero, so that every word counts"
            " alike, and guess river or money from the blend. The small words lean to money, so the"
            " river sentence is little better than a coin toss.",
            STEPS.hold("start"),
        ),
        Beat(
            "Learning finds nearly the direction that was set by hand.",
            "After each guess, the query moves a little to make the right answer likelier. It heads"
            " for river first, because that sentence has the larger error. It never sees the"
            " target: the answers alone lead it there.",
            guess="Told only river or money, where will the query go?",
        ),
    ],
    names=Names(
        "The nudging is **gradient descent**, and the measure of being wrong is the **cross-entropy"
        " loss**. Following the slope back through the blend and the softmax is"
        " **backpropagation**. The guess is **logistic regression** with a fixed **readout** *r*."
        " A longer query sharpens the weights, and can go on lowering the loss a little; **weight"
        " decay** *λ* charges for length, so the query settles. A real model learns the words and"
        " the readout as well.",
        r"p = \sigma\Bigl(r \cdot \sum_j \alpha_j x_j\Bigr) \qquad \nabla L = (p - y) \sum_j"
        r" \alpha_j \bigl(r \cdot x_j - r \cdot \text{new}\bigr)\, x_j \qquad q \leftarrow q - \eta"
        r" \bigl(\overline{\nabla L} + \lambda q\bigr)",
        [score_and_gradient, gradient_step],
        [
            Source(
                "Rumelhart, Hinton and Williams, *Learning Representations by Back-propagating"
                " Errors* (1986)"
            )
        ],
    ),
    table=table,
    recipe=recipe,
    charts=lambda lesson, _: [
        charts.curve(
            "How wrong the guesses are",
            np.arange(QUERY_STEPS + 1),
            lesson.descent.losses.mean(axis=1),
            "step",
            "loss",
        )
    ],
    left_over="Only “bank” has a query. What if every word had one?",
    see_also=("Let every word ask", "everyone"),
)
