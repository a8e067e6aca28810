"""PageRank round by round on a toy web."""

from dataclasses import dataclass
from typing import Any

import numpy as np

import engine
from engine import Company
from engine.arrays import Floats, Ints
from engine.ranking import Ranking, as_distribution

from ..marks import Edit, Mark, Selection, thing_color
from ..picture import Panel, Sum, Term, Working
from ..pictures import Area, bars, curves, graph
from ..scene.contract import Source
from ..scene.recipes import keywords, script, web_source
from ..scene.wording import counted, number, numbers, short
from .graph_editing import GRAPH_HINT, GRAPH_WIDTH, buttons_for

STILL = 1e-3  # a round that moves less than this looks like the one before
MOST_ROUNDS_SHOWN = 60
ROUNDS_SHOWN_UNSETTLED = 12

BRIN_AND_PAGE = Source(
    "Sergey Brin and Lawrence Page, *The Anatomy of a Large-Scale Hypertextual Web Search "
    "Engine* (1998), section 2.1"
)


@dataclass(frozen=True)
class Rounds:
    company: Company
    options: dict[str, Any]  # as given to engine.pagerank
    ranking: Ranking
    history: Floats  # (rounds + 1, pages)
    shown: Ints  # the round in each frame

    @classmethod
    def of(cls, company: Company, **options: Any) -> "Rounds":
        ranking = engine.pagerank(company, keep_rounds=True, **options)
        assert ranking.history is not None
        changes = np.abs(np.diff(ranking.history, axis=0)).sum(axis=1)
        if ranking.settled:
            moving = min(MOST_ROUNDS_SHOWN, int(np.argmax(changes < STILL)))
            shown = np.r_[0 : moving + 1, ranking.rounds]
        else:
            shown = np.arange(ROUNDS_SHOWN_UNSETTLED + 1)
        return cls(company, options, ranking, ranking.history, shown)

    @property
    def names(self) -> list[str]:
        return self.company.rows

    @property
    def damping(self) -> float:
        return float(self.options["damping"])

    @property
    def scores(self) -> Floats:
        """(frames, pages)"""
        return self.history[self.shown]

    @property
    def before(self) -> Floats:
        """The scores that each frame's round started from; nothing, for the start."""
        return self.history[self.shown - 1] * (self.shown > 0)[:, None]

    @property
    def flows(self) -> Floats:
        """(frames, from, to): the score that each link carried."""
        flows: Floats = self.damping * self.before[:, :, None] * self.company.shares().toarray()
        return flows

    @property
    def dead_ends(self) -> list[int]:
        return np.flatnonzero(self.company.weights.sum(axis=1) == 0).tolist()

    @property
    def lost(self) -> Floats:
        lost: Floats = 1 - self.scores.sum(axis=1)
        return lost

    def final(self, name: str) -> float | None:
        return float(self.scores[-1, self.names.index(name)]) if name in self.names else None

    def steps(self) -> list[str]:
        last = len(self.shown) - 1
        names = ["the start", *(f"round {n} of {last}" for n in range(1, last + 1))]
        if self.ranking.settled:
            names[1:] = [*(f"round {n} of {last - 1}" for n in range(1, last)), "settled"]
        return names

    def seconds(self) -> Floats:
        """Slow enough to follow at first, then quicker as less changes."""
        return np.concatenate([[2], np.maximum(0.3, 2.6 * 0.75 ** np.arange(len(self.shown) - 1))])

    def givers(self, page: int) -> list[int]:
        return np.flatnonzero(self.company.shares().toarray()[:, page]).tolist()

    def terms(self, page: int) -> list[Term]:
        """Everything that this page receives in each frame's round."""
        shares, before, flows = self.company.shares().toarray(), self.before, self.flows
        damped = f"{self.damping:g} × " if self.damping < 1 else ""
        terms = [
            Term(
                f"from {short(self.names[giver])}",
                [f"{damped}{v}{_portion(shares[giver, page])}" for v in numbers(before[:, giver])],
                flows[:, giver, page],
            )
            for giver in self.givers(page)
        ]
        landing = as_distribution(
            "restart", self.options.get("restart"), self.names, len(self.names)
        )[page]
        if self.dead_ends and landing and self.options.get("dead_ends") != "leak":
            stranded = before[:, self.dead_ends].sum(axis=1)
            hows = [f"{damped}{v}{_portion(landing)}" for v in numbers(stranded)]
            terms.append(Term("from dead ends", hows, self.damping * stranded * landing))
        if self.damping < 1 and landing:
            jump = (1 - self.damping) * landing * (self.shown > 0)
            hows = [f"{1 - self.damping:.2g}{_portion(landing)}" if n else "" for n in self.shown]
            terms.append(Term("from the jump", hows, jump))
        return terms


def _portion(share: float) -> str:
    parts = 1 / share
    if share == 1:
        return ""
    return f" ÷ {parts:.0f}" if abs(parts - round(parts)) < 1e-9 else f" × {number(share)}"


def page_colors(names: list[str]) -> list[str]:
    return [thing_color(i) for i in range(len(names))]


def web_panel(marks: list[Mark], title: str = "The web") -> Panel:
    return Panel("web", GRAPH_WIDTH, marks, title, GRAPH_HINT, add=Edit("add"))


def flowing_web(run: Rounds, places: Floats, colors: list[str], editable: list[str]) -> Panel:
    notes = [numbers(column) if len(run.names) <= 8 else "" for column in run.scores.T]
    weights = run.company.weights.toarray()
    return web_panel(
        graph(
            run.names,
            weights,
            places,
            run.scores,
            colors=colors,
            notes=notes,
            flows=run.flows,
            editable=editable,
        )
    )


def score_panels(run: Rounds, colors: list[str], pinned: Rounds | None) -> list[Panel]:
    """The bars by rank, and every page's score over the rounds."""
    names, scores, picks = run.names, run.scores, [("node", name) for name in run.names]
    if run.options.get("dead_ends") == "leak":
        names, scores, picks = [*names, "(lost)"], np.c_[scores, run.lost], [*picks, ("lost", "")]
    ranked = bars(
        "score",
        Area(8, 36, 232, 326),
        names,
        scores,
        colors=[*colors, "warn"],
        picks=picks,
        prefix="page ",
        ghosts=[pinned.final(name) for name in names] if pinned else None,
        top=0.5,
    )
    ticks = {0.0: "start", len(run.shown) - 1: run.steps()[-1].split(" of ")[0]}
    lines = curves(
        "rounds", Area(4, 46, 232, 326), run.scores, names=run.names, colors=colors, x_ticks=ticks
    )
    totals = [f"Together: {total}" for total in numbers(run.scores.sum(axis=1))]
    return [
        Panel("bars", 255, ranked, "Scores", totals),
        Panel("curves", 255, lines, "Round by round"),
    ]


def round_working(
    run: Rounds, selected: Selection, editable: list[str], prefix: str = "Page "
) -> Working | None:
    """The sum that a selected page or link stands for, in each frame."""
    if selected == ("lost", ""):
        kept = Term("still on the pages", "", -run.scores.sum(axis=1))
        return Working(
            "What has leaked", [Sum([Term("at the start", "", 1), kept], "lost", run.lost)]
        )
    if not selected or not set(selected[1:]) <= set(run.names):
        return None
    ends = [run.names.index(name) for name in selected[1:]]
    buttons = buttons_for(selected) if set(selected[1:]) <= set(editable) else []
    when = [f"in round {n:,}" if n else "at the start" for n in run.shown]
    if run.ranking.settled:
        when[-1] = "once settled"
    terms = run.terms(ends[-1])
    if selected[0] == "link":
        source, target = ends
        givers = run.givers(target)
        if source not in givers:
            return None
        links = counted(run.company.weights[[source]].nnz, "link")
        return Working(
            [f"The link from {short(selected[1])} to {short(selected[2])}, {w}" for w in when],
            [Sum([terms[givers.index(source)]], "carried", run.flows[:, source, target])],
            f"{short(selected[1])} has {links} to share its score among.",
            buttons=buttons,
        )
    scores = run.scores[:, ends[0]]
    start = Term(
        np.where(run.shown == 0, "given to begin with", "").tolist(), "", scores * (run.shown == 0)
    )
    return Working(
        [f"{prefix}{short(selected[1])}, {w}" for w in when],
        [Sum([start, *terms], "its score", scores)],
        buttons=buttons,
    )


def scores_table(run: Rounds) -> dict[str, Any]:
    return {"page": run.names, "score": run.ranking.scores.tolist()}


def pagerank_recipe(run: Rounds) -> str:
    return script(
        web_source(run.company), f"result = engine.pagerank(web{keywords(run.options)}).scores"
    )
