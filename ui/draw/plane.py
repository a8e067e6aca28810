"""A plane with equal axes, and the dots and arrows on it."""

import math
from typing import Unpack

import numpy as np
from numpy.typing import ArrayLike

from ..scene.mark import Camera, Mark, Style
from ..scene.room import Room
from ..scene.tracks import Point, Track, Words
from .marks import BELOW, LEFT, Marks, arrow, circle, label, rule, xy
from .scales import tick_text

SPACINGS = (0.5, 1, 2, 5, 10, 20, 50, 100, 1e3)


def camera_on(room: Room, points: ArrayLike, margin: float = 22) -> Camera:
    """Fit the points (..., 2) in the room. Shaped (frames, n, 2) it moves; (n, 2) holds it."""
    seen, room = np.asarray(points, float), room.inset(margin)
    low, high = seen.min(axis=-2), seen.max(axis=-2)
    extent = np.maximum(high - low, 1e-3)
    scale = np.minimum(room.width / extent[..., 0], room.height / extent[..., 1])
    x, y = xy((low + high) / 2)
    return Camera(room.x - x * scale, room.y + y * scale, scale)


def stretching(units: Room, room: Room) -> Camera:
    """For places that are stored in one rectangle and shown in another, with y down."""
    across, down = room.width / units.width, room.height / units.height
    return Camera(room.left - units.left * across, room.top - units.top * down, across, down)


def axes(room: Room, camera: Camera, *, numbered: bool = True) -> Marks:
    """A faint grid at a round spacing, with the two axes darker."""
    scale = np.asarray(camera.scale)
    spacing = next((s for s in SPACINGS if s * scale.min() >= 36), SPACINGS[-1])
    xs = [(edge - np.asarray(camera.x)) / scale for edge in (room.left, room.right)]
    ys = [(np.asarray(camera.y) - edge) / scale for edge in (room.top, room.bottom)]
    spans = [(float(np.min(each)), float(np.max(each))) for each in (xs, ys)]
    for axis, name in enumerate("xy"):
        (first, last), (low, high) = spans[axis], spans[1 - axis]
        for step in range(math.ceil(first / spacing), math.floor(last / spacing) + 1):
            at, key = step * spacing, f"grid {name}{step * spacing:g}"
            start, end = ((at, low), (at, high)) if axis == 0 else ((low, at), (high, at))
            yield rule(start, end, color="faint" if step else "muted", opacity=0.55, key=key)
            if step and numbered:
                yield tick((0, at) if axis else (at, 0), tick_text(at), LEFT if axis else BELOW)


def tick(at: Point, words: str, side: float) -> Mark:
    return label(at, words, "tick", gap=2, side=side, rank="tick")


def vector(
    name: str,
    end: ArrayLike,
    words: Words | None = None,
    *,
    width: Track = 1.6,
    **style: Unpack[Style],
) -> Marks:
    """An arrow from the origin to `end` (2,) or (frames, 2), with a handle and a name."""
    at, dashed = xy(end), style.pop("dashed", False)
    looks = Style(color=style.get("color", "ink"), opacity=style.get("opacity", 1))
    tip = Style(tip=f"{name}: drag to move" if "drag" in style else name)
    yield arrow(
        (0, 0), at, width=width, gaps=(0, 5), **looks | Style(dashed=dashed, key=f"vector\n{name}")
    )
    yield circle(at, 5.5, fill=0.15, width=1.8, **tip | style | Style(key=f"handle\n{name}"))
    looks["key"] = f"vector name\n{name}"
    yield label(at, name if words is None else words, gap=8, side=_outward(at), **looks)


def dot(name: str, places: ArrayLike, r: float = 7, **style: Unpack[Style]) -> Marks:
    """A named dot at `places` (2,) or (frames, 2)."""
    at = xy(places)
    yield circle(at, r, **Style(tip=name, key=f"dot\n{name}") | style)
    style["key"] = f"dot name\n{name}"
    yield label(at, name, "title", gap=r + 3, side=_outward(at), **style)


def ghost(at: Point, color: str = "ink", words: Words = "pinned") -> Marks:
    """Where a thing was in the pinned result."""
    yield circle(at, 11, fill=0, width=1.5, dashed=True, color=color)
    yield label(at, words, "dense", gap=13, rank="spare", color=color)


def _outward(at: Point) -> float:
    x, y = (float(np.ravel(track)[-1]) for track in at)
    return math.atan2(-y, x)
