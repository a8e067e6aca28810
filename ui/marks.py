"""What the stage can draw, and how a reader can touch it.

Any number, text or colour may be one value, or a list with one value for each frame.
Coordinates are pixels from the panel's top left, or plane units where the panel has a camera.
"""

from typing import Any, Literal, Unpack

import numpy as np
from numpy.typing import NDArray

from .scene.mark import OPEN, Anchor, Edit, Mark, Style, Track, Words
from .scene.picks import Selection

__all__ = ["OPEN", "Anchor", "Edit", "Mark", "Selection", "Style", "Track", "Words"]
THING_COLORS = 8


def xy(places: NDArray[Any]) -> tuple[Any, Any]:
    """Places (..., 2) as an x track and a y track."""
    return places[..., 0][()], places[..., 1][()]  # [()] makes one place plain numbers


def thing_color(index: int) -> str:
    return f"thing{index % THING_COLORS}"


def circle(
    key: str,
    x: Track,
    y: Track,
    r: Track,
    *,
    fill: Track = 1,
    width: Track = 0,
    text: Words = "",
    **style: Unpack[Style],
) -> Mark:
    """`fill` is the strength of the colour inside, from 0 to 1; `width` is the outline's."""
    return Mark("circle", key, dict(x=x, y=y, r=r, fill=fill, width=width, text=text), style)


def box(
    key: str,
    x: Track,
    y: Track,
    w: Track,
    h: Track,
    *,
    fill: Track = 1,
    width: Track = 0,
    text: Words = "",
    size: float = 15,
    **style: Unpack[Style],
) -> Mark:
    """A bar, or with text a cell. A negative `w` grows to the left."""
    tracks = dict(x=x, y=y, w=w, h=h, fill=fill, width=width, text=text, size=size)
    return Mark("box", key, tracks, style)


def arrow(
    key: str,
    start: tuple[Track, Track],
    end: tuple[Track, Track],
    *,
    width: Track = 1.5,
    head: bool = True,
    bend: float | Literal["s"] = 0,
    gaps: tuple[Track, Track] = (0, 0),
    flow: Track = 0,
    **style: Unpack[Style],
) -> Mark:
    """`gaps` stop it short of its ends; a dot of radius `flow` travels along it into each frame.

    `bend` is how far the middle bows, or, if the ends meet, the direction of a loop; 0 is neither.
    """
    ends = dict(x=start[0], y=start[1], x2=end[0], y2=end[1], gap=gaps[0], gap2=gaps[1])
    return Mark("arrow", key, dict(**ends, width=width, head=head, bend=bend, flow=flow), style)


def rule(
    key: str,
    start: tuple[Track, Track],
    end: tuple[Track, Track],
    *,
    width: Track = 1,
    **style: Unpack[Style],
) -> Mark:
    return arrow(key, start, end, width=width, head=False, **style)


def line(
    key: str,
    xs: Track,
    ys: Track,
    *,
    upto: Track | None = None,
    width: Track = 2,
    **style: Unpack[Style],
) -> Mark:
    """A path through fixed points, drawn as far as point number `upto`."""
    shown = np.size(xs) - 1 if upto is None else upto
    return Mark("line", key, dict(upto=shown, width=width), style, (xs, ys))


def cloud(key: str, xs: NDArray[Any], ys: NDArray[Any], r: float, **style: Unpack[Style]) -> Mark:
    """Many dots as one mark: `xs` and `ys` are (frames, dots). A pick gains the dot's number."""
    return Mark("cloud", key, dict(xs=xs, ys=ys, r=r), style)


def mesh(
    key: str, starts: NDArray[Any], ends: NDArray[Any], flows: NDArray[Any], **style: Unpack[Style]
) -> Mark:
    """Many straight links as one mark. Dots of radius `flows` (frames, links) travel along them."""
    return Mark("mesh", key, dict(flow=flows), style, xy(np.hstack([starts, ends]).reshape(-1, 2)))


def text(
    key: str,
    x: Track,
    y: Track,
    words: Words,
    *,
    size: float = 15,
    anchor: Anchor = "start",
    bold: bool = False,
    fit: float = 0,
    turn: float = 0,
    **style: Unpack[Style],
) -> Mark:
    """Text centred on `y`, cut with an ellipsis where it is wider than `fit`."""
    tracks = dict(x=x, y=y, text=words, size=size, anchor=anchor, bold=bold, fit=fit, turn=turn)
    return Mark("text", key, tracks, style)


def label(
    key: str,
    x: Track,
    y: Track,
    words: Words,
    *,
    gap: Track = 7,
    angle: float = 0,
    size: float = 15,
    bold: bool = False,
    rank: Literal["needed", "spare", "tick"] = "needed",
    **style: Unpack[Style],
) -> Mark:
    """Text that finds free room near a point, trying `angle` (radians, clockwise) first.

    Needed labels choose first, and move as far as they must. A spare one is left out when there
    is no room close by, and a tick when its own place is taken.
    """
    placing = dict(gap=gap, angle=angle, rank=rank)
    return Mark("label", key, dict(x=x, y=y, text=words, size=size, bold=bold, **placing), style)
