"""The map of words, which moves as they train."""

from collections.abc import Sequence

import numpy as np

from engine.arrays import Floats, Ints
from engine.maps import place_among
from engine.stop_words import STOP_WORDS
from engine.vectors import Vectors
from ui.marks import Edit, Mark, Style, circle, cloud, label, xy
from ui.picture import Panel
from ui.pictures import Area, camera_on

from .asking import Answer

MAPPED, NAMED = 250, 90
FEWEST_WITHOUT_SMALL_WORDS = 30
WIDTH = 430
WIDE = 1.35  # the map has no true axes, so it may be stretched to the panel


def rows_to_map(labels: list[str]) -> list[int]:
    """The commonest words, without "the" and its like unless the text is very short."""
    telling = [row for row, word in enumerate(labels) if word not in STOP_WORDS]
    return telling[:MAPPED] if len(telling) >= FEWEST_WITHOUT_SMALL_WORDS else [*range(len(labels))]


def map_panel(
    stages: Sequence[Vectors], maps: Floats, stage_at: Ints, answer: Answer, dim: int
) -> Panel:
    """`maps` is (stages, mapped words, 2)."""
    labels = stages[-1].labels
    rows = rows_to_map(labels)
    special = [labels.index(word) for word in dict.fromkeys([*answer.about, *answer.words[:3]])]
    guests = [row for row in special if row not in rows]
    beside = [
        place_among(stage.vectors[guests], stage.vectors[rows], places)
        for stage, places in zip(stages, maps, strict=True)
    ]
    places = np.concatenate([maps, beside], axis=1)[stage_at] * (WIDE, 1)
    position = {row: i for i, row in enumerate(rows + guests)}

    marks: list[Mark] = [cloud("words", *xy(places), 2.2, color="muted", opacity=0.55)]
    for row in dict.fromkeys([*special, *rows[:NAMED]]):
        word, (x, y) = labels[row], places[:, position[row]].T
        style = Style(click=Edit("ask_about", (word,)), color="muted")
        if row in special:
            style["color"] = "ink" if word in answer.about else "accent"
            marks.append(circle(f"dot\n{word}", x, y, 4.5, **style | Style(tip=word)))
            marks.append(label(f"name\n{word}", x, y, word, gap=6, bold=True, **style))
        else:
            marks.append(label(f"name\n{word}", x, y, word, gap=2, size=12, rank="spare", **style))
    # A few more points keep the camera from zooming in on a map of one or two words.
    frame = np.broadcast_to([(-1, -1), (1, 1)], (len(places), 2, 2))
    camera = camera_on(Area(34, 42, WIDTH - 34, 316), np.concatenate([places, frame], axis=1))
    title = (
        f"A map of {len(rows):,} of the {len(labels):,} words"
        if len(rows) < len(labels)
        else "The map"
    )
    hint = f"A projection of {dim} dimensions: trust only who is near whom"
    return Panel("map", WIDTH, marks, title, hint, camera=camera)
