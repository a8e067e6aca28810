"""Places on one line: between two meanings, or along a scale."""

from collections.abc import Mapping, Sequence
from typing import Unpack

from ..scene.mark import Mark, Style
from ..scene.room import Room
from ..scene.tracks import Point, Track, Words
from .lettering import text_width
from .marks import ABOVE, BELOW, Marks, arrow, circle, label, rule, text
from .scales import Scale


class NumberLine:
    """Across the middle of its room, which should be 70 high. Iterate over it for the line."""

    def __init__(
        self,
        room: Room,
        low: float,
        high: float,
        *,
        ends: Sequence[tuple[str, str]] = (),
        ticks: Mapping[float, str] | None = None,
    ) -> None:
        """`ends` are two (name, colour) pairs, written beyond the ends of the line."""
        self.ends, self.ticks = ends, ticks or {}
        margins = [min(room.width / 4, text_width(name)) + 12 for name, _ in ends] or [14, 14]
        self._left, self.room, self._right = room.at_most(560).columns(
            margins[0], "1fr", margins[1]
        )
        self.scale = Scale.across(self.room, low, high)

    def at(self, value: Track) -> Point:
        return self.scale(value), self.room.y

    def __iter__(self) -> Marks:
        x, y = self.room.at()
        yield rule(self.room.at(0), self.room.at(1), width=2, color="faint")
        if self.ends:
            (first, first_color), (second, second_color) = self.ends
            yield rule((x, y - 5), (x, y + 5), color="muted")
            yield text(self._left.trim(right=12), first, anchor="end", color=first_color)
            yield text(self._right.trim(left=12), second, color=second_color)
        for value, name in self.ticks.items():
            yield rule((self.scale(value), y - 3), (self.scale(value), y + 3), color="muted")
            yield label(self.at(value), name, "tick", gap=10, side=BELOW, rank="tick")

    def marker(
        self,
        value: Track,
        words: Words,
        *,
        strong: bool = True,
        inside: str = "",
        **style: Unpack[Style],
    ) -> Marks:
        """A dot, named above; or, unless `strong`, a ring to compare it with, named below."""
        at, tip = self.at(value), Style(tip=words if isinstance(words, str) else str(words[-1]))
        r, fill, width = (9 if inside else 7, 1, 0) if strong else (6, 0, 1.8)
        side = ABOVE if strong else BELOW
        yield circle(at, r, inside, fill=fill, width=width, **tip | style)
        yield label(
            at, words, "body" if strong else "small", gap=11, side=side, bold=strong, **style
        )

    def shift(self, start: Track, end: Track, **style: Unpack[Style]) -> Mark:
        usual = Style(color="accent")
        return arrow(self.at(start), self.at(end), width=2, gaps=(7, 10), **usual | style)
