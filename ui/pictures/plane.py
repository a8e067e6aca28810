"""A plane with equal axes, and the dots and arrows on it."""

import math

import numpy as np
from numpy.typing import ArrayLike

from engine.arrays import Floats

from ..marks import Edit, Mark, Selection, Style, Track, Words, arrow, circle, label, rule
from ..picture import Camera
from .area import Area

FAR = 1e3  # axes run out of sight in both directions


def camera_on(area: Area, points: ArrayLike) -> Camera:
    """Fit the points (..., 2) in `area`. Shaped (frames, n, 2) it moves; pass (n, 2) to hold it."""
    seen = np.asarray(points, float)
    low, high = seen.min(axis=-2), seen.max(axis=-2)
    extent = np.maximum(high - low, 1e-3)
    scale = np.minimum(area.width / extent[..., 0], area.height / extent[..., 1])
    middle = (low + high) / 2
    x = (area.left + area.right) / 2 - middle[..., 0] * scale
    y = (area.top + area.bottom) / 2 + middle[..., 1] * scale
    return Camera(x, y, scale)


def axes(camera: Camera, *, numbered: bool = True) -> list[Mark]:
    """A faint grid at a round spacing, with the two axes darker."""
    scale = float(np.min(camera.scale))
    spacing = next(s for s in (0.5, 1, 2, 5, 10, 20, 50, 100, FAR) if s * scale >= 36 or s == FAR)
    centre = 225 - float(np.ravel(camera.x)[-1]), float(np.ravel(camera.y)[-1]) - 175
    reach = 300 / scale
    marks, ticks = [], []
    for axis, name in enumerate("xy"):
        middle = centre[axis] / scale
        low, high = (centre[1 - axis] / scale + side * reach for side in (-1, 1))
        for step in range(int((middle - reach) / spacing), int((middle + reach) / spacing) + 1):
            at = step * spacing
            start, end = ((at, low), (at, high)) if axis == 0 else ((low, at), (high, at))
            style = Style(color="faint" if step else "muted", opacity=0.55)
            marks.append(rule(f"grid-{name}{at:g}", start, end, **style))
            if step and numbered:
                x, y = (at, 0) if axis == 0 else (0, at)
                written, side = f"{at:g}".replace("-", "−"), math.pi / (2 - axis)
                ticks.append(tick(f"tick-{name}{at:g}", x, y, written, side))
    return marks + ticks


def tick(key: str, x: float, y: float, words: str, side: float) -> Mark:
    return label(key, x, y, words, gap=2, angle=side, size=11, rank="tick", color="muted")


def vector(
    name: str,
    tip: ArrayLike,
    *,
    color: Words,
    words: Words | None = None,
    drag: Edit | None = None,
    pick: Selection | None = None,
    opacity: Track = 1,
    width: Track = 1.6,
    dashed: bool = False,
) -> list[Mark]:
    """An arrow from the origin, with a handle at its tip."""
    x, y = np.asarray(tip, float)
    style = Style(color=color, opacity=opacity)
    touch = style | Style(tip=f"{name}: drag to move" if drag else name)
    touch |= (Style(drag=drag) if drag else Style()) | (Style(pick=pick) if pick else Style())
    shaft = style | Style(dashed=dashed)
    written = name if words is None else words
    return [
        arrow(f"vector\n{name}", (0, 0), (x, y), width=width, gaps=(0, 5), **shaft),
        circle(f"handle\n{name}", x, y, 5.5, fill=0.15, width=1.8, **touch),
        label(f"vector name\n{name}", x, y, written, gap=8, angle=math.atan2(-y, x), **style),
    ]


def dot(
    name: str, places: Floats, *, color: Words, pick: Selection, r: float = 7, opacity: Track = 1
) -> list[Mark]:
    """A named dot at `places` (frames, 2)."""
    x, y = places.T
    style = Style(color=color, pick=pick, opacity=opacity)
    outward = math.atan2(-y[-1], x[-1])
    return [
        circle(f"dot\n{name}", x, y, r, **style | Style(tip=name)),
        label(
            f"dot name\n{name}", x, y, name, gap=r + 3, angle=outward, size=16, bold=True, **style
        ),
    ]


def ghost_dot(name: str, place: Floats, color: str) -> list[Mark]:
    """Where a thing was in the pinned result."""
    x, y = place
    return [
        circle(f"pin\n{name}", x, y, 10, fill=0, width=1.5, dashed=True, color=color),
        label(f"pin name\n{name}", x, y, "pinned", gap=11, size=12, rank="spare", color=color),
    ]
