"""Cora: one paper among its neighbours, and how often each way of sorting is right."""

import math
from dataclasses import dataclass

import numpy as np

from engine.arrays import Floats, Ints
from ui.marks import Edit, Mark, Selection, Style, arrow, circle, label, rule, text, thing_color, xy
from ui.picture import Panel, Picture, Sum, Term, Working
from ui.pictures import Area, bars
from ui.scene.devices import ran_on
from ui.scene.wording import counted, credit, number, percent

from .gat_lesson import NAMES
from .gat_papers import PUBLISHED, PUBLISHED_SPREAD, SUBJECTS, WAYS, Sorting
from .gat_town_words import blend_terms, share_terms

MOST_DRAWN = 12
MOSTLY = 0.9
CENTRE, RING = np.array([240, 180]), np.array([112, 112])
WAY_COLORS = ("muted", "pages", "accent")


@dataclass(frozen=True)
class Circle:
    """A paper and those it listens to: itself, then the heaviest. Arrays are (members, frames)."""

    members: Ints
    weights: Floats
    matches: Floats

    @classmethod
    def of(cls, sorting: Sorting, paper: int) -> "Circle":
        results = [stage.weighed for stage in sorting.stages]
        span = slice(*results[0].weights.indptr[paper : paper + 2])
        members = results[0].weights.indices[span]
        weights = np.column_stack([each.weights.data[span] for each in results])
        matches = np.column_stack([each.matches.data[span] for each in results])
        order = np.lexsort((-weights[:, -1], members != paper))
        return cls(members[order], weights[order], matches[order])


def draw_sorting(
    sorting: Sorting, paper: int, selected: Selection, pinned: Sorting | None
) -> Picture:
    around = Circle.of(sorting, paper)
    others = len(around.members) - 1
    shown = f"the heaviest {MOST_DRAWN} of its " if others > MOST_DRAWN else "its "
    lines, papers = captions(sorting), sorting.papers
    return Picture(
        [
            Panel(
                "paper",
                480,
                circle_marks(sorting, around),
                f"Paper {paper} and {shown}{counted(others, 'neighbour')}",
                f"An equal split gives each {number(100 / (others + 1), 1)}% · click a neighbour"
                " to go there",
            ),
            Panel(
                "ways",
                420,
                [*accuracy_marks(sorting, pinned), *guess_marks(sorting, paper)],
                f"Per cent right, of {len(papers.test):,} hidden papers",
                f"Published: {PUBLISHED} ± {PUBLISHED_SPREAD}, over many runs. The rest are this"
                " run.",
            ),
        ],
        lines,
        f"Paper {paper} of Cora among its neighbours, beside three accuracies. {lines[-1]}",
        steps=[f"epoch {stage.epoch:,}" for stage in sorting.stages],
        seconds=0.35,
        working=working(sorting, around, selected),
        receipt=ran_on(
            sorting.stages[-1].weighed.device,
            f"{credit('cora')} {len(papers.classes):,} papers,"
            f" {len(papers.links):,} citations. It learns from {len(papers.training)} papers, and"
            f" {len(papers.validation)} others say when to stop.",
        ),
    )


def circle_marks(sorting: Sorting, around: Circle) -> list[Mark]:
    subjects, (paper, *others) = sorting.papers.classes, around.members[: MOST_DRAWN + 1].tolist()
    ring = sorted(others, key=lambda other: (subjects[other], other))
    slots = len(ring) + 1  # the paper's link to itself takes the one at the top
    marks = []
    for slot, member in enumerate([paper, *ring]):
        turn = 2 * math.pi * slot / slots - math.pi / 2
        place = CENTRE + RING * [math.cos(turn), math.sin(turn)]
        weight = around.weights[around.members == member][0]
        color, subject = thing_color(subjects[member]), SUBJECTS[subjects[member]]
        split = Style(color=color, pick=("split",))
        go = split if member == paper else Style(color=color, click=Edit("visit", (str(member),)))
        said = [f"{'itself' if member == paper else subject} {number(100 * w, 1)}%" for w in weight]
        most = bool(weight[-1] == around.weights[:, -1].max())
        width = np.minimum(12, 0.4 + 3.5 * weight * len(around.members))
        line = split | Style(opacity=0.75, tip=f"The weight of paper {member}")
        dot = go | Style(tip=f"Paper {member}, on {subject}", dashed=member == paper)
        marks += [
            arrow(f"link\n{member}", xy(place), xy(CENTRE), width=width, head=False, **line),
            circle(f"paper\n{member}", *xy(place), 10, fill=0.35, width=2, **dot),
            label(
                f"name\n{member}", *xy(place), said, gap=14, angle=turn, size=14, bold=most, **split
            ),
        ]
    own = Style(color=thing_color(subjects[paper]), pick=("guess",), tip=f"Paper {paper}")
    return [*marks, circle("centre", *xy(CENTRE), 25, fill=0.2, width=2, text=str(paper), **own)]


def accuracy_marks(sorting: Sorting, pinned: Sorting | None) -> list[Mark]:
    """The three measured bars, and below them the published one."""
    measured = sorting.accuracies
    return bars(
        "right",
        Area(8, 32, 412, 192),
        [*WAYS, "GAT, published"],
        np.column_stack([measured, np.full(len(measured), PUBLISHED)]),
        colors=[*WAY_COLORS, "ink"],
        picks=[("way", str(way)) for way in range(len(WAYS) + 1)],
        ghosts=[*pinned.accuracies[-1].tolist(), None] if pinned else None,
        top=100,
        ranked=False,
        digits=1,
    )


def guess_marks(sorting: Sorting, paper: int) -> list[Mark]:
    truth, papers = sorting.papers.classes[paper], sorting.papers
    unlearned = "used to stop" if paper in papers.validation else "hidden"
    told = "known" if paper in papers.training else unlearned
    heading = f"Paper {paper}’s subject, {told}: {SUBJECTS[truth]}"
    marks = [
        rule("divide", (8, 206), (412, 206), color="faint"),
        text("truth", 8, 226, heading, size=16, bold=True, fit=404),
    ]
    for way, (name, color) in enumerate(zip(WAYS, WAY_COLORS, strict=True)):
        guesses, y = [stage.guesses[way, paper] for stage in sorting.stages], 254 + 26 * way
        said = [f"{'✓' if each == truth else '✗'} {SUBJECTS[each]}" for each in guesses]
        style = Style(color=[thing_color(each) for each in guesses])
        style |= Style(pick=("guess",)) if name == WAYS[-1] else {}
        marks += [
            text(f"way{way}", 124, y, name, size=16, anchor="end", color=color),
            text(f"guess{way}", 134, y, said, size=16, **style),
        ]
    return marks


def captions(sorting: Sorting) -> list[str]:
    lines, name = [], NAMES[sorting.scoring]
    for stage, accuracies in zip(sorting.stages, sorting.accuracies, strict=True):
        alone, passed, weighed = (f"{number(each, 1)}%" for each in accuracies)
        weights = stage.weighed.weights
        counts = np.diff(weights.indptr)
        near = (np.abs(weights.data * np.repeat(counts, counts) - 1) < 0.1).mean()
        evenness = (
            f"Of its last layer’s weights, {number(100 * near, 1)}% are within a tenth of the equal"
            f" split{', so that layer hardly weighs' * bool(near > MOSTLY)}."
        )
        lines.append(
            f"Already trained, words alone get {alone} right; passed along citations, {passed}."
            f" At epoch {stage.epoch:,}, {name} gets {weighed}. {evenness}"
        )
    if sorting.finished:
        lines[-1] = (
            f"Words alone get {alone} of hidden papers right; passed along citations, {passed};"
            f" weighed by {name}, {weighed}. {evenness}"
        )
    return lines


def working(sorting: Sorting, around: Circle, selected: Selection) -> Working | None:
    paper, subjects = int(around.members[0]), sorting.papers.classes
    names = [f"{member}, {SUBJECTS[subjects[member]]}" for member in around.members]
    match selected:
        case ("way", "0" | "1" | "2" as way):
            return accuracy_working(sorting, int(way))
        case ("way", _):
            return published_working(sorting)
        case ("split",):
            terms = share_terms(names, around.matches, around.weights)
            note = "These are the last layer’s weights. Eight heads before it have their own."
            total = Sum(abridged(terms), "all of it", 1)
            return Working(f"How paper {paper} splits its attention", [total], note)
        case ("guess",):
            results = [stage.weighed for stage in sorting.stages]
            best = int(results[-1].scores[paper].argmax())
            votes = np.column_stack([each.votes[around.members, best] for each in results])
            terms = abridged(blend_terms(names, around.weights, votes))
            scores = [each.scores[paper, best] for each in results]
            return Working(
                f"Paper {paper}: weight × vote",
                [Sum(terms, f"score for {SUBJECTS[best]}", scores)],
                [
                    "A softmax over the seven scores gives this subject a chance of"
                    f" {percent(1 / np.exp(each.scores[paper] - each.scores[paper, best]).sum())}."
                    for each in results
                ],
            )
    return None


def abridged(terms: list[Term]) -> list[Term]:
    kept, rest = terms[: MOST_DRAWN + 1], terms[MOST_DRAWN + 1 :]
    others = np.array([term.value for term in rest]).sum(axis=0)
    return [*kept, Term(f"{len(rest)} more", "", others)] if rest else kept


def accuracy_working(sorting: Sorting, way: int) -> Working:
    test = sorting.papers.classes[sorting.papers.test]
    terms = [
        Term(subject, [f"{n} of its {size} right" for n in right], 100 * right / len(test))
        for subject, size, right in zip(
            SUBJECTS, np.bincount(test), sorting.right[:, way].T, strict=True
        )
    ]
    how = (
        "The same network, with every citation cut.",
        "The words’ guesses after ten rounds of PageRank’s loop.",
        "Each paper blends its neighbours by learned weights.",
    )
    total = Sum(terms, "per cent right", sorting.accuracies[:, way])
    return Working(WAYS[way], [total], f"{how[way]} Each paper is worth {100 / len(test):g}.")


def published_working(sorting: Sorting) -> Working:
    ours = sorting.accuracies[:, -1]
    terms = [Term("this run", "", ours), Term("the gap", "", PUBLISHED - ours)]
    return Working(
        f"Published: {PUBLISHED} ± {PUBLISHED_SPREAD}%",
        [Sum(terms, "published", PUBLISHED)],
        "From Veličković and others, 2018, for GAT on the same split. It was not measured here.",
    )
