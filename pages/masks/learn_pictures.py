"""The query's path, the two sentences on show and the arithmetic of `learn`."""

import math
from itertools import pairwise

import numpy as np

from engine.arrays import Floats
from engine.attention import QUERY_RATE
from ui.marks import Edit, Mark, Selection, Style, arrow, box, circle, label, line, rule, text, xy
from ui.picture import Panel, Sum, Term, Working
from ui.pictures import Area, axes, ghost_dot, spectrum
from ui.scene.wording import number, numbers, percent, product

from ._shared.lexicon import HAND_SET_QUERY
from .lesson import MEANINGS, READOUT, SHOWN, TARGET_DEGREES, Lesson
from .weigh_pictures import (
    LEFT,
    LINE,
    MONEY,
    PLANE_WIDTH,
    RIGHT,
    RIVER,
    SENTENCE_WIDTH,
    plane_camera,
    row_picks,
    weigh_working,
    weighted_rows,
    word_marks,
)

ROWS = Area(8, 54, 206, 256)
COLORS = dict(zip(MEANINGS, (RIVER, MONEY), strict=True))
ARC_PIXELS, ARC_PIECES = 62, 12
ABOVE = -math.pi / 2


def plane_panel(lesson: Lesson, pinned: Lesson | None) -> Panel:
    path, tip = lesson.descent.history, xy(lesson.weighing.query)
    old = (pinned or lesson).descent.history
    camera = plane_camera(lesson.weighing, np.vstack([path, old, HAND_SET_QUERY]))
    query = Style(color="accent", pick=("step",))
    start = Style(color="accent", drag=Edit("start", ("start",)), tip="The start: drag to move")
    marks = [
        *axes(camera, numbered=False),
        *word_marks(lesson.weighing),
        *target_marks(lesson, float(np.max(camera.scale))),
        line("path", *xy(path), upto=SHOWN, width=4, color="accent", opacity=0.35),
        arrow("query", (0, 0), tip, width=3, gaps=(0, 4), color="accent"),
        circle("tip", *tip, 5, **query | Style(tip="The learned query")),
        label(
            "query name", *tip, "query", gap=9, bold=True, **query | Style(opacity=lesson.pointing)
        ),
        circle("start", *xy(path[0]), 6.5, fill=0.15, width=1.8, **start),
        label("start name", *xy(path[0]), "start", gap=9, angle=2.4, size=14, color="accent"),
    ]
    if pinned:
        marks += [
            line("pinned path", *xy(old), width=1.5, dashed=True, color="muted"),
            *ghost_dot("query", old[-1], "ink"),
        ]
    title, hint = "Across is river, up is money", "Drag the start, or any word."
    return Panel("plane", PLANE_WIDTH, marks, title, hint, camera=camera)


def target_marks(lesson: Lesson, scale: float) -> list[Mark]:
    """The query that `weigh` set by hand, and the angle to it."""
    x, y = HAND_SET_QUERY
    angle = Style(color="accent", pick=("angle",), opacity=lesson.pointing)
    turned = np.radians(TARGET_DEGREES + np.outer(np.linspace(0, 1, ARC_PIECES + 1), lesson.turns))
    arc = [(ARC_PIXELS / scale * np.cos(t), ARC_PIXELS / scale * np.sin(t)) for t in turned]
    gaps = [f"{number(abs(turn), 0)}° from the target" for turn in lesson.turns]
    return [
        rule("target line", (0, 0), (x * 3, y * 3), dashed=True, color="muted"),
        circle("target", x, y, 8, fill=0, width=1.5, tip="The query that was set by hand"),
        circle("target centre", x, y, 2.5),
        label("target name", x, y, "target", gap=10, angle=-2.3, size=14),
        *(rule(f"arc{i}", *ends, width=2, **angle) for i, ends in enumerate(pairwise(arc))),
        text(
            "angle",
            PLANE_WIDTH - 14,
            36,
            gaps,
            anchor="end",
            bold=True,
            **angle | Style(fixed=True, tip="The angle from the query to the target"),
        ),
    ]


def sentence_panel(lesson: Lesson, which: int, pinned: Lesson | None) -> Panel:
    blend, meaning = lesson.weighing.blends[which], lesson.answers[which]
    marks, ys = weighted_rows(lesson.weighing, which, ROWS, blend.weights)
    size = min(14.5, ROWS.height / len(ys) - 1)
    for name, x, values in (("match", 250, blend.matches), ("weight", 298, blend.weights)):
        style = Style(color="ink" if name == "weight" else "muted")
        marks.append(text(f"heading {name}", x, 42, name, size=12, anchor="end", color="muted"))
        marks += [
            text(
                f"{name}{i}",
                x,
                ys[i],
                numbers(values[:, i], 2),
                size=size,
                anchor="end",
                bold=name == "weight",
                **style | Style(pick=pick),
            )
            for i, pick in enumerate(row_picks(lesson.weighing, which))
        ]
    others = lesson.taught_as(meaning)
    for place, other in enumerate(others if len(others) > 1 else ()):
        style = Style(color=COLORS[meaning], tip=lesson.weighing.blends[other].sentence)
        style |= Style(click=Edit("show", (meaning, str(place))))
        fill = 1 if other == which else 0.12
        marks.append(
            box(
                f"show{place}",
                8 + 28 * place,
                29,
                25,
                21,
                fill=fill,
                text=str(other + 1),
                size=13,
                **style,
            )
        )
    marks += guess_marks(lesson, which, pinned)
    return Panel(meaning, SENTENCE_WIDTH, marks, f"{which + 1}. {blend.sentence}")


def guess_marks(lesson: Lesson, which: int, pinned: Lesson | None) -> list[Mark]:
    """The chance of money, on a line whose ends are certainty."""

    def along(chance: Floats) -> Floats:
        return LEFT + 6 + (RIGHT - LEFT - 12) * chance

    meaning, chances = lesson.answers[which], lesson.descent.chances[SHOWN, which]
    x, end = along(chances), along(np.array(MEANINGS.index(meaning), float))[()]
    said = [f"{percent(max(c, 1 - c))} {MEANINGS[int(c > 0.5)]}" for c in chances]
    guess, taught = Style(color="accent", pick=("guess", str(which))), Style(color=COLORS[meaning])
    marks = [
        *spectrum("lean", LEFT, RIGHT, LINE, list(COLORS.items())),
        rule("answer", (end, LINE - 9), (end, LINE + 14), width=2, **taught),
        text("answer name", end, LINE + 24, "the answer", size=14, anchor="middle", **taught),
        circle("first guess", x[0], LINE, 4, color="muted", tip="Its guess at the start"),
        arrow("shift", (x[0], LINE), (x, LINE), width=2, gaps=(5, 9), color="accent"),
        circle("guess", x, LINE, 7, **guess | Style(tip="Its guess")),
        label("guess name", x, LINE, said, gap=11, angle=ABOVE, bold=True, **guess),
    ]
    then = [each.words for each in pinned.weighing.blends] if pinned else []
    if pinned and (words := lesson.weighing.blends[which].words) in then:
        old = along(pinned.descent.chances[-1, then.index(words)])
        marks += [
            circle("pin", old, LINE, 11, fill=0, width=1.5, dashed=True),
            label("pin name", old, LINE, "pinned", gap=13, angle=ABOVE, size=12, rank="spare"),
        ]
    return marks


def learn_working(lesson: Lesson, selected: Selection) -> Working | None:
    match selected:
        case ("step",):
            return step_working(lesson)
        case ("angle",):
            return angle_working(lesson)
        case ("guess" | "row", which, *_) if int(which) >= len(lesson.answers):
            return None
        case ("guess", which):
            return guess_working(lesson, int(which))
    return weigh_working(lesson.weighing, selected)


def step_working(lesson: Lesson) -> Working:
    """The one step that led to each frame."""
    descent, before, rates = lesson.descent, np.maximum(SHOWN - 1, 0), QUERY_RATE * (SHOWN > 0)
    sums = []
    for axis, name in enumerate(("across", "up")):
        was = descent.history[before, axis]
        slopes = {
            f"{meaning} sentences": (
                descent.slopes[before][:, lesson.taught_as(meaning), axis].sum(axis=1)
                / len(lesson.answers)
            )
            for meaning in MEANINGS
        } | ({"weight decay": lesson.decay * was} if lesson.decay else {})
        terms = [
            Term(cause, [product(r, -s) for r, s in zip(rates, slope, strict=True)], -rates * slope)
            for cause, slope in slopes.items()
        ]
        sums.append(Sum([Term("before", "", was), *terms], name, descent.history[SHOWN, axis]))
    return Working([f"Step {n}: rate × pull" if n else "No step yet" for n in SHOWN], sums)


def angle_working(lesson: Lesson) -> Working:
    turns = lesson.turns
    low, high = TARGET_DEGREES + np.minimum(turns, 0), TARGET_DEGREES + np.maximum(turns, 0)
    upper, lower = zip(
        *(("query", "target") if t > 0 else ("target", "query") for t in turns), strict=True
    )
    terms = [
        Term([f"the {name}" for name in upper], "", high),
        Term([f"less the {name}" for name in lower], [f"at {d}°" for d in numbers(low, 1)], -low),
    ]
    notes = [
        (
            "The target is the query that was set by hand. Training never sees it."
            if pointing
            else "A query of zero has no direction."
        )
        for pointing in lesson.pointing
    ]
    return Working(
        "Degrees up from the river axis", [Sum(terms, "between them", abs(turns))], notes
    )


def guess_working(lesson: Lesson, which: int) -> Working:
    blend, chances = lesson.weighing.blends[which], lesson.descent.chances[SHOWN, which]
    scores = blend.output @ READOUT
    terms = [
        Term(word, [product(weight, own, 2) for weight in weights], weights * own)
        for word, weights, own in zip(
            blend.written, blend.weights.T, blend.vectors @ READOUT, strict=True
        )
    ]
    notes = [
        f"The chance of money is 1 ÷ (1 + e^{number(-score, 2)}) = {number(chance)}, and of river"
        f" {number(1 - chance)}."
        for score, chance in zip(scores, chances, strict=True)
    ]
    title = f"Weight × {READOUT[1]:g} × (up − across)"
    return Working(title, [Sum(terms, "the blend’s score", scores)], notes)
