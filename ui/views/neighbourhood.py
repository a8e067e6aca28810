"""One page of a large web, ringed by its nearest neighbours."""

import math
from collections.abc import Callable
from itertools import combinations

import numpy as np

from engine import Company
from engine.arrays import Floats, Ints

from ..marks import Edit, Mark, Style, arrow, circle, label, rule, xy
from ..scene.wording import counted, percent, short

MOST_GIVERS, MOST_NEIGHBOURS = 11, 13
CENTRE = np.array([225, 178])
RING, NARROW_RING = np.array([112, 108]), np.array([76, 112])
LONG_NAMES = 12  # letters, on average; the ring narrows to leave them room


def neighbourhood(
    web: Company,
    page: int,
    givers: Ints,
    gifts: Floats,
    scores: Floats,
    written: Callable[[str], str] = str,
    its: str = "its",
    ranked: float = math.inf,
) -> tuple[list[Mark], str]:
    """The marks, and a line on what they leave out. `gifts` is (frames, givers), largest first."""
    names = web.rows
    given = {int(giver): gift for giver, gift in zip(givers, gifts.T, strict=True) if giver != page}
    takers = [int(taker) for taker in web.weights[[page]].indices if taker != page]
    only_takers = sorted(set(takers) - set(given), key=lambda taker: -scores[-1, taker])
    ring = list(given)[: max(MOST_GIVERS, MOST_NEIGHBOURS - len(only_takers))]
    ring += only_takers[: MOST_NEIGHBOURS - len(ring)]

    turns = 2 * math.pi * np.arange(len(ring)) / max(1, len(ring)) - math.pi / 2 + 0.25
    labels = [short(written(names[other]), 16) for other in ring]
    crowded = sum(map(len, labels)) > LONG_NAMES * MOST_GIVERS
    places = CENTRE + (NARROW_RING if crowded else RING) * np.column_stack(
        [np.cos(turns), np.sin(turns)]
    )
    largest = max(scores[:, [page, *ring]].max(), 1e-300)
    radii = {
        each: 4 + (11 if crowded else 20) * np.sqrt(scores[:, each] / largest)
        for each in (page, *ring)
    }
    among = web.weights[ring][:, ring].toarray() if ring else np.zeros((0, 0))
    marks = [
        rule(
            f"among\n{names[ring[a]]}\n{names[ring[b]]}",
            xy(places[a]),
            xy(places[b]),
            color="faint",
            opacity=0.7,
        )
        for a, b in combinations(range(len(ring)), 2)
        if among[a, b] or among[b, a]
    ]
    most = max(float(gifts.max(initial=0)), 1e-300)
    for other, words, place, turn in zip(ring, labels, places, turns, strict=True):
        name = names[other]
        gaps = radii[other] + 2, radii[page] + 3
        if other in given:
            size = given[other] / most
            words_by_frame = [
                f"{words} {percent(share)}" for share in given[other] / scores[:, page]
            ]
            marks.append(
                arrow(
                    f"gift\n{name}",
                    xy(place),
                    xy(CENTRE),
                    width=0.8 + 4 * size,
                    gaps=gaps,
                    flow=7 * np.sqrt(size),
                    color="accent",
                    opacity=0.8,
                    pick=("node", names[page]),
                    tip=f"{name} links to {names[page]}",
                )
            )
        else:
            words_by_frame = [words]
            marks.append(
                arrow(
                    f"out\n{name}", xy(CENTRE), xy(place), width=1, gaps=gaps[::-1], color="muted"
                )
            )
        refocus = (
            Style(click=Edit("focus", (name,))) if other < ranked else Style(pick=("node", name))
        )
        marks += [
            circle(
                f"node\n{name}",
                *xy(place),
                radii[other],
                fill=0.25,
                width=1.5,
                **refocus | Style(color="muted", tip=name),
            ),
            label(
                f"name\n{name}",
                *xy(place),
                words_by_frame,
                gap=radii[other] + 3,
                angle=float(turn),
                size=14,
                **refocus,
            ),
        ]
    marks.append(
        circle(
            f"node\n{names[page]}",
            *xy(CENTRE),
            radii[page],
            color="accent",
            pick=("node", names[page]),
            tip=names[page],
        )
    )
    everyone = len(given) + len(only_takers)
    shown = f"{len(ring)} of {its} " if len(ring) < everyone else f"{its.capitalize()} "
    return (
        marks,
        f"{shown}{counted(everyone, 'neighbour')}, each with the share of the score that they give",
    )
