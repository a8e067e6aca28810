"""The grid itself. Where its cells are small, the one that is running is also shown close up."""

import numpy as np

from ui.draw import (
    OPEN,
    Drawing,
    Edit,
    Marks,
    Room,
    Style,
    box,
    line_height,
    paragraph,
    paragraph_height,
    role_for,
    shown,
    text,
    text_width,
)
from ui.scene.wording import number, short

from .cells import CELLS, COMPANY, STEPS, SWAPPED, TOOLS, Cell
from .results import Result, Results
from .runs import NETWORKS

SMALL_GRID = 640  # any narrower, and a cell cannot show all of its result
NAME_ROW, SHRUNK_ROW, GAP = 22, 38, 4


def grid(found: Results, pinned: Results, room: Room) -> Drawing:
    small = room.width < SMALL_GRID
    side, rest = room.columns(14 if small else 68, "1fr", gap=GAP)
    columns = rest.columns(*["1fr"] * len(TOOLS), gap=GAP)
    role = role_for(NAME_ROW, TOOLS.values(), columns[0].width)
    height = paragraph_height([*TOOLS.values()], columns[0].width, role)
    head, body = room.rows(height, "1fr", gap=GAP)
    for column, (color, tool) in zip(columns, TOOLS.items(), strict=True):
        place = Room(column.left, head.top, column.width, height)
        yield from paragraph(place, tool, role, "middle", bold=True, color=color)

    # A small grid shrinks to its names while a new cell runs, to make room for the close-up.
    shrinks = STEPS.during(SWAPPED[0].step, SWAPPED[-1].step) & small
    *shrunk_rows, close = body.rows(*[SHRUNK_ROW] * len(COMPANY), "1fr", gap=GAP)
    rows = body.rows(*["1fr"] * len(COMPANY), gap=GAP)
    name_heights = np.where(shrinks, SHRUNK_ROW, NAME_ROW)
    for i, (things, company) in enumerate(COMPANY.items()):
        row = rows[i].towards(shrunk_rows[i], shrinks)
        if small:
            yield text((side.x, row.y), things, "dense", "middle", bold=True, turn=-90)
        else:
            yield text((side.left, rows[i].y - 9), things, "title")
            yield text((side.left, rows[i].y + 9), company, "hint")
        for cell, column in zip(CELLS[len(TOOLS) * i :], columns, strict=False):
            begun, was = STEPS.since(cell.step), pinned.get(cell.key)
            whole = Room(column.left, rows[i].top, column.width, rows[i].height)
            frame = Room.moving(column.left, row.top, column.width, row.height)
            tint = Style(color=np.where(begun, cell.color, "faint"), key=f"{cell.key} cell")
            yield box(frame, fill=np.where(begun, 0.07, 0.2), width=2 * cell.running, **tint)
            lane = Room.moving(column.left, row.top, column.width, name_heights)
            yield from name(cell, lane, key=f"{cell.key} name")
            yield from shown(begun & ~shrinks, contents(cell, found[cell.key], was, whole))
            waiting = Style(color="muted", opacity=~begun & ~shrinks)
            yield text(whole.trim(top=NAME_ROW / 2).at(), "?", "figure", "middle", **waiting)
    for cell in SWAPPED if small else ():
        card = close_up(cell, found[cell.key], pinned.get(cell.key), close.trim(top=GAP))
        yield from shown(cell.running, card)


def close_up(cell: Cell, result: Result, pinned: Result | None, room: Room) -> Marks:
    yield box(room, fill=0.07, width=2, color=cell.color)
    inside = room.inset(GAP)
    yield from name(cell, inside.rows(NAME_ROW)[0])
    yield from contents(cell, result, pinned, inside)


def name(cell: Cell, room: Room, key: str = "") -> Marks:
    words, room = f"{cell.name} →", padded(room)
    role = role_for(NAME_ROW, [f"{each.name} →" for each in CELLS], room.width)
    words = words if text_width(words, role) <= room.width + GAP else cell.name
    color = np.where(STEPS.since(cell.step), cell.color, "muted")
    style = Style(color=color, click=Edit(OPEN, cell.scene), tip=f"Open {cell.name}", key=key)
    yield text(room.at(0), words, role, bold=True, **style)


def contents(cell: Cell, result: Result, pinned: Result | None, room: Room) -> Marks:
    """The result, and beside the name its paper. A pin takes the paper's place, or the foot."""
    head, body = padded(room).rows(NAME_ROW, "1fr")
    beside, aside = head.trim(left=text_width(f"{cell.name} → ")), cell.paper
    if pinned and pinned.values and cell.key not in NETWORKS:  # whose toys never change
        thing, value = next(iter(pinned.values.items()))
        aside = f"was {short(thing, 10)} {number(value, 2)}"
    if text_width(aside, "tick") <= beside.width:
        yield text(beside, aside, "tick", "end")
    elif aside != cell.paper:
        body, foot = body.rows("1fr", line_height("tick") + GAP)
        yield text(foot, aside, "tick")
    yield from result.draw(cell, body)


def padded(room: Room) -> Room:
    return room.inset(8 if room.width > 150 else GAP, 0)
