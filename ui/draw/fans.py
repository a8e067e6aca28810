"""The picture of a weighted sum: a line from one thing to each of its company."""

from collections.abc import Sequence

import numpy as np

from engine.arrays import Floats

from ..scene.mark import Style
from ..scene.room import Room
from ..scene.tracks import Point, Track
from .lettering import text_width
from .listing import Column, Listing
from .marks import Marks, arrow, box, times

THICKEST = 30  # pixels, for a weight of 1
SHORTEST_LINE, LONGEST_LINE = 30, 220


def hub_width(name: str) -> float:
    return min(104, text_width(name) + 14)


def fan(
    room: Room,
    hub: str | Point,
    weights: Floats,
    columns: Sequence[Column],
    styles: Sequence[Style],
    *,
    flow: Track = 0,
    flip: bool = False,
    pitch: float = 46,
) -> Marks:
    """The hub, lines as thick as `weights` (frames, rows), then a listing; `flip` reverses that.

    The hub is a name to put in a box, or a point to which several fans can run. Where `flow` is
    1, each row's share travels to it. `styles` gives each row's colour and pick.
    """
    taken = hub_width(hub) if isinstance(hub, str) else 0
    reach = taken + SHORTEST_LINE
    rest = room.trim(right=reach) if flip else room.trim(left=reach)
    wanted = Listing(rest, columns, pitch=pitch, align=0).room.width
    room = room.at_most(taken + LONGEST_LINE + wanted) if isinstance(hub, str) else room
    rest = room.at_most(wanted + 1e-6, align=(0 if flip else 1, 0))
    listing = Listing(rest, columns, styles, pitch=pitch)
    if isinstance(hub, str):
        middle = (listing.rows[0].top + listing.rows[-1].bottom) / 2
        place = Room(room.right - taken if flip else room.left, middle - 15, taken, 30)
        named, end = [box(place, hub, color="accent")], place.at(0 if flip else 1)
    else:
        named, end = [], hub
    edge = rest.right + 5 if flip else rest.left - 5
    thickest = min(THICKEST, (1.2 if named else 0.5) * listing.rows[0].height + 4)
    for lane, weight, style in zip(listing.rows, np.atleast_2d(weights).T, styles, strict=True):
        own = style | Style(opacity=np.multiply(0.6, style.get("opacity", 1)))
        parcel = times(flow, 12 * np.sqrt(weight)) if np.any(flow) else 0
        width = np.maximum(0.5, thickest * weight)
        yield arrow((edge, lane.y), end, width=width, head=False, bend="s", flow=parcel, **own)
    yield from listing
    yield from named


def heaviest(weights: Floats, rows: int) -> tuple[list[int], list[int]]:
    """Who gets a row, and the rest: all in order if they fit, else leaving a row for the rest."""
    if len(weights) <= rows:
        return list(range(len(weights))), []
    order = np.argsort(-weights, kind="stable").tolist()
    return order[: rows - 1], order[rows - 1 :]
