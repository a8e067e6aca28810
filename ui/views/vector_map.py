"""The map of things, which moves as their vectors train."""

from collections.abc import Callable, Mapping

import numpy as np

from engine.arrays import Ints
from engine.embedding import interpolate_layout

from ..marks import Edit, Mark, Style, circle, cloud, label, xy
from ..picture import Panel
from ..pictures import Area, camera_on
from ..scene.wording import plural
from .answers import Answer
from .stages import Stages

MAPPED, NAMED = 250, 90
SPARSE = 60  # up to this many dots, they are drawn larger


def map_panel(
    stages: Stages,
    stage_at: Ints,
    answer: Answer,
    *,
    width: float = 430,
    noun: str = "word",
    colors: Mapping[str, str] | None = None,
    written: Callable[[str], str] = str,
) -> Panel:
    """Frame f shows stage `stage_at[f]`. A click on a name is the action "ask_about"."""
    labels, rows, about = stages.model.labels, list(stages.rows), answer.question.about
    special = [labels.index(word) for word in dict.fromkeys([*about, *answer.words[:3]])]
    guests = [row for row in special if row not in rows]
    beside = [
        interpolate_layout(model.vectors[guests], model.vectors[rows], places)
        for model, places in zip(stages.models, stages.maps, strict=True)
    ]
    area = Area(34, 42, width - 34, 316)
    # The map has no true axes, so it may be stretched to the panel.
    stretch = (area.width / area.height, 1)
    places = np.concatenate([stages.maps, beside], axis=1)[stage_at] * stretch
    position = {row: i for i, row in enumerate(rows + guests)}
    tints = np.array([(colors or {}).get(labels[row], "muted") for row in position])

    r = 4.5 if len(rows) <= SPARSE else 2.6 if colors else 2.2
    size = 14 if len(rows) <= SPARSE / 3 else 12
    marks: list[Mark] = [
        cloud(f"dots\n{tint}", *xy(places[:, tints == tint]), r, color=tint, opacity=0.6)
        for tint in dict.fromkeys(tints.tolist())
    ]
    for row in dict.fromkeys([*special, *rows[:NAMED]]):
        word, (x, y) = labels[row], places[:, position[row]].T
        style = Style(click=Edit("ask_about", (word,)), color=str(tints[position[row]]))
        key, name = f"name\n{word}", written(word)
        if row in special:
            if word in about or not colors:
                style["color"] = "ink" if word in about else "accent"
            marks.append(circle(f"dot\n{word}", x, y, r + 2.3, **style | Style(tip=word)))
            marks.append(label(key, x, y, name, gap=r + 4, bold=True, **style))
        else:
            style["tip"] = f"Ask about {name}"
            marks.append(label(key, x, y, name, gap=r, size=size, rank="spare", **style))
    # A few more points keep the camera from zooming in on a map of one or two things.
    frame = np.broadcast_to([(-1, -1), (1, 1)], (len(places), 2, 2))
    camera = camera_on(area, np.concatenate([places, frame], axis=1))
    part = f"A map of {len(rows):,} of the {len(labels):,} {plural(noun)}"
    hint = f"A projection of {stages.model.vectors.shape[1]} dimensions: trust only nearness"
    return Panel(
        "map", width, marks, part if len(rows) < len(labels) else "The map", hint, camera=camera
    )
