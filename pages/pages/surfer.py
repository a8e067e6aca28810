"""One reader clicks and gets bored; the share of visits closes in on the scores."""

from dataclasses import dataclass

import numpy as np

import engine
from engine.ranking import surfer_steps
from ui.marks import Selection
from ui.picture import Panel, Picture, Working
from ui.pictures import Area, curves, graph
from ui.scene.contract import Beat, Names, Scene, Try
from ui.scene.recipes import script, web_source
from ui.scene.settings import Points, random_seed, slider
from ui.scene.wording import counted, listed, number, short
from ui.views import charts
from ui.views.ranking import GraphSettings, graph_actions, links_setting, node_places, places_setting, read_toy, relink
from ui.views.ranking import BRIN_AND_PAGE, web_panel
from ui.views.ranking import (
    CLOSE,
    SINGLE_STEPS,
    RankedWalk,
    arrivals,
    steps_to_show,
    tally_bars,
    walker_marks,
)

from .settle import FOUR_PAGES, FOUR_PLACES


@dataclass(frozen=True)
class Settings(GraphSettings):
    damping: float = slider("Chance of following a link", 0.85, 0, 1, 0.01)
    clicks: int = slider("Clicks", 10_000, 100, 30_000, 100)
    seed: int = random_seed(3)
    links: str = links_setting(FOUR_PAGES, folded=True)
    places: Points = places_setting(FOUR_PLACES)


def compute(settings: Settings) -> RankedWalk:
    web = read_toy(settings.links)
    surf = engine.surf(web, clicks=settings.clicks, damping=settings.damping, seed=settings.seed)
    ranking = engine.pagerank(web, damping=settings.damping)
    return RankedWalk(web, surf, steps_to_show(settings.clicks), ranking)


def draw(walk: RankedWalk, settings: Settings, pinned: RankedWalk | None) -> Picture:
    names, shown = walk.web.rows, walk.shown
    colors, places = page_colors(names), node_places(walk.web, settings)
    notes = [[counted(int(n), "visit") for n in column] for column in walk.visits.T]
    marks = graph(
        names,
        walk.web.weights.toarray(),
        places,
        walk.shares,
        colors=colors,
        notes=notes if len(names) <= 8 else None,
        editable=names,
    )
    tally = tally_bars(walk, Area(8, 40, 232, 322), pinned, colors=colors, prefix="page ")
    decades = {float(n): f"{10**n:,}" for n in range(len(str(settings.clicks)))}
    gap = curves(
        "gap",
        Area(4, 46, 250, 326),
        walk.gaps[:, None],
        names=["gap"],
        colors=["accent"],
        xs=np.log10(shown + 1),
        x_ticks=decades,
    )
    lines = captions(walk, settings.damping)
    return Picture(
        [
            web_panel([*marks, *walker_marks(walk, places, "surfer")]),
            Panel("tally", 240, tally, "Share of the visits", "The tick is the page’s PageRank"),
            Panel("gap", 270, gap, "Largest gap to PageRank", "Visits, on a log scale"),
        ],
        lines,
        f"A surfer clicks around {counted(len(names), 'page')}. {lines[-1]}",
        steps=[f"click {n:,}" for n in shown],
        seconds=walk.seconds,
        working=working(walk, settings.selected),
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


def working(walk: RankedWalk, selected: Selection) -> Working | None:
    names = walk.web.rows
    if not selected or not set(selected[1:]) <= set(names):
        return None
    page = names.index(selected[-1])
    return Working(
        f"Visits to page {short(names[page])}",
        [
            arrivals(
                walk, names[page], by_link="by link from", by_jump="by a jump", total="its share"
            )
        ],
        f"Its PageRank is {number(walk.ranking.scores[page])}.",
        buttons=buttons_for(selected),
    )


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
    actions=graph_actions(),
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
            (0, SINGLE_STEPS),
        ),
        Beat(
            "The share of visits closes in on PageRank, until they all but agree.",
            "Now speed the reader up. The bars are shares of the visits, and the ticks are"
            " PageRank, found by passing score around. They agree, so a page’s score is the share"
            " of time that a bored reader spends there.",
            (SINGLE_STEPS, -1),
            guess="After thousands of clicks, how near will each bar be to its tick?",
        ),
    ],
    names=Names(
        "This is the **random surfer**. The walk is a **Markov chain**, PageRank is its "
        "**stationary distribution**, and counting visits is a **Monte Carlo** estimate of it.",
        r"\frac{\text{visits to } i}{\text{all visits}} \;\longrightarrow\; r_i",
        [surfer_steps],
        [BRIN_AND_PAGE],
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
