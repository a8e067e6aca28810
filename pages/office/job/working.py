"""The arithmetic of an activity's weight, and of a person's score."""

import numpy as np

from engine.arrays import Floats
from ui.draw import Edit
from ui.scene import Button, Pick, Sum, Term, Working, explains
from ui.scene.wording import number, percent, product, short
from ui.views import softmax_total

from .meanings import Weighed
from .steps import MASKED, STEPS


def weights_by_frame(weighed: Weighed, person: str, job: int) -> Floats:
    """(frames, activities): equal, until the question is asked."""
    size = len(weighed.office.weeks[person])
    weights = weighed.weights[weighed.names.index(person), job, :size]
    return np.where(STEPS.since(MASKED[job])[:, None], weights, 1 / size)


@explains("weight")
def weight(weighed: Weighed, job: int, activity: str, *, person: str) -> Working:
    week, weights = list(weighed.office.weeks[person]), weights_by_frame(weighed, person, job)
    matches = weighed.matches[weighed.names.index(person), job, : len(week)]
    sharpness = np.where(STEPS.since(MASKED[job]), weighed.sharpness, 0)
    scaled, own = np.outer(sharpness, matches), week.index(activity)
    raised, totals = np.exp(scaled), softmax_total(scaled, weights)
    terms = [
        Term(short(each), [f"e^({s:g} × {number(match, 2)})" for s in sharpness], column)
        for each, match, column in zip(week, matches, raised.T, strict=True)
    ]
    described = weighed.office.descriptions.get(activity, "")
    notes = [
        f"Its weight is {number(part)} ÷ {number(total)}, or {percent(share)}. "
        + (f"It is described as “{described}”." if described else "It has no description.")
        for part, total, share in zip(raised[:, own], totals, weights[:, own], strict=True)
    ]
    return Working(
        f"The weight of {short(activity)} for job {job + 1}",
        [Sum(terms, "raised matches", totals)],
        notes,
        buttons=[Button("Change its description", Edit("describe", (activity,)), asks=described)],
    )


def score(weighed: Weighed, kind: str, job: int, name: str) -> Pick:
    """`kind` is "score" for a person's mask, and "plain" for their one vector."""

    def working() -> Working:
        row, week, masked = weighed.names.index(name), weighed.office.weeks[name], kind == "score"
        weights = weighed.weights[row, job] if masked else np.full(len(week), 1 / len(week))
        terms = [
            Term(short(each), product(share, match, 2), share * match)
            for each, share, match in zip(week, weights, weighed.matches[row, job], strict=False)
        ]
        lacking = " Nothing in this week fits it." if name in weighed.misfits(job) else ""
        return Working(
            f"{short(name)} for job {job + 1}, {'in a mask' if masked else 'as one vector'}",
            [Sum(terms, "the score", (weighed.scores if masked else weighed.plain)[row, job])],
            f"Each is a weight × that activity’s match with the question.{lacking}",
        )

    return Pick((kind, str(job), name), working)
