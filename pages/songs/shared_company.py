"""Why two songs end up close: a playlist around each, and the company that they share."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from scipy.sparse import csr_array

from engine.embedding import encode
from ui.marks import Edit, Mark, Selection, Style, box, text
from ui.picture import Panel, Sum, Term, Working
from ui.scene.wording import counted, short

from .playlists import title

WIDTH, SHARED_ROWS = 280, 5
COLUMNS = (202, 250)
CHIP_WIDTH, CHIP_HEIGHT = 84, 22


@dataclass(frozen=True)
class Neighbours:
    labels: list[str]
    window: int
    before: csr_array  # how often the row's song comes at most `window` before the column's
    examples: dict[str, Sequence[str]]  # a song between its two neighbours, where it has both

    @classmethod
    def of(cls, lists: Sequence[Sequence[str]], window: int) -> "Neighbours":
        corpus = encode(lists)
        tokens, size = corpus.tokens, len(corpus.labels)
        playlist = np.repeat(np.arange(len(corpus.bounds) - 1), np.diff(corpus.bounds))
        before = csr_array((size, size))
        for gap in range(1, window + 1):
            same = playlist[gap:] == playlist[:-gap]
            pairs = tokens[:-gap][same], tokens[gap:][same]
            before = before + csr_array((np.ones(same.sum()), pairs), (size, size))
        examples: dict[str, Sequence[str]] = {}
        for songs in lists:
            for trio in zip(["", *songs], songs, [*songs[1:], ""], strict=False):
                if not all(examples.get(trio[1], [""])):
                    examples[trio[1]] = trio
        return cls(corpus.labels, window, before, examples)

    def counts(self, song: str) -> dict[str, int]:
        row = self.labels.index(song)
        both_ways = (self.before[[row]] + self.before[:, [row]].T).tocoo()
        return {self.labels[j]: int(n) for j, n in zip(both_ways.col, both_ways.data, strict=True)}


def company_panel(neighbours: Neighbours, songs: Sequence[str]) -> Panel:
    """`songs` is the one asked about and, if there is one, its nearest."""
    counts, colors = [neighbours.counts(song) for song in songs], ("ink", "accent")
    marks: list[Mark] = []
    for n, song in enumerate(songs):
        y = 36 + 52 * n
        look = Style(color=colors[n])
        marks.append(
            text(
                f"song{n}",
                8,
                y + 4,
                f"{'AB'[n]}  {song}",
                size=14,
                bold=True,
                fit=WIDTH - 20,
                **look,
            )
        )
        marks += _example(f"example{n}", neighbours.examples[song], y + 16, colors[n])
        marks.append(
            text(f"column{n}", COLUMNS[n], 160, "AB"[n], bold=True, anchor="middle", **look)
        )
    others = {other for each in counts for other in each} - set(songs)
    kept = sorted(others, key=lambda o: ([-f(c.get(o, 0) for c in counts) for f in (min, sum)], o))
    most = max((c.get(other, 0) for c in counts for other in kept[:SHARED_ROWS]), default=1)
    marks.append(text("beside", 8, 160, "Times played near", size=14, bold=True))
    for row, other in enumerate(kept[:SHARED_ROWS]):
        y = 174 + 30 * row
        ask = Style(click=Edit("ask_about", (other,)), tip=other)
        marks.append(text(f"other{row}", 8, y + 13, title(other), size=14, fit=166, **ask))
        for n, song in enumerate(songs):
            count, style = (
                counts[n].get(other, 0),
                Style(color=colors[n], pick=("near", song, other), tip=f"{song} near {other}"),
            )
            cell = COLUMNS[n] - 22, y, 44, 26
            marks.append(
                box(
                    f"cell{row} {n}",
                    *cell,
                    fill=0.04 + 0.36 * count / most,
                    text=f"{count:,}",
                    size=14,
                    **style,
                )
            )
    hint = f"“Near” is within {counted(neighbours.window, 'song')}, either way"
    return Panel("company", WIDTH, marks, "A playlist is a sentence", hint)


def _example(key: str, trio: Sequence[str], y: float, color: str) -> list[Mark]:
    marks = []
    for place, song in enumerate(trio):
        if song:
            shape = 8 + place * (CHIP_WIDTH + 4), y, CHIP_WIDTH, CHIP_HEIGHT
            fill = 0.9 if place == 1 else 0.1
            marks.append(
                box(f"{key} {place}", *shape, fill=fill, text=title(song), size=11, color=color)
            )
    return marks


def company_working(neighbours: Neighbours, selected: Selection) -> Working | None:
    if selected[:1] != ("near",) or not set(selected[1:]) <= set(neighbours.labels):
        return None
    song, other = selected[1:]
    a, b = (neighbours.labels.index(each) for each in (song, other))
    terms = [
        Term("before it", "", float(neighbours.before[b, a])),
        Term("after it", "", float(neighbours.before[a, b])),
    ]
    return Working(
        f"{short(title(other))} near {short(title(song))}",
        [Sum(terms, "times", neighbours.counts(song).get(other, 0))],
        "These counts are drawn for you. word2vec never builds the table.",
    )
