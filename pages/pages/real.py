"""PageRank on a real web: Les Misérables, or the reader's own links."""

import io
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

import numpy as np

import engine
from engine import Company
from engine.ranking import pass_around
from ui import settings as declare
from ui.marks import Edit, Mark, text
from ui.named_lines import comma_list
from ui.picture import Panel, Picture
from ui.pictures import Area, bars
from ui.recipes import keywords, script
from ui.scene import Beat, Names, Progress, Scene, Source, Try
from ui.settings import Upload
from ui.wording import counted, number, short

from .large_web import Web, digits, plain, verdict, working
from .neighbourhood import neighbourhood
from .rounds import BRIN_AND_PAGE, STILL

ROWS = 12
MOST_ROUNDS, MOST_ROUNDS_SHOWN = 5000, 12
DIRECTIONS = {"file": "As the file says", "one": "One way", "both": "Both ways"}
NOVEL: dict[str, Any] = {"file": None, "pasted": ""}
LIST = Area(44, 52, 362, 326)


def brings_own(settings: "Settings") -> bool:
    return bool(settings.file or settings.pasted.strip())


@dataclass(frozen=True)
class Settings(declare.Settings):
    search: str = declare.typed("Search", "", most=200, view=True)
    file: Upload | None = declare.upload(
        "Your own links",
        help="An edge list or a square matrix: CSV, TSV, text or .xlsx, gzipped or not.",
    )
    pasted: str = declare.typed(
        "Or paste them",
        "",
        lines=2,
        most=2_000_000,
        help="`a -> b, c` lines, or rows copied from a spreadsheet.",
        when=lambda s: s.file is None,
    )
    damping: float = declare.slider("Damping", 0.85, 0, 0.99, 0.01, folded=True)
    columns: str = declare.typed(
        "Columns: from, to, weight",
        "",
        most=300,
        when=brings_own,
        help="By name, or by number from 1.",
    )
    direction: str = declare.choice("Links run", "file", DIRECTIONS, when=brings_own)
    focus: str = declare.typed("Focus", "", most=100_000, view=True, hidden=True)
    focused_during: str = declare.typed("Its search", "", most=200, view=True, hidden=True)


def read_options(settings: Settings) -> dict[str, Any]:
    return {
        "columns": comma_list(settings.columns) or None,
        "directed": {"file": None, "one": True, "both": False}[settings.direction],
    }


def read(settings: Settings) -> tuple[Company, str]:
    if brings_own(settings):
        data = settings.file.data if settings.file else settings.pasted.encode(errors="replace")
        reading = engine.read_links(io.BytesIO(data), **read_options(settings))
        return reading.company, str(reading.receipt)
    import networkx

    links = networkx.les_miserables_graph().to_directed().edges(data="weight")
    return (
        Company.from_links(links),
        (
            "The characters of Les Misérables, linked both ways by how often they appear together "
            "(Donald Knuth, The Stanford GraphBase, 1993)."
        ),
    )


def compute(settings: Settings) -> Iterator[Progress[Web]]:
    yield Progress(0.05, "Reading the links")
    company, receipt = read(settings)
    yield Progress(0.7, "Passing the score around")
    ranking = engine.pagerank(company, damping=settings.damping, max_rounds=MOST_ROUNDS)
    opening = engine.pagerank(
        company,
        damping=settings.damping,
        tolerance=STILL,
        max_rounds=MOST_ROUNDS_SHOWN,
        keep_rounds=True,
    )
    assert opening.history is not None
    scores = np.vstack([opening.history, ranking.scores])
    size = f"{counted(len(company.rows), 'page')}, {counted(company.weights.nnz, 'link')}. "
    yield Progress(
        1,
        "Done",
        Web(company, size + receipt, ranking, settings.damping, scores, company.shares().tocsc()),
    )


def draw(web: Web, settings: Settings, pinned: Web | None) -> Picture:
    names, wanted = web.company.rows, plain(settings.search).strip()
    found = [page for page in web.order if wanted in web.searchable[page]] if wanted else web.order
    listed = [int(page) for page in (found if len(found) else web.order)[:ROWS]]
    clicked = settings.focus in web.index and settings.focused_during == settings.search
    focus = web.index[settings.focus] if clicked else listed[0]
    title = f"The top {len(listed)} of {len(names):,}"
    if wanted:
        title = f"{len(found):,} found for “{short(settings.search)}”"
        title += "" if len(found) else f", so here are the top {len(listed)}"
    givers, gifts = web.gifts(focus)
    marks, shown = neighbourhood(web.company, focus, givers, gifts, web.scores)
    rounds = len(web.scores) - 2
    captions = [
        f"{f'Round {n}' if n else 'At the start'}: {short(names[focus])} has"
        f" {number(score, digits(web))}. Every page"
        " passes its score along its links, just as in the toy."
        for n, score in enumerate(web.scores[:-1, focus])
    ]
    captions.append(verdict(web, focus, givers, gifts[-1]))
    return Picture(
        [
            Panel(
                "ranking",
                450,
                ranking_marks(web, listed, focus, pinned),
                title,
                "Click a name to see who gives it its score, or a number for the sum",
            ),
            Panel("neighbourhood", 450, marks, f"Who gives {short(names[focus])} its score", shown),
        ],
        captions,
        f"A ranking of {counted(len(names), 'page')}. {captions[-1]}",
        steps=["the start", *(f"round {n + 1} of {rounds}" for n in range(rounds)), "settled"],
        seconds=np.maximum(0.4, 1.1 * 0.85 ** np.arange(rounds + 2)),
        working=working(web, settings.selected),
        receipt=web.receipt,
    )


def ranking_marks(web: Web, pages: list[int], focus: int, pinned: Web | None) -> list[Mark]:
    names = [web.company.rows[page] for page in pages]
    area = Area(LIST.left, LIST.top, LIST.right, LIST.top + LIST.height * len(pages) / ROWS)
    marks = bars(
        "score",
        area,
        names,
        web.scores[:, pages],
        colors=["accent" if page == focus else "muted" for page in pages],
        picks=[("node", name) for name in names],
        clicks=[Edit("focus", (name,)) for name in names],
        ghosts=(
            [
                float(pinned.ranking.scores[pinned.index[n]]) if n in pinned.index else None
                for n in names
            ]
            if pinned
            else None
        ),
        ranked=False,
        digits=digits(web),
    )
    marks += [
        text("by score", 8, 40, "Rank by PageRank", size=13, color="muted"),
        text(
            "by count", 440, 40, "In-links, and rank by them", size=13, anchor="end", color="muted"
        ),
    ]
    for row, page in enumerate(pages):
        y = area.top + (row + 0.5) * LIST.height / ROWS
        rank, count_rank = web.ranks(page)
        marks += [
            text(f"rank{row}", 8, y, f"#{rank}", size=13, color="muted", fit=44),
            text(f"count{row}", 396, y, f"{web.in_links[page]:,}", size=14, anchor="end", fit=38),
            text(
                f"count rank{row}",
                440,
                y,
                f"#{count_rank}",
                size=13,
                anchor="end",
                bold=rank != count_rank,
                color="ink" if rank != count_rank else "muted",
                fit=42,
            ),
        ]
    return marks


def recipe(_: Web, settings: Settings) -> str:
    options = keywords(read_options(settings))
    if settings.file:
        reading = [f"web = engine.read_links({settings.file.name!r}{options}).company"]
    elif brings_own(settings):
        reading = [
            "import io\n",
            f"links = {settings.pasted!r}",
            f"web = engine.read_links(io.BytesIO(links.encode()){options}).company",
        ]
    else:
        reading = [
            "import networkx\n",
            "links = networkx.les_miserables_graph().to_directed().edges(data='weight')",
            "web = engine.Company.from_links(links)",
        ]
    return script(
        *reading,
        f"ranking = engine.pagerank(web, damping={settings.damping}, max_rounds={MOST_ROUNDS})",
        "result = sorted(ranking.scores, reverse=True)",
    )


SCENE = Scene(
    id="real",
    title="A real web",
    question="Who matters in a real web?",
    lead=(
        "Anything with links can be ranked: here the cast of a novel, or a file of your own."
        " Compare PageRank with simply counting links. Where they differ, it is because of who is"
        " linking."
    ),
    defaults=Settings(),
    compute=compute,
    draw=draw,
    actions={"focus": lambda s, gesture: {"focus": gesture.item[0], "focused_during": s.search}},
    tries=[
        Try(
            "Why is Bishop Myriel so high?",
            NOVEL | {"search": "", "focus": "Myriel", "focused_during": ""},
        ),
        Try(
            "And Gavroche so low?",
            NOVEL | {"search": "", "focus": "Gavroche", "focused_during": ""},
        ),
        Try("Search for every Madame", NOVEL | {"search": "Mme"}),
    ],
    beats=[
        Beat(
            "The hero comes first, as a count would say.",
            "77 characters.",
            guess="Who matters most in Les Misérables?",
        ),
        Beat(
            "The bishop ranks far above his count of links.",
            "Several of his neighbours know nobody else, so he gets all they have.",
            (-1, -1),
            {"focus": "Myriel"},
        ),
    ],
    names=Names(
        "The count of links in is the **in-degree**. It and PageRank are both measures of"
        " **centrality**. The table is stored **sparse**, so a round costs one multiplication a"
        " link.",
        r"r_i = d \sum_{j \to i} P_{ji}\, r_j + \frac{d \cdot r_{\text{dead ends}} + 1 - d}{N}",
        [pass_around],
        [
            BRIN_AND_PAGE,
            Source(
                "Donald Knuth, *The Stanford GraphBase* (1993), for the characters, as shipped with"
                " networkx"
            ),
        ],
    ),
    table=lambda web, _: {
        "page": [web.company.rows[page] for page in web.order],
        "in-links": web.in_links[web.order].tolist(),
        "score": web.ranking.scores[web.order].tolist(),
    },
    recipe=recipe,
    left_over="Two pages with the same score may have nothing else in common.",
)
