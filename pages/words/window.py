"""The window that slides over the opening sentences, and the corner of the table that it fills."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import chain, repeat

import numpy as np

from engine.arrays import Floats, fromiter_chunked
from ui.marks import Mark, Selection, Style, box
from ui.picture import Panel, Sum, Term, Working
from ui.pictures import Area, matrix, word_boxes
from ui.scene.wording import listed, short

WIDTH = 270
SENTENCE = Area(8, 30, WIDTH - 6, 90)
CELLS = Area(70, 142, WIDTH - 8, 326)
TABLE_WORDS = 7
MOST_POSITIONS = 12


@dataclass(frozen=True)
class Sliding:
    sentences: list[list[str]]  # the opening ones, as far as they are drawn
    positions: list[tuple[int, int]]  # (sentence, word) in the middle of the window
    neighbours: list[list[str]]
    window: int
    words: list[str]  # the table's rows and columns
    tables: Floats  # (frames, words, words); the last counts the whole text
    by_distance: Floats  # (window, words, words), for the whole text
    pairs: int

    @property
    def frames(self) -> int:
        return len(self.tables)


def slide_window(tokens: Sequence[Sequence[str]], window: int) -> Sliding:
    first = [sentence for sentence in tokens[:200] if len(sentence) > 1][:2] or tokens[:1]
    opening = list(map(list, first))
    drawn = [sentence[: len(word_boxes(sentence, SENTENCE))] for sentence in opening]
    positions = [(s, i) for s, sentence in enumerate(drawn) for i in range(len(sentence))][
        :MOST_POSITIONS
    ]
    neighbours = [
        opening[s][max(0, i - window) : i] + opening[s][i + 1 : i + 1 + window]
        for s, i in positions
    ]
    words = list(dict.fromkeys(word for sentence in opening for word in sentence))[:TABLE_WORDS]
    row = {word: i for i, word in enumerate(words)}

    added = np.zeros((len(positions), len(words), len(words)))
    for frame, ((s, i), beside) in enumerate(zip(positions, neighbours, strict=True)):
        for other in beside if opening[s][i] in row else ():
            if other in row:
                added[frame, row[opening[s][i]], row[other]] += 1

    # The whole text as one array, with a gap between sentences that no window can cross.
    lengths = np.array([len(sentence) for sentence in tokens])
    flat = fromiter_chunked(
        map(row.get, chain.from_iterable(tokens), repeat(-1)), lengths.sum(), np.int8
    )
    flat = np.insert(flat, lengths.cumsum().repeat(window), -1)
    by_distance, pairs = np.zeros((window, len(words), len(words))), 0
    for distance in range(1, window + 1):
        left, right = flat[:-distance], flat[distance:]
        both = (left >= 0) & (right >= 0)
        np.add.at(by_distance[distance - 1], (left[both], right[both]), 1)
        pairs += 2 * int(np.maximum(lengths - distance, 0).sum())
    by_distance = by_distance + by_distance.swapaxes(1, 2)
    tables = np.concatenate([added.cumsum(axis=0), by_distance.sum(axis=0)[None]])
    return Sliding(drawn, positions, neighbours, window, words, tables, by_distance, pairs)


def window_panel(sliding: Sliding) -> Panel:
    # After the last position the window is gone, and the last sentence stays.
    at = [*sliding.positions, (sliding.positions[-1][0], -99)]
    marks: list[Mark] = []
    for s, sentence in enumerate(sliding.sentences):
        showing = np.array([here == s for here, _ in at])
        for i, (word, room) in enumerate(
            zip(sentence, word_boxes(sentence, SENTENCE), strict=True)
        ):
            away = np.array([abs(i - centre) for _, centre in at])
            fill = np.select([away == 0, away <= sliding.window], [1, 0.2], 0)
            marks.append(
                box(
                    f"word{s}-{i}",
                    room.left,
                    room.top,
                    room.width,
                    room.height,
                    fill=fill,
                    text=word,
                    color="accent",
                    opacity=showing,
                )
            )
    rising = sliding.tables / np.maximum(sliding.tables.max(axis=(1, 2), keepdims=True), 2)
    marks += matrix(
        "pairs",
        CELLS,
        sliding.words,
        sliding.words,
        sliding.tables,
        row_colors=["accent"] * len(sliding.words),
        touch=lambda i, j: Style(pick=("cell", sliding.words[i], sliding.words[j])),
        shades=rising,
        size=13,
    )
    return Panel(
        "window",
        WIDTH,
        marks,
        "The window, and its pairs",
        "Rows are words, columns their neighbours",
    )


def window_captions(sliding: Sliding) -> list[str]:
    captions = [
        f"The window is on “{short(sliding.sentences[s][i])}”. It is paired with"
        f" {listed([f'“{short(word, 20)}”' for word in beside], 8) or 'nothing'}, and each pair"
        " adds one to its row."
        for (s, i), beside in zip(sliding.positions, sliding.neighbours, strict=True)
    ]
    return [
        *captions,
        (
            f"The whole text holds {sliding.pairs:,} such pairs; this is one corner of their table."
            " The map is still random. Now train on the pairs."
        ),
    ]


def window_working(sliding: Sliding, selected: Selection) -> Working | None:
    if selected[:1] != ("cell",) or not set(selected[1:]) <= set(sliding.words):
        return None
    i, j = map(sliding.words.index, selected[1:])
    terms = [
        Term("side by side" if d == 1 else f"{d} words apart", "", count)
        for d, count in enumerate(sliding.by_distance[:, i, j], 1)
    ]
    return Working(
        f"“{short(selected[1])}” with “{short(selected[2])}”, in the whole text",
        [Sum(terms, "pairs", sliding.tables[-1, i, j])],
        [
            *(
                f"The window has met {count:g} of them so far."
                for count in sliding.tables[:-1, i, j]
            ),
            "",
        ],
    )
