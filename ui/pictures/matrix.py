"""A table of shaded cells. Rows are always "from"."""

from collections.abc import Callable, Sequence

from engine.arrays import Floats

from ..marks import Mark, Style, box, text
from .area import Area, text_width


def matrix(
    key: str,
    area: Area,
    rows: Sequence[str],
    columns: Sequence[str],
    cells: Floats,
    *,
    row_colors: Sequence[str],
    touch: Callable[[int, int], Style],
    shades: Floats,
    size: float = 15,
    slanted: bool = True,
    slant_room: float = 46,
    zeros: bool = True,
    touch_row: Callable[[int], Style] = lambda _: Style(),
    write: Callable[[float], str] | None = None,
) -> list[Mark]:
    """`cells` and `shades` (0 to 1) are (frames, rows, columns). Names go outside `area`.

    Column names that do not fit are `slanted`, up to `slant_room` long, or else cut short.
    Without `zeros`, a cell that holds 0 is left blank. `write` words a cell's number.
    """
    width, height = area.width / len(columns), area.height / len(rows)
    size = min(size, height - 5)
    tight = max(text_width(name, size - 1) for name in columns) > width
    crowded = tight and slanted
    marks = []
    for j, name in enumerate(columns):
        x, y = area.left + (j + 0.5 - 0.3 * crowded) * width, area.top - (7 if crowded else 13)
        marks.append(
            text(
                f"{key}-column\n{name}",
                x,
                y,
                name,
                size=min(size, 13) if tight else size - 1,
                anchor="start" if crowded else "middle",
                fit=slant_room if crowded else width - 2,
                turn=-58 * crowded,
                color="muted",
            )
        )
    for i, (name, color) in enumerate(zip(rows, row_colors, strict=True)):
        y = area.top + i * height
        marks.append(
            text(
                f"{key}-row\n{name}",
                area.left - 8,
                y + height / 2,
                name,
                size=size,
                anchor="end",
                bold=True,
                fit=area.left - 12,
                **Style(color=color) | touch_row(i),
            )
        )
        for j, column in enumerate(columns):
            values = cells[:, i, j]
            marks.append(
                box(
                    f"{key}-cell\n{name}\n{column}",
                    area.left + j * width + 1.5,
                    y + 1.5,
                    width - 3,
                    height - 3,
                    fill=0.06 + 0.44 * shades[:, i, j],
                    text=[(write or _written)(v) if v or zeros else "" for v in values],
                    size=size,
                    **Style(color=color, tip=f"{name} beside {column}") | touch(i, j),
                )
            )
    return marks


def _written(value: float) -> str:
    return f"{value:g}" if value < 1e3 else f"{value / 1e3:.0f}k"
