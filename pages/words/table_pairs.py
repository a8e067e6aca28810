"""Each pair's two numbers, one from counting and one from training, and the pictures of them."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
from scipy.sparse import csr_array

from engine.arrays import Floats, Ints, argsort_descending, unit
from engine.embedding import PairCounts, Vectors
from engine.readers import STOP_WORDS
from ui.marks import Edit, Mark, Selection, Style, circle, cloud, label, rule, text
from ui.picture import Panel, Sum, Term, Working
from ui.pictures import Area, matrix
from ui.scene.wording import number, numbers, short

from .dot_products import dot_terms

PLOT = Area(58, 32, 366, 292)
MOST_DOTS = 1_200
CORNER = 5  # rows and columns of the table that are written out
CLOSE = 0.25


@dataclass(frozen=True, eq=False)
class Pairs:
    tally: PairCounts
    models: tuple[Vectors, ...]  # at each stage of training
    dots: Floats  # (stages, pairs)

    @property
    def labels(self) -> list[str]:
        return self.models[0].labels

    @cached_property
    def targets(self) -> Floats:
        return self.tally.targets()

    @cached_property
    def misses(self) -> Floats:
        return np.abs(self.dots - self.targets)

    @property
    def plotted(self) -> Ints:
        return np.unique(np.linspace(0, len(self.targets) - 1, MOST_DOTS).astype(int))

    def names(self, pair: int) -> tuple[str, str]:
        word, neighbour = self.tally.pairs[pair]
        return self.labels[word], self.labels[neighbour]

    def find(self, word: int, neighbour: int) -> int | None:
        found = np.flatnonzero((self.tally.pairs == (word, neighbour)).all(axis=1))
        return int(found[0]) if len(found) else None

    def picked(self, selected: Selection) -> int | None:
        """A cell names its two words; the cloud gives the number of the dot that was clicked."""
        match selected:
            case ("pair", word, neighbour) if {word, neighbour} <= set(self.labels):
                return self.find(self.labels.index(word), self.labels.index(neighbour))
            case ("dot", dot) if dot.isdecimal() and int(dot) < len(self.plotted):
                return int(self.plotted[int(dot)])
            case ("dot",):
                return int(self.misses[-1].argmax())
        return None

    def corner(self, word: int) -> tuple[Ints, Ints]:
        """The word and those counted most like it, and the neighbours that they keep most."""
        shape = (len(self.labels),) * 2
        counts = csr_array((self.tally.positives**0.5, tuple(self.tally.pairs.T)), shape)
        lengths = np.sqrt(counts.power(2).sum(axis=1))
        likeness = counts @ counts[[word]].toarray()[0] / np.maximum(lengths, 1e-9)
        likeness[word] = np.inf
        rows = argsort_descending(likeness)[:CORNER]
        block = unit(counts[rows].toarray())
        telling = [0.1 if each in STOP_WORDS else 1 for each in self.labels]
        return rows, argsort_descending((2 * block[0] + block.sum(axis=0)) * telling)[:CORNER]


def diagonal_panel(pairs: Pairs, word: int, picked: int | None, pinned: Pairs | None) -> Panel:
    targets = np.concatenate([each.targets for each in (pairs, pinned) if each])
    low, high = np.floor(min(0, targets.min()) - 1), np.ceil(max(0, targets.max()) + 0.5)

    def place(of: Pairs, which: Ints | int) -> tuple[Floats, Floats]:
        xs = np.interp(of.targets[which], (low, high), (PLOT.left, PLOT.right))
        ys = np.interp(of.dots[:, which], (low, high), (PLOT.bottom, PLOT.top))
        return np.round(xs, 1), ys.round(1)

    marks = _axes(low, high)
    if pinned:
        xs, ys = place(pinned, pinned.plotted)
        marks += [
            cloud("pin", xs[None], ys[-1:], 1.5, color="thing1", opacity=0.6),
            text(
                "pin name",
                PLOT.left + 6,
                PLOT.top + 30,
                "small dots: pinned",
                size=13,
                color="thing1",
            ),
        ]
    xs, ys = place(pairs, pairs.plotted)
    marks += [
        cloud(
            "pairs",
            xs[None],
            ys,
            2.6,
            color="accent",
            opacity=0.6,
            pick=("dot",),
            tip="A dot for each word and neighbour",
        ),
        rule("diagonal", (PLOT.left, PLOT.bottom), (PLOT.right, PLOT.top), width=1.2, dashed=True),
        text("agree", PLOT.left + 6, PLOT.top + 12, "On the dashed line, they agree", size=13),
    ]
    own = np.flatnonzero(pairs.tally.pairs[:, 0] == word)
    ends = own[[pairs.targets[own].argmin(), pairs.targets[own].argmax()]] if len(own) else own
    for pair in dict.fromkeys(ends.tolist() if picked is None else [picked]):
        x, y = place(pairs, pair)
        first, second = pairs.names(pair)
        name, touch = (
            f"{short(first, 12)}, {short(second, 12)}",
            Style(pick=("pair", first, second)),
        )
        marks += [
            circle(f"pair\n{first}\n{second}", x, y, 4.5, **touch | Style(tip=name)),
            label(f"name\n{first}\n{second}", x, y, name, gap=16, angle=0.8, bold=True, **touch),
        ]
    total, shown = len(pairs.targets), len(pairs.plotted)
    hint = (
        "A dot for each pair seen" if shown == total else f"{shown:,} of the {total:,} pairs seen"
    )
    if ((pairs.dots < low) | (pairs.dots > high))[:, pairs.plotted].any():
        hint += "; strays sit on the edge"
    titles = [
        f"The two numbers: {miss} apart on average" for miss in numbers(pairs.misses.mean(1), 2)
    ]
    return Panel("diagonal", 380, marks, titles, f"{hint}. Click one.")


def _axes(low: float, high: float) -> list[Mark]:
    grey, marks = Style(color="muted"), []
    spacing = 1 + int(high - low) // 7
    for level in range(-(int(-low) // spacing) * spacing, int(high) + 1, spacing):
        share, written = (level - low) / (high - low), number(level, 0)
        x, y = PLOT.left + share * PLOT.width, PLOT.bottom - share * PLOT.height
        faint = Style(color="faint", opacity=0.6)
        marks += [
            rule(f"across{level}", (PLOT.left, y), (PLOT.right, y), **faint),
            rule(f"up{level}", (x, PLOT.top), (x, PLOT.bottom), **faint),
            text(f"x{level}", x, PLOT.bottom + 10, written, size=12, anchor="middle", **grey),
            text(f"y{level}", PLOT.left - 8, y, written, size=12, anchor="end", **grey),
        ]
    centre, middle = PLOT.left + PLOT.width / 2, PLOT.top + PLOT.height / 2
    return [
        *marks,
        text(
            "x", centre, PLOT.bottom + 27, "counted: the table’s cell →", size=14, anchor="middle"
        ),
        text("y", 18, middle, "learned: the dot product →", size=14, anchor="middle", turn=-90),
    ]


def corner_marks(pairs: Pairs, word: int) -> list[Mark]:
    """One corner of the table twice: as counted, and as the vectors give it."""
    rows, columns = pairs.corner(word)
    at = [[pairs.find(row, column) for column in columns] for row in rows]
    seen = np.array([[pair is not None for pair in row] for row in at])
    index = np.array([[pair or 0 for pair in row] for row in at])
    names = [[pairs.labels[each] for each in side] for side in (rows, columns)]
    low, high = pairs.targets[index[seen]].min(initial=0), pairs.targets[index[seen]].max(initial=0)

    def touch(i: int, j: int) -> Style:
        return (
            Style(pick=("pair", names[0][i], names[1][j])) if seen[i, j] else Style(color="muted")
        )

    marks = []
    for key, left, heading, cells in (
        ("counted", 78, "Counted from the text", pairs.targets[None, index]),
        ("learned", 304, "Learned by the vectors", pairs.dots[:, index]),
    ):
        area = Area(left, 112, left + 42 * len(columns), 112 + 42 * len(rows))
        drawn = matrix(
            key,
            area,
            names[0],
            names[1],
            np.where(seen, cells, np.nan),
            row_colors=["accent"] * len(rows),
            touch=touch,
            touch_row=lambda i: Style(click=Edit("word", (names[0][i],)), tip="Follow this word"),
            shades=seen * np.clip((cells - low + 0.5) / (high - low + 0.5), 0, 1),
            size=14,
            write=lambda value: "" if np.isnan(value) else number(value, 1),
        )
        marks += [mark for mark in drawn if not mark.key.startswith("learned-row")]
        marks.append(text(key, left + 2, 46, heading, bold=True))
    return marks


def pair_working(pairs: Pairs, pair: int) -> Working:
    counted, (row, column) = pairs.tally, pairs.tally.pairs[pair]
    word, neighbour = (short(name, 12) for name in pairs.names(pair))
    pulls, k = counted.positives[pair], counted.negatives
    occasions, chance = counted.negative_slots[pair], counted.chances[pair]
    terms = [
        Term("pulls", f"log {pulls:.5g}", np.log(pulls)),
        Term(
            "pushes", f"−log({k} × {occasions:.5g} × {chance:.4g})", -np.log(k * occasions * chance)
        ),
    ]
    own = np.array([model.vectors[row] for model in pairs.models])
    other = np.array([model.company_vectors[column] for model in pairs.models])
    return Working(
        f"“{word}” beside “{neighbour}”",
        [
            Sum(terms, "counted", pairs.targets[pair]),
            Sum(dot_terms(own, other, 3), "learned", pairs.dots[:, pair]),
        ],
        f"In one pass, pushes = random words × pairs of “{word}” that can push × the chance of"
        f" drawing “{neighbour}”.",
    )
