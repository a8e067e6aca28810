"""Lines that are drawn as the clock runs, each labelled at its moving end."""

from collections.abc import Mapping, Sequence

import numpy as np

from engine.arrays import Floats, Ints

from ..scene.mark import Anchor, Style
from ..scene.room import Room
from .lettering import widest
from .marks import Marks, circle, label, line, rule, text
from .scales import Scale, round_up, tick_text


class Chart:
    """Two scales, with margins that follow from their ticks. Iterate over it for the grid."""

    def __init__(
        self,
        room: Room,
        across: tuple[float, float],
        up: tuple[float, float],
        x_ticks: Mapping[float, str],
        y_ticks: Mapping[float, str] | None = None,
    ) -> None:
        self.x_ticks = x_ticks
        self.y_ticks = y_ticks or {y: tick_text(y) for y in (up[0], sum(up) / 2, up[1])}
        self.plot = room.trim(widest(self.y_ticks.values(), "tick") + 6, 8, 5, 20)
        self.x, self.y = Scale.across(self.plot, *across), Scale.up(self.plot, *up)

    def __iter__(self) -> Marks:
        plot = self.plot
        for level, name in self.y_ticks.items():
            y = self.y(level)
            yield rule((plot.left, y), (plot.right, y), color="faint")
            yield text((plot.left - 6, y), name, "tick", "end")
        for value, name in self.x_ticks.items():
            x = self.x(value)
            edge: Anchor = "start" if x < plot.left + 5 else "end"
            anchor = "middle" if plot.left + 5 <= x <= plot.right - 5 else edge
            yield text((x, plot.bottom + 12), name, "tick", anchor)

    def curve(self, name: str, xs: Floats | Ints, ys: Floats, upto: Ints, color: str) -> Marks:
        """Frame f shows it as far as point `upto[f]`. A muted one goes unnamed."""
        x, y, style = self.x(xs), self.y(ys), Style(color=color, key=f"curve\n{name}")
        yield line(x, y, upto=upto, width=2.2, **style)
        yield circle((x[upto], y[upto]), 3.5, **style)
        if color != "muted":
            yield label((x[upto], y[upto]), name, "small", rank="spare", **style)


def curves(
    room: Room,
    series: Floats,
    names: Sequence[str],
    colors: Sequence[str],
    x_ticks: Mapping[float, str],
    *,
    xs: Floats | Ints | None = None,
    upto: Ints | None = None,
    span: tuple[float, float] | None = None,
) -> Marks:
    """`series` is (points, lines). Frame f shows them up to point `upto[f]`, by default f."""
    points = np.arange(len(series))
    xs, upto = points if xs is None else xs, points if upto is None else upto
    chart = Chart(room, (xs[0], xs[-1]), span or (0, round_up(float(series.max()))), x_ticks)
    yield from chart
    for name, values, color in zip(names, series.T, colors, strict=True):
        yield from chart.curve(name, xs, values, upto, color)
