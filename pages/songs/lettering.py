"""Buttons and wrapped text on the stage."""

from textwrap import wrap
from typing import Any

from ui.marks import Edit, Mark, box, text
from ui.pictures import Area


def button(key: str, area: Area, words: str, edit: Edit, *, strong: bool = True) -> Mark:
    size = area.left, area.top, area.width, area.height
    return box(key, *size, fill=strong or 0.06, text=words, click=edit, tip=words)


def paragraph(
    key: str, x: float, y: float, words: str, room: float, size: float, most: int, **looks: Any
) -> list[Mark]:
    lines = wrap(words, int(room / (0.485 * size)), max_lines=most, placeholder="…")
    return [
        text(f"{key}{n}", x, y + 1.25 * size * n, line, size=size, fit=room, **looks)
        for n, line in enumerate(lines)
    ]
