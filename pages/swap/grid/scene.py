"""Three kinds of company by three tools: all nine pairings, running."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import partial
from typing import Any

from engine.attention import attention_pool
from engine.ranking import power_step
from ui.scene import (
    Beat,
    Changes,
    Names,
    Panel,
    Picture,
    Progress,
    Scene,
    Source,
    Try,
    script,
    web_source,
)
from ui.scene import settings as declare
from ui.scene.wording import listed
from ui.views.ranking import LINKS_HELP, read_toy

from .cells import ALL, CELLS, KNOWN, SECONDS, STEPS, SWAPPED
from .panel import grid
from .results import Absent, Results, Scores
from .runs import NETWORKS, network_result, results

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


def draw(found: Results, settings: Settings, pinned: Results | None) -> Picture:
    return Picture(
        [Panel("Grid", partial(grid, found, pinned or {}), width=900)],
        captions(found),
        "A grid of three kinds of company by three tools. "
        + " ".join(f"{cell.name}: {found[cell.key].finding}." for cell in CELLS),
        STEPS,
        [step.name for step in STEPS.by_frame],
        receipt=(
            "Click a name to open its scene, or a number for its sum. The tables are invented."
            " Graph attention and GraphRec run on their own scenes’ toys."
        ),
    )


def captions(found: Results) -> list[str]:
    known = (
        "You know three cells of this grid: PageRank on links, and word2vec and attention on words."
        " Nothing in those tools says what a row must be. So swap the tables."
    )
    lines = [known] * len(SECONDS)
    for cell in SWAPPED:
        said, result = f"{cell.claim}.", found[cell.key]
        finding = f"{result.finding}." if isinstance(result, Absent) else f"Here {result.finding}."
        if cell.key in NETWORKS and result.values:
            finding = (
                f"That takes answers to learn from, so it has its own toy, where {result.finding}."
            )
        lines += [*[said] * (len(SECONDS) - 1), f"{said} {finding}"]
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


def table(found: Results, _: Settings) -> dict[str, Any]:
    ranked = found["pagerank"]
    assert isinstance(ranked, Scores)
    return {"page": ranked.web.company.rows, "PageRank": ranked.web.ranking.scores.tolist()}


def link_to_shop(settings: Settings) -> Changes:
    pages = ("tea", "coffee", "cup", "car", "tyre", "engine")
    return {"links": settings.links + "".join(f"\n{page} -> shop * 2" for page in pages)}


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
        Try("Let every page link to the shop", link_to_shop),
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
            STEPS.play(until=KNOWN),
        ),
        Beat(
            "They do: there is a way to put each tool to links, and to words.",
            "A walk along links is a sentence of pages, so word2vec can read it. Attention can"
            " weigh a page’s links, and learn which to believe. Words that stand side by side are"
            " linked, so PageRank can rank them. The cells are real runs on small invented"
            " tables; two of them need torch.",
            STEPS.play(KNOWN, "TextRank"),
        ),
        Beat(
            "And to people: there is a method for all nine pairings.",
            "Now let the rows be people. PageRank suggests whom to follow, word2vec finds who is"
            " like whom, and attention learns which friends to listen to. Down each column the tool"
            " is the same. Most of these were published as new methods, under names of their own.",
            (STEPS.hold("TextRank")[0] + 1, -1),  # a frame on, so that it opens on people
        ),
        Beat(
            "All three suit people, but each answers a different question.",
            "Think of an office. PageRank finds whom the work flows through, word2vec finds who"
            " could stand in for a colleague, and attention finds who suits this one job. So the"
            " table does not choose the tool. What is left is to tell which question you are"
            " asking.",
            STEPS.hold(ALL),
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
