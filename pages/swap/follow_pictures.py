"""Who to Follow in three panels: the walk, the back and forth, and the suggestions."""

from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from engine import Company, who_to_follow
from engine.arrays import Bools, Floats, Ints
from engine.ranking import Suggestions
from ui.marks import Edit, Mark, Style, arrow, box, circle, rule, text, xy
from ui.picture import Panel
from ui.pictures import graph
from ui.scene.wording import counted, listed, number, numbers, short
from ui.views.ranking import GRAPH_HINT, GRAPH_WIDTH
from ui.views.ranking import Rounds

WALK_ROUNDS, SALSA_ROUNDS = 4, 3
CIRCLE = WALK_ROUNDS + 2  # the frame in which the circle is drawn
MOST_SUGGESTIONS = 5
LEFT, RIGHT, TOP, BOTTOM = 106, 206, 52, 322


@dataclass(frozen=True)
class Advice:
    person: str
    restart: float
    walk: Rounds
    found: Suggestions

    frames = CIRCLE + 2 * SALSA_ROUNDS + 2

    @classmethod
    def of(cls, web: Company, person: str, *, circle: int, restart: float) -> "Advice":
        walk = Rounds.of(web, damping=0.85, restart={person: 1}, start={person: 1})
        return cls(
            person, restart, walk, who_to_follow(web, person, circle=circle, restart=restart)
        )

    @cached_property
    def shown_walk(self) -> Rounds:
        last = self.walk.ranking.rounds
        return replace(self.walk, shown=np.r_[np.minimum(np.arange(WALK_ROUNDS + 1), last), last])

    @property
    def walk_at(self) -> Ints:
        return np.minimum(np.arange(self.frames), WALK_ROUNDS + 1)

    @property
    def half_rounds(self) -> Ints:
        """How often score has crossed between the sides, in each frame; the last is settled."""
        return np.append(np.arange(-CIRCLE, 2 * SALSA_ROUNDS + 1).clip(0), 10**6)

    @property
    def hub_round(self) -> Ints:
        return self.half_rounds // 2

    @cached_property
    def hubs(self) -> Floats:
        return _rounds(self.found.hub_history, self.hub_round)

    @cached_property
    def authorities(self) -> Floats:
        return _rounds(self.found.authority_history, (self.half_rounds - 1) // 2)

    @property
    def givers(self) -> Floats:
        """The hubs' scores from which each frame's authorities came."""
        return _rounds(self.found.hub_history, (self.half_rounds - 1) // 2)

    @property
    def returners(self) -> Floats:
        """The authorities' scores from which each frame's hubs came."""
        return _rounds(self.found.authority_history, self.hub_round - 1)

    @cached_property
    def forward(self) -> Floats:
        return self.found.follows.shares().toarray()

    @cached_property
    def back(self) -> Floats:
        weights = self.found.follows.weights.toarray()
        back: Floats = (weights / weights.sum(axis=0)).T
        return back

    def followers(self, name: str) -> int:
        return self.walk.company.weights[:, [self.walk.names.index(name)]].nnz

    @property
    def known(self) -> list[str]:
        """The person, and those they already follow."""
        names = self.walk.names
        followed = self.walk.company.weights[[names.index(self.person)]].indices
        return [self.person, *(names[i] for i in followed)]

    @property
    def most_followed(self) -> list[str]:
        """Of those whom the person could still follow."""
        left = (name for name in self.walk.names if name not in self.known and self.followers(name))
        return sorted(left, key=self.followers, reverse=True)

    def since(self, frame: int) -> Bools:
        return np.arange(self.frames) >= frame % self.frames


def _rounds(history: Floats, at: Ints) -> Floats:
    """Nothing before the first round, and the last for any after it."""
    picked: Floats = history[np.clip(at, 0, len(history) - 1)] * (at >= 0)[:, None]
    return picked


def walk_panel(advice: Advice, places: Floats) -> Panel:
    run, names = advice.shown_walk, advice.walk.names
    trusted = [name for name, _ in advice.found.circle]
    scores = run.scores[advice.walk_at]
    halos = [
        circle(
            f"trust\n{name}",
            *xy(places[names.index(name)]),
            25,
            fill=0.3,
            width=1.5,
            color="accent",
            opacity=advice.since(CIRCLE),
        )
        for name in trusted
    ]
    marks = graph(
        names,
        run.company.weights.toarray(),
        places,
        scores,
        colors=["accent" if name == advice.person else "muted" for name in names],
        notes=[numbers(column, 2) if column.any() else "" for column in scores.T],
        flows=run.flows[advice.walk_at] * ~advice.since(CIRCLE)[:, None, None],
        editable=names,
        largest=32,
    )
    titles = np.where(
        advice.since(CIRCLE), "The circle of trust, shaded", f"A walk from {short(advice.person)}"
    )
    return Panel("web", GRAPH_WIDTH, halos + marks, titles.tolist(), GRAPH_HINT, add=Edit("add"))


def salsa_panel(advice: Advice) -> Panel:
    follows, crossings = advice.found.follows, advice.half_rounds
    shown = Style(opacity=np.where(advice.since(CIRCLE), 1, 0.14))
    title = "Whom the circle follows"
    if not follows.rows:
        return Panel("salsa", 310, [text("nobody", 8, 56, "Nobody.", **shown)], title)
    lefts, rights = (_heights(len(side)) for side in (follows.rows, follows.columns))
    going_out, going_back = crossings % 2 == 1, (crossings % 2 == 0) & ~advice.since(-1)
    marks: list[Mark] = [
        text(
            "left",
            LEFT + 12,
            37,
            "the circle",
            size=13,
            anchor="end",
            **shown | Style(color="muted"),
        ),
        text("right", RIGHT - 12, 37, "those followed", size=13, **shown | Style(color="muted")),
    ]
    for i, j in zip(*np.nonzero(advice.forward), strict=True):
        key, ends = (
            f"{follows.rows[i]}\n{follows.columns[j]}",
            ((LEFT, lefts[i]), (RIGHT, rights[j])),
        )
        out = advice.givers[:, i] * advice.forward[i, j]
        back = advice.returners[:, j] * advice.back[j, i]
        marks += [
            arrow(
                f"out\n{key}",
                *ends,
                width=0.8 + 14 * out,
                head=False,
                flow=12 * np.sqrt(out) * going_out,
                **shown | Style(color="muted"),
            ),
            arrow(
                f"back\n{key}",
                ends[1],
                ends[0],
                width=0,
                head=False,
                flow=12 * np.sqrt(back) * going_back,
            ),
        ]
    sides = (
        ("hub", follows.rows, lefts, advice.hubs, LEFT, -1),
        ("authority", follows.columns, rights, advice.authorities, RIGHT, 1),
    )
    for kind, names, ys, scores, x, side in sides:
        pitch = (BOTTOM - TOP) / len(names)
        for name, y, score in zip(names, ys, scores.T, strict=True):
            faded = kind == "authority" and name in advice.known
            color = "muted" if faded else "accent" if kind == "authority" else "ink"
            style = shown | Style(color=color, pick=(kind, name))
            r = min(14, pitch / 2) * (0.3 + 0.7 * np.sqrt(score))
            words = [f"{short(name, 7)} {value}" for value in numbers(score, 2)]
            marks += [
                circle(
                    f"{kind}\n{name}",
                    x,
                    y,
                    r,
                    fill=0 if faded else 0.3,
                    width=1.8,
                    **style | Style(tip=name, dashed=faded),
                ),
                text(
                    f"{kind} name\n{name}",
                    x + side * 16,
                    y,
                    words,
                    size=14,
                    anchor="start" if side > 0 else "end",
                    fit=88,
                    **style,
                ),
            ]
    return Panel(
        "salsa",
        310,
        marks,
        title,
        f"Dashed: {short(advice.person, 12)}, and those already followed",
    )


def _heights(count: int) -> Floats:
    return TOP + (np.arange(count) + 0.5) * (BOTTOM - TOP) / count


def suggestions_panel(advice: Advice, pinned: Advice | None) -> Panel:
    """The most followed, until SALSA has settled and its suggestions take their place."""
    found, done = advice.found, advice.since(-1)
    everyone = advice.walk.company.weights.nnz
    popular = {name: advice.followers(name) / everyone for name in advice.most_followed}
    old = dict(pinned.found.suggestions) if pinned else {}
    marks = ranked_names(
        advice, "popular", popular, ~done | found.by_popularity, old if found.by_popularity else {}
    )
    if not found.by_popularity:
        marks += ranked_names(advice, "authority", dict(found.suggestions), done, old)
    if not popular:
        marks.append(text("nobody", 12, 52, "Nobody is left.", color="muted"))
    titles = np.where(done & (not found.by_popularity), "Suggestions", "By popularity alone")
    return Panel("suggestions", 200, marks, titles.tolist())


def ranked_names(
    advice: Advice, kind: str, scores: dict[str, float], shown: Bools, pinned: dict[str, float]
) -> list[Mark]:
    scale = 130 / max([1e-9, *scores.values(), *pinned.values()])
    color, marks = "muted" if kind == "popular" else "accent", []
    for row, (name, score) in enumerate(list(scores.items())[:MOST_SUGGESTIONS]):
        y, key, style = 46 + 58 * row, f"{kind}\n{name}", Style(opacity=shown, pick=(kind, name))
        through = listed([short(hub, 10) for hub, _ in advice.found.through(name)], 2)
        why = (
            counted(advice.followers(name), "follower")
            if kind == "popular"
            else f"through {through}"
        )
        marks += [
            text(f"name {key}", 12, y, name, size=16, bold=True, fit=180, **style),
            box(
                f"bar {key}",
                12,
                y + 10,
                score * scale,
                10,
                fill=0.85,
                **style | Style(color=color, tip=name),
            ),
            text(f"score {key}", 18 + score * scale, y + 15, number(score, 2), size=14, **style),
            text(f"why {key}", 12, y + 33, why, size=13, fit=184, **style | Style(color="muted")),
        ]
        if name in pinned:
            ends = (12, y + 24), (12 + pinned[name] * scale, y + 24)
            marks.append(rule(f"pin {key}", *ends, width=2, dashed=True, opacity=shown))
    return marks
