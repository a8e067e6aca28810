"""One attention head as lines between two copies of a sentence, and the sums behind a weight."""

from collections.abc import Sequence

import numpy as np

from engine.arrays import Floats
from ui.marks import Mark, Style, Track, Words, rule, text
from ui.picture import Sum, Term
from ui.pictures import Area
from ui.wording import number, product, short

FAINTEST = 0.04  # another word's lighter line is left out
MOST_TERMS = 6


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
            ),
        ]
    return marks


def match_sum(query: Floats, key: Floats, scale: float, match: Floats) -> Sum:
    """`query` and `key` are (frames, size); `match` is their scaled dot product."""
    parts = query * key * scale
    divided = f" ÷ √{query.shape[1]}" * (scale != 1)
    largest = np.argsort(-np.abs(parts[-1]), kind="stable")
    kept = largest if len(largest) <= 3 else largest[:2]
    terms = [
        Term(
            f"dimension {d + 1}",
            [product(a, b, 2) + divided for a, b in zip(query[:, d], key[:, d], strict=True)],
            parts[:, d],
        )
        for d in sorted(kept)
    ]
    if len(rest := largest[len(kept) :]):
        terms.append(Term(f"the other {len(rest)}", "", parts[:, rest].sum(axis=1)))
    return Sum(terms, "their match", match)


def softmax_sum(
    words: Sequence[str], matches: Floats, weights: Floats, first: int, most: int = MOST_TERMS
) -> Sum:
    """One row of weights (frames, words), which adds up to 1. A hidden word's match is −∞."""
    logs = np.logaddexp.reduce(matches, axis=1)
    totals = [number(np.exp(log), 2) if -2 < log < 9 else f"e^{number(log, 2)}" for log in logs]
    order = list(dict.fromkeys([first, *np.argsort(-weights[-1], kind="stable").tolist()]))
    terms = []
    for j in order[:most]:
        hows = [
            f"e^{number(match, 2)} ÷ {total}" if np.isfinite(match) else "comes later"
            for match, total in zip(matches[:, j], totals, strict=True)
        ]
        terms.append(Term(f"on “{short(words[j], 14)}”", hows, weights[:, j]))
    if rest := order[most:]:
        terms.append(Term(f"on {len(rest)} more", "", weights[:, rest].sum(axis=1)))
    return Sum(terms, "all its weights", weights.sum(axis=1))
