"""The nine pairings, and when each takes its turn."""

from dataclasses import dataclass, replace

import numpy as np

from engine.arrays import Bools, Ints
from ui.draw import OPEN, Edit
from ui.scene import Button, Pick, Step, Steps, Working, retimed

TOOLS = {"pages": "Pass it around", "words": "Predict the company", "masks": "Weigh the company"}
COMPANY = {"Pages": "links", "Words": "neighbours", "People": "contacts"}
KNOWN, ALL = "three you know", "all nine"
SECONDS = (1.0, 0.9, 0.9, 2.2)  # of the frames in which a cell goes from its start to its result


@dataclass(frozen=True)
class Cell:
    key: str
    name: str
    paper: str
    scene: tuple[str, str]
    claim: str = ""  # the three that the reader knows need none, and run first

    @property
    def color(self) -> str:
        return list(TOOLS)[CELLS.index(self) % len(TOOLS)]

    @property
    def step(self) -> str:
        return self.name if self.claim else KNOWN

    @property
    def running(self) -> Bools:
        return STEPS.during(self.step)

    def timed(self, stages: Ints) -> Ints:
        """The stage of its run in every frame, given the stage in each frame of its turn."""
        by_frame: Ints = np.take(stages, self.running.cumsum() - 1, mode="clip")
        return by_frame

    def pick(self, own: Pick, stages: Ints) -> Pick:
        """A tool's own arithmetic, on the grid's clock and with a way to its scene."""

        def explain() -> Working:
            opens = Button(f"Open {self.name}", Edit(OPEN, self.scene))
            return replace(retimed(own.explain(), self.timed(stages)), buttons=[opens])

        return Pick((self.key, *own.selection), explain)


CELLS = (
    Cell("pagerank", "PageRank", "Brin and Page, 1998", ("pages", "settle")),
    Cell(
        "deepwalk",
        "DeepWalk",
        "Perozzi et al., 2014",
        ("swap", "deepwalk"),
        "Give word2vec the links: a walk along them is a sentence of pages",
    ),
    Cell(
        "gat",
        "Graph attention",
        "Veličković et al., 2018",
        ("swap", "gat"),
        "Give attention links: a page learns which of them to believe",
    ),
    Cell(
        "textrank",
        "TextRank",
        "Mihalcea and Tarau, 2004",
        ("swap", "textrank"),
        "Give PageRank the words: neighbours in a sentence are links",
    ),
    Cell("word2vec", "word2vec", "Mikolov et al., 2013", ("words", "meet")),
    Cell("attention", "Attention", "Vaswani et al., 2017", ("masks", "weigh")),
    Cell(
        "follow",
        "Who to Follow",
        "Gupta et al., 2013",
        ("swap", "follow"),
        "Give PageRank people, and let the score keep returning to one of them",
    ),
    Cell(
        "people",
        "People as words",
        "Perozzi et al., 2014",
        ("office", "alike"),
        "Give word2vec people: a chain of contacts, or a working week, is a sentence",
    ),
    Cell(
        "graphrec",
        "GraphRec",
        "Fan et al., 2019",
        ("swap", "graphrec"),
        "Give attention people: to guess a rating, learn which friends to listen to",
    ),
)
SWAPPED = [cell for cell in CELLS if cell.claim]
STEPS = Steps(
    Step(KNOWN, "Grid", SECONDS, len(SECONDS)),
    *(Step(cell.name, "Grid", SECONDS, len(SECONDS)) for cell in SWAPPED),
    Step(ALL, "Grid"),
)
