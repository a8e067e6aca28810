"""Labelled bars that grow, and change places as their order does."""

from collections.abc import Sequence

import numpy as np

from engine.arrays import Floats

from ..marks import Edit, Mark, Selection, Style, Track, box, rule, text
from ..wording import numbers
from .area import Area, text_width

TALLEST_ROW = 58


def bars(
    key: str,
    area: Area,
    names: Sequence[str],
    values: Floats,
    *,
    colors: Sequence[str],
    picks: Sequence[Selection],
    prefix: str = "",
    clicks: Sequence[Edit] | None = None,
    ticks: Sequence[float] | Floats | None = None,
    ghosts: Sequence[float | None] | None = None,
    top: float | None = None,
    ranked: bool = True,
    digits: int = 3,
    opacity: Track = 1,
) -> list[Mark]:
    """`values` is (frames, bars). A tick marks a bar's target; a ghost, its pinned value.

    `prefix` goes before a name that is a number, which would be mistaken for a value.
    """
    written = [prefix + name if name.isdecimal() else name for name in names]
    pitch = min(TALLEST_ROW, area.height / len(names))
    size, thickness = min(16, pitch - 3), min(28, pitch * 0.66)
    name_room = min(area.width * 0.42, max(text_width(name, size) for name in written) + 4)
    printed = [numbers(column, digits) for column in values.T]
    number_room = max(text_width(max(column, key=len), size) for column in printed)
    left, right = area.left + name_room + 8, area.right - number_room - 6

    others = [v for v in (*(() if ticks is None else ticks), *(ghosts or ())) if v is not None]
    low = min(0, float(values.min()), *others)
    high = max(top or 0, float(values.max()), *others, low + 1e-12)
    scale = (right - left) / (high - low)
    zero = left - low * scale
    order = np.argsort(-values.round(12), axis=1, kind="stable").argsort(axis=1)
    rows = order if ranked else np.arange(len(names))[None]

    marks = [
        rule(
            f"{key}-axis",
            (zero, area.top),
            (zero, area.top + pitch * len(names)),
            color="faint",
            opacity=opacity,
        )
    ]
    for i, name in enumerate(names):
        y = area.top + (rows[:, i] + 0.5) * pitch
        top_edge, length = y - thickness / 2, values[:, i] * scale
        style = Style(color=colors[i], pick=picks[i], opacity=opacity)
        if clicks:  # then only the number opens the arithmetic
            style = Style(color=colors[i], click=clicks[i], opacity=opacity)
        own = f"{key}-{name}"
        marks += [
            text(
                f"{own}/name",
                left - 8,
                y,
                written[i],
                size=size,
                anchor="end",
                fit=name_room,
                **style,
            ),
            box(
                f"{own}/bar",
                zero,
                top_edge,
                length,
                thickness,
                fill=0.85,
                **style | Style(tip=name),
            ),
        ]
        reach = np.maximum(length, 0)
        if ghosts and (ghost := ghosts[i]) is not None:
            outline = Style(dashed=True, opacity=opacity)
            marks.append(
                box(
                    f"{own}/pin",
                    zero,
                    top_edge,
                    ghost * scale,
                    thickness,
                    fill=0,
                    width=1.2,
                    **outline,
                )
            )
            reach = np.maximum(reach, ghost * scale)
        if ticks is not None:
            x = zero + ticks[i] * scale
            ends = (x, top_edge - 3), (x, top_edge + thickness + 3)
            marks.append(rule(f"{own}/tick", *ends, width=2, opacity=opacity))
            reach = np.maximum(reach, ticks[i] * scale)
        style = Style(pick=picks[i], opacity=opacity)
        marks.append(text(f"{own}/value", zero + reach + 6, y, printed[i], size=size, **style))
    return marks
