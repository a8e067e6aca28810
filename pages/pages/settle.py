"""Score travels along links until it settles."""

from dataclasses import dataclass, replace
from functools import cache
from typing import TYPE_CHECKING

import numpy as np

from engine.ranking import power_step
from ui.marks import Edit
from ui.picture import Button, Panel, Picture
from ui.pictures import graph
from ui.scene.contract import Beat, Names, Scene, Try
from ui.scene.settings import Points, choice, slider, switch
from ui.scene.wording import addition, counted, listed, number, short
from ui.views import charts
from ui.views.ranking import (
    GraphSettings,
    graph_actions,
    links_setting,
    node_choices,
    node_places,
    places_setting,
    read_toy,
    relink,
)
from ui.views.ranking import BRIN_AND_PAGE, Rounds, pagerank_recipe, scores_table

from .definition import definition_panel

if TYPE_CHECKING:
    from plotly.graph_objects import Figure

FOUR_PAGES = "0 -> 1, 2\n1 -> 2\n2 -> 0\n3 -> 2"
FOUR_PLACES = {"0": (85, 105), "1": (290, 90), "2": (225, 235), "3": (60, 275)}
MOST_TERMS_IN_CAPTION = 6


def landings(settings: GraphSettings) -> dict[str, str]:
    return {"": "any page"} | {name: f"page {name}" for name in node_choices(settings)}


@dataclass(frozen=True)
class Settings(GraphSettings):
    jump: bool = switch(
        "The random jump",
        False,
        help="Some score skips the links, like a bored reader who jumps to any page.",
    )
    damping: float = slider(
        "Damping: share that follows links", 0.85, 0, 1, 0.01, when=lambda s: s.jump
    )
    links: str = links_setting(FOUR_PAGES)
    restart: str = choice("A jump restarts at", "", landings, when=lambda s: s.jump)
    places: Points = places_setting(FOUR_PLACES)


def compute(settings: Settings) -> Rounds:
    return Rounds.of(
        read_toy(settings.links),
        damping=settings.damping if settings.jump else 1.0,
        restart={settings.restart: 1} if settings.jump and settings.restart else None,
    )


def draw(run: Rounds, settings: Settings, pinned: Rounds | None) -> Picture:
    colors = page_colors(run.names)
    working = round_working(run, settings.selected, run.names)
    followed = int(run.scores[1].argmax())
    if working and settings.selected[0] == "node":
        name = settings.selected[1]
        followed = run.names.index(name)
        working = replace(
            working,
            panel=definition_panel(run.company, followed, colors),
            buttons=[*working.buttons, Button("Restart here", Edit("restart_at", (name,)))],
        )
    return Picture(
        [
            flowing_web(run, node_places(run.company, settings), colors, run.names),
            *score_panels(run, colors, pinned),
        ],
        captions(run, followed),
        f"A web of {counted(len(run.names), 'page')} passing score along its links. {verdict(run)}",
        steps=run.steps(),
        seconds=run.seconds(),
        working=working,
    )


def captions(run: Rounds, page: int) -> list[str]:
    terms, scores, name = run.terms(page), run.scores, short(run.names[page])
    givers = [run.names[i] for i in run.givers(page)]
    sources = [f"what {'page' if len(givers) == 1 else 'pages'} {listed(givers)} passed on"] * bool(
        givers
    )
    sources += [f"its share {term.label}" for term in terms[len(givers) :]]
    lines = [
        f"Nobody knows who matters yet, so every page starts with {number(scores[0, 0])}. "
        "In each round, a page splits its score among its links."
        + f" The jump first takes {1 - run.damping:.0%} of it."
        * (run.damping < 1)
    ]
    for frame in range(1, len(scores) - 1):
        values = [float(np.asarray(term.value)[frame]) for term in terms]
        total = addition(values * (len(values) <= MOST_TERMS_IN_CAPTION), scores[frame, page])
        gets = (
            f"{total}, which is {', plus '.join(sources)}"
            if terms
            else "nothing, as no page links to it"
        )
        lines.append(f"Round {frame}: page {name} gets {gets}.")
    return [*lines, verdict(run)]


def verdict(run: Rounds) -> str:
    scores = run.scores[-1]
    if not run.ranking.settled:
        return (
            f"The scores keep swinging, and have not settled even by round {run.ranking.rounds:,}. "
            "The jump, with damping further below 1, would calm them."
        )
    top = [name for name, s in zip(run.names, scores, strict=True) if s > scores.max() - 1e-6]
    lead = f"Page {short(top[0])} leads with" if len(top) == 1 else f"Pages {listed(top)} tie at"
    settled = (
        "These settled scores are PageRank."
        if run.damping < 1
        else "Settled: another round changes nothing."
    )
    return f"{settled} {lead} {number(scores.max())}. {remark(run)}".strip()


def remark(run: Rounds) -> str:
    """Where score comes from when it does not come by links."""
    scores, restart = run.scores[-1], run.options["restart"]
    landing = f"page {short(next(iter(restart)))}" if restart else "all the pages"
    if run.dead_ends:
        stuck = listed([run.names[page] for page in run.dead_ends])
        return f"No link leaves {stuck}, and the score of such a dead end goes to {landing}."
    if run.damping < 1:
        least = "" if restart else f", so even the least has {number(scores.min())}"
        return f"Each round the jump hands {1 - run.damping:.0%} of all score to {landing}{least}."
    empty = [name for name, score in zip(run.names, scores, strict=True) if score < 1e-6]
    return f"Nothing is left for {'page' if len(empty) == 1 else 'pages'} {listed(empty)}." * bool(
        empty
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
    places = np.array([(45, 38), (150, 16), (165, 72), (248, 50)], float)
    weights, colors = run.company.weights.toarray(), page_colors(run.names)
    marks = graph(
        run.names, weights, places, run.scores[:9], colors=colors, flows=run.flows[:9], largest=24
    )
    alt = "Four pages pass score along their links, and grow or shrink."
    return Picture([Panel("web", 270, marks, height=96)], [alt] * 9, alt, seconds=0.95)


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
        **graph_actions("restart"),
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
            (0, 0),
        ),
        Beat(
            "Each page splits its score among its links, and page 2 collects the most.",
            "Watch the score travel along the arrows. Page 0 has two links, so each carries half of"
            " what it has. Three pages link to page 2, so it jumps ahead. Nothing links to page 3,"
            " so it is left with nothing.",
            (0, 1),
            guess="Every page hands on its score. Which has the most after one round?",
        ),
        Beat(
            "Repeat until the scores settle: one good link puts page 0 joint top.",
            "Do the same again and again, and the bars swing less each time. Page 0 has one link"
            " in, yet it ties with page 2, which has three. That one link comes from page 2, and"
            " carries all its score. Who links to you counts for more than how many do.",
            (1, -1),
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
            (-1, -1),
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
        [BRIN_AND_PAGE],
    ),
    table=lambda run, _: scores_table(run),
    recipe=lambda run, _: pagerank_recipe(run),
    charts=study,
    left_over="A rank is one number. It cannot say that tea resembles coffee.",
    see_also=("Why links, and why the jump? Five traps", "traps"),
)
