"""Buttons, wrapped text and captions on the stage."""

import re
from typing import Any

from ui.marks import Edit, Mark, box, text
from ui.pictures import Area
from ui.pictures.area import wrap


def one_stop(caption: str) -> str:
    """A sentence that ends on a title such as “Hey Ya!” needs no full stop as well."""
    return re.sub(r"(?<=[!?])\.(?= |$)", "", caption)


def button(key: str, area: Area, words: str, edit: Edit, *, strong: bool = True) -> Mark:
    size = area.left, area.top, area.width, area.height
    return box(key, *size, fill=strong or 0.06, text=words, click=edit, tip=words)


def paragraph(
    key: str, x: float, y: float, words: str, room: float, size: float, most: int, **looks: Any
) -> list[Mark]:
    lines = wrap(words, 1.04 * room, size, most)  # its estimate of a width is generous
    return [
        text(f"{key}{n}", x, y + 1.25 * size * n, line, size=size, fit=room, **looks)
        for n, line in enumerate(lines)
    ]
