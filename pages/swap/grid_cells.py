"""The small live result in a cell of the grid. Each tool has one picture, whatever the table."""

from dataclasses import dataclass

import numpy as np

from engine.arrays import Floats, Ints
from engine.embedding import Vectors
from ui.marks import Mark, Selection, Style, arrow, box, circle, text
from ui.picture import Working
from ui.pictures import Area
from ui.pictures.area import wrap
from ui.scene.retiming import retimed
from ui.scene.wording import listed, numbers, short
from ui.views.ranking import large_web
from ui.views.embedding import Answer, answer_working
from ui.views.ranking import Web
from ui.views.softmax import softmax_sum

from .follow import working as follow_working
from .follow_pictures import CIRCLE, Advice

STEPS = 4  # frames in which a cell goes from its start to its result
MOST_THINGS, MOST_LINES = 4, 4


def _spread(stages: int) -> Ints:
    """Which of a run's stages the steps show. Most of the moving happens early."""
    return (np.linspace(0, 1, STEPS) ** 2 * (stages - 1)).round().astype(int)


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

    def _rounds(self, step_at: Ints) -> Ints:
        return np.array([0, 1, 2, len(self.web.scores) - 1]).clip(max=len(self.web.scores) - 1)[
            step_at
        ]

    def marks(self, key: str, area: Area, step_at: Ints) -> list[Mark]:
        things = [self.web.index[name] for name in self.best]
        scores, rounds = self.web.scores[:, things], self._rounds(step_at)
        return bubbles(key, area, self.best, scores[rounds], scores[rounds].max(), "node")

    def working(self, selected: Selection, step_at: Ints) -> Working | None:
        sums = large_web.working(self.web, selected)
        return sums and retimed(sums, self._rounds(step_at))


def bubbles(
    key: str, area: Area, names: list[str], scores: Floats, largest: float, kind: str
) -> list[Mark]:
    pitch, marks = area.width / max(len(names), 3), []
    for i, name in enumerate(names):
        x, pick = area.left + (i + 0.5) * pitch, Style(pick=(key, kind, name))
        r = 2 + 17 * np.sqrt(scores[:, i] / largest)
        marks += [
            circle(
                f"{key} dot\n{name}",
                x,
                area.top + 21,
                r,
                fill=0.45,
                **pick | Style(color="pages", tip=name),
            ),
            text(
                f"{key} name\n{name}",
                x,
                area.top + 50,
                name,
                size=14,
                anchor="middle",
                fit=pitch - 2,
                **pick,
            ),
            text(
                f"{key} score\n{name}",
                x,
                area.top + 66,
                numbers(scores[:, i], 2),
                size=13,
                anchor="middle",
                **pick | Style(color="muted"),
            ),
        ]
    return marks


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
        why = ", by popularity alone" * self.advice.found.by_popularity
        return f"{person} might follow {short(next(iter(self.values)))}{why}"

    def _frames(self, step_at: Ints) -> Ints:
        return np.array([CIRCLE + 1, CIRCLE + 3, CIRCLE + 5, Advice.frames - 1])[step_at]

    def marks(self, key: str, area: Area, step_at: Ints) -> list[Mark]:
        found, names = self.advice.found, list(self.values)
        if not names:
            return Absent(f"{self.finding}.").marks(key, area, step_at)
        if found.by_popularity:
            scores = np.tile(list(self.values.values()), (len(step_at), 1))
            return bubbles(key, area, names, scores, scores.max(), "popular")
        columns = [found.follows.columns.index(name) for name in names]
        scores = self.advice.authorities[self._frames(step_at)][:, columns]
        return bubbles(key, area, names, scores, scores.max(), "authority")

    def working(self, selected: Selection, step_at: Ints) -> Working | None:
        sums = follow_working(self.advice, selected)
        return sums and retimed(sums, self._frames(step_at))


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

    def marks(self, key: str, area: Area, step_at: Ints) -> list[Mark]:
        cosines = self.answer.scores[_spread(len(self.models))[step_at]]
        left, middle = area.left + 74, area.top + area.height / 2
        marks = [
            text(
                f"{key} like",
                left - 8,
                middle - 9,
                "how like",
                size=13,
                anchor="end",
                color="muted",
            ),
            text(
                f"{key} asked",
                left - 8,
                middle + 8,
                self.answer.question.about[0],
                size=14,
                anchor="end",
                bold=True,
                fit=66,
            ),
        ]
        for row, i in enumerate(self.shown):
            name, y = self.answer.words[i], area.top + (row + 0.5) * area.height / 3
            length, pick = 1 + 84 * cosines[:, i].clip(0), Style(pick=(key, "answer", name))
            words = [f"{value} {name}" for value in numbers(cosines[:, i], 2)]
            marks += [
                box(
                    f"{key} bar\n{name}",
                    left,
                    y - 6,
                    length,
                    12,
                    fill=0.7,
                    **pick | Style(color="words", tip=name),
                ),
                text(f"{key} name\n{name}", left + length + 6, y, words, size=14, fit=92, **pick),
            ]
        return marks

    def working(self, selected: Selection, step_at: Ints) -> Working | None:
        return answer_working(
            self.answer, self.models, _spread(len(self.models))[step_at], selected
        )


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
        return sorted(np.argsort(-self.weights[-1], kind="stable")[:MOST_LINES].tolist())

    @property
    def values(self) -> dict[str, float]:
        return {self.names[i]: float(self.weights[-1, i]) for i in self.shown}

    @property
    def finding(self) -> str:
        return f"{short(self.asker)} weighs “{short(self.names[self.weights[-1].argmax()])}” most"

    def marks(self, key: str, area: Area, step_at: Ints) -> list[Mark]:
        weights, pick = (
            self.weights[_spread(len(self.weights))[step_at]],
            Style(pick=(key, "weights")),
        )
        start, end = (area.left + 48, area.top + area.height / 2), area.right - 158
        marks = [
            text(
                f"{key} asker",
                start[0] - 4,
                start[1],
                self.asker,
                size=14,
                anchor="end",
                bold=True,
                fit=44,
            )
        ]
        for row, i in enumerate(self.shown):
            name, y = self.names[i], area.top + (row + 0.5) * area.height / len(self.shown)
            marks += [
                arrow(
                    f"{key} line{row}",
                    start,
                    (end, y),
                    width=16 * weights[:, i],
                    head=False,
                    bend="s",
                    **pick | Style(color="masks", opacity=0.7, tip=f"{self.asker} weighs {name}"),
                ),
                text(
                    f"{key} weight\n{name}",
                    end + 5,
                    y,
                    numbers(weights[:, i], 2),
                    size=13,
                    **pick | Style(color="muted"),
                ),
                text(f"{key} name\n{name}", end + 35, y, name, size=14, fit=126, **pick),
            ]
        return marks

    def working(self, _: Selection, step_at: Ints) -> Working:
        stages = _spread(len(self.weights))[step_at]
        row = softmax_sum(self.names, self.matches[stages], self.weights[stages], self.shown[0], 8)
        note = f"Each is e to the power of its match, divided by the total. {self.note}"
        return Working(f"What {short(self.asker)} weighs", [row], note)


@dataclass(frozen=True)
class Absent:
    """A cell with no result says why."""

    finding: str

    @property
    def values(self) -> dict[str, float]:
        return {}

    def marks(self, key: str, area: Area, _: Ints) -> list[Mark]:
        lines = wrap(self.finding, area.width, 13, 4)
        return [
            text(
                f"{key} why{n}",
                area.left + 2,
                area.top + 12 + 16 * n,
                line,
                size=13,
                fit=area.width,
                color="muted",
            )
            for n, line in enumerate(lines)
        ]

    def working(self, *_: object) -> None:
        return None


Result = Scores | Suggested | Nearness | Weights | Absent
