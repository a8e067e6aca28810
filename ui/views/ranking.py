"""A large web's ranking as a searchable list, beside a plain count and one neighbourhood."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Any

import numpy as np

from ..marks import Edit, Mark, text
from ..picture import Panel, Picture
from ..pictures import Area, bars
from ..scene import settings as declare
from ..scene.contract import Gesture
from ..scene.wording import counted, number, plural, short
from .large_web import Web, digits, plain, verdict, working
from .neighbourhood import neighbourhood
from .whole_web import whole_web

ROWS = 12
LIST = Area(44, 52, 362, 326)
FOCUS_ACTIONS: Mapping[str, Callable[[Any, Gesture], declare.Changes]] = {
    "focus": lambda s, gesture: {"focus": gesture.item[0], "focused_during": s.search}
}


@dataclass(frozen=True)
class FocusSettings(declare.Settings):
    search: str = declare.typed("Search", "", most=200, view=True)
    focus: str = declare.typed("Focus", "", most=100_000, view=True, hidden=True)
    focused_during: str = declare.typed("Its search", "", most=200, view=True, hidden=True)


Listing = Callable[[Web, list[int], int, Web | None], list[Mark]]


def draw_ranking(
    web: Web,
    settings: FocusSettings,
    pinned: Web | None,
    *,
    listing: Listing | None = None,
    written: Callable[[str], str] = str,
    ending: Callable[[int], str] | None = None,
    whole: bool = False,
) -> Picture:
    """`listing` stands in for `ranking_marks`, and `ending(focus)` for the last caption."""
    names, wanted = web.company.rows, plain(settings.search).strip()
    found = [page for page in web.order if wanted in web.searchable[page]] if wanted else web.order
    listed = [int(page) for page in (found if len(found) else web.order)[:ROWS]]
    clicked = settings.focus in web.index and settings.focused_during == settings.search
    focus = web.index[settings.focus] if clicked else listed[0]
    title = f"The top {len(listed)} of {web.ranked:,}"
    title = f"All {counted(web.ranked, web.noun)}" if len(listed) == web.ranked else title
    if wanted:
        title = f"{len(found):,} found for “{short(settings.search)}”"
        title += "" if len(found) else f", so here are the top {len(listed)}"
    name, (givers, gifts) = short(written(names[focus])), web.gifts(focus)
    marks, shown = neighbourhood(
        web.company, focus, givers, gifts, web.scores, written, web.its, web.ranked
    )
    rounds = len(web.scores) - 2
    captions = [
        f"{f'Round {n}' if n else 'At the start'}: {name} has"
        f" {number(score, digits(web))}. Every {web.noun}"
        f" passes {web.its} score along {web.its} links, just as in the toy."
        for n, score in enumerate(web.scores[:-1, focus])
    ]
    captions.append(ending(focus) if ending else verdict(web, focus, givers, gifts[-1]))
    return Picture(
        [
            Panel(
                "ranking",
                450,
                (listing or ranking_marks)(web, listed, focus, pinned),
                title,
                "Click a name to see where the score comes from, or a number for the sum",
            ),
            whole_web(web, focus, written)
            if whole
            else Panel("neighbourhood", 450, marks, f"Who gives {name} {web.its} score", shown),
        ],
        captions,
        f"A ranking of {counted(web.ranked, web.noun)}, beside "
        f"{'a map of the web' if whole else f'the neighbours of {name}'}."
        f" {captions[-1]}",
        steps=["the start", *(f"round {n + 1} of {rounds}" for n in range(rounds)), "settled"],
        seconds=np.maximum(0.4, 1.1 * 0.85 ** np.arange(rounds + 2)),
        working=working(web, settings.selected),
        receipt=web.receipt,
    )


def ranking_marks(web: Web, pages: list[int], focus: int, pinned: Web | None) -> list[Mark]:
    names = [web.company.rows[page] for page in pages]
    area = Area(LIST.left, LIST.top, LIST.right, LIST.top + LIST.height * len(pages) / ROWS)
    marks = bars(
        "score",
        area,
        names,
        web.scores[:, pages],
        colors=["accent" if page == focus else "muted" for page in pages],
        picks=[("node", name) for name in names],
        clicks=[Edit("focus", (name,)) for name in names],
        ghosts=(
            [
                float(pinned.ranking.scores[pinned.index[n]]) if n in pinned.index else None
                for n in names
            ]
            if pinned
            else None
        ),
        ranked=False,
        digits=digits(web),
    )
    marks += [
        text("by score", 8, 40, "Rank by PageRank", size=13, color="muted"),
        text(
            "by count",
            440,
            40,
            f"{plural(web.count_noun).capitalize()}, and rank by them",
            size=13,
            anchor="end",
            color="muted",
        ),
    ]
    for row, page in enumerate(pages):
        y = area.top + (row + 0.5) * LIST.height / ROWS
        rank, count_rank = web.ranks(page)
        marks += [
            text(f"rank{row}", 8, y, f"#{rank}", size=13, color="muted", fit=44),
            text(f"count{row}", 396, y, f"{web.counts[page]:,}", size=14, anchor="end", fit=38),
            text(
                f"count rank{row}",
                440,
                y,
                f"#{count_rank}",
                size=13,
                anchor="end",
                bold=rank != count_rank,
                color="ink" if rank != count_rank else "muted",
                fit=42,
            ),
        ]
    return marks
