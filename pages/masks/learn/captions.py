"""What `learn` says as the query sets out, travels and ends."""

import numpy as np

from engine.attention import QUERY_STEPS
from ui.scene.wording import number, percent, point, short

from .lesson import SHOWN, Lesson

CLOSE_DEGREES = 15
STILL = 0.02  # it has settled if the last tenth of the steps moved it less than this


def captions(lesson: Lesson, shown: list[int]) -> list[str]:
    between = (underway(lesson, frame, shown) for frame in range(1, len(SHOWN) - 1))
    return [opening(lesson), *between, ending(lesson)]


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
    decay = ", and a little toward zero" if lesson.decay else ""
    return (
        f"Each step nudges the query toward better guesses{decay}. The right answer now gets"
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
    if lesson.pointing[-1]:
        state += f", {number(gap, 0)}° from the target"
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
