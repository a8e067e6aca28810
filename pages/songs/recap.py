"""One table that the reader can change, and the three tools' answers side by side."""

import re

import numpy as np

from engine import Company, InputError
from engine.errors import quoted
from ui.marks import Edit, Selection, Style
from ui.picture import Panel, Picture
from ui.pictures import Area
from ui.scene.recipes import links_of
from ui.scene.wording import listed, short

from .playlists import Playlists
from .tabling import CELLS, TABLE_WIDTH, TITLE, Grid, outline
from .three_tools import STEPS, TOOLS, Answers
from .tool_cards import answer_marks, card_working, heading

CARD_WIDTH = 160
LARGEST_COUNT = 99
FRAMES = 2 + len(TOOLS) * (STEPS - 1)

Cells = dict[tuple[str, str], int]


def read_count(typed: str, where: str = "") -> int:
    if not re.fullmatch(r"\d{1,2}", typed):
        raise InputError(f"{where}{quoted(typed)} is not a count. Use 0 to {LARGEST_COUNT}.")
    return int(typed)


def read_cells(typed: str) -> Cells:
    cells = {}
    for n, line in enumerate(typed.splitlines(), 1):
        if found := re.fullmatch(r"([^,]+),([^,]+):([^:]*)", line):
            row, column, count = (part.strip() for part in found.groups())
            cells[row, column] = read_count(count, f"Changed cell {n}: ")
        elif line.strip():
            raise InputError(f"Write changed cell {n}, {quoted(line)}, like “Jolene, Imagine: 3”.")
    return cells


def with_cells(typed: str, cells: Cells) -> str:
    return "\n".join(f"{a}, {b}: {n}" for (a, b), n in (read_cells(typed) | cells).items())


def changed_table(table: Company, cells: Cells) -> tuple[Company, str]:
    """The table with these cells written over it, and a word on them for the receipt."""
    usable = {pair: count for pair, count in cells.items() if set(pair) <= set(table.rows)}
    counts = {(a, b): count for a, b, count in links_of(table)} | usable
    changed = Company.from_links([(*pair, count) for pair, count in counts.items()], table.rows)
    lost = len(cells) - len(usable)
    note = f" Cells changed: {len(usable)}." * bool(usable)
    return changed, note + f" Ignored, for a song in no playlist: {lost}." * bool(lost)


def draw_recap(
    playlists: Playlists, answers: Answers, pinned: Answers | None, note: str, selected: Selection
) -> Picture:
    frames, turn = np.arange(FRAMES), STEPS - 1
    steps_at = {id: np.clip(frames - n * turn, 0, turn) for n, id in enumerate(TOOLS)}
    grid = Grid.of(answers.table, playlists.plays)

    def touch(row: str, column: str) -> Style:
        count = grid.count(row, column)
        pair = (row, column)
        return Style(
            write=(Edit("type", pair), f"{count:g}"), slide=(Edit("slide", pair), count, 0.1)
        )

    marks = grid.marks(grid.cells[None], touch, _playable)
    cards, captions = [], ["One table, three questions. Each tool reads the same counts."]
    for n, (id, tool) in enumerate(TOOLS.items()):
        working_now = (frames > n * turn) & (frames <= (n + 1) * turn)
        shown = Style(color=tool.color, opacity=working_now | (frames == FRAMES - 1))
        marks += [outline(f"{id}{m}", a, shown) for m, a in enumerate(_evidence(id, answers, grid))]
        begun = steps_at[id] > 0
        bars = answer_marks(
            id, answers, steps_at[id], pinned, width=CARD_WIDTH, bottom=326, opacity=begun
        )
        card = [*heading(id, CARD_WIDTH, lit=True), *bars]
        cards.append(Panel(id, CARD_WIDTH, card, hint=f"{tool.measure}: click for the sum"))
        captions += _captions(id, answers)
    captions.append(summary(answers))
    marks += grid.differences(pinned.table) if pinned else []
    hint = grid.hint(
        "Click or drag a cell to change it. Click a row’s song to play it.", bool(pinned)
    )
    return Picture(
        [Panel("table", TABLE_WIDTH, marks, TITLE, hint), *cards],
        captions,
        f"A table of songs beside three tools’ answers. {captions[-1]}",
        steps=["the table", *(t.name for t in TOOLS.values() for _ in range(turn)), "all three"],
        seconds=np.where(frames % turn == 0, 2.2, 0.45),
        working=card_working(answers, steps_at, selected),
        receipt=playlists.receipt + note,
    )


def _playable(song: str) -> Style:
    return Style(click=Edit("play", (song,)), tip=f"Play {song}")


def _evidence(id: str, answers: Answers, grid: Grid) -> list[Area]:
    """Where to look in the table: the winner's column, two rows, or where it met the occasion."""
    best = answers.best(id)
    if id == "fit":
        pairs = [pair for song in answers.given for pair in ((song, best), (best, song))]
        return [cell for pair in pairs if (cell := grid.cell(*pair)) and grid.count(*pair)]
    songs = [best] if id == "rank" else [best, answers.given[-1]]
    own = [cell for song in songs if (cell := grid.cell(song, song))]
    if id == "rank":
        return [Area(cell.left, CELLS.top, cell.right, CELLS.bottom) for cell in own]
    return [Area(CELLS.left, cell.top, CELLS.right, cell.bottom) for cell in own]


def _captions(id: str, answers: Answers) -> list[str]:
    """The tool's move, for each of its steps, and at the last its answer."""
    last, given = short(answers.given[-1]), listed(answers.given, 3)
    move, lead = {
        "rank": ("Who matters? Pass score along the table until it settles.", "gets the most"),
        "alike": (
            f"Who is like {last}? Give each song a place that predicts its company.",
            "is nearest",
        ),
        "fit": (f"Who fits after {given}? Let them weigh every other song.", "weighs most"),
    }[id]
    best = short(answers.best(id))
    return [move] * (STEPS - 2) + [
        f"{move} {best} {lead}." if best else f"{move} There is no other."
    ]


def summary(answers: Answers) -> str:
    rank, alike, fit = (short(answers.best(id)) or "nothing else" for id in TOOLS)
    return (
        f"{rank} matters most, {alike} is most like {short(answers.given[-1])}, and {fit} fits"
        " now. Write the table, then let the question pick the tool."
    )
