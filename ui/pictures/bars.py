"""Labelled bars that grow, and change places as their order does."""

from collections.abc import Sequence

import numpy as np

from engine.arrays import Floats

from ..marks import Edit, Mark, Selection, Style, Track, box, rule, text
from ..scene.wording import number, numbers
from .area import Area, text_width

TALLEST_ROW = 62
NARROW, WIDE = 260, 340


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
    rescale: bool = False,
    ranked: bool = True,
    digits: int = 3,
    opacity: Track = 1,
) -> list[Mark]:
    """`values` is (frames, bars). A tick marks a bar's target; a ghost, its pinned value.

    `prefix` goes before a name that is a number, which would be mistaken for a value. The scale
    reaches at least `top`, and is one for all frames unless `rescale`.
    """
    written = [prefix + name if name.isdecimal() else name for name in names]
    pitch = min(TALLEST_ROW, area.height / len(names))
    # In a narrow panel with tall rows, names go above the bars and leave them the whole width.
    stacked = area.width < NARROW and pitch >= 34
    size = min(16, pitch * 0.42 if stacked else pitch - 3)
    thickness = min(22, pitch - size - 13) if stacked else min(28, pitch * 0.66)
    name_room = min(area.width * 0.42, max(text_width(name, size) for name in written) + 4)
    pins = {i: ghost for i, ghost in enumerate(ghosts or ()) if ghost is not None}
    printed = [numbers(column, digits) for column in values.T]
    was = {i: f"was {number(ghost, digits)}" for i, ghost in pins.items()}
    for i in was if not stacked and area.width > WIDE else ():
        printed[i] = [f"{value} ({was[i]})" for value in printed[i]]
    number_room = max(text_width(max(column, key=len), size) for column in printed)
    left, right = area.left + (0 if stacked else name_room + 8), area.right - number_room - 6

    others = [*(() if ticks is None else ticks), *pins.values()]
    low = min(0, float(values.min()), *others)
    high = max(top or 0, float(values.max()), *others, low + 1e-12)
    highs = np.maximum(values.max(axis=1), max([top or 0, *others])) if rescale else high
    scale = (right - left) / (highs - low)
    zero = left - low * scale
    order = np.argsort(-values.round(12), axis=1, kind="stable").argsort(axis=1)
    rows = order if ranked else np.arange(len(names))[None]

    marks = []
    for i, name in enumerate(names):
        y = area.top + (rows[:, i] + 0.5) * pitch + stacked * size / 2
        upper, lower, length = y - thickness / 2, y + thickness / 2, values[:, i] * scale
        own = f"{key}-{name}" + "\n" * names[:i].count(name)  # a repeated name is another bar
        shown = Style(opacity=opacity)
        # With clicks of their own, only the number opens the arithmetic.
        style = (
            shown
            | Style(color=colors[i])
            | (Style(click=clicks[i]) if clicks else Style(pick=picks[i]))
        )
        above = upper - size / 2 - 2
        if stacked:
            indent = min(40, float(np.min(zero)) - left)  # to stand over its bar
            room = area.width - indent - (i in pins) * 70
            marks.append(
                text(f"{own}/name", left + indent, above, written[i], size=size, fit=room, **style)
            )
        else:
            marks.append(
                text(
                    f"{own}/name",
                    left - 8,
                    y,
                    written[i],
                    size=size,
                    anchor="end",
                    fit=name_room,
                    **style,
                )
            )
        marks += [
            rule(f"{own}/zero", (zero, upper), (zero, lower), **shown | Style(color=colors[i])),
            box(f"{own}/bar", zero, upper, length, thickness, fill=0.85, **style | Style(tip=name)),
        ]
        reach = np.maximum(length, 0)
        if i in pins:
            ends = (zero, lower + 3), (zero + pins[i] * scale, lower + 3)
            marks.append(rule(f"{own}/pin", *ends, width=2, **shown | Style(dashed=True)))
        if i in pins and stacked:
            grey = shown | Style(color="muted")
            marks.append(
                text(f"{own}/was", area.right, above, was[i], size=13, anchor="end", **grey)
            )
        if ticks is not None:
            x = zero + ticks[i] * scale
            marks.append(rule(f"{own}/tick", (x, upper - 2), (x, lower + 3), width=2, **shown))
            reach = np.maximum(reach, ticks[i] * scale)
        value = shown | Style(pick=picks[i])
        if clicks:
            value["tip"] = f"The arithmetic for {name}"
        marks.append(text(f"{own}/value", zero + reach + 6, y, printed[i], size=size, **value))
    return marks
