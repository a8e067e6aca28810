"""Sentences: as running words, or as rows joined to one word by weighted lines."""

from collections.abc import Sequence

import numpy as np

from engine.arrays import Floats

from ..marks import Mark, Selection, Style, Track, arrow, box, rule, text
from .area import Area, text_width

THICKEST = 32  # pixels, for a weight of 1
TALLEST_ROW = 32
WORD_HEIGHT = 26


def word_boxes(words: Sequence[str], area: Area, size: float = 16) -> list[Area]:
    """Where each word goes when the sentence runs on like text. Words past the end get no box."""
    boxes, x, y = [], area.left, area.top
    for word in words:
        width = min(area.width, text_width(word, size) + 12)
        if x + width > area.right:
            x, y = area.left, y + WORD_HEIGHT + 4
        if y + WORD_HEIGHT > area.bottom:
            break
        boxes.append(Area(x, y, x + width, y + WORD_HEIGHT))
        x += width + 2
    return boxes


def sentence_rows(
    key: str,
    area: Area,
    asker: str,
    words: Sequence[str],
    weights: Floats,
    *,
    colors: Sequence[str],
    picks: Sequence[Selection],
    flow: Track = 0,
) -> tuple[list[Mark], Floats]:
    """The asker on the left, a line to each word as thick as `weights` (frames, words).

    Also returns the rows' heights, for columns of numbers beside them. Where `flow` is 1, each
    word's share travels back to the asker.
    """
    pitch = min(TALLEST_ROW, area.height / len(words))
    ys = area.top + (np.arange(len(words)) + 0.5) * pitch
    middle, size = float(ys.mean()), min(16, pitch - 1)
    asker_right = area.left + min(70, text_width(asker, 16) + 12)
    words_left = area.right - min(76, max(text_width(word, size) for word in words) + 2)
    marks = []
    for i, word in enumerate(words):
        style = Style(color=colors[i], pick=picks[i])
        marks += [
            arrow(
                f"{key}-line{i}",
                (words_left - 5, ys[i]),
                (asker_right, middle),
                width=THICKEST * weights[:, i],
                head=False,
                bend="s",
                flow=np.multiply(flow, 12 * np.sqrt(weights[:, i])),
                **style | Style(opacity=0.6, tip=f"{asker} weighs {word}"),
            ),
            text(f"{key}-word{i}", words_left, ys[i], word, size=size, fit=76, **style),
        ]
    width = asker_right - area.left
    marks.append(box(f"{key}-asker", area.left, middle - 15, width, 30, text=asker, color="accent"))
    return marks, ys


def spectrum(
    key: str, left: float, right: float, y: float, ends: Sequence[tuple[str, str]]
) -> list[Mark]:
    """A line between two meanings, each given as (name, colour) and written beyond its end."""
    middle = (left + right) / 2
    (first, first_color), (second, second_color) = ends
    return [
        rule(f"{key}-line", (left, y), (right, y), width=2, color="faint"),
        rule(f"{key}-middle", (middle, y - 5), (middle, y + 5), color="muted"),
        text(f"{key}-first", left - 11, y, first, anchor="end", fit=left - 14, color=first_color),
        text(f"{key}-second", right + 11, y, second, fit=left - 6, color=second_color),
    ]
