"""The three lanes: how far each model has read, how fast, and the neighbours it has found."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from engine.arrays import unit
from engine.embedding import RACE_MODELS, Runner
from ui.marks import Edit, Mark, Selection, Style, box, circle, rule, text
from ui.picture import Panel, Sum, Term, Working
from ui.scene.wording import number, short

from .dot_products import dot_terms

NAMES = {"bengio": "Bengio 2003", "cbow": "CBOW", "skipgram": "Skip-gram"}
COLORS = {"bengio": "thing1", "cbow": "thing2", "skipgram": "accent"}
TASKS = {
    "bengio": "earlier words guess the next, out of all words",
    "cbow": "the window’s average guesses its middle",
    "skipgram": "the middle guesses each neighbour",
}
WIDTH, LEFT, TRACK, TOP, PITCH = 580, 14, 400, 42, 99
NEIGHBOURS, CHIP = 4, 116

Moment = dict[str, Runner]


@dataclass(frozen=True)
class Lane:
    name: str
    runners: list[Runner]  # at each frame
    word: str
    nearest: list[list[tuple[str, float]]]

    @classmethod
    def of(cls, name: str, moments: Sequence[Moment], word: str) -> "Lane":
        runners = [moment[name] for moment in moments]
        distinct = {runner.read: runner.model for runner in runners}
        found = {read: model.nearest(word, NEIGHBOURS) for read, model in distinct.items()}
        return cls(name, runners, word, [found[runner.read] for runner in runners])


def duration(seconds: float) -> str:
    return f"{seconds:.2f} s" if seconds >= 1 else f"{1000 * seconds:.0f} ms"


def rough(value: float) -> str:
    """To two figures: a measured speed deserves no more."""
    return f"{float(f'{value:.2g}'):,.10g}"


def lanes_panel(lanes: Sequence[Lane], pinned: Moment | None, remark: str) -> Panel:
    marks = []
    for lane in lanes:
        top = TOP + PITCH * RACE_MODELS.index(lane.name)
        marks += _track(lane, top, pinned[lane.name] if pinned else None) + _chips(lane, top + 42)
    title = f"Each reads the same {lanes[0].runners[0].length:,} words"
    hint = "Timed on the computer that runs this app. Neighbours are by cosine. Click any number."
    if pinned:
        hint = "A dashed ring is where a runner at the pinned speed would be, on the same clock."
    if remark:
        title = f"{remark}Showing “{short(lanes[0].word)}”."
    return Panel("lanes", WIDTH, marks, title, hint)


def _track(lane: Lane, top: float, pinned: Runner | None) -> list[Mark]:
    name, y, tinted = lane.name, top + 24, Style(color=COLORS[lane.name])
    timed = tinted | Style(pick=("speed", name))
    along = TRACK * np.array([runner.read / runner.length for runner in lane.runners])
    speeds = [f"{rough(r.speed)} words/s" if r.speed else "" for r in lane.runners]
    times = [("done in " * r.finished) + duration(r.seconds) for r in lane.runners]
    marks = [
        text(f"{name}/name", LEFT - 6, top, NAMES[name], size=16, bold=True, **tinted),
        text(f"{name}/task", LEFT + 92, top, TASKS[name], size=14, color="muted"),
        box(f"{name}/track", LEFT, y - 4, TRACK, 8, fill=0.14, **tinted),
        box(f"{name}/run", LEFT, y - 4, along, 8, fill=0.85, **timed),
        rule(f"{name}/finish", (LEFT + TRACK, y - 11), (LEFT + TRACK, y + 11), width=2),
        circle(f"{name}/runner", LEFT + along, y, 8, **timed | Style(tip=NAMES[name])),
        text(f"{name}/speed", WIDTH - 18, y, speeds, bold=True, anchor="end", **timed),
        text(f"{name}/time", WIDTH - 18, top + 4, times, size=14, anchor="end", **timed),
    ]
    if pinned and pinned.speed:
        # Where a runner at the pinned speed would be on the same clock.
        ghost = np.array([min(1, pinned.speed * r.seconds / r.length) for r in lane.runners])
        was = f"pinned: {rough(pinned.speed)} words/s"
        marks += [
            circle(f"{name}/pin", LEFT + TRACK * ghost, y, 11, fill=0, width=1.5, dashed=True),
            text(f"{name}/was", WIDTH - 18, y + 53, was, size=12, anchor="end", color="muted"),
        ]
    return marks


def _chips(lane: Lane, y: float) -> list[Mark]:
    asking = Style(write=(Edit("ask_about"), lane.word), tip="Ask about another word")
    marks = [
        text(f"{lane.name}/asked", LEFT - 6, y + 13, f"near {lane.word}", size=14, fit=86, **asking)
    ]
    for rank, found in enumerate(zip(*lane.nearest, strict=True)):
        marks.append(
            box(
                f"{lane.name}/near{rank}",
                LEFT + 86 + rank * CHIP,
                y,
                CHIP - 4,
                26,
                fill=[0.06 + 0.26 * max(0, cosine) ** 2 for _, cosine in found],
                text=[f"{_chip_name(word)} {number(cosine, 2)}" for word, cosine in found],
                size=13,
                color=COLORS[lane.name],
                pick=("near", lane.name, str(rank)),
                tip=f"{NAMES[lane.name]}: neighbour {rank + 1} of {lane.word}",
            )
        )
    return marks


def _chip_name(word: str) -> str:
    """A word that is a number would run into its cosine."""
    return f"“{short(word, 9)}”" if word[-1].isdigit() else short(word, 11)


def lane_working(lanes: Sequence[Lane], selected: Selection) -> Working | None:
    for lane in lanes:
        if selected == ("speed", lane.name):
            return _speed_working(lane)
        if selected[:2] == ("near", lane.name) and int(selected[2]) < len(lane.nearest[0]):
            return _cosine_working(lane, int(selected[2]))
    return None


def _speed_working(lane: Lane) -> Working:
    speeds = [round(runner.speed) for runner in lane.runners]
    hows = [f"{runner.read:,} ÷ {runner.seconds:.5f}" for runner in lane.runners]
    return Working(
        f"{NAMES[lane.name]}: speed",
        [Sum([Term("words ÷ seconds", hows, speeds)], "words a second", speeds)],
        "The seconds are one core’s time in this model’s loop alone, without compiling or"
        " drawing. They differ a little from run to run.",
    )


def _cosine_working(lane: Lane, rank: int) -> Working:
    words, cosines = zip(*(found[rank] for found in lane.nearest), strict=True)
    labels = lane.runners[0].model.labels
    both = unit(
        np.array(
            [
                runner.model.vectors[[labels.index(lane.word), labels.index(word)]]
                for runner, word in zip(lane.runners, words, strict=True)
            ]
        )
    )
    return Working(
        [f"{NAMES[lane.name]}: {short(lane.word, 12)} and {short(word, 12)}" for word in words],
        [Sum(dot_terms(both[:, 0], both[:, 1], 5), "cosine", cosines)],
        "Both vectors are first scaled to length 1.",
    )
