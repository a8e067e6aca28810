"""Where the query comes from: it starts at zero, and learns from labelled sentences."""

from dataclasses import dataclass
from typing import Any

import numpy as np

import engine
from engine import InputError
from engine.attention import QUERY_STEPS, gradient_step, score_and_gradient
from ui.picture import Picture
from ui.scene import settings as declare
from ui.scene.contract import Beat, Gesture, Names, Scene, Source, Try
from ui.scene.recipes import script
from ui.scene.settings import Changes, Points, as_places
from ui.scene.wording import number, percent, point, short
from ui.views import charts

from ._shared.blend import MOST_WORDS, Blend, Weighing, words_around
from ._shared.lexicon import HAND_SET_QUERY, REACH, place_words
from .learn_pictures import learn_working, plane_panel, sentence_panel
from .lesson import MEANINGS, READOUT, SHOWN, Lesson

WORD = "bank"
MOST_SENTENCES = 6  # of each meaning
DECAY = 0.02
CLOSE_DEGREES = 15
STILL = 0.02  # it has settled if the last tenth of the steps moved it less than this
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
    decay, start = DECAY * settings.decay, as_places(settings.start)["start"]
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
    lines = [opening(lesson), *(underway(lesson, f, shown) for f in range(1, len(SHOWN) - 1))]
    lines.append(ending(lesson))
    return Picture(
        [plane_panel(lesson, pinned), *(sentence_panel(lesson, i, pinned) for i in shown)],
        lines,
        f"The path of a query on a plane, beside the weights in two sentences. {lines[-1]}",
        steps=[f"step {n} of {QUERY_STEPS}" for n in SHOWN],
        seconds=[4.5] + [0.4] * (len(SHOWN) - 1),
        working=learn_working(lesson, settings.selected),
        receipt=lesson.weighing.receipt or RECEIPT,
    )


def opening(lesson: Lesson) -> str:
    start = lesson.descent.history[0]
    where = point(start) if start.any() else "zero, so every word counts alike: the plain average"
    return (
        f"The query starts at {where}. From that blend we guess river or money, and give the right"
        f" answer a chance of {percent(lesson.sureness[0].mean())} on average."
    )


def underway(lesson: Lesson, frame: int, shown: list[int]) -> str:
    heaviest = []
    for which in shown:
        blend = lesson.weighing.blends[which]
        word = short(blend.written[blend.weights[frame].argmax()], 12)
        heaviest.append(f"“{word}” in sentence {which + 1}")
    return (
        "Each step nudges the query toward better"
        f" guesses{', and a little toward zero' * bool(lesson.decay)}. The right answer now gets"
        f" {percent(lesson.sureness[frame].mean())} on average. The heaviest words are"
        f" {' and '.join(heaviest)}."
    )


def ending(lesson: Lesson) -> str:
    path, (first, last) = lesson.descent.history, lesson.sureness[[0, -1]]
    late = path[-1 - QUERY_STEPS // 10]
    if np.linalg.norm(path[-1] - late) < STILL:
        state = f"It settles at {point(path[-1])}"
    elif not lesson.decay and np.linalg.norm(path[-1]) > np.linalg.norm(late):
        state = f"With no decay it is still growing at {point(path[-1])}"
    else:
        state = f"It is still moving at {point(path[-1])}"
    gap, wrong = abs(lesson.turns[-1]), np.flatnonzero(last <= 0.5)
    state += f", {number(gap, 0)}° from the target" * lesson.pointing[-1]
    if len(wrong):
        moral = f"But it gets {len(wrong)} of {len(last)} sentences wrong."
    elif lesson.pointing[-1] and gap <= CLOSE_DEGREES:
        moral = (
            "It never saw the target: the answers alone led it to the direction that we set by"
            " hand."
        )
    else:
        moral = "Every guess is right, though this is not the direction that we set by hand."
    return (
        f"{state}. The right answer’s chance went from {percent(first.mean())} to"
        f" {percent(last.mean())}. {moral}"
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
            (0, 0),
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
