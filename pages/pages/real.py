"""PageRank on a real web: Les Misérables, or the reader's own links."""

import io
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import Any
from urllib.parse import unquote

import numpy as np
from scipy.sparse import csc_array

import engine
from engine import Company
from engine.arrays import Floats, Ints
from engine.ranking import Ranking, pass_around
from ui import settings as declare
from ui.marks import Edit, Mark, text
from ui.named_lines import comma_list
from ui.picture import Panel, Picture, Sum, Term, Working
from ui.pictures import Area, bars
from ui.scene import Beat, Names, Progress, Scene, Source, Try
from ui.settings import Upload
from ui.wording import counted, number, numbers, percent, short

from .neighbourhood import neighbourhood
from .rounds import BRIN_AND_PAGE, STILL

ROWS = 12
MOST_ROUNDS_SHOWN = 12
MOST_TERMS = 8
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


@dataclass(frozen=True)
class Web:
    company: Company
    receipt: str
    ranking: Ranking
    damping: float
    scores: Floats  # (frames, pages)
    incoming: csc_array  # the link table's shares, quick to read by target

    @cached_property
    def order(self) -> Ints:
        return np.argsort(-self.ranking.scores, kind="stable")

    @cached_property
    def in_links(self) -> Ints:
        return np.diff(self.incoming.indptr)

    @cached_property
    def index(self) -> dict[str, int]:
        return {name: page for page, name in enumerate(self.company.rows)}

    @cached_property
    def searchable(self) -> list[str]:
        return [plain(name) for name in self.company.rows]

    @cached_property
    def before(self) -> Floats:
        """What each frame's round starts from. The settled scores reproduce themselves."""
        return np.vstack([0 * self.scores[0], self.scores[:-2], self.scores[-1]])

    def ranks(self, page: int) -> tuple[int, int]:
        """By PageRank and by in-links. Equals share a rank."""
        scores = self.ranking.scores
        return (
            int((scores > scores[page] * (1 + 1e-9)).sum()) + 1,
            int((self.in_links > self.in_links[page]).sum()) + 1,
        )

    def gifts(self, page: int) -> tuple[Ints, Floats]:
        """Who links here, most generous first, and what each gives (frames, givers)."""
        start, end = self.incoming.indptr[page : page + 2]
        givers = self.incoming.indices[start:end]
        gifts = self.damping * self.before[:, givers] * self.incoming.data[start:end]
        order = np.argsort(-gifts[-1], kind="stable")
        return givers[order], gifts[:, order]


def plain(name: str) -> str:
    """So that "united states" finds United_States, and "é" finds %C3%A9."""
    return unquote(name).replace("_", " ").casefold()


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
    ranking = engine.pagerank(company, damping=settings.damping, max_rounds=5000)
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
        f" {number(score, digits(web))}."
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
        working=working(web, settings),
        receipt=web.receipt,
    )


def digits(web: Web) -> int:
    return 3 if len(web.order) < 200 else 6 if len(web.order) < 20_000 else 8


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


def verdict(web: Web, page: int, givers: Ints, gifts: Floats) -> str:
    names, score = web.company.rows, web.ranking.scores[page]
    rank, count_rank = web.ranks(page)
    standing = (
        f"{short(names[page])} is number {rank:,} by PageRank, with {number(score, digits(web))},"
        f" {'and' if rank == count_rank else 'but'} number {count_rank:,} by its"
        f" {counted(len(givers), 'in-link')}."
    )
    if not len(givers) or not gifts[0]:
        return f"{standing} All of its score comes from jumps."
    return (
        f"{standing} Its largest giver is {short(names[givers[0]])}, with"
        f" {percent(gifts[0] / score)} of its score."
    )


def working(web: Web, settings: Settings) -> Working | None:
    if not settings.selected or settings.selected[1] not in web.index:
        return None
    names, page = web.company.rows, web.index[settings.selected[1]]
    givers, gifts = web.gifts(page)
    before, started = web.before, np.arange(len(web.scores)) > 0
    terms = [Term(["given to begin with", ""], "", web.scores[:, page] * ~started)]
    for giver, gift in zip(givers[:MOST_TERMS], gifts.T, strict=False):
        share = number(web.incoming[giver, page])
        hows = [
            f"{web.damping:g} × {had} × {share}" for had in numbers(before[:, giver], digits(web))
        ]
        terms.append(Term(f"from {short(names[giver])}", hows, gift))
    if len(givers) > MOST_TERMS:
        terms.append(
            Term(f"from {len(givers) - MOST_TERMS:,} more", "", gifts[:, MOST_TERMS:].sum(axis=1))
        )
    stranded = before[:, np.diff(web.company.weights.indptr) == 0].sum(axis=1)
    jumping = (web.damping * stranded + 1 - web.damping) * started
    terms.append(
        Term(
            "from jumps", [f"{v} ÷ {len(names):,}" for v in numbers(jumping)], jumping / len(names)
        )
    )
    return Working(
        short(names[page], 40),
        [Sum(terms, "its score", web.scores[:, page])],
        "A gift is damping × the giver’s score × this link’s share.",
    )


def recipe(_: Web, settings: Settings) -> str:
    options = "".join(
        f", {name}={value!r}" for name, value in read_options(settings).items() if value is not None
    )
    if settings.file:
        reading = f"web = engine.read_links({settings.file.name!r}{options}).company"
    elif settings.pasted.strip():
        reading = (
            f"import io\n\nlinks = {settings.pasted!r}\nweb ="
            f" engine.read_links(io.BytesIO(links.encode()){options}).company"
        )
    else:
        reading = (
            "import networkx\n\nlinks ="
            " networkx.les_miserables_graph().to_directed().edges(data='weight')\nweb ="
            " engine.Company.from_links(links)"
        )
    return (
        f"{reading}\nranking = engine.pagerank(web, damping={settings.damping},"
        " max_rounds=5000)\nresult = sorted(ranking.scores, reverse=True)"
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
        Try("Search for the Thénardiers", NOVEL | {"search": "Thenardier"}),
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
