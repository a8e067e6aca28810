"""The table of messages, the desks and the tally, or a real office's ranking."""

from dataclasses import replace
from typing import Any

import numpy as np

from ui.marks import Edit, Mark, Selection, Style, box, circle, label, text, xy
from ui.picture import Button, Panel, Picture, Sum, Term, Working
from ui.pictures import Area, matrix
from ui.scene.wording import counted, listed, short
from ui.views.ranking import large_web
from ui.views.ranking import Web
from ui.views.ranking import FocusSettings, draw_ranking
from ui.views.ranking import SINGLE_STEPS, RankedWalk, arrivals, tally_bars, walker_marks

from .._shared.cast import MOST_PEOPLE
from .._shared.messages import FLOOR_WIDTH, desks, floor_marks, link_working
from .asking import Asked, captions, standing

CELLS = Area(66, 72, 316, 326)
TALLY = Area(4, 56, 212, 326)
TALLEST_ROW = 27
COUNT_LEFT, COUNT_ROOM = 218, 38


def draw_toy(asked: Asked, walk: RankedWalk, selected: Selection, pinned: Asked | None) -> Picture:
    lines = captions(asked, walk)
    # One frame more, for the verdict.
    walk = replace(walk, shown=np.r_[walk.shown, walk.shown[-1]])
    web = asked.web
    colors = ["accent" if web.ranks(i)[0] == 1 else "muted" for i in range(len(web.order))]
    area = replace(TALLY, bottom=min(TALLY.bottom, TALLY.top + TALLEST_ROW * len(colors)))
    tally = tally_bars(
        walk, area, pinned.walk if pinned else None, colors=colors, order=web.order.tolist()
    )
    return Picture(
        [
            table_panel(asked, walk),
            floor_panel(asked, walk),
            Panel(
                "tally",
                310,
                [*tally, *count_marks(web, area)],
                "Who holds it most",
                "Bars: a tally, a little off. Ticks: exact PageRank",
            ),
        ],
        lines,
        f"A question hops among the desks of {counted(len(colors), 'person')}. {lines[-1]}",
        steps=[*(f"hop {hop:,}" for hop in walk.shown[:-1]), "the result"],
        seconds=np.r_[2.5, 1.3 * walk.seconds[1:-1], 1],
        working=link_working(web.company, selected) or person_working(web, walk, selected),
        receipt=web.receipt,
    )


def table_panel(asked: Asked, walk: RankedWalk) -> Panel:
    names, cells = asked.everyone.company.rows, asked.everyone.company.weights.toarray()

    def touch(i: int, j: int) -> Style:
        cell, count = (names[i], names[j]), float(cells[i, j])
        return Style(
            write=(Edit("type", cell), f"{count:g}"),
            slide=(Edit("slide", cell), count, 0.1),
            tip=f"{names[i]} sends {names[j]} {counted(count, 'message')}",
            opacity=0.25 if set(cell) & set(asked.away) else 1,
            color="accent",
        )

    def touch_row(i: int) -> Style:
        out = names[i] in asked.away
        tip = f"Put {names[i]} back" if out else f"Take {names[i]} out"
        return Style(click=Edit("take_out", (names[i],)), tip=tip, opacity=0.35 if out else 1)

    marks = matrix(
        "table",
        CELLS,
        names,
        names,
        cells[None],
        row_colors=["ink"] * len(names),
        touch=touch,
        touch_row=touch_row,
        shades=np.sqrt(cells[None] / max(1, cells.max())),
        size=12.5,
        zeros=False,
    )
    if len(names) < MOST_PEOPLE:
        hire = Style(write=(Edit("hire"), ""), color="accent", tip="Add a person")
        marks.append(text("hire", CELLS.left - 8, 58, "+ add", size=13, anchor="end", **hire))

    # A frame round the cell that each single hop used.
    seats = np.array([names.index(name) for name in walk.web.rows])[walk.surf.path]
    hops, size = np.clip(walk.shown, 1, SINGLE_STEPS), len(names)
    w, h = CELLS.width / size, CELLS.height / size
    x, y = CELLS.left + w * seats[hops], CELLS.top + h * seats[hops - 1]
    used = (hops == walk.shown) & ~walk.surf.jumped[hops]
    marks.append(box("cursor", x, y, w, h, fill=0, width=2, opacity=used))
    return Panel(
        "table",
        320,
        marks,
        "Messages a week, from row to column",
        "Click a cell to type, or a name to take them out",
    )


def floor_panel(asked: Asked, walk: RankedWalk) -> Panel:
    office = asked.everyone.company
    places = desks(office, walk.web.rows)
    marks = floor_marks(walk, places, ["ink"] * len(places))
    for name, place in zip(asked.away, desks(office, asked.away), strict=True):
        back = Style(click=Edit("take_out", (name,)), color="muted", tip=f"Put {name} back")
        marks += [
            circle(f"empty\n{name}", *xy(place), 8, fill=0, width=1.5, **back | Style(dashed=True)),
            label(f"out\n{name}", *xy(place), f"{name} is out", gap=11, size=13, **back),
        ]
    marks += walker_marks(walk, places, "?", size=6)
    return Panel(
        "floor", FLOOR_WIDTH, marks, "“Where is the expense form?”", "A dashed arc: it was dropped"
    )


def count_marks(web: Web, area: Area) -> list[Mark]:
    """The plain count beside each bar, with its rank in bold where PageRank's differs."""
    small: dict[str, Any] = dict(size=13, color="muted")
    marks = [
        text("by tally", 8, 42, "Share of the hops", **small),
        text("by count", 304, 42, "Messages in, rank", anchor="end", **small),
    ]
    for row, person in enumerate(web.order):
        name, count = web.company.rows[person], web.counts[person]
        y = area.top + (row + 0.5) * area.height / len(web.order)
        rank, count_rank = web.ranks(person)
        length = COUNT_ROOM * count / max(1, web.counts.max())
        style = Style(pick=("count", name), color="muted" if rank == count_rank else "ink")
        bar = style | Style(color="muted", tip=f"Messages to {name}")
        marks += [
            box(f"count bar\n{name}", COUNT_LEFT, y - 5, length, 10, fill=0.4, **bar),
            text(f"count\n{name}", COUNT_LEFT + length + 3, y, f"{count}", size=13, **style),
            text(
                f"count rank\n{name}",
                306,
                y,
                f"#{count_rank}",
                size=13,
                anchor="end",
                bold=rank != count_rank,
                **style,
            ),
        ]
    return marks


def person_working(web: Web, walk: RankedWalk, selected: Selection) -> Working | None:
    if selected[:1] not in (("node",), ("count",)) or selected[1] not in web.index:
        return None
    name, person = selected[1], web.index[selected[1]]
    if selected[0] == "count":
        got = web.company.weights.toarray()[:, person]
        terms = [Term(f"from {short(web.company.rows[i])}", "", got[i]) for i in got.nonzero()[0]]
        return Working(
            f"Messages to {short(name)}",
            [Sum(terms or [Term("from nobody", "", 0)], "the plain count", web.counts[person])],
            "Here every message counts the same, whoever sends it.",
            buttons=[take_out(name)],
        )
    sums = [arrivals(walk, name, by_link="from", by_jump="after a drop", total="share of the hops")]
    rounds, note = large_web.working(web, selected), ""
    if rounds and web.ranking.settled:
        _, *gifts = rounds.sums[0].terms  # the first is the score given to begin with
        settled = [
            Term(gift.label, gift.how and gift.how[-1], np.ravel(gift.value)[-1]) for gift in gifts
        ]
        settled[-1] = replace(settled[-1], label="from drops")
        sums.append(Sum(settled, "PageRank", web.ranking.scores[person]))
        note = "A gift is the chance of not being dropped × the sender’s PageRank × their share."
    return Working(f"How the question reaches {short(name)}", sums, note, buttons=[take_out(name)])


def take_out(name: str) -> Button:
    return Button(f"Take {short(name)} out", Edit("take_out", (name,)))


def draw_real(asked: Asked, settings: FocusSettings, pinned: Asked | None) -> Picture:
    """The large web's picture, with ways to take someone out."""
    picture = draw_ranking(asked.web, settings, pinned.web if pinned else None)
    ranking, ring = picture.panels
    # The ring's own circle is the last mark, and names whoever is in the middle.
    button = take_out(ring.marks[-1].style["pick"][1])
    style = Style(click=button.edit, color="accent", tip=button.label)
    offer = text("take out", 442, 13, "Take them out", size=14, anchor="end", bold=True, **style)
    lines = list(picture.captions)
    if asked.away and not (settings.search or settings.focus in asked.web.index):
        lines[-1] = f"{standing(asked, 6)} {largest_gain(asked)}"
    return replace(
        picture,
        panels=[ranking, replace(ring, marks=[*ring.marks, offer])],
        captions=lines,
        working=picture.working
        and replace(picture.working, buttons=[take_out(settings.selected[1])]),
    )


def largest_gain(asked: Asked) -> str:
    names, before = asked.web.company.rows, asked.everyone
    gains = asked.web.ranking.scores - before.ranking.scores[[before.index[n] for n in names]]
    return f"The most is gained by {listed([names[i] for i in np.argsort(-gains)[:2]])}."
