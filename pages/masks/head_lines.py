"""One attention head as lines between two copies of a sentence."""

from collections.abc import Sequence

import numpy as np

from engine.arrays import Floats
from ui.marks import Mark, Style, Track, Words, rule, text
from ui.pictures import Area

FAINTEST = 0.04  # another word's lighter line is left out


def row_heights(area: Area, count: int) -> Floats:
    return area.top + (np.arange(count) + 0.5) * min(40, area.height / count)


def head_lines(
    key: str, area: Area, weights: Floats, asker: int, *, color: Words = "accent", shown: Track = 1
) -> list[Mark]:
    """`weights` is (frames, from, to). The asker's lines stand out. Picks are ("weight", i, j)."""
    ys, marks = row_heights(area, weights.shape[-1]), []
    drawn = (weights.max(axis=0) >= FAINTEST) | (np.arange(len(ys)) == asker)[:, None]
    for i, j in sorted(zip(*np.nonzero(drawn), strict=True), key=lambda pair: pair[0] == asker):
        weight = weights[:, i, j]
        strength = (
            np.where(weight > 0, 0.85, 0)
            if i == asker
            else 0.4 * np.sqrt(weight) * (weight >= FAINTEST)
        )
        marks.append(
            rule(
                f"{key} {i} {j}",
                (area.left, ys[i]),
                (area.right, ys[j]),
                width=0.3 + (12 if i == asker else 6) * weight,
                color=color,
                opacity=strength * shown,
                pick=("weight", str(i), str(j)),
            )
        )
    return marks


def both_sides(
    area: Area, words: Sequence[str], asker: int, room: float, touches: Sequence[Style]
) -> list[Mark]:
    """The words that ask, to the left of `area`; and those weighed, to its right."""
    ys = row_heights(area, len(words))
    size, marks = min(15, area.height / len(words) - 2), []
    for i, (word, y) in enumerate(zip(words, ys, strict=True)):
        asking = touches[i] | Style(
            color="accent" if i == asker else "ink", tip=f"What {word} weighs"
        )
        marks += [
            text(
                f"from {i}",
                area.left - 6,
                y,
                word,
                size=size,
                anchor="end",
                bold=i == asker,
                fit=room,
                **asking,
            ),
            text(
                f"to {i}",
                area.right + 6,
                y,
                word,
                size=size,
                fit=room,
                pick=("weight", str(asker), str(i)),
                tip=f"{words[asker]} weighs {word}",
            ),
        ]
    return marks
