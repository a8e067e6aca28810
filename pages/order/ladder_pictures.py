"""The three panels of `ladder`, and its arithmetic."""

import math
from itertools import zip_longest

import numpy as np

from engine.attention import AVERAGE_KINDS
from ui.marks import Edit, Mark, Selection, Style, arrow, box, circle, label, text, thing_color, xy
from ui.picture import Panel, Sum, Term, Working
from ui.pictures import Area, axes, camera_on, ghost_dot, vector
from ui.scene.retiming import retimed
from ui.scene.wording import number, point, product, short

from ._shared.sentences import spoken, written
from .ladder_paths import BEND_NAMES, LINEAR, Ladder, Path, position_id, position_name

VECTORS_WIDTH, PATHS_WIDTH, RUNGS_WIDTH = 220, 370, 310
COLORS = (thing_color(3), thing_color(4))
SIDES = ("first", "second")
AXES = ("across", "up")
RUNG_HEIGHT = 75
MOST_NAMED = 5  # a longer path has no room for its words, so each is named only as it is laid


def vectors_panel(ladder: Ladder) -> Panel:
    seen = [(-3, -4), (4, 4), *ladder.places.values()]
    camera = camera_on(Area(22, 62, VECTORS_WIDTH - 34, 300), seen)
    marks = axes(camera, numbered=False)
    for word in dict.fromkeys(word for path in ladder.paths for word in path.words):
        drag = Edit("moved", (word,))
        marks += vector(word, ladder.places[word], color="ink", words=written(word), drag=drag)
    for place in range(ladder.length * ladder.placed):
        name = position_id(place)
        style = Style(color="accent", opacity=np.where(ladder.rung_at > 0, 1, 0.3))
        touch = Style(drag=Edit("moved", (name,)), tip=f"{position_name(place)}: drag to move")
        marks.append(circle(name, *ladder.places[name], 9, text=str(place + 1), **style | touch))
    title = "Words, and positions" if ladder.placed else "Words"
    return Panel("vectors", VECTORS_WIDTH, marks, title, "Drag any of them.", camera=camera)


def paths_panel(ladder: Ladder, pinned: Ladder | None) -> Panel:
    rung_at = ladder.rung_at
    old_ends = [path.ends[:, None] for path in pinned.paths] if pinned else []
    seen = np.concatenate([*(path.joints for path in ladder.paths), *old_ends], axis=1)
    camera = camera_on(Area(40, 92, PATHS_WIDTH - 56, 300), seen[rung_at])
    marks = [
        *axes(camera, numbered=False),
        box("key", 0, 26, PATHS_WIDTH, 44, color="paper", fixed=True),
        circle("origin", 0, 0, 3.5, color="muted"),
        label("origin name", 0, 0, "start", angle=2.4, size=13, color="muted", rank="spare"),
    ]
    arrived = np.arange(len(rung_at)) >= ladder.length - 1
    ends = [xy(path.ends[rung_at]) for path in ladder.paths]
    marks.append(
        arrow(
            "gap",
            *ends,
            head=False,
            gaps=(11, 11),
            width=2,
            **Style(color="accent", opacity=arrived, pick=("gap", "")),
        )
    )
    marks += path_marks(ladder, 0) + path_marks(ladder, 1)
    for side, old in enumerate(old_ends):
        marks += ghost_dot(SIDES[side], old[rung_at, 0].T, COLORS[side])
    gaps = ladder.gaps[rung_at]
    middle = xy((ladder.paths[0].ends + ladder.paths[1].ends)[rung_at] / 2)
    marks.append(
        label(
            "gap name",
            *middle,
            [apart(gap) for gap in gaps],
            gap=14,
            size=16,
            bold=True,
            color="accent",
            opacity=arrived,
            pick=("gap", ""),
            tip="The distance between the ends",
        )
    )
    hint = "An arrow a word, head to tail. They end at the average."
    if ladder.length > MOST_NAMED:
        hint = "An arrow a word, head to tail. Point at one for its word."
    return Panel("paths", PATHS_WIDTH, marks, "Two paths", hint, camera=camera)


def path_marks(ladder: Ladder, side: int) -> list[Mark]:
    path, color, rung_at = ladder.paths[side], COLORS[side], ladder.rung_at
    joints, frames = path.joints[rung_at], np.arange(len(rung_at))
    sentence = spoken(path.words)
    key = Style(color=color, fixed=True)
    y = 39 + 20 * side
    marks = [
        arrow(f"key{side}", (10, y), (40, y), width=2.4, **key | Style(dashed=bool(side))),
        text(
            f"sentence{side}",
            48,
            y,
            sentence,
            bold=True,
            fit=PATHS_WIDTH - 60,
            **key | Style(write=(Edit("retype", (SIDES[side],)), sentence), tip="Click to retype"),
        ),
    ]
    other = ladder.paths[1 - side].joints[0].mean(axis=0)
    for i, word in enumerate(path.words):
        laid = frames >= i
        tail = joints[:, i]
        head = np.where(laid[:, None], joints[:, i + 1], tail)
        style = Style(color=color, opacity=laid, pick=("term", str(side), str(i)))
        middle = (joints[:, i] + joints[:, i + 1]) / 2
        across, up = middle[0] - other
        marks += [
            arrow(
                f"step{side}-{i}",
                xy(tail),
                xy(head),
                width=2.4,
                gaps=(0, 7 * (i == len(path.words) - 1)),
                **style | Style(dashed=bool(side), tip=f"{written(word)}, word {i + 1}"),
            ),
            label(
                f"step name{side}-{i}",
                *xy(middle),
                short(written(word), 12),
                size=14,
                gap=5,
                angle=math.atan2(-up, across),
                **style | Style(opacity=frames == i if ladder.length > MOST_NAMED else laid),
            ),
        ]
    # A ring and a dot, so that both show where they meet.
    end = Style(color=color, opacity=frames >= len(path.words) - 1, pick=("end", str(side), ""))
    r, fill, width = (10, 0, 2.4) if side else (5.5, 1, 0)
    marks.append(
        circle(
            f"end{side}",
            *xy(path.ends[rung_at]),
            r,
            fill=fill,
            width=width,
            **end | Style(tip=f"The average of the {SIDES[side]} sentence"),
        )
    )
    return marks


def apart(gap: float) -> str:
    return f"{number(gap, 2 if gap >= 0.01 else 4)} apart" if gap else "same point"


def algebra(ladder: Ladder) -> list[tuple[str, str, str]]:
    """Each rung's name, its formula, and what the formula comes to."""
    return [
        ("Average", "h = mean(word)", "a sum is the same in any order"),
        ("Add positions", "h = mean(word + position)", "= mean(word) + mean(position)"),
        ("Add a linear map", "h = mean(A·(word + position))", "= A·(mean(word) + mean(position))"),
        (
            "Add a non-linearity",
            f"h = mean({BEND_NAMES[ladder.bend]}(word + position))",
            "in general, this does not split",
        ),
    ]


def rungs_panel(ladder: Ladder) -> Panel:
    rung_at, frames = ladder.rung_at, np.arange(len(ladder.rung_at))
    top = 27 + RUNG_HEIGHT * np.arange(len(AVERAGE_KINDS))
    marks = [
        box("here", 4, top[rung_at], RUNGS_WIDTH - 8, RUNG_HEIGHT - 1, fill=0.1, color="accent")
    ]
    for rung, (name, formula, result) in enumerate(algebra(ladder)):
        y, reached = top[rung] + 12, Style(opacity=np.where(rung_at >= rung, 1, 0.35))
        done = frames >= ladder.length - 1 + rung
        gap, here = ladder.gaps[rung], rung_at == rung
        marks += [
            text(f"name{rung}", 12, y, f"{rung + 1}. {name}", bold=True, **reached),
            text(
                f"gap{rung}",
                RUNGS_WIDTH - 12,
                y,
                apart(gap),
                anchor="end",
                bold=bool(gap),
                **Style(
                    opacity=done,
                    color="accent" if gap else "muted",
                    pick=("gap", str(rung)),
                    tip=f"Rung {rung + 1}: the distance between the ends",
                ),
            ),
            text(f"formula{rung}", 28, y + 18, formula, size=14, **reached),
            text(f"result{rung}", 39, y + 35, result, size=14, color="muted", opacity=here),
        ]
        for side, path in enumerate(ladder.paths):
            style = Style(
                color=COLORS[side],
                opacity=done & here,
                pick=("end", str(side), str(rung)),
                tip=f"Rung {rung + 1}: where the {SIDES[side]} sentence ends",
            )
            words = f"{'●○'[side]} {point(path.ends[rung])}"
            marks.append(
                text(f"end{rung}-{side}", 39 + 124 * side, y + 52, words, size=13, **style)
            )
    hint = (
        "Click a number or an arrow for its sum."
        if ladder.placed
        else "Every position is now zero."
    )
    return Panel("rungs", RUNGS_WIDTH, marks, "The ladder", hint)


def ladder_working(ladder: Ladder, selected: Selection) -> Working | None:
    """A selection that names no rung follows the one on show."""
    match selected:
        case ("term", side, i) if int(i) < len(ladder.paths[int(side)].words):
            working, rung = _term_working(ladder, ladder.paths[int(side)], int(i)), ""
        case ("end", side, rung):
            working = _end_working(ladder.paths[int(side)], int(side))
        case ("gap", rung):
            working = _gap_working(ladder)
        case _:
            return None
    return retimed(working, np.array([int(rung)]) if rung else ladder.rung_at)


def _on_each_rung(title: str) -> list[str]:
    return [f"Rung {rung + 1}: {title}" for rung in range(len(AVERAGE_KINDS))]


def _term_working(ladder: Ladder, path: Path, i: int) -> Working:
    word, position, n = path.vectors[i], path.positions[i], len(path.words)
    name, sums = short(written(path.words[i]), 14), []
    for axis, direction in enumerate(AXES):
        own = (name, number(word[axis], 2), word[axis])
        where = (position_name(i), number(position[axis], 2), position[axis])
        both = word + position
        mapped = [
            (f"A × {AXES[k]}", product(a, both[k], 2), a * both[k])
            for k, a in enumerate(LINEAR[axis])
        ]
        bent = (
            "bent",
            f"{BEND_NAMES[ladder.bend]}({number(both[axis], 2)})",
            path.terms[-1, i, axis],
        )
        rows = zip_longest([own], [own, where], mapped, [bent], fillvalue=("", "", 0.0))
        terms = [
            Term([r[0] for r in row], [f"{r[1]} ÷ {n}" for r in row], [r[2] / n for r in row])
            for row in rows
        ]
        sums.append(Sum(terms, direction, path.steps[:, i, axis]))
    note = (
        f"{name} {point(word)} + {position_name(i)} {point(position)} = {point(word + position)}."
    )
    rows_of_a = f" A has rows {point(LINEAR[0], 1)} and {point(LINEAR[1], 1)}."
    notes = [f"There are {n} words, so each counts for 1 ÷ {n}.", note, note + rows_of_a, note]
    return Working(_on_each_rung(f"the arrow for “{name}”"), sums, notes)


def _end_working(path: Path, side: int) -> Working:
    sums = []
    for axis, direction in enumerate(AXES):
        terms = [
            Term(
                written(word),
                [f"{number(t, 2)} ÷ {len(path.words)}" for t in path.terms[:, i, axis]],
                path.steps[:, i, axis],
            )
            for i, word in enumerate(path.words)
        ]
        sums.append(Sum(terms, direction, path.ends[:, axis]))
    return Working(_on_each_rung(f"where the {SIDES[side]} sentence ends"), sums)


def _gap_working(ladder: Ladder) -> Working:
    first, second = (path.ends.T for path in ladder.paths)
    terms = [
        Term(
            direction,
            [f"({number(a, 2)} to {number(b, 2)})²" for a, b in zip(one, other, strict=True)],
            (one - other) ** 2,
        )
        for direction, one, other in zip(AXES, first, second, strict=True)
    ]
    notes = [f"Its square root is the distance, {number(gap)}." for gap in ladder.gaps]
    return Working(
        _on_each_rung("from one end to the other"),
        [Sum(terms, "squared distance", ladder.gaps**2)],
        notes,
    )
