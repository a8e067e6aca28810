"""Rows of names and numbers in columns that are as wide as what they hold."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from ..scene.mark import Anchor, Style
from ..scene.room import Room
from ..scene.tracks import Words
from .lettering import Role, role_for, text_width, widest
from .marks import Marks, text

HEADING = 18
GAP = 9


@dataclass(frozen=True)
class Column:
    cells: Sequence[Words]  # one for each row
    heading: Words = ""
    anchor: Anchor = "end"  # numbers end together. Names "start", and give way when room is short
    bold: bool = False
    style: Style = field(default_factory=lambda: Style())  # over each row's own
    styles: Sequence[Style] = ()  # for each cell, over both

    def width(self, role: Role) -> float:
        return max(widest(self.cells, role), text_width(self.heading, "tick"))


class Listing:
    """Iterate over it for its marks. Give it no more rows than `rows_in(room)`."""

    def __init__(
        self,
        room: Room,
        columns: Sequence[Column],
        styles: Sequence[Style] = (),
        *,
        pitch: float = 30,
        align: float | None = None,
    ) -> None:
        """Columns spread over the room, or with `align` keep together: 0 at its left, 1 right."""
        self.columns, count = columns, len(columns[0].cells)
        self.styles = styles or [Style()] * count
        headed = any(text_width(column.heading) > 1 for column in columns)
        self.head, body = room.rows(HEADING if headed else 0, "1fr")
        self.rows = body.lanes(count, pitch)
        spare = room.width - GAP * (len(columns) - 1)
        roles: tuple[Role, ...] = (role_for(self.rows[0].height if count else pitch), "small")
        fitting = (r for r in roles[: 1 + (roles[0] == "body")] if self._width(r) <= spare)
        self.role: Role = next(fitting, "dense")
        widths = [column.width(self.role) for column in columns]
        names = [n for n, column in enumerate(columns) if column.anchor == "start"] or [0]
        slack = spare - sum(widths)
        if slack < 0 or align is None:
            longest = max(names, key=widths.__getitem__)
            widths[longest] = max(20, widths[longest] + slack)
        self.room = room.at_most(sum(widths) + GAP * (len(columns) - 1), align=(align or 0, 0))
        self.slots = self.room.columns(*widths, gap=GAP)

    @staticmethod
    def rows_in(room: Room, *, headed: bool = True) -> int:
        return room.trim(top=HEADING if headed else 0).holds()

    def cell(self, row: int, column: int) -> Room:
        lane, slot = self.rows[row], self.slots[column]
        return Room(slot.left, lane.top, slot.width, lane.height)

    def __iter__(self) -> Marks:
        for j, (column, slot) in enumerate(zip(self.columns, self.slots, strict=True)):
            if text_width(column.heading) > 1:
                head = Room(slot.left, self.head.top, slot.width, HEADING)
                opacity = column.style.get("opacity", 1)
                yield text(head, column.heading, "tick", column.anchor, opacity=opacity)
            for i, words in enumerate(column.cells):
                style = self.styles[i] | column.style
                style |= column.styles[i] if column.styles else Style()
                if "key" in style:
                    style["key"] += f"\n{j}"
                yield text(
                    self.cell(i, j), words, self.role, column.anchor, bold=column.bold, **style
                )

    def _width(self, role: Role) -> float:
        return sum(column.width(role) for column in self.columns)
