"""A ranked text: as a list of its sentences or words, as a graph, and as running text."""

import math
from dataclasses import dataclass
from functools import cached_property
from itertools import combinations, zip_longest

import numpy as np

from engine.arrays import Bools, Floats, Ints, argsort_descending
from engine.ranking import RankedText
from ui.marks import Mark, Selection, Style, arrow, box, label, rule, text, xy
from ui.picture import Panel, Part
from ui.pictures import Area, graph, place_nodes
from ui.pictures.area import wrap
from ui.scene.wording import counted, listed, number, numbers, short
from ui.views.ranking import Web

OPENING = 3  # frames before the first round
MOST_ROWS, MOST_LINES, MOST_FLOWING, MOST_PARTS = 10, 14, 20, 400
MOST_WORDS_DRAWN = 15
LIST_WIDTH, GRAPH_WIDTH = 610, 290
TOP, BOTTOM, LINE = 46, 328, 16.5


@dataclass(frozen=True)
class Ranked:
    text: RankedText
    web: Web  # of its words, or of its sentences by number

    @property
    def of_words(self) -> bool:
        return self.web.noun == "word"

    @property
    def names(self) -> list[str]:
        return self.web.company.rows

    @property
    def lines(self) -> list[str]:
        return self.names if self.of_words else self.text.sentences

    @property
    def scores(self) -> Floats:
        return self.web.ranking.scores

    @cached_property
    def degrees(self) -> Floats:
        """As shares, to stand beside the scores."""
        degrees = self.web.company.weights.sum(axis=1)
        return degrees / (float(degrees.sum()) or 1)

    @property
    def digits(self) -> int:
        return 3 if self.scores.max() > 0.03 else 4 if self.scores.max() > 0.003 else 5

    def best(self, k: int, *, by_degree: bool) -> list[int]:
        return [int(i) for i in argsort_descending(self.degrees if by_degree else self.scores)[:k]]

    def called(self, i: int) -> str:
        return f"“{short(self.names[i], 16)}”" if self.of_words else f"sentence {i + 1}"


@dataclass(frozen=True)
class Reading:
    """What is drawn of a ranked text, and when."""

    ranked: Ranked
    keep: int
    by_degree: bool
    selected: Selection

    @cached_property
    def winners(self) -> list[int]:
        linked = self.ranked.web.company.weights.nnz
        return self.ranked.best(self.keep, by_degree=self.by_degree) if linked else []

    @cached_property
    def shown(self) -> list[int]:
        best = self.ranked.best(MOST_ROWS, by_degree=self.by_degree)
        return best if self.ranked.of_words else sorted(best)

    @cached_property
    def drawn(self) -> list[int]:
        """The best words seldom link to each other, so they are drawn with their neighbours."""
        if not self.ranked.of_words:
            return self.shown
        best, weights = self.shown[:3], self.ranked.web.company.weights
        beside = (
            weights[[i]].indices[argsort_descending(weights[[i]].data)].tolist() for i in best
        )
        in_turn = (i for each in zip_longest(*beside) for i in each if i is not None)
        return list(dict.fromkeys([*best, *in_turn]))[:MOST_WORDS_DRAWN]

    @cached_property
    def links(self) -> list[tuple[int, int]]:
        """Among those drawn, strongest first."""
        weights = self.ranked.web.company.weights
        linked = [pair for pair in combinations(self.drawn, 2) if weights[pair]]
        return sorted(linked, key=lambda pair: -weights[pair])

    @property
    def example(self) -> tuple[int, int] | None:
        return next(iter(self.links), None)

    @cached_property
    def round_at(self) -> Ints:
        return np.arange(1 - OPENING, len(self.ranked.web.scores)).clip(0)

    @property
    def frames(self) -> int:
        return len(self.round_at)

    def lit(self, i: int) -> Bools:
        """While it is the example, once it has won, and throughout if its link is opened."""
        frame = np.arange(self.frames)
        if self.selected[:1] == ("link",) and self.selected[1] in self.ranked.web.index:
            return np.full(self.frames, self.ranked.names[i] in self.selected[1:])
        example = (frame == 1) & (i in (self.example or ()))
        lit: Bools = example | (frame == frame[-1]) & (i in self.winners)
        return lit


def list_panel(reading: Reading, pinned: Ranked | None) -> Panel:
    ranked = reading.ranked
    text_left, bar_left = (14, 170) if ranked.of_words else (40, 436)
    room = bar_left - text_left - 12
    wrapped = wrapped_rows(reading, room)
    spare = min(22, (BOTTOM - TOP - LINE * sum(map(len, wrapped.values()))) / len(wrapped))
    scores = ranked.web.scores[reading.round_at]
    scale = (504 - bar_left) / scores[:, reading.shown].max()
    old = dict(zip(pinned.lines, pinned.scores, strict=True)) if pinned else {}
    small = Style(color="muted")
    marks: list[Mark] = [
        text("scores", 552, 36, "score", size=13, anchor="end", **small),
        text("degrees", 602, 36, "degree", size=13, anchor="end", **small),
    ]
    top: float = TOP
    for i, lines in wrapped.items():
        name, height, lit = ranked.names[i], LINE * len(lines) + spare, reading.lit(i)
        middle, pick = top + height / 2, Style(pick=("node", name))
        ink = pick | Style(color=np.where(lit, "accent", "ink").tolist())
        marks.append(
            box(
                f"glow\n{name}", 4, top + 1, 604, height - 2, fill=0.13, color="accent", opacity=lit
            )
        )
        if not ranked.of_words:
            marks.append(
                text(f"number\n{name}", 33, middle, name, size=13, anchor="end", bold=True, **ink)
            )
        for n, line in enumerate(lines):
            y = top + spare / 2 + (n + 0.5) * LINE
            marks.append(text(f"line{n}\n{name}", text_left, y, line, size=14.5, fit=room, **ink))
        printed = numbers(scores[:, i], ranked.digits)
        degree = Style(color="muted", pick=("degree", name), opacity=np.arange(reading.frames) > 1)
        degree["tip"] = f"The degree of {name}"
        marks += [
            box(
                f"bar\n{name}",
                bar_left,
                middle - 6,
                scores[:, i] * scale,
                12,
                fill=0.85,
                **pick | Style(color="accent", tip=ranked.called(i)),
            ),
            text(
                f"score\n{name}", 552, middle, printed, size=13.5, anchor="end", bold=True, **pick
            ),
            text(
                f"degree\n{name}",
                602,
                middle,
                number(ranked.degrees[i], ranked.digits),
                size=13.5,
                anchor="end",
                **degree,
            ),
        ]
        if (was := old.get(ranked.lines[i])) is not None:
            end = min(bar_left + was * scale, 552)
            marks.append(
                rule(
                    f"pin\n{name}", (bar_left, middle + 9), (end, middle + 9), width=2, dashed=True
                )
            )
        top += height
    whole = len(wrapped) == len(ranked.names)
    title = f"The top {len(wrapped)} of {counted(len(ranked.names), ranked.web.noun)}"
    hint = "Click a number for its sum" + ". Dashes show the pinned score" * bool(old)
    return Panel("text", LIST_WIDTH, marks, f"The {ranked.web.noun}s" if whole else title, hint)


def wrapped_rows(reading: Reading, room: float) -> dict[int, list[str]]:
    """A line each; the winners, and then the rest, take what more lines there are room for."""
    spare, rows = MOST_LINES - len(reading.shown), {}
    for i in dict.fromkeys(reading.winners + reading.shown):
        rows[i] = wrap(reading.ranked.lines[i], room * 1.08, 14.5, min(3, 1 + spare))
        spare -= len(rows[i]) - 1
    return {i: rows[i] for i in reading.shown}


def graph_panel(reading: Reading) -> Panel:
    ranked, shown, web = reading.ranked, reading.drawn, reading.ranked.web
    turns = 2 * math.pi * np.arange(len(shown)) / len(shown) - math.pi / 2
    ring = np.array((108, 116))
    places = ring * np.column_stack([np.cos(turns), np.sin(turns)]) + (GRAPH_WIDTH / 2 + 4, 180)
    if ranked.of_words:
        among = web.company.weights[shown][:, shown].toarray()
        places = place_nodes([ranked.names[i] for i in shown], among, {}, Area(30, 44, 266, 322))
    place, frame = dict(zip(shown, places, strict=True)), np.arange(reading.frames)
    before, weights = web.before[reading.round_at], web.company.weights
    largest = web.scores[:, shown].max()
    marks = []
    for n, (a, b) in enumerate(reading.links):
        names = ranked.names[a], ranked.names[b]
        key, strength = "\n".join(names), weights[a, b] / weights[reading.links[0]]
        opacity = np.where(frame > (n > 0), 0.6, 0)
        color = np.where((frame == 1) | (reading.selected[1:] == names), "accent", "muted").tolist()
        marks.append(
            rule(
                f"link\n{key}",
                xy(place[a]),
                xy(place[b]),
                width=0.6 + 4 * strength,
                color=color,
                opacity=opacity,
                pick=("link", *names),
                tip=" and ".join(map(ranked.called, (a, b))),
            )
        )
        for i, j in ((a, b), (b, a)) if n < MOST_FLOWING else ():
            flow = 9 * np.sqrt(before[:, i] * web.incoming[i, j] / largest)
            marks.append(
                arrow(
                    f"flow{i == a}\n{key}",
                    xy(place[i]),
                    xy(place[j]),
                    width=0,
                    head=False,
                    flow=flow,
                )
            )
    if reading.example and not ranked.of_words:
        middle = np.mean([place[i] for i in reading.example], axis=0)
        shared = listed(ranked.text.shared(*reading.example), 2)
        marks.append(
            label("shared", *xy(middle), shared, bold=True, color="accent", opacity=frame == 1)
        )
    nodes = graph(
        [ranked.names[i] for i in shown],
        np.zeros((len(shown),) * 2),
        places,
        (web.scores[reading.round_at][:, shown] / largest) ** 1.5,
        colors=["accent"] * len(shown),
        largest=17 if ranked.of_words else 24,
    )
    hint = "Click a link for its weight" if ranked.of_words else "Click a link for the shared words"
    title = "As a web" if len(shown) == len(ranked.names) else "The links among these"
    title = "The best, and their neighbours" if ranked.of_words else title
    return Panel("web", GRAPH_WIDTH, marks + nodes, title, hint)


def passage(reading: Reading) -> list[Part]:
    """The text with its summary lit, where the list cannot hold it. A long one keeps only the
    sentences around the winners."""
    sentences = reading.ranked.text.sentences
    listed_whole = len(sentences) <= MOST_ROWS and max(map(len, sentences)) < 66
    if reading.ranked.of_words or listed_whole:
        return []
    reach = len(sentences) if len(sentences) <= MOST_PARTS else 3
    around = {i for won in reading.winners or [0] for i in range(won - reach, won + reach + 1)}
    parts = []
    for i, sentence in enumerate(sentences):
        if i in around:
            parts.append(Part(short(sentence, 2000), i in reading.winners, ("node", str(i + 1))))
        elif i - 1 in around or i == 0:
            parts.append(Part("[…]"))
    return parts
