"""One walk on the web, the sentence that it writes, and the map that many such sentences make."""

from collections import Counter
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

import numpy as np
from scipy.sparse import csr_array

from engine.arrays import Bools, Floats, Ints, unit
from engine.embedding import Vectors, separate_points, transition_probabilities
from ui.marks import (
    THING_COLORS,
    Edit,
    Mark,
    Selection,
    Style,
    arrow,
    box,
    circle,
    label,
    text,
    thing_color,
    xy,
)
from ui.picture import Panel, Sum, Term, Working
from ui.pictures import Area, graph, place_nodes, word_boxes
from ui.pictures.area import text_width
from ui.scene.wording import counted, listed, percent, short
from ui.views.embedding import Answer, Stages, answer_panel, map_panel
from ui.views.ranking import GRAPH_HINT, GRAPH_WIDTH

from .deepwalk_webs import GroupedWeb

SHOWN_STEPS = 8
MOST_DRAWN, MOST_CHANCES, MOST_TERMS = 40, 6, 8
MIDDLE_WIDTH, MAP_WIDTH = 180, 330


@dataclass(frozen=True)
class Walked:
    web: GroupedWeb
    shares: csr_array
    options: dict[str, Any]  # as given to engine.deepwalk
    openings: dict[str, list[str]]  # how the first walk from each page begins
    sentences: int
    steps: int
    turned_back: float  # the share of steps that went straight back
    stages: Stages
    agreement: tuple[float, ...] = ()  # at each stage: how often the nearest is of the same group

    @classmethod
    def of(
        cls, web: GroupedWeb, walks: list[list[str]], options: dict[str, Any], start: Stages
    ) -> "Walked":
        openings = {walk[0]: walk[:SHOWN_STEPS] for walk in walks[: len(walks) // options["walks"]]}
        turns = [walk[i] == walk[i - 2] for walk in walks[:2000] for i in range(2, len(walk))]
        walked = cls(
            web,
            web.company.shares(),
            options,
            openings,
            len(walks),
            sum(map(len, walks)),
            sum(turns) / max(1, len(turns)),
            start,
        )
        return walked.with_stages(start)

    def with_stages(self, stages: Stages) -> "Walked":
        fresh = stages.models[len(self.agreement) :]
        if not fresh:
            return self
        return replace(
            self, stages=stages, agreement=(*self.agreement, *map(self._agreement, fresh))
        )

    def _agreement(self, model: Vectors) -> float:
        rows, units = list(self.stages.rows), unit(model.vectors)
        cosines = units[rows] @ units.T
        cosines[range(len(rows)), rows] = -2
        return float((self.group_of[rows] == self.group_of[cosines.argmax(axis=1)]).mean())

    @cached_property
    def group_of(self) -> Any:
        return np.array([self.web.groups.get(name, "") for name in self.stages.model.labels])

    @property
    def chance(self) -> float:
        sizes, others = Counter(self.group_of.tolist()), max(1, len(self.group_of) - 1)
        return float(
            np.mean([(sizes[group] - 1) / others for group in self.group_of[self.stages.rows]])
        )

    @cached_property
    def group_colors(self) -> dict[str, str]:
        """For the commonest groups on the map, in the order in which the web names them."""
        common = dict(
            Counter(filter(None, self.group_of[self.stages.rows].tolist())).most_common(
                THING_COLORS
            )
        )
        ordered = dict.fromkeys(self.web.groups.get(name, "") for name in self.web.company.rows)
        return {group: thing_color(i) for i, group in enumerate(g for g in ordered if g in common)}

    def color(self, name: str) -> str:
        return self.group_colors.get(self.web.groups.get(name, ""), "muted")

    @property
    def receipt(self) -> str:
        names, visited = self.web.company.rows, set(self.stages.model.labels)
        loners = [name for name in names if name not in visited]
        alone = f" With no links there is no company, so no vector: {listed(loners, 3)}." * bool(
            loners
        )
        return f"{counted(len(names), self.web.noun)}. {self.web.about}{alone}"


@dataclass(frozen=True)
class Tour:
    """The one walk that is shown step by step, and the frames that follow it."""

    walked: Walked
    page: str

    @property
    def names(self) -> list[str]:
        return self.walked.web.company.rows

    @cached_property
    def path(self) -> list[int]:
        return [self.names.index(name) for name in self.walked.openings.get(self.page, [self.page])]

    @cached_property
    def chances(self) -> list[tuple[Ints, Floats]]:
        return [
            self.chances_from(*pair) for pair in zip([None, *self.path], self.path, strict=False)
        ]

    def chances_from(self, previous: int | None, here: int) -> tuple[Ints, Floats]:
        options = self.walked.options
        return transition_probabilities(
            self.walked.shares, previous, here, options["p"], options["q"]
        )

    @cached_property
    def stage_at(self) -> Ints:
        return np.arange(-len(self.path), len(self.walked.stages.models)).clip(0)

    @property
    def frame(self) -> Ints:
        return np.arange(len(self.stage_at))

    @property
    def training(self) -> Bools:
        return self.stage_at > 0


def panels(tour: Tour, answer: Answer, places: Floats | None, pinned: Walked | None) -> list[Panel]:
    walked = tour.walked
    nearest = answer_panel(
        answer, tour.stage_at, pinned.stages.model if pinned else None, MIDDLE_WIDTH
    )
    later = [
        replace(mark, style=mark.style | Style(opacity=tour.training)) for mark in nearest.marks
    ]
    titles = np.where(
        tour.training,
        nearest.title,
        np.where(tour.frame < len(tour.path), "Its sentence", "The sentences"),
    )
    hints = np.where(tour.training, "Cosine, in all dimensions", "")
    middle = Panel(
        "sentences", MIDDLE_WIDTH, [*sentence_marks(tour), *later], titles.tolist(), hints.tolist()
    )
    colors = {name: walked.color(name) for name in walked.stages.model.labels}
    mapped = map_panel(
        walked.stages, tour.stage_at, answer, width=MAP_WIDTH, noun=walked.web.noun, colors=colors
    )
    return [web_panel(tour, places), middle, mapped]


def sentence_marks(tour: Tour) -> list[Mark]:
    walked, marks = tour.walked, []
    words = [tour.names[i] for i in tour.path]
    rooms = word_boxes([short(word, 22) for word in words], Area(8, 34, MIDDLE_WIDTH - 6, 330), 15)
    for step, (word, room) in enumerate(zip(words, rooms, strict=False)):
        written = Style(color=walked.color(word), opacity=(tour.frame >= step) & ~tour.training)
        fill = np.where(tour.frame == step, 1, 0.18)
        marks.append(
            box(
                f"word{step}",
                room.left,
                room.top,
                room.width,
                room.height,
                fill=fill,
                text=word,
                **written,
            )
        )
    others = (opening for start, opening in walked.openings.items() if start != tour.page)
    for row, (y, opening) in enumerate(
        zip(np.arange(rooms[-1].bottom + 16, 326, 19), others, strict=False)
    ):
        style = Style(color="muted", opacity=tour.frame == len(tour.path))
        marks.append(
            text(
                f"sentence{row}", 8, y, " · ".join(opening), size=13, fit=MIDDLE_WIDTH - 14, **style
            )
        )
    return marks


def web_panel(tour: Tour, places: Floats | None) -> Panel:
    """The whole web if it is small, else the pages that the walk passes."""
    walked, web = tour.walked, tour.walked.web
    whole = len(tour.names) <= MOST_DRAWN
    drawn = list(range(len(tour.names)) if whole else dict.fromkeys(tour.path))
    names = [tour.names[i] for i in drawn]
    given, walkable = (each.weights[drawn][:, drawn].toarray() for each in (web.drawn, web.company))
    undirected = np.array_equal(walkable, walkable.T)
    weights = np.where(np.tril(given.T, -1) > 0, 0, given) if undirected else given
    key = [] if web.editable else key_marks(walked)
    if places is None:
        bottom = 306 - 17 * len({mark.tracks["y"] for mark in key})
        margin = 12 if whole else 60
        area = Area(margin, 36, GRAPH_WIDTH - margin, bottom + 14)
        places = separate_points(place_nodes(names, weights, {}, area), 0.075)
    marks = graph(
        names,
        weights,
        places,
        np.ones((1, len(drawn))),
        colors=[walked.color(name) for name in names],
        editable=names if web.editable else (),
        largest=17 if len(drawn) > 16 else 13,
    )
    marks = [plain_link(mark) if undirected and mark.kind == "arrow" else mark for mark in marks]
    links = sum(mark.kind == "arrow" for mark in marks)
    under, over = walker_marks(tour, dict(zip(drawn, places, strict=True)))
    marks = [*marks[:links], *under, *marks[links:], *over, *key]
    title = "The web" if whole else "The pages on one walk"
    if web.editable:
        return Panel("web", GRAPH_WIDTH, marks, title, GRAPH_HINT, add=Edit("add"))
    return Panel("web", GRAPH_WIDTH, marks, title, "Click a page for the chances of the next step")


def plain_link(link: Mark) -> Mark:
    loop = (link.tracks["x"], link.tracks["y"]) == (link.tracks["x2"], link.tracks["y2"])
    tracks = link.tracks | {"head": False, "width": 1} | ({} if loop else {"bend": 0})
    return replace(link, tracks=tracks, style=link.style | Style(opacity=0.55))


def walker_marks(tour: Tour, place: dict[int, Floats]) -> tuple[list[Mark], list[Mark]]:
    """The chances of each next step, which go under the pages; and the walker, over them."""
    under, over = [], []
    for step, (here, (targets, chances)) in enumerate(zip(tour.path, tour.chances, strict=True)):
        now = Style(color="accent", opacity=tour.frame == step)
        for target, chance in zip(targets.tolist(), chances, strict=True):
            if target not in place or target == here:
                continue
            ends, key = (xy(place[here]), xy(place[target])), f"{step}\n{tour.names[target]}"
            under.append(arrow(f"chance{key}", *ends, width=1.5 + 6 * chance, gaps=(12, 13), **now))
            if len(targets) <= MOST_CHANCES or len(place) < len(tour.names):
                middle = 0.45 * place[here] + 0.55 * place[target]
                over.append(
                    label(
                        f"percent{key}",
                        *xy(middle),
                        percent(chance),
                        gap=3,
                        size=13,
                        bold=True,
                        rank="spare",
                        **now,
                    )
                )
    walking = tour.frame < len(tour.path)
    x, y = xy(
        np.array([place[page] for page in tour.path])[np.minimum(tour.frame, len(tour.path) - 1)]
    )
    return under, [
        *over,
        circle("walker", x, y, 14, fill=0, width=4, color="accent", opacity=walking),
    ]


def key_marks(walked: Walked) -> list[Mark]:
    """The groups' names in their colours, from the bottom up."""
    marks, x, y = [], 8.0, 322
    for group, color in walked.group_colors.items():
        width = text_width(f"● {group}", 13) + 6
        if x + width > GRAPH_WIDTH:
            x, y = 8, y - 17
        marks.append(text(f"key\n{group}", x, y, f"● {group}", size=13, color=color))
        x += width
    return marks


def walk_working(tour: Tour, selected: Selection) -> Working | None:
    if selected[:1] not in (("node",), ("link",)) or not set(selected[1:]) <= set(tour.names):
        return None
    walked, here = tour.walked, tour.names.index(selected[1])
    steps = [step for step, page in enumerate(tour.path) if page == here]
    # The chances on the walk's latest visit, or at the start of a walk if it has made none.
    visit_at = [
        max((s for s in steps if s <= frame), default=next(iter(steps), 0)) for frame in tour.frame
    ]
    before = [tour.path[step - 1] if step else None for step in visit_at]
    by_origin = {origin: tour.chances_from(origin, here) for origin in set(before)}
    targets, chances = (
        by_origin[before[0]][0],
        np.array([by_origin[origin][1] for origin in before]),
    )
    weights = walked.web.company.weights[[here]].toarray().ravel()[targets]
    order = np.argsort(
        [tour.names[target] not in selected[2:] and target not in tour.path for target in targets],
        kind="stable",
    )

    def how(origin: int | None, n: int) -> str:
        beside = origin is None or walked.shares[origin, targets[n]]
        return f"{weights[n]:.3g}" + (" ÷ p" if targets[n] == origin else "" if beside else " ÷ q")

    terms = [
        Term(
            f"to {short(tour.names[targets[n]])}",
            [how(origin, n) for origin in before],
            chances[:, n],
        )
        for n in order[:MOST_TERMS]
    ]
    if len(rest := order[MOST_TERMS:]):
        terms.append(Term(f"to {len(rest):,} more", "", chances[:, rest].sum(axis=1)))
    origins = [
        "at a walk’s start" if o is None else f"coming from {short(tour.names[o])}" for o in before
    ]
    return Working(
        [f"From {short(selected[1])}, {origin}" for origin in origins],
        [Sum(terms or [Term("no link leads on", "", 0)], "all its chances", chances.sum(axis=1))],
        "A link’s weight is divided by p if it turns back, and by q if it leads further away. Then"
        " all are scaled to add up to 1.",
        buttons=buttons_for(selected) if walked.web.editable else (),
    )
