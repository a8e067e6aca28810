"""One reader clicks and gets bored; the share of visits closes in on the scores."""

from dataclasses import dataclass

import numpy as np

import engine
from engine import Company
from engine.arrays import Floats, Ints
from engine.surfing import Surf, click_around
from ui import charts
from ui.graph_editing import (
    GraphSettings,
    buttons_for,
    graph_actions,
    links_setting,
    node_places,
    places_setting,
    read_toy,
    relink,
)
from ui.marks import Mark, Selection, arrow, circle, label, xy
from ui.picture import Panel, Picture, Sum, Term, Working
from ui.pictures import Area, bars, curves, graph
from ui.recipes import script, web_source
from ui.scene import Beat, Names, Scene, Try
from ui.settings import Points, random_seed, slider
from ui.views.rounds import BRIN_AND_PAGE, page_colors, web_panel
from ui.wording import counted, listed, number, short

from .settle import FOUR_PAGES, FOUR_PLACES

SINGLE_CLICKS = 16
LEAPS = 44
CLOSE = 0.02


@dataclass(frozen=True)
class Settings(GraphSettings):
    damping: float = slider("Chance of following a link", 0.85, 0, 1, 0.01)
    clicks: int = slider("Clicks", 10_000, 100, 30_000, 100)
    seed: int = random_seed(3)
    links: str = links_setting(FOUR_PAGES, folded=True)
    places: Points = places_setting(FOUR_PLACES)


@dataclass(frozen=True)
class Walk:
    web: Company
    surf: Surf
    scores: Floats
    settled: bool
    shown: Ints  # the click in each frame
    visits: Floats  # (frames, pages)

    @property
    def shares(self) -> Floats:
        return self.visits / (self.shown + 1.0)[:, None]

    @property
    def gaps(self) -> Floats:
        """The largest difference between a page's share and its score, in each frame."""
        gaps: Floats = np.abs(self.shares - self.scores).max(axis=1)
        return gaps


def compute(settings: Settings) -> Walk:
    web = read_toy(settings.links)
    surf = engine.surf(web, clicks=settings.clicks, damping=settings.damping, seed=settings.seed)
    ranking = engine.pagerank(web, damping=settings.damping)
    leaps = np.geomspace(SINGLE_CLICKS, settings.clicks, LEAPS).round().astype(int)
    shown = np.unique(np.r_[:SINGLE_CLICKS, leaps])
    visits = (surf.path[:, None] == np.arange(len(web.rows))).cumsum(axis=0)[shown]
    return Walk(web, surf, ranking.scores, ranking.settled, shown, visits.astype(float))


def draw(walk: Walk, settings: Settings, pinned: Walk | None) -> Picture:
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
    old = pinned and dict(zip(pinned.web.rows, pinned.shares[-1].tolist(), strict=True))
    tally = bars(
        "visits",
        Area(8, 40, 232, 322),
        names,
        walk.shares,
        colors=colors,
        picks=[("node", name) for name in names],
        prefix="page ",
        ticks=walk.scores,
        top=1.15 * float(walk.scores.max()),
        rescale=True,
        ghosts=[old.get(name) for name in names] if old else None,
        ranked=False,
    )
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
            web_panel([*marks, *surfer_marks(walk, places)]),
            Panel("tally", 240, tally, "Share of the visits", "The tick is the page’s PageRank"),
            Panel("gap", 270, gap, "Largest gap to PageRank", "Visits, on a log scale"),
        ],
        lines,
        f"A surfer clicks around {counted(len(names), 'page')}. {lines[-1]}",
        steps=[f"click {n:,}" for n in shown],
        seconds=np.where(shown <= SINGLE_CLICKS, np.maximum(0.6, 1.7 - 0.12 * shown), 0.17),
        working=working(walk, settings.selected),
    )


def surfer_marks(walk: Walk, places: Floats) -> list[Mark]:
    """The surfer, and a dashed arc in each frame that is a single jump."""
    shown, path = walk.shown, walk.surf.path
    here, before = places[path[shown]], places[path[np.maximum(shown - 1, 0)]]
    jumps = walk.surf.jumped[shown] & (shown <= SINGLE_CLICKS)
    marks = [
        arrow(
            f"jump{frame}",
            xy(before[frame]),
            xy(here[frame]),
            bend=34,
            gaps=(16, 22),
            width=2,
            dashed=True,
            color="accent",
            opacity=np.arange(len(shown)) == frame,
        )
        for frame in np.flatnonzero(jumps)
    ]
    x, y = here[:, 0] - 19, here[:, 1] - 19
    return [
        *marks,
        circle("halo", x, y, 10, color="paper"),
        circle("surfer", x, y, 8, color="accent"),
        label("surfer name", x, y, "surfer", gap=11, angle=-2.4, bold=True, color="accent"),
    ]


def captions(walk: Walk, damping: float) -> list[str]:
    names, path = [short(name) for name in walk.web.rows], walk.surf.path
    stuck = walk.web.weights.sum(axis=1) == 0
    lines = [f"The surfer starts on page {names[0]}."]
    for click, gap in zip(walk.shown[1:], walk.gaps[1:], strict=True):
        origin, page = names[path[click - 1]], names[path[click]]
        if click > SINGLE_CLICKS:
            lines.append(
                f"After {click:,} clicks, the largest gap between a page’s share of the visits and "
                f"its PageRank is {number(gap)}."
            )
        elif not walk.surf.jumped[click]:
            lines.append(f"Click {click}: the surfer follows a link from {origin} to {page}.")
        else:
            why = "finds no link on" if stuck[path[click - 1]] else "gets bored of"
            lines.append(
                f"Click {click}: the surfer {why} {origin} and jumps at random, to {page}."
            )
    lines[-1] += f" {remark(walk, damping)}"
    return lines


def remark(walk: Walk, damping: float) -> str:
    names = np.array(walk.web.rows)
    unvisited, stuck = names[walk.visits[-1] == 0], names[walk.web.weights.sum(axis=1) == 0]
    if not walk.settled:
        return "With no jump the scores never settle, so the ticks are only their last round."
    if damping == 0:
        return "With nothing but jumps, links no longer matter."
    if len(unvisited):
        return f"The surfer never reached {listed(unvisited.tolist())}."
    if len(stuck):
        return f"No link leaves {listed(stuck.tolist())}, so from there the surfer always jumps."
    if walk.gaps[-1] < CLOSE:
        return "A score is the share of time that the surfer spends there."
    return "The count is still rough."


def working(walk: Walk, selected: Selection) -> Working | None:
    names, path = walk.web.rows, walk.surf.path
    if not selected or not set(selected[1:]) <= set(names):
        return None
    page, total = names.index(selected[-1]), walk.shown + 1
    origins = np.where(walk.surf.jumped, -1, np.r_[-2, path[:-1]])
    ways = {-2: "the start"} if page == 0 else {}
    ways |= {
        int(i): f"by link from {short(names[i])}" for i in walk.web.weights[:, [page]].nonzero()[0]
    }
    terms = []
    for origin, way in (ways | {-1: "by a jump"}).items():
        arrivals = ((path == page) & (origins == origin)).cumsum()[walk.shown]
        hows = [f"{n:,} ÷ {of:,}" for n, of in zip(arrivals, total, strict=True)]
        terms.append(Term(way, hows, arrivals / total))
    return Working(
        f"Visits to page {short(names[page])}",
        [Sum(terms, "its share", walk.shares[:, page])],
        f"Its PageRank is {number(walk.scores[page])}.",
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
            "A dashed arc is a jump.",
            (0, SINGLE_CLICKS),
        ),
        Beat(
            "The share of visits closes in on PageRank.",
            "A hundred times the clicks leaves about a tenth of the gap.",
            (SINGLE_CLICKS, -1),
            guess="Nothing links to page 3. Will it ever be visited?",
        ),
    ],
    names=Names(
        "This is the **random surfer**. The walk is a **Markov chain**, PageRank is its "
        "**stationary distribution**, and counting visits is a **Monte Carlo** estimate of it.",
        r"\frac{\text{visits to } i}{\text{all visits}} \;\longrightarrow\; r_i",
        [click_around],
        [BRIN_AND_PAGE],
    ),
    table=lambda walk, _: {
        "page": walk.web.rows,
        "PageRank": walk.scores.tolist(),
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
