"""Playlists become the table: each song and the next send one count to their cell."""

from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass, replace
from itertools import pairwise

import numpy as np

from engine import Company
from engine.arrays import Floats
from ui.marks import Edit, Mark, Selection, Style, arrow, box, text
from ui.picture import STAGE_WIDTH, Panel, Picture, Sum, Term, Working
from ui.pictures import Area, matrix
from ui.pictures.area import text_width
from ui.scene.wording import counted, short

from .lettering import button
from .playlists import Playlists, as_entries

COLOR = "thing2"  # no tool's colour: the table belongs to all three
MOST_ROWS, MOST_LISTS, MOST_CHIPS, MOST_TERMS = 14, 25, 5, 9
LISTS_WIDTH, TABLE_WIDTH = 480, 420
CELLS = Area(104, 111, 392, 328)
PITCH, IN_VIEW, CHIP_HEIGHT, JOINT = 43, 6, 22, 13
TITLE = "Rows: a song. Columns: the song after it"


@dataclass(frozen=True)
class Grid:
    """The part of a table that is drawn: its most played songs, in the table's order."""

    songs: list[str]
    cells: Floats
    left_out: int

    @classmethod
    def of(cls, table: Company, plays: Counter[str]) -> "Grid":
        most_played = dict(plays.most_common(MOST_ROWS))
        rows = [row for row, song in enumerate(table.rows) if song in most_played]
        cells = table.weights[rows][:, rows].toarray()
        return cls([table.rows[row] for row in rows], cells, len(table.rows) - len(rows))

    def cell(self, row: str, column: str) -> Area | None:
        if row not in self.songs or column not in self.songs:
            return None
        width, height = CELLS.width / len(self.songs), CELLS.height / len(self.songs)
        x, y = (
            CELLS.left + width * self.songs.index(column),
            CELLS.top + height * self.songs.index(row),
        )
        return Area(x, y, x + width, y + height)

    def count(self, row: str, column: str) -> float:
        return float(self.cells[self.songs.index(row), self.songs.index(column)])

    def marks(
        self,
        cells: Floats,
        touch: Callable[[str, str], Style],
        touch_row: Callable[[str], Style] = lambda _: Style(),
    ) -> list[Mark]:
        """`cells` is (frames, rows, columns)."""
        songs = self.songs
        return matrix(
            "table",
            CELLS,
            songs,
            songs,
            cells,
            row_colors=["ink"] * len(songs),
            touch=lambda i, j: (
                Style(color=COLOR, tip=f"{songs[i]}, then {songs[j]}") | touch(songs[i], songs[j])
            ),
            shades=1.3 * np.sqrt(cells / max(1, cells.max())),
            size=13,
            slant_room=86,
            zeros=False,
            touch_row=lambda i: touch_row(songs[i]),
        )

    def differences(self, pinned: Company) -> list[Mark]:
        was, marks = _counts(pinned), []
        for (i, j), count in np.ndenumerate(self.cells):
            pair = self.songs[i], self.songs[j]
            if was[pair] != count and (cell := self.cell(*pair)):
                marks.append(outline(f"pin{i} {j}", cell, Style(dashed=True)))
        return marks

    def hint(self, usual: str, pinned: bool) -> str:
        if pinned:
            return "A dashed cell differs from the pinned table"
        return (
            f"The {MOST_ROWS} most played; {self.left_out} more count too"
            if self.left_out
            else usual
        )


def _counts(table: Company) -> Counter[tuple[str, str]]:
    cells = table.weights.todok().items()
    return Counter({(table.rows[i], table.rows[j]): int(count) for (i, j), count in cells})


def outline(key: str, area: Area, style: Style) -> Mark:
    return box(key, area.left, area.top, area.width, area.height, fill=0, width=2, **style)


@dataclass(frozen=True)
class Step:
    playlist: int
    pairs: range  # those counted in this frame; pair p is songs p and p + 1


def steps_of(playlists: Playlists) -> list[Step]:
    """Nothing, the first playlist a pair at a time, a playlist at a time, then nothing."""
    lists = playlists.lists[:MOST_LISTS]
    first = len(lists[0]) - 1
    singly = min(first, MOST_CHIPS - 1)
    steps = [Step(0, range(0)), *(Step(0, range(p, p + 1)) for p in range(singly))]
    steps += [Step(0, range(singly, first))] * (first > singly)
    steps += [Step(n, range(len(each) - 1)) for n, each in enumerate(lists) if n]
    return [*steps, Step(len(lists) - 1, range(0))]


def draw_tabling(
    playlists: Playlists, table: Company, pinned: Company | None, selected: Selection
) -> Picture:
    grid, steps = Grid.of(table, playlists.plays), steps_of(playlists)
    frames = np.arange(len(steps))
    scroll = np.maximum(0, np.array([step.playlist for step in steps]) - IN_VIEW + 1)
    chips, joints = _playlist_marks(playlists, steps, scroll)
    cells = np.zeros((len(steps), *grid.cells.shape))
    flights = np.zeros((len(steps), MOST_CHIPS - 1, 4))
    for frame, step in enumerate(steps):
        for p in step.pairs:
            row, column = playlists.lists[step.playlist][p : p + 2]
            if not (cell := grid.cell(row, column)):
                continue
            cells[frame:, grid.songs.index(row), grid.songs.index(column)] += 1
            if (step.playlist, p) in joints:
                y = _row_top(step.playlist - scroll[frame]) + 19
                flights[frame, p] = joints[step.playlist, p], y, cell.left, cell.top
    cells[-1] = grid.cells
    size = CELLS.width / len(grid.songs), CELLS.height / len(grid.songs)
    landing = _flight_marks(flights, size, LISTS_WIDTH)

    def touch(row: str, column: str) -> Style:
        return Style(pick=("cell", row, column)) if grid.count(row, column) else Style()

    onward = button(
        "onward", Area(8, 297, 228, 327), "Now ask it questions →", Edit("part", ("quiz",))
    )
    ghosts = grid.differences(pinned) if pinned else []
    total = counted(table.weights.sum(), "pair")
    captions = [_caption(playlists, step) for step in steps]
    captions[0] = "Start with playlists and an empty table. Every song gets a row and a column."
    captions[-1] = (
        f"{counted(len(playlists.lists), 'playlist')} became one table of {total}. It knows nothing"
        " about music, only who keeps whose company. That is all that any of the three tools needs."
    )
    singles = np.array([step.playlist == 0 for step in steps])
    return Picture(
        [
            Panel(
                "playlists",
                LISTS_WIDTH,
                [*chips, onward, *_flight_marks(flights, size, 0)],
                "The playlists",
                "Click a playlist to change it. A song on repeat counts once.",
            ),
            Panel(
                "table",
                STAGE_WIDTH - LISTS_WIDTH,
                [*grid.marks(cells, touch), *ghosts, *landing],
                TITLE,
                grid.hint("Click a count to see where it came from", bool(pinned)),
            ),
        ],
        captions,
        f"Playlists fill a table of which song follows which. {captions[-1]}",
        steps=["empty", *(f"playlist {step.playlist + 1}" for step in steps[1:-1]), "the table"],
        seconds=np.where(singles, 1.4, np.maximum(0.3, 2.2 * 0.85**frames)),
        working=_working(playlists, steps, selected),
        receipt=playlists.receipt,
    )


def _flight_marks(flights: Floats, size: tuple[float, float], shift: float) -> list[Mark]:
    """`flights` is (frames, pairs, 4): a joint's place and its cell's corner, or zeros.

    Each panel draws the whole flight, `shift`ed, so that a count crosses from one to the other.
    Three sets of marks take turns, so each is in place a frame before it flies and a frame after.
    """
    frames, marks = np.arange(len(flights)), []
    for turn, pair in np.ndindex(3, flights.shape[1]):
        own = frames + 1 - (frames + 1 - turn) % 3  # this set's nearest frame
        x, y, left, top = flights[own.clip(0, frames[-1]), pair].T
        flying, key = (own == frames) & (x > 0), f"{turn} {pair}"
        ends = (x - shift, y), (left + size[0] / 2 + LISTS_WIDTH - shift, top + size[1] / 2)
        marks.append(arrow(f"flight{key}", *ends, width=0, head=False, bend=24, flow=7 * flying))
        if shift:
            ring = Style(color=COLOR, opacity=flying)
            marks.append(box(f"ring{key}", left, top, *size, fill=0, width=2, **ring))
    return marks


def _row_top(row: Floats | int) -> Floats | int:
    return 34 + PITCH * row


def _playlist_marks(
    playlists: Playlists, steps: list[Step], scroll: Floats
) -> tuple[list[Mark], dict[tuple[int, int], float]]:
    """The scrolling playlists, and how far across each pair is joined."""
    marks, joints = [], {}
    for n, songs in enumerate(playlists.lists[:MOST_LISTS]):
        name, row = playlists.names[n], n - scroll
        # A row that is out of view waits at the edge, and fades in there.
        y, seen = _row_top(np.clip(row, -0.3, IN_VIEW - 0.7)), (row >= 0) & (row < IN_VIEW)
        look = Style(opacity=seen)
        edit = look | Style(write=(Edit("playlist", (name,)), as_entries(playlists.played[n])))
        more = f" (and {len(songs) - MOST_CHIPS} more)" * (len(songs) > MOST_CHIPS)
        named = edit | Style(color="muted", tip=f"Change {name}")
        marks.append(text(f"name{n}", 8, y, short(name, 40) + more, size=12, fit=400, **named))
        widths = np.array([text_width(short(song, 20), 12) + 10 for song in songs[:MOST_CHIPS]])
        widths *= min(1, (LISTS_WIDTH - 16 - JOINT * (len(widths) - 1)) / widths.sum())
        x = 8.0
        for p, width in enumerate(widths):
            lit = np.array([s.playlist == n and (p in s.pairs or p - 1 in s.pairs) for s in steps])
            chip = edit | Style(color=COLOR)
            shape = x, y + 8, width, CHIP_HEIGHT
            marks.append(
                box(f"chip{n} {p}", *shape, fill=0.1 + 0.4 * lit, text=songs[p], size=12, **chip)
            )
            x += width + JOINT
            if p + 1 < len(widths):
                joints[n, p] = x - JOINT / 2
                joint = look | Style(color="muted")
                marks.append(
                    text(f"joint{n} {p}", joints[n, p], y + 18, "›", anchor="middle", **joint)
                )
    return marks, joints


def _caption(playlists: Playlists, step: Step) -> str:
    name, songs = short(playlists.names[step.playlist]), playlists.lists[step.playlist]
    if step.playlist == 0 and len(step.pairs) == 1:
        first, second = (short(song) for song in songs[step.pairs[0] :][:2])
        return f"{first} is followed by {second}. Add 1 where its row meets {second}’s column."
    return f"Do the same for every playlist. “{name}” adds {counted(len(step.pairs), 'pair')}."


def _working(playlists: Playlists, steps: list[Step], selected: Selection) -> Working | None:
    if selected[:1] != ("cell",):
        return None
    pair, so_far = selected[1:], {}
    for n, songs in enumerate(playlists.lists):
        if places := [p for p, each in enumerate(pairwise(songs)) if each == pair]:
            added = [sum(p in s.pairs for p in places) * (s.playlist == n) for s in steps]
            so_far[playlists.names[n]] = np.r_[np.cumsum(added)[:-1], len(places)]
    if not so_far:
        return None
    terms = [Term(f"in “{short(name)}”", "", counts) for name, counts in so_far.items()]
    if rest := list(so_far.values())[MOST_TERMS:]:
        terms[MOST_TERMS:] = [replace(terms[0], label=f"in {len(rest)} more", value=sum(rest))]
    total = Sum(terms, "times", sum(so_far.values()))
    return Working(f"{short(pair[0])}, then {short(pair[1])}", [total])
