"""Labelled bars that grow, and change places as their order does."""

from collections.abc import Sequence

import numpy as np

from engine.arrays import Floats

from ..scene.mark import Style
from ..scene.picks import Pick, Selection
from ..scene.room import Room
from ..scene.tracks import Edit
from ..scene.wording import number, numbers
from .lettering import role_for, widest
from .marks import Marks, box, rule, text

TALLEST_ROW, SHORTEST_TRACK = 62, 38
NARROW, WIDE = 260, 320


def bars(
    room: Room,
    names: Sequence[str],
    values: Floats,
    colors: Sequence[str] | str,
    picks: Sequence[Pick | Selection],
    *,
    key: str = "bars",
    prefix: str = "",
    clicks: Sequence[Edit] | None = None,
    ticks: Sequence[float] | Floats | None = None,
    ghosts: Sequence[float | None] | None = None,
    top: float | None = None,
    rescale: bool = False,
    ranked: bool = True,
    digits: int = 3,
) -> Marks:
    """`values` is (bars,) or (frames, bars). A tick marks a target; a ghost, the pinned value.

    `prefix` goes before a name that is a number, which would be mistaken for a value. The scale
    reaches at least `top`, and is one for all frames unless `rescale`. The rows are
    `room.lanes(len(names), TALLEST_ROW)`: give it no more than `room.holds()`.
    """
    values = np.atleast_2d(values)
    written = [prefix + name if name.isdecimal() else name for name in names]
    pitch = min(TALLEST_ROW, room.height / len(names))
    # In tall rows, names that would crowd the bars go above them instead.
    stacked = pitch >= 34 and widest(written) > (0.28 if room.width < NARROW else 0.45) * room.width
    role = role_for(pitch / 2 if stacked else pitch, written, room.width * (1 if stacked else 0.5))
    thickness = min(22, pitch - 24) if stacked else min(28, pitch * 0.66)
    name_room = min(room.width * 0.55, widest(written, role))
    pins = {i: ghost for i, ghost in enumerate(ghosts or ()) if ghost is not None}
    printed = [numbers(column, digits) for column in values.T]
    was = {i: f"was {number(ghost, digits)}" for i, ghost in pins.items()}
    for i in was if not stacked and room.width - name_room > WIDE - 70 else ():
        printed[i] = [f"{value} ({was[i]})" for value in printed[i]]
    right = room.right - widest(printed, role) - 6
    name_room = max(20, min(name_room, right - room.left - SHORTEST_TRACK))
    left = room.left + (0 if stacked else name_room + 8)

    others = [*(() if ticks is None else ticks), *pins.values()]
    low = min(0, float(values.min()), *others)
    high = max(top or 0, float(values.max()), *others, low + 1e-12)
    highs = np.maximum(values.max(axis=1), max([top or 0, *others])) if rescale else high
    scale = (right - left) / (highs - low)
    zero = left - low * scale
    order = np.argsort(-values.round(12), axis=1, kind="stable").argsort(axis=1)
    rows = order if ranked else np.arange(len(names))[None]

    for i, name in enumerate(names):
        y = room.top + (rows[:, i] + 0.5) * pitch + (8 if stacked else 0)
        upper, lower, length = y - thickness / 2, y + thickness / 2, values[:, i] * scale
        own, color = f"{key}-{name}", colors if isinstance(colors, str) else colors[i]
        # With clicks of their own, only the number opens the arithmetic.
        style = Style(color=color) | (Style(click=clicks[i]) if clicks else Style(pick=picks[i]))
        named = style | Style(key=f"{own}/name")
        if stacked:
            indent = min(
                float(np.min(zero)) - left, max(0, room.width - widest(written, role) - 70)
            )
            fit = room.width - indent - (70 if i in pins else 0)
            yield text((left + indent, upper - 10), written[i], role, fit=fit, **named)
        else:
            yield text((left - 8, y), written[i], role, "end", fit=name_room + 1, **named)
        yield rule((zero, upper), (zero, lower), color=color, key=f"{own}/zero")
        style |= Style(tip=name, key=f"{own}/bar")
        yield box(Room.moving(zero, upper, length, thickness), fill=0.85, **style)
        reach = np.maximum(length, 0)
        if i in pins:
            ends = (zero, lower + 3), (zero + pins[i] * scale, lower + 3)
            yield rule(*ends, width=2, dashed=True, key=f"{own}/pin")
        if i in pins and stacked:
            yield text((room.right, upper - 10), was[i], "hint", "end", key=f"{own}/was")
        if ticks is not None:
            x = zero + ticks[i] * scale
            yield rule((x, upper - 2), (x, lower + 3), width=2, key=f"{own}/tick")
            reach = np.maximum(reach, ticks[i] * scale)
        value = Style(pick=picks[i], key=f"{own}/value", tip=f"The arithmetic for {name}")
        yield text((zero + reach + 6, y), printed[i], role, **value)
