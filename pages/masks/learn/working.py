"""The arithmetic of `learn`: a step of the query, its angle to the target, and a guess."""

import numpy as np

from engine.attention import QUERY_RATE
from ui.scene import Sum, Term, Working, explains
from ui.scene.wording import number, numbers, product

from .._shared.lexicon import HAND_SET_QUERY
from .lesson import MEANINGS, READOUT, SHOWN, TARGET_DEGREES, Lesson


@explains("step")
def step(lesson: Lesson) -> Working:
    """The one step that led to each frame."""
    descent, before, rates = lesson.descent, np.maximum(SHOWN - 1, 0), QUERY_RATE * (SHOWN > 0)
    sums = []
    for axis, name in enumerate(("across", "up")):
        was, shares = (
            descent.history[before, axis],
            descent.slopes[before, :, axis] / len(lesson.answers),
        )
        slopes = {f"{m} sentences": shares[:, lesson.taught_as(m)].sum(axis=1) for m in MEANINGS}
        if lesson.decay:
            slopes["weight decay"] = lesson.decay * was
        terms = [
            Term(cause, list(map(product, rates, -slope)), -rates * slope)
            for cause, slope in slopes.items()
        ]
        sums.append(Sum([Term("before", "", was), *terms], name, descent.history[SHOWN, axis]))
    return Working([f"Step {n}: rate × pull" if n else "No step yet" for n in SHOWN], sums)


@explains("angle")
def angle(lesson: Lesson) -> Working:
    turns, queries = lesson.turns, lesson.weighing.query
    low, high = TARGET_DEGREES + np.minimum(turns, 0), TARGET_DEGREES + np.maximum(turns, 0)
    lower = np.where(turns > 0, "less the target", "less the query")
    terms = [
        Term(np.where(turns > 0, "the query", "the target"), "", high),
        Term(lower, [f"at {degrees}°" for degrees in numbers(low, 1)], -low),
    ]
    x, y = HAND_SET_QUERY
    between = np.degrees(np.arctan2(abs(queries @ (-y, x)), queries @ (x, y))) * lesson.pointing
    target = "The target is the query that was set by hand. Training never sees it."
    notes = np.where(lesson.pointing, target, "A query of zero has no direction.")
    return Working("Degrees up from the river axis", [Sum(terms, "between them", between)], notes)


@explains("guess")
def guess(lesson: Lesson, which: int) -> Working:
    blend, chances = lesson.weighing.blends[which], lesson.descent.chances[SHOWN, which]
    scores = np.log(chances / (1 - chances))  # worked back from the engine's guess
    words = zip(blend.written, blend.weights.T, blend.vectors @ READOUT, strict=True)
    terms = [
        Term(word, [product(weight, own, 2) for weight in weights], weights * own)
        for word, weights, own in words
    ]
    notes = [
        f"The chance of money is 1 ÷ (1 + e^{number(-score, 2)}) = {number(chance)}, and of river"
        f" {number(1 - chance)}."
        for score, chance in zip(scores, chances, strict=True)
    ]
    title = f"Weight × {READOUT[1]:g} × (up − across)"
    return Working(title, [Sum(terms, "the blend’s score", scores)], notes)
