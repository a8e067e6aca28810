"""One week weighed by two questions, the two masks that result, and their arithmetic."""

import numpy as np

from engine.arrays import Floats
from ui.marks import Edit, Mark, Selection, Style, arrow, box, circle, label, text
from ui.picture import Button, Panel, Sum, Term, Working
from ui.pictures import Area, spectrum
from ui.scene.wording import number, numbers, percent, product, short

from .job_captions import MASKED, ONE_VECTOR, STEPS
from .meanings import Weighed

FRAMES = np.arange(len(STEPS))
COLORS = ("thing2", "thing1")  # a question keeps its colour, and its number
WEEK_WIDTH = 320
ROWS = Area(83, 62, 237, 246)
SPECTRUM_Y = 288


def weights_by_frame(weighed: Weighed, person: str, job: int) -> Floats:
    """(frames, activities): equal, until the question is asked."""
    size = len(weighed.office.weeks[person])
    weights = weighed.weights[weighed.names.index(person), job, :size]
    return np.where(FRAMES[:, None] >= MASKED[job], weights, 1 / size)


def week_panel(weighed: Weighed, person: str) -> Panel:
    week = list(weighed.office.weeks[person])
    pitch = min(36, ROWS.height / len(week))
    middle = (ROWS.top + ROWS.bottom) / 2 - 8
    ys = middle + (np.arange(len(week)) - (len(week) - 1) / 2) * pitch
    marks = []
    for job, (edge, home, side) in enumerate(((ROWS.left, 14, -1), (ROWS.right, 302, 1))):
        weights = weights_by_frame(weighed, person, job)
        shown = np.where(MASKED[job] <= FRAMES, 1, 0.45 * (FRAMES >= ONE_VECTOR))
        for activity, y, weight in zip(week, ys, weights.T, strict=True):
            style = Style(color=COLORS[job], pick=("weight", str(job), activity), opacity=shown)
            marks += [
                arrow(
                    f"line{job}\n{activity}",
                    (edge + side * 36, y),
                    (home - side * 8, middle),
                    width=0.5 + 17 * weight,
                    head=False,
                    bend="s",
                    flow=(MASKED[job] == FRAMES) * 9 * np.sqrt(weight),
                    **style | Style(opacity=0.6 * shown, tip=f"The weight of {activity}"),
                ),
                text(
                    f"weight{job}\n{activity}",
                    edge + side * 18,
                    y,
                    numbers(weight, 2),
                    size=13,
                    anchor="middle",
                    **style,
                ),
            ]
        marks.append(
            circle(
                f"asker{job}",
                home,
                middle,
                11,
                text=str(job + 1),
                color=COLORS[job],
                opacity=FRAMES >= ONE_VECTOR,
            )
        )
    for activity, y in zip(week, ys, strict=True):
        described = weighed.office.descriptions.get(activity, "no description")
        touch = Style(write=(Edit("activity", (person, activity)), activity), color="muted")
        touch["tip"], h = f"{activity}: {described}", min(26, pitch - 3)
        cell = (ROWS.left, y - h / 2, ROWS.width, h)
        size = 14 if len(activity) < 20 else 12.5
        marks.append(
            box(f"activity\n{activity}", *cell, fill=0.12, text=activity, size=size, **touch)
        )
    name = short(person, 16)
    titles = [f"{name}’s {'two masks' if f >= MASKED[0] else 'week'}" for f in FRAMES]
    hint = "Click an activity to change it, or a weight for its sum"
    return Panel("week", WEEK_WIDTH, [*marks, *mask_marks(weighed, person)], titles, hint)


def mask_marks(weighed: Weighed, person: str) -> list[Mark]:
    """The blends on a line: how much more each answers the second question than the first."""
    row = weighed.names.index(person)
    lean = np.diff(weighed.crossed[row], axis=1)[:, 0], np.diff(weighed.plain[row])[0]
    reach = max(1, *np.abs(lean[0]), abs(lean[1]))
    left, right = 56, WEEK_WIDTH - 56
    masks, plain = ((left + right + each / reach * (right - left)) / 2 for each in lean)
    ends = [(f"job {job + 1}", color) for job, color in enumerate(COLORS)]
    blended = Style(opacity=FRAMES >= ONE_VECTOR, color="muted")
    marks = spectrum("lean", left, right, SPECTRUM_Y, ends)
    for mark in marks:
        mark.style["opacity"] = blended["opacity"]
    for job, color in enumerate(COLORS):
        worn = MASKED[job] <= FRAMES
        x = np.where(worn, masks[job], plain)
        style = Style(color=color, opacity=worn, pick=("score", str(job), person))
        words = f"mask {job + 1}"
        marks += [
            arrow(
                f"move{job}", (plain, SPECTRUM_Y), (x, SPECTRUM_Y), gaps=(7, 10), width=2, **style
            ),
            circle(f"mask{job}", x, SPECTRUM_Y, 8, **style | Style(tip=words)),
            label(f"mask name{job}", x, SPECTRUM_Y, words, gap=10, angle=-1.57, bold=True, **style),
        ]
    return [
        *marks,
        circle("one", plain, SPECTRUM_Y, 6, **blended),
        label("one name", plain, SPECTRUM_Y, "one vector", gap=9, angle=1.57, size=14, **blended),
    ]


def working(weighed: Weighed, person: str, selected: Selection) -> Working | None:
    if len(selected) != 3:
        return None
    kind, job, which = selected[0], int(selected[1]), selected[2]
    if kind == "weight" and which in weighed.office.weeks[person]:
        return weight_working(weighed, person, job, which)
    if kind == "weight" or which not in weighed.names:
        return None
    row, week = weighed.names.index(which), list(weighed.office.weeks[which])
    masked = kind == "score"
    weights = weighed.weights[row, job] if masked else np.full(len(week), 1 / len(week))
    terms = [
        Term(short(activity), product(weight, match, 2), weight * match)
        for activity, weight, match in zip(week, weights, weighed.matches[row, job], strict=False)
    ]
    return Working(
        f"{short(which)} for job {job + 1}, {'in a mask' if masked else 'as one vector'}",
        [Sum(terms, "the score", (weighed.scores if masked else weighed.plain)[row, job])],
        "Each is a weight × that activity’s match with the question."
        + " Nothing in this week fits it." * (which in weighed.misfits(job)),
    )


def weight_working(weighed: Weighed, person: str, job: int, activity: str) -> Working:
    row, week = weighed.names.index(person), list(weighed.office.weeks[person])
    matches = weighed.matches[row, job, : len(week)]
    sharpness = weighed.sharpness * (MASKED[job] <= FRAMES)  # none, until the question is asked
    raised, own = np.exp(sharpness[:, None] * matches), week.index(activity)
    terms = [
        Term(short(each), [f"e^({s:g} × {number(match, 2)})" for s in sharpness], column)
        for each, match, column in zip(week, matches, raised.T, strict=True)
    ]
    described = weighed.office.descriptions.get(activity, "")
    weights = weights_by_frame(weighed, person, job)[:, own]
    notes = [
        f"Its weight is {number(part[own])} ÷ {number(part.sum())}, or {percent(weight)}. "
        + (f"It is described as “{described}”." if described else "It has no description.")
        for part, weight in zip(raised, weights, strict=True)
    ]
    return Working(
        f"The weight of {short(activity)} for job {job + 1}",
        [Sum(terms, "raised matches", raised.sum(axis=1))],
        notes,
        buttons=[Button("Change its description", Edit("describe", (activity,)), asks=described)],
    )
