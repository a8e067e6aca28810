"""Five ways for a ranking to go wrong, and the mend for each."""

import math
from dataclasses import dataclass
from typing import Any

import numpy as np

from engine import Company
from engine.arrays import Floats
from engine.ranking import power_step
from ui.picture import Picture
from ui.scene.contract import Beat, Names, Scene, Source, Try
from ui.scene.recipes import links_of
from ui.scene.settings import Changes, Points, as_points, choice, slider, switch, typed
from ui.views.ranking import (
    GraphSettings,
    graph_actions,
    links_setting,
    node_choices,
    node_places,
    places_setting,
    read_toy,
)
from ui.views.ranking import BRIN_AND_PAGE, Rounds, pagerank_recipe, scores_table

from .stuffing import draw_stuffing, mentions
from .trap_stories import STORIES

TRAPS = {
    "stuffing": "A page stuffed with a word",
    "pair": "A closed pair",
    "leak": "A dead end",
    "cycle": "A cycle",
    "farm": "A link farm",
}
MENDS = {"stuffing": "by_links", "pair": "jump", "leak": "rescue", "cycle": "jump", "farm": "trust"}

TOWN = (
    "wiki -> blog, cafe\nblog -> wiki, news, shop\ncafe -> wiki\nnews -> wiki, cafe\nshop -> wiki"
)
TOWN_PLACES = {
    "wiki": (160, 190),
    "blog": (215, 75),
    "cafe": (75, 285),
    "news": (50, 100),
    "shop": (320, 220),
}
TOWN_WORDS = (
    "wiki: Tea is a drink. Green tea, black tea and white tea all come from the tea plant.\n"
    "blog: My week in tea, and why I gave up tea bags.\n"
    "cafe: We serve tea, iced tea and tea cakes.\n"
    "news: The price of tea rose today.\n"
    "shop: Buy cheap watches."
)
SQUARE = {"A": (70, 95), "B": (70, 265), "C": (200, 180), "D": (325, 95), "E": (325, 265)}
WEBS = {
    "stuffing": (TOWN, TOWN_PLACES),
    "pair": ("A -> B, C\nB -> A, C\nC -> A, D, E\nD -> E\nE -> D", SQUARE),
    "leak": ("A -> B, C\nB -> A, C\nC -> A, D\nD", SQUARE | {"D": (320, 180)}),
    "cycle": ("A -> B\nB -> C\nC -> A", {"A": (195, 90), "B": (305, 260), "C": (85, 260)}),
    "farm": (
        TOWN,
        {
            "wiki": (135, 215),
            "blog": (150, 80),
            "cafe": (45, 288),
            "news": (45, 125),
            "shop": (265, 178),
        },
    ),
}
PRESETS: dict[str, Changes] = {
    trap: (
        {"links": links, "places": as_points(places), "selected": (), MENDS[trap]: False}
        | ({"first": "A"} if trap == "cycle" else {"cheat": "shop", "trusted": "wiki"})
    )
    for trap, (links, places) in WEBS.items()
}
FARM_RADIUS = 98


def only(*traps: str) -> Any:
    return lambda settings: settings.trap in traps


@dataclass(frozen=True)
class Settings(GraphSettings):
    trap: str = choice("The trap", "stuffing", TRAPS, PRESETS, replays=True)
    by_links: bool = switch("Mend: rank by links", False, when=only("stuffing"))
    jump: bool = switch("Mend: the jump", False, when=only("pair", "cycle"))
    rescue: bool = switch("Mend: a dead end jumps", False, when=only("leak"))
    trust: bool = switch("Mend: jump to a trusted page", False, when=only("farm"))
    repeats: int = slider("Times the word is added", 12, 0, 40, when=only("stuffing"))
    farm: int = slider("Pages in the farm", 8, 0, 8, when=only("farm"))
    links: str = links_setting(TOWN, folded=True)
    word: str = typed("The word searched for", "tea", most=40, folded=True, when=only("stuffing"))
    words: str = typed(
        "What each page says", TOWN_WORDS, lines=6, folded=True, when=only("stuffing")
    )
    cheat: str = choice(
        "The cheat", "shop", node_choices, folded=True, when=only("stuffing", "farm")
    )
    trusted: str = choice("The trusted page", "wiki", node_choices, folded=True, when=only("farm"))
    first: str = choice("All score starts on", "A", node_choices, when=only("cycle"))
    places: Points = places_setting(TOWN_PLACES)


@dataclass(frozen=True)
class Trap:
    own: Company  # the reader's web, without a farm
    run: Rounds
    honest: Rounds | None = None  # the same ranking without the farm
    mentions: Floats | None = None  # how often each page says the word before any stuffing


def compute(settings: Settings) -> Trap:
    web = read_toy(settings.links)
    if settings.trap == "stuffing":
        said = mentions(web.rows, settings.words, settings.word)
        return Trap(web, Rounds.of(web, damping=0.85), mentions=said)
    if settings.trap == "farm":
        options = {"damping": 0.85, "restart": {settings.trusted: 1} if settings.trust else None}
        return Trap(web, Rounds.of(with_farm(web, settings), **options), Rounds.of(web, **options))
    if settings.trap == "leak":
        return Trap(
            web, Rounds.of(web, damping=1, dead_ends="restart" if settings.rescue else "leak")
        )
    start = {settings.first: 1} if settings.trap == "cycle" else None
    return Trap(web, Rounds.of(web, damping=0.85 if settings.jump else 1, start=start))


def with_farm(web: Company, settings: Settings) -> Company:
    free = (name for n in range(1, 99) if (name := f"f{n}") not in web.rows)
    farm = [next(free) for _ in range(settings.farm)]
    links = links_of(web)
    for page in farm:
        links += [(page, settings.cheat, 1), (settings.cheat, page, 1)]
    return Company.from_links(links, web.rows)


def draw(trap: Trap, settings: Settings, pinned: Trap | None) -> Picture:
    run, own = trap.run, trap.own.rows
    places = node_places(trap.own, settings)
    if trap.mentions is not None:
        return draw_stuffing(run, trap.mentions, places, settings, pinned.run if pinned else None)
    farmed = len(run.names) - len(own)
    if farmed:
        turns = (np.arange(farmed) - (farmed - 1) / 2) * math.pi / 7
        around = FARM_RADIUS * np.column_stack([np.cos(turns), np.sin(turns)])
        farm = np.clip(places[own.index(settings.cheat)] + around, (20, 46), (372, 312))
        places = np.vstack([places, farm])
    colors = page_colors(own) + ["muted"] * farmed
    opening, watch, ending = STORIES[settings.trap](trap, settings)
    captions = [opening, *(f"Round {n}: {watch[n]}" for n in range(1, len(watch) - 1)), ending]
    return Picture(
        [
            flowing_web(run, places, colors, own),
            *score_panels(run, colors, pinned.run if pinned else None),
        ],
        captions,
        f"{TRAPS[settings.trap]}: score flows round a web, beside a bar for each page. {ending}",
        steps=run.steps(),
        seconds=np.r_[3, np.maximum(run.seconds()[1:] * 0.6, 0.3 if run.ranking.settled else 0.7)],
        working=round_working(run, settings.selected, own),
    )


def next_trap(settings: Settings) -> Changes:
    order = list(TRAPS)
    return {"trap": order[(order.index(settings.trap) + 1) % len(order)]}


SCENE = Scene(
    id="traps",
    title="Traps",
    question="Why links, and why the jump?",
    lead=(
        "Readers look at only the first few results, so a ranking is worth cheating, and some webs"
        " break one by accident. Each of PageRank’s rules is there because of a trap. Spring one,"
        " then mend it."
    ),
    defaults=Settings(),
    compute=compute,
    draw=draw,
    actions=graph_actions("cheat", "trusted", "first"),
    tries=[
        Try("Switch the mend on", lambda settings: {MENDS[settings.trap]: True}),
        Try("Spring the next trap", next_trap),
    ],
    beats=[
        Beat(
            "A shop can win by stuffing its text, but that never moves its PageRank.",
            "The shop sells watches, and writes “tea” on its page again and again. A search that"
            " trusts the text soon puts it first. Its PageRank does not move, because that comes"
            " from links that others write.",
            guess="Can a watch shop win a search for tea?",
        ),
        Beat(
            "A closed pair hoards all the score.",
            "Links have faults of their own. D and E link only to each other, so score goes in and"
            " none comes out. In the end they have it all, however good the other pages are.",
            changes={"trap": "pair"},
        ),
        Beat(
            "The jump lets some of it out.",
            "Now the reader sometimes gets bored, and jumps to any page. The pair still does well."
            " But the other pages keep some score, and can be ranked again.",
            changes={"trap": "pair", "jump": True},
        ),
        Beat(
            "A dead end leaks the score away.",
            "No link leads out of D, so whatever reaches it is lost. Watch the total under the bars"
            " drain to nothing. The mend is to treat a dead end as a jump.",
            changes={"trap": "leak"},
        ),
        Beat(
            "A cycle never settles.",
            "All the score starts on one page of a ring. It goes round and round, so the leader"
            " depends on when you stop. The jump mends this too, by spreading a little each round.",
            changes={"trap": "cycle"},
        ),
        Beat(
            "Links can be faked as well.",
            "The shop’s owner makes empty pages that link to the shop. Each gets a share of the"
            " jump for free, and hands it on. Jumping only to trusted pages helps, but then someone"
            " must choose whom to trust.",
            changes={"trap": "farm"},
        ),
    ],
    names=Names(
        "These are **keyword stuffing**, a **rank sink** (or spider trap), a **dangling node**, a "
        "**periodic** chain and a **link farm**. With damping below 1 the scores always settle, "
        "and to the same values from any start. Jumping only to trusted pages is **TrustRank**.",
        r"r \leftarrow \underbrace{d\,P^{\top} r}_{\text{links}} + \underbrace{d \cdot"
        r" r_{\text{dead ends}}\,v}_{\text{no leak}} + \underbrace{(1 - d)\,v}_{\text{the jump}}",
        [power_step],
        [
            BRIN_AND_PAGE,
            Source(
                "Gyöngyi, Garcia-Molina and Pedersen, *Combating Web Spam with TrustRank* (2004)"
            ),
        ],
    ),
    table=lambda trap, _: scores_table(trap.run),
    recipe=lambda trap, _: pagerank_recipe(trap.run),
    left_over="Mended or not, a rank cannot say which pages are alike.",
)
