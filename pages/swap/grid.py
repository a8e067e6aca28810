"""Three kinds of company by three tools: all nine pairings, running."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

import numpy as np

from engine.arrays import Ints
from engine.attention import attention_pool
from engine.ranking import power_step
from ui.marks import OPEN, Edit, Mark, Style, box, text
from ui.picture import Button, Panel, Picture, Working
from ui.pictures import Area, faded
from ui.scene import settings as declare
from ui.scene.contract import Beat, Names, Progress, Scene, Source, Table, Try
from ui.scene.recipes import script, web_source
from ui.scene.wording import listed, number, short
from ui.views.ranking import LINKS_HELP, read_toy

from .grid_cells import STEPS, Absent, Result, Scores
from .grid_results import NETWORKS, network_result, results

LINKS = """tea -> coffee, cup, shop
coffee -> tea, cup
cup -> tea, coffee
shop -> tea, car
car -> tyre, engine, shop
tyre -> car, engine, shop
engine -> car, tyre"""
SENTENCES = """Tea is hot, in a cup with milk.
Coffee is hot, in a cup with milk.
Pour the tea into a cup.
Pour the coffee into a cup.
The car has an engine and a tyre.
Fix the engine of the van."""
FOLLOWS = """Ana -> Ben, Cleo
Ben -> Ana, Cleo, Dev
Cleo -> Ana, Ben, Dev, Eli
Dev -> Finn, Gus
Eli -> Finn, Gus
Finn -> Eli, Gus, Ben
Gus -> Finn, Dev"""

TOOLS = {"pages": "Pass it around", "words": "Predict the company", "masks": "Weigh the company"}
COMPANY = (("Pages", "links"), ("Words", "neighbours"), ("People", "contacts"))
MARGIN, WIDTH, TOP, HEIGHT = 78, 274, 26, 108


@dataclass(frozen=True)
class Cell:
    key: str
    name: str
    paper: str
    scene: tuple[str, str]
    turn: int  # when it runs; the three that the reader knows go first
    claim: str = ""


CELLS = (
    Cell("pagerank", "PageRank", "Brin and Page, 1998", ("pages", "settle"), 0),
    Cell(
        "deepwalk",
        "DeepWalk",
        "Perozzi et al., 2014",
        ("swap", "deepwalk"),
        1,
        "Give word2vec the links: a walk along them is a sentence of pages",
    ),
    Cell(
        "gat",
        "Graph attention",
        "Veličković et al., 2018",
        ("swap", "gat"),
        2,
        "Give attention links: a page learns which of them to believe",
    ),
    Cell(
        "textrank",
        "TextRank",
        "Mihalcea and Tarau, 2004",
        ("swap", "textrank"),
        3,
        "Give PageRank the words: neighbours in a sentence are links",
    ),
    Cell("word2vec", "word2vec", "Mikolov et al., 2013", ("words", "meet"), 0),
    Cell("attention", "Attention", "Vaswani et al., 2017", ("masks", "weigh"), 0),
    Cell(
        "follow",
        "Who to Follow",
        "Gupta et al., 2013",
        ("swap", "follow"),
        4,
        "Give PageRank people, and let the score keep returning to one of them",
    ),
    Cell(
        "people",
        "People as words",
        "Perozzi et al., 2014",
        ("office", "alike"),
        5,
        "Give word2vec people: a chain of contacts, or a working week, is a sentence",
    ),
    Cell(
        "graphrec",
        "GraphRec",
        "Fan et al., 2019",
        ("swap", "graphrec"),
        6,
        "Give attention people: to guess a rating, learn which friends to listen to",
    ),
)
TURNS = 1 + max(cell.turn for cell in CELLS)
FRAME = np.arange(TURNS * STEPS + 1)

Results = dict[str, Result]


@dataclass(frozen=True)
class Settings(declare.Settings):
    links: str = declare.typed("Links", LINKS, lines=2, help=LINKS_HELP)
    sentences: str = declare.typed("Sentences", SENTENCES, lines=2, most=5_000)
    follows: str = declare.typed("Follows", FOLLOWS, lines=2, help=LINKS_HELP)
    seed: int = declare.random_seed()


def compute(settings: Settings) -> Iterator[Progress[Results]]:
    yield Progress(0, "Running the tools")
    found = results(settings.links, settings.sentences, settings.follows, settings.seed)
    found |= {name: Absent("It is still training") for name in NETWORKS}
    for done, name in enumerate(NETWORKS, 1):
        yield Progress(done / 3, "Training the two networks", found)
        found = found | {name: network_result(name)}
    yield Progress(1, "Done", found)


def step_at(cell: Cell) -> Ints:
    return (FRAME - cell.turn * STEPS).clip(0, STEPS - 1)


def draw(found: Results, settings: Settings, pinned: Results | None) -> Picture:
    lines = captions(found)
    names = [
        "three you know",
        *(cell.name for cell in sorted(CELLS, key=lambda c: c.turn) if cell.turn),
    ]
    return Picture(
        [column_panel(column, found, pinned) for column in range(len(TOOLS))],
        lines,
        "A grid of three kinds of company by three tools. "
        + " ".join(f"{cell.name}: {found[cell.key].finding}." for cell in CELLS),
        steps=[*np.repeat(names, STEPS).tolist(), "all nine"],
        seconds=[*[1.0, 0.9, 0.9, 2.2] * TURNS, 1],
        working=working(found, settings),
        receipt=(
            "Click a name to open its scene, or a number for its sum. The tables are invented."
            " Graph attention and GraphRec run on their own scenes’ toys."
        ),
    )


def column_panel(column: int, found: Results, pinned: Results | None) -> Panel:
    color, tool = list(TOOLS.items())[column]
    left = MARGIN * (column == 0)
    marks = [
        text("tool", left + WIDTH / 2, 12, tool, size=17, anchor="middle", bold=True, color=color)
    ]
    for row, (things, company) in enumerate(COMPANY):
        top, cell = TOP + row * HEIGHT, CELLS[3 * row + column]
        if column == 0:
            marks += [
                text(f"things{row}", 4, top + 44, things, size=17, bold=True),
                text(f"company{row}", 4, top + 63, company, size=13, color="muted"),
            ]
        area = Area(left + 3, top + 2, left + WIDTH - 3, top + HEIGHT - 3)
        marks += cell_marks(
            cell, found[cell.key], area, color, pinned[cell.key] if pinned else None
        )
    return Panel(color, left + WIDTH, marks)


def cell_marks(
    cell: Cell, result: Result, area: Area, color: str, pinned: Result | None
) -> list[Mark]:
    turn = FRAME // STEPS
    waiting, opens = (
        np.where(turn < cell.turn, 0.22, 1),
        Style(color=color, click=Edit(OPEN, cell.scene)),
    )
    inside = Area(area.left + 8, area.top + 26, area.right - 6, area.bottom - 2)
    was = [
        f"{short(name, 10)} {number(value, 2)}"
        for name, value in (pinned.values if pinned else {}).items()
    ]
    aside = f"pinned: {was[0]}" if was else cell.paper
    return [
        box(
            f"{cell.key} cell",
            area.left,
            area.top,
            area.width,
            area.height,
            fill=0.07 * waiting,
            width=2 * (turn == cell.turn),
            color=color,
        ),
        text(
            f"{cell.key} name",
            area.left + 9,
            area.top + 14,
            f"{cell.name} →",
            bold=True,
            **opens | Style(tip=f"Open {cell.name}"),
        ),
        text(
            f"{cell.key} paper",
            area.right - 8,
            area.top + 14,
            aside,
            size=12,
            anchor="end",
            fit=130,
            color="muted",
        ),
        *faded(waiting, result.marks(cell.key, inside, step_at(cell))),
    ]


def captions(found: Results) -> list[str]:
    known = (
        "You know three cells of this grid: PageRank on links, and word2vec and attention on words."
        " Nothing in those tools says what a row must be. So swap the tables."
    )
    swapped = sorted((cell for cell in CELLS if cell.turn), key=lambda cell: cell.turn)
    lines = [known] * STEPS
    for cell in swapped:
        said = f"{cell.claim}."
        result = found[cell.key]
        finding = f"{result.finding}." if isinstance(result, Absent) else f"Here {result.finding}."
        if cell.key in NETWORKS and result.values:
            finding = (
                f"That takes answers to learn from, so it has its own toy, where {result.finding}."
            )
        lines += [*[said] * (STEPS - 1), f"{said} {finding}"]
    passed = [found[key].finding for key in ("pagerank", "textrank", "follow")]
    same_tool = (
        f"Down a column the tool is the same. Among pages {passed[0]}; among words {passed[1]}; and"
        f" {passed[2]}."
    )
    empty = [cell.name for cell in CELLS if not found[cell.key].values]
    ending = (
        f"{listed(empty)} {'have' if empty[1:] else 'has'} no result here."
        if empty
        else "All nine pairings give an answer."
    )
    return [*lines, f"{ending} {same_tool}"]


def working(found: Results, settings: Settings) -> Working | None:
    key, *selected = settings.selected or ("",)
    cell = next((cell for cell in CELLS if cell.key == key), None)
    sums = cell and found[key].working(tuple(selected), step_at(cell))
    if not cell or not sums:
        return None
    return replace(sums, buttons=[Button(f"Open {cell.name}", Edit(OPEN, cell.scene))])


def table(found: Results, _: Settings) -> Table:
    ranked = found["pagerank"]
    assert isinstance(ranked, Scores)
    return {"page": ranked.web.company.rows, "PageRank": ranked.web.ranking.scores.tolist()}


SCENE = Scene(
    id="grid",
    title="Nine pairings",
    question="Do the tools and the tables mix?",
    lead=(
        "Only two things ever changed: what the table holds, and what was asked of it. So try every"
        " tool on every kind of company. Each pairing turns out to have a name and a paper."
    ),
    defaults=Settings(),
    compute=compute,
    draw=draw,
    tries=[
        Try(
            "Let every page link to the shop",
            lambda s: {
                "links": (
                    s.links
                    + "".join(
                        f"\n{page} -> shop * 2"
                        for page in ("tea", "coffee", "cup", "car", "tyre", "engine")
                    )
                )
            },
        ),
        Try(
            "Write more about the engine",
            lambda s: {
                "sentences": f"The engine burns oil, and a loud engine needs petrol.\n{s.sentences}"
            },
        ),
        Try("Let Ana follow Dev", lambda s: {"follows": f"{s.follows}\nAna -> Dev"}),
    ],
    beats=[
        Beat(
            "Three tools, and two kinds of company so far. Do they mix?",
            "Each column is a tool, and each row is a kind of company. We have seen three cells:"
            " PageRank on links, and word2vec and attention on words. Only two things ever changed,"
            " the table and what we asked of it. Nothing in any tool says what a row must be, so"
            " swap them.",
            (0, STEPS - 1),
        ),
        Beat(
            "They do: there is a way to put each tool to links, and to words.",
            "A walk along links is a sentence of pages, so word2vec can read it. Attention can"
            " weigh a page’s links, and learn which to believe. Words that stand side by side are"
            " linked, so PageRank can rank them. The cells are real runs on small invented"
            " tables; two of them need torch.",
            (STEPS - 1, 4 * STEPS - 1),
        ),
        Beat(
            "And to people: there is a method for all nine pairings.",
            "Now let the rows be people. PageRank suggests whom to follow, word2vec finds who is"
            " like whom, and attention learns which friends to listen to. Down each column the tool"
            " is the same. Most of these were published as new methods, under names of their own.",
            (16, -1),
        ),
        Beat(
            "All three suit people, but each answers a different question.",
            "Think of an office. PageRank finds whom the work flows through, word2vec finds who"
            " could stand in for a colleague, and attention finds who suits this one job. So the"
            " table does not choose the tool. What is left is to tell which question you are"
            " asking.",
            (-1, -1),
        ),
    ],
    names=Names(
        "The first column measures **centrality**, the second learns **embeddings**, and the third"
        " is **attention**. Down a column the cells share their central step, though some add to"
        " it: Who to Follow goes on to SALSA, and the two networks learn their matches. Across a"
        " row they share only the kind of table. PageRank pushes scores along it and attention"
        " pulls vectors through it; they are not one algorithm. In the middle column each number is"
        " a cosine.",
        r"r \leftarrow d\,P^{\top} r + (1 - d)\,v \qquad \max\ \log \sigma(c \cdot w) +"
        r" \textstyle\sum \log \sigma(-n \cdot w) \qquad \operatorname{softmax}(q \cdot"
        r" K^{\top})\,V",
        [power_step, "engine.kernels.cpu.skipgram.sgns_step", attention_pool],
        [Source(f"{cell.name}: {cell.paper}") for cell in CELLS],
    ),
    table=table,
    recipe=lambda _, s: script(
        web_source(read_toy(s.links)), "result = engine.pagerank(web).scores"
    ),
    left_over="So all three work on people. What does each say about a person?",
)
