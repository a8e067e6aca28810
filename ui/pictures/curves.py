"""Lines that are drawn as the clock runs, each labelled at its moving end."""

from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np

from engine.arrays import Floats, Ints

from ..marks import Anchor, Mark, Style, circle, label, line, rule, text
from .area import Area, round_up

TICK_ROOM = 34


def curves(
    key: str,
    area: Area,
    series: Floats,
    *,
    names: Sequence[str],
    colors: Sequence[str],
    x_ticks: Mapping[float, str],
    xs: Floats | Ints | None = None,
    upto: Ints | None = None,
    span: tuple[float, float] | None = None,
) -> list[Mark]:
    """`series` is (points, lines). Frame f shows them up to point `upto[f]`, by default f."""
    xs = np.arange(len(series)) if xs is None else xs
    upto = np.arange(len(series)) if upto is None else upto
    low, high = span or (0, round_up(float(series.max())))
    left, bottom = area.left + TICK_ROOM, area.bottom - 20

    def across(x: Floats | Ints | float) -> Any:
        return np.interp(x, (xs[0], max(xs[-1], xs[0] + 1e-9)), (left, area.right))

    def up(y: Floats | float) -> Any:
        return np.interp(y, (low, high), (bottom, area.top))

    small = Style(color="muted")
    marks = []
    for i, level in enumerate((low, (low + high) / 2, high)):
        y, written = up(level), f"{level:g}".replace("-", "−")
        marks += [
            rule(f"{key}-grid{i}", (left, y), (area.right, y), color="faint"),
            text(f"{key}-y{i}", left - 6, y, written, size=12, anchor="end", **small),
        ]
    for i, (tick, name) in enumerate(x_ticks.items()):
        x = across(tick)
        anchor: Anchor = "start" if x < left + 5 else "end" if x > area.right - 5 else "middle"
        marks.append(text(f"{key}-x{i}", x, bottom + 12, name, size=12, anchor=anchor, **small))
    for i, (name, color) in enumerate(zip(names, colors, strict=True)):
        x, y = across(xs), up(series[:, i])
        marks += [
            line(f"{key}-{name}/line", x, y, upto=upto, width=2.2, color=color),
            circle(f"{key}-{name}/end", x[upto], y[upto], 3.5, color=color),
            label(
                f"{key}-{name}/name",
                x[upto],
                y[upto],
                name * (color != "muted"),
                size=14,
                color=color,
                rank="spare",
            ),
        ]
    return marks
