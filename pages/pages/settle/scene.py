"""Score travels along links until it settles."""

from dataclasses import dataclass, replace
from functools import cache
from typing import TYPE_CHECKING

import numpy as np

from engine.ranking import power_step
from ui.draw import Edit, Marks, Room, graph
from ui.scene import (
    Beat,
    Button,
    Names,
    Panel,
    Picture,
    Points,
    Scene,
    Step,
    Steps,
    Try,
    Working,
    explains,
)
from ui.scene import settings as declare
from ui.scene.wording import counted
from ui.views import charts, ranking
from ui.views.ranking import Rounds, relink

from .._shared.toy_web import FOUR_PAGES, FOUR_PLACES, page_colors, round_panels
from .captions import captions
from .definition import definition_panel

if TYPE_CHECKING:
    from plotly.graph_objects import Figure

STEPS = Steps(
    Step("start", "Web"),
    Step("first round", ("Web", "Scores")),
    Step("rounds", ("Web", "Scores", "Rounds"), frames=None),
    Step("end", ("Scores", "Web")),
)
PREVIEW_FRAMES = 9


def landings(settings: ranking.GraphSettings) -> dict[str, str]:
    return {"": "any page"} | {name: f"page {name}" for name in ranking.node_choices(settings)}


@dataclass(frozen=True)
class Settings(ranking.GraphSettings):
    jump: bool = declare.switch(
        "The random jump",
        False,
        help="Some score skips the links, like a bored reader who jumps to any page.",
    )
    damping: float = declare.slider(
        "Damping: share that follows links", 0.85, 0, 1, 0.01, when=lambda s: s.jump
    )
    links: str = ranking.links_setting(FOUR_PAGES)
    restart: str = declare.choice("A jump restarts at", "", landings, when=lambda s: s.jump)
    places: Points = ranking.places_setting(FOUR_PLACES)


def compute(settings: Settings) -> Rounds:
    return Rounds.of(
        ranking.read_toy(settings.links),
        damping=settings.damping if settings.jump else 1.0,
        restart={settings.restart: 1} if settings.jump and settings.restart else None,
    )


def draw(run: Rounds, settings: Settings, pinned: Rounds | None) -> Picture:
    picks = {name: page(run, name) for name in run.names}
    # The captions follow the selected page, or else the first round's leader.
    chosen = (n for n, pick in enumerate(picks.values()) if pick.selection == settings.selected)
    lines = captions(run, next(chosen, int(run.scores[1].argmax())))
    return Picture(
        round_panels(run, ranking.node_places(run.company, settings), picks, pinned, run.names),
        lines,
        f"A web of {counted(len(run.names), 'page')} passing score along its links. {lines[-1]}",
        STEPS.paced(run.seconds()),
        run.labels(),
    )


@explains("node")
def page(run: Rounds, name: str) -> Working:
    working = ranking.page_pick(run, name).explain()
    return replace(
        working,
        panel=definition_panel(run.company, run.names.index(name)),
        buttons=[*working.buttons, Button("Restart here", Edit("restart_at", (name,)))],
    )


def study(run: Rounds, _: Settings) -> list["Figure"]:
    changes = np.abs(np.diff(run.history, axis=0)).sum(axis=1)
    shares = run.company.shares().toarray()
    return [
        charts.heatmap(
            "The link table P: how each page splits its score",
            shares,
            run.names,
            run.names,
            ("from this page", "to this page"),
        ),
        charts.curve(
            "Convergence", np.arange(len(changes)) + 1, changes, "round", "total change", log="y"
        ),
    ]


@cache
def preview() -> Picture:
    run = compute(Settings(jump=True))
    scores, flows = run.scores[:PREVIEW_FRAMES], run.flows[:PREVIEW_FRAMES]
    weights, colors = run.company.weights.toarray(), page_colors(run.names)

    def drawing(room: Room) -> Marks:
        places = np.array(
            [room.at(*at) for at in ((0.14, 0.4), (0.55, 0.17), (0.6, 0.77), (0.93, 0.52))]
        )
        return graph(run.names, weights, places, scores, colors, flows=flows, largest=24)

    alt = "Four pages pass score along their links, and grow or shrink."
    steps = Steps(Step("rounds", seconds=0.95, frames=None))
    return Picture([Panel("Web", drawing, width=270, height=96)], [alt] * len(scores), alt, steps)


SCENE = Scene(
    id="settle",
    title="Scores settle",
    question="Which page matters most?",
    lead=(
        "A page’s company is its links, which others write, so they are harder to fake than its"
        " text. Let a page matter when pages that matter link to it. That is circular on purpose:"
        " guess, pass the scores along, and repeat."
    ),
    defaults=Settings(),
    compute=compute,
    draw=draw,
    actions={
        **ranking.graph_actions("restart"),
        "restart_at": lambda _, gesture: {"restart": gesture.item[0], "jump": True},
    },
    tries=[
        Try("Switch the jump on", {"jump": True}),
        Try("Cut the link from 2 to 0", relink(cut=(("2", "0"),))),
        Try("Let page 2 vouch for page 3", relink(add=(("2", "3"),))),
    ],
    beats=[
        Beat(
            "Others write the links, so a page matters if pages that matter link to it.",
            "Readers look at only a few results, so the order is everything. An author controls a"
            " page’s text, but not who links to it. Here are four pages, and each arrow is a link."
            " The definition is circular on purpose: we guess that all are equal, and then improve"
            " the guess.",
            STEPS.hold("start"),
        ),
        Beat(
            "Each page splits its score among its links, and page 2 collects the most.",
            "Watch the score travel along the arrows. Page 0 has two links, so each carries half of"
            " what it has. Three pages link to page 2, so it jumps ahead. Nothing links to page 3,"
            " so it is left with nothing.",
            STEPS.play("start", "first round"),
            guess="Every page hands on its score. Which has the most after one round?",
        ),
        Beat(
            "Repeat until the scores settle: one good link puts page 0 joint top.",
            "Do the same again and again, and the bars swing less each time. Page 0 has one link"
            " in, yet it ties with page 2, which has three. That one link comes from page 2, and"
            " carries all its score. Who links to you counts for more than how many do.",
            STEPS.play("first round"),
            guess="Only one page links to page 0. Will it end high or low?",
        ),
        Beat(
            "Add a small chance of jumping anywhere, and that is PageRank.",
            "Two pages that linked only to each other would hoard all the score. So picture a"
            " reader who gets bored, and jumps to any page 15% of the time. Now no page can trap"
            " the score, and even page 3 gets a little. This is the rule that Brin and Page"
            " published.",
            changes={"jump": True},
        ),
        Beat(
            "But a rank is one number. It cannot say that tea resembles coffee.",
            "PageRank answers our first question, who matters, with one number for each thing. Two"
            " pages with the same score may have nothing else in common. To say who is like whom,"
            " each thing needs more than a number. It needs a place, and for that we turn from"
            " pages to words.",
            STEPS.hold("end"),
            changes={"jump": True},
        ),
    ],
    names=Names(
        "This is **PageRank**. Repeating the round is **power iteration**, and the settled scores "
        "are the **principal eigenvector** of the link table with the jump mixed in. *P* is that "
        "table, each row scaled to sum 1; *d* is the **damping**; *v* says where a jump lands. A "
        "jump that always lands on one page gives **personalised PageRank**.",
        r"r \leftarrow d\,P^{\top} r + \bigl(d \cdot r_{\text{dead ends}} + 1 - d\bigr)\,v",
        [power_step],
        [ranking.BRIN_AND_PAGE],
    ),
    table=lambda run, _: ranking.scores_table(run),
    recipe=lambda run, _: ranking.pagerank_recipe(run),
    charts=study,
    left_over="A rank is one number. It cannot say that tea resembles coffee.",
    see_also=("Why links, and why the jump? Five traps", "traps"),
)
