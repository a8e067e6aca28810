"""One reader clicks and gets bored; the share of visits closes in on the scores."""

from dataclasses import dataclass, replace
from functools import partial

import numpy as np

import engine
from engine.ranking import surfer_steps
from ui.draw import Marks, Room, curves, graph
from ui.scene import (
    Beat,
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
    script,
    web_source,
)
from ui.scene import settings as declare
from ui.scene.wording import counted, listed, number, short
from ui.views import charts, ranking
from ui.views.ranking import CLOSE, SINGLE_STEPS, RankedWalk, relink

from ._shared.toy_web import FOUR_PAGES, FOUR_PLACES, MOST_NOTED, SIDE_WIDTH, page_colors

STEPS = Steps(
    Step("single clicks", ("Web", "Visits"), frames=1 + SINGLE_STEPS),
    Step("many clicks", ("Visits", "Gap", "Web"), frames=None),
)


@dataclass(frozen=True)
class Settings(ranking.GraphSettings):
    damping: float = declare.slider("Chance of following a link", 0.85, 0, 1, 0.01)
    clicks: int = declare.slider("Clicks", 10_000, 100, 30_000, 100)
    seed: int = declare.random_seed(3)
    links: str = ranking.links_setting(FOUR_PAGES, folded=True)
    places: Points = ranking.places_setting(FOUR_PLACES)


def compute(settings: Settings) -> RankedWalk:
    web = ranking.read_toy(settings.links)
    surf = engine.surf(web, clicks=settings.clicks, damping=settings.damping, seed=settings.seed)
    scores = engine.pagerank(web, damping=settings.damping)
    return RankedWalk(web, surf, ranking.steps_to_show(settings.clicks), scores)


def draw(walk: RankedWalk, settings: Settings, pinned: RankedWalk | None) -> Picture:
    names, shown = walk.web.rows, walk.shown
    colors, places = page_colors(names), ranking.node_places(walk.web, settings)

    def web(_: Room) -> Marks:
        notes = [[counted(int(n), "visit") for n in column] for column in walk.visits.T]
        yield from graph(
            names,
            walk.web.weights.toarray(),
            places,
            walk.shares,
            colors,
            node=partial(visits, walk),
            link=partial(link_visits, walk),
            notes=notes if len(names) <= MOST_NOTED else None,
            editable=names,
            role="body" if len(names) <= MOST_NOTED else "small",
        )
        yield from ranking.walker_marks(walk, places, "surfer")

    def tally(room: Room) -> Marks:
        return ranking.tally_bars(room, walk, colors, partial(visits, walk), pinned, prefix="page ")

    def gap(room: Room) -> Marks:
        decades = {float(n): f"{10**n:,}" for n in range(len(str(settings.clicks)))}
        xs = np.log10(shown + 1)
        return curves(room, walk.gaps[:, None], ["gap"], ["accent"], decades, xs=xs)

    lines = captions(walk, settings.damping)
    return Picture(
        [
            ranking.web_panel(web),
            Panel(
                "Visits",
                tally,
                "Share of the visits",
                "The tick is the page’s PageRank",
                SIDE_WIDTH,
            ),
            Panel("Gap", gap, "Largest gap to PageRank", "Visits, on a log scale", SIDE_WIDTH),
        ],
        lines,
        f"A surfer clicks around {counted(len(names), 'page')}. {lines[-1]}",
        STEPS.paced(walk.seconds),
        [f"click {n:,}" for n in shown],
    )


def captions(walk: RankedWalk, damping: float) -> list[str]:
    lines = [f"The surfer starts on page {short(walk.web.rows[0])}."]
    for click, gap in zip(walk.shown[1:], walk.gaps[1:], strict=True):
        origin, page = map(short, walk.ends(click))
        if click > SINGLE_STEPS:
            lines.append(
                f"After {click:,} clicks, the largest gap between a page’s share of the visits and "
                f"its PageRank is {number(gap)}."
            )
        elif not walk.surf.jumped[click]:
            lines.append(f"Click {click}: the surfer follows a link from {origin} to {page}.")
        else:
            why = "finds no link on" if walk.ends(click)[0] in walk.dead_ends else "gets bored of"
            lines.append(
                f"Click {click}: the surfer {why} {origin} and jumps at random, to {page}."
            )
    lines[-1] += f" {remark(walk, damping)}"
    return lines


def remark(walk: RankedWalk, damping: float) -> str:
    if not walk.ranking.settled:
        return "With no jump the scores never settle, so the ticks are only their last round."
    if damping == 0:
        return "With nothing but jumps, links no longer matter."
    if walk.unvisited:
        return f"The surfer never reached {listed(walk.unvisited)}."
    if walk.dead_ends:
        return f"No link leaves {listed(walk.dead_ends)}, so from there the surfer always jumps."
    if walk.gaps[-1] < CLOSE:
        return "A score is the share of time that the surfer spends there."
    return "The count is still rough."


@explains("node")
def visits(walk: RankedWalk, name: str) -> Working:
    return Working(
        f"Visits to page {short(name)}",
        [
            ranking.arrivals(
                walk, name, by_link="by link from", by_jump="by a jump", total="its share"
            )
        ],
        f"Its PageRank is {number(walk.ranking.scores[walk.web.rows.index(name)])}.",
        buttons=ranking.node_buttons(name),
    )


@explains("link")
def link_visits(walk: RankedWalk, source: str, target: str) -> Working:
    return replace(visits(walk, target).explain(), buttons=ranking.link_buttons(source, target))


SCENE = Scene(
    id="surfer",
    title="The surfer",
    question="Where does a bored reader spend their time?",
    lead=(
        "Forget the scores. One reader clicks links at random, and now and then gets bored and"
        " jumps to any page at all. Count the visits, and the same numbers appear."
    ),
    defaults=Settings(),
    compute=compute,
    draw=draw,
    actions=ranking.graph_actions(),
    tries=[
        Try("A surfer who never gets bored", {"damping": 1.0}),
        Try("A surfer who always does", {"damping": 0.0}),
        Try("Stop after 100 clicks", {"clicks": 100}),
        Try("Make page 2 a dead end", relink(cut=(("2", "0"),))),
    ],
    beats=[
        Beat(
            "A reader follows links, and sometimes jumps.",
            "Here is the same web, with one reader in place of the scores. They click a link at"
            " random, or get bored and jump, which is a dashed arc. We keep a tally of where they"
            " land.",
            STEPS.play(until="single clicks"),
        ),
        Beat(
            "The share of visits closes in on PageRank, until they all but agree.",
            "Now speed the reader up. The bars are shares of the visits, and the ticks are"
            " PageRank, found by passing score around. They agree, so a page’s score is the share"
            " of time that a bored reader spends there.",
            STEPS.play("single clicks"),
            guess="After thousands of clicks, how near will each bar be to its tick?",
        ),
    ],
    names=Names(
        "This is the **random surfer**. The walk is a **Markov chain**, PageRank is its "
        "**stationary distribution**, and counting visits is a **Monte Carlo** estimate of it.",
        r"\frac{\text{visits to } i}{\text{all visits}} \;\longrightarrow\; r_i",
        [surfer_steps],
        [ranking.BRIN_AND_PAGE],
    ),
    table=lambda walk, _: {
        "page": walk.web.rows,
        "PageRank": walk.ranking.scores.tolist(),
        "share of visits": walk.shares[-1].tolist(),
    },
    recipe=lambda walk, s: script(
        web_source(walk.web),
        f"walk = engine.surf(web, clicks={s.clicks}, damping={s.damping}, seed={s.seed})",
        "result = walk.shares",
    ),
    charts=lambda walk, _: [
        charts.curve("The gap closes", walk.shown + 1, walk.gaps, "visits", "largest gap", log="xy")
    ],
    left_over="Four pages are a toy. What about a real web?",
    see_also=("Rank a real web, or your own", "real"),
)
