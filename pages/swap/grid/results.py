"""The small live result in a cell of the grid. Each tool has one picture, whatever the table."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from engine.arrays import Floats, Ints
from engine.embedding import Vectors
from ui.draw import (
    Column,
    Marks,
    Room,
    Style,
    bars,
    circle,
    fan,
    line_height,
    paragraph,
    role_for,
    text,
    text_width,
    widest,
)
from ui.scene import Pick, Working, explains
from ui.scene.wording import listed, numbers, short
from ui.views import softmax_sum
from ui.views.embedding import Answer, answer_pick
from ui.views.ranking import Web, score_pick

from .._shared.advice import CROSSINGS, Advice, authority, popularity
from .cells import SECONDS, Cell

MOST_THINGS = 4
TIGHT, STACKED_ROW = 150, 34  # in a room narrower than that, a name goes above its bar


def _spread(stages: int) -> Ints:
    """Which of a run's stages a cell shows. Most of the moving happens early."""
    return (np.linspace(0, 1, len(SECONDS)) ** 2 * (stages - 1)).round().astype(int)


def bubbles(room: Room, names: list[str], scores: Floats, picks: Sequence[Pick]) -> Marks:
    """As many as fit side by side, and at least two. `scores` is (frames, names)."""
    fitting = int(room.width // (widest(names, "dense") + 4))
    room = room.trim(bottom=4).at_most(height=120)
    slots = room.columns(*["1fr"] * min(max(2, fitting), max(3, len(names))))
    role = role_for(room.height / 5, names[: len(slots)], slots[0].width - 4)
    for slot, name, score, pick in zip(slots, names, scores.T, picks, strict=False):
        top, middle, foot = slot.rows("1fr", line_height(role), line_height(role))
        r = 2 + (min(top.width, top.height) / 2 - 4) * np.sqrt(score / scores.max())
        yield circle(top.at(), r, fill=0.45, color="pages", pick=pick, tip=name)
        yield text(middle, name, role, "middle", pick=pick)
        yield text(foot, numbers(score, 2), role, "middle", color="muted", pick=pick)


def headed_bars(
    cell: Cell, room: Room, heading: str, names: list[str], values: Floats, picks: Sequence[Pick]
) -> Marks:
    """The first so many as fit. `values` is (frames, names)."""
    head, body = (
        room.trim(bottom=0 if room.width < TIGHT else 3)
        .at_most(height=130)
        .rows(line_height("tick"), "1fr")
    )
    yield text(head, heading, "tick")
    n = body.holds(STACKED_ROW) if room.width < TIGHT else body.holds()
    if names:
        rows = names[:n], values[:, :n], cell.color, picks[:n]
        yield from bars(body, *rows, key=cell.key, top=1, ranked=False, digits=2)


@dataclass(frozen=True)
class Scores:
    """Passed around: circles that grow with their score."""

    web: Web

    @property
    def best(self) -> list[str]:
        return [self.web.company.rows[i] for i in self.web.order[:MOST_THINGS]]

    @property
    def values(self) -> dict[str, float]:
        return {name: float(self.web.ranking.scores[self.web.index[name]]) for name in self.best}

    @property
    def finding(self) -> str:
        top = max(self.values.values())
        leaders = [name for name, score in self.values.items() if score > top - 1e-9]
        return f"{listed(leaders, 2)} {'tie for first' if leaders[1:] else 'matters most'}"

    def draw(self, cell: Cell, room: Room) -> Marks:
        last = len(self.web.scores) - 1
        rounds = np.array([0, 1, 2, last]).clip(max=last)
        scores = self.web.scores[cell.timed(rounds)][:, self.web.order[:MOST_THINGS]]
        picks = [cell.pick(score_pick(self.web, name), rounds) for name in self.best]
        return bubbles(room, self.best, scores, picks)


@dataclass(frozen=True)
class Suggested:
    """Passed around from one person: those they might follow."""

    advice: Advice

    @property
    def values(self) -> dict[str, float]:
        return dict(self.advice.found.suggestions[:MOST_THINGS])

    @property
    def finding(self) -> str:
        person = short(self.advice.person)
        if not self.values:
            return f"{person} has nobody left to follow"
        why = ", by popularity alone" if self.advice.found.by_popularity else ""
        return f"{person} might follow {short(next(iter(self.values)))}{why}"

    def draw(self, cell: Cell, room: Room) -> Marks:
        found, names = self.advice.found, list(self.values)
        if not names:
            return Absent(f"{self.finding}.").draw(cell, room)
        frames = np.r_[np.flatnonzero(CROSSINGS % 2), len(CROSSINGS) - 1]  # each way out; the end
        if found.by_popularity:
            scores, explained = np.array([list(self.values.values())]), popularity
        else:
            columns = [found.follows.columns.index(name) for name in names]
            scores, explained = self.advice.authorities[cell.timed(frames)][:, columns], authority
        picks = [cell.pick(explained(self.advice, name), frames) for name in names]
        return bubbles(room, names, scores, picks)


@dataclass(frozen=True)
class Nearness:
    """Predicted: bars that grow as things come to be like the one asked about."""

    models: list[Vectors]
    answer: Answer

    @property
    def shown(self) -> list[int]:
        """The two nearest, and one that is further off."""
        return list(dict.fromkeys([0, 1, len(self.answer.words) - 1]))[: len(self.answer.words)]

    @property
    def values(self) -> dict[str, float]:
        return {self.answer.words[i]: float(self.answer.scores[-1, i]) for i in self.shown}

    @property
    def finding(self) -> str:
        nearest = next(iter(self.values), "nothing else")
        return f"{short(nearest)} is most like {short(self.answer.question.about[0])}"

    def draw(self, cell: Cell, room: Room) -> Marks:
        every, stages = np.arange(len(self.models)), _spread(len(self.models))
        cosines, names = self.answer.scores[cell.timed(stages)][:, self.shown], list(self.values)
        picks = [cell.pick(answer_pick(self.answer, self.models, every, n), stages) for n in names]
        heading = f"How like {self.answer.question.about[0]}"
        return headed_bars(cell, room, heading, names, cosines, picks)


@dataclass(frozen=True)
class Weights:
    """Weighed: lines from one asker to its company, which thicken as it trains."""

    asker: str
    names: list[str]
    matches: Floats  # (stages, names)
    weights: Floats
    note: str

    @property
    def shown(self) -> list[int]:
        return sorted(np.argsort(-self.weights[-1], kind="stable")[:MOST_THINGS].tolist())

    @property
    def values(self) -> dict[str, float]:
        return {self.names[i]: float(self.weights[-1, i]) for i in self.shown}

    @property
    def finding(self) -> str:
        return f"{short(self.asker)} weighs “{short(self.names[self.weights[-1].argmax()])}” most"

    def draw(self, cell: Cell, room: Room) -> Marks:
        stages, names = _spread(len(self.weights)), list(self.values)
        weights = self.weights[cell.timed(stages)][:, self.shown]
        pick = cell.pick(softmax(self), stages)
        if room.width < TIGHT:  # no room for lines, or for more than what a report says
            order = np.argsort(-weights[-1], kind="stable")
            said = [names[i].rpartition(": ")[2] for i in order]
            picks, heading = [pick] * len(said), f"{self.asker} weighs"
            yield from headed_bars(cell, room, heading, said, weights[:, order], picks)
            return
        room = room.trim(bottom=4).at_most(320, 34 * len(names))
        asker, rest = room.columns(min(room.width / 4, text_width(self.asker)), "1fr", gap=4)
        printed = [numbers(each, 2) for each in weights.T]
        columns = [Column(names, anchor="start", style=Style(color="ink")), Column(printed)]
        styles = [Style(color=cell.color, pick=pick, tip=name) for name in names]
        yield text(asker, self.asker, anchor="end", bold=True)
        yield from fan(rest, rest.at(0), weights, columns, styles)


@explains("weights")
def softmax(weighed: Weights) -> Working:
    row = softmax_sum(weighed.names, weighed.matches, weighed.weights, weighed.shown[0], 8)
    note = f"Each is e to the power of its match, divided by the total. {weighed.note}"
    return Working(f"What {short(weighed.asker)} weighs", [row], note)


@dataclass(frozen=True)
class Absent:
    """A cell with no result says why."""

    finding: str

    @property
    def values(self) -> dict[str, float]:
        return {}

    def draw(self, cell: Cell, room: Room) -> Marks:
        yield from paragraph(room, self.finding, "tick", tip=self.finding, excerpt=True)


Result = Scores | Suggested | Nearness | Weights | Absent
Results = dict[str, Result]
