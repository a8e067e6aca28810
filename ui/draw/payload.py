"""A Picture as the JSON that the stage reads. What never changes is sent once."""

import re
from dataclasses import asdict
from typing import Any

import numpy as np

from ..marks import Edit, Mark, Selection, Words, text
from ..picture import Panel, Picture, Sum, Working
from ..scene.wording import equals, number
from .layout import Screen

Json = dict[str, Any]

GESTURE = re.compile(r"\b(drag|click|tap)\b", re.IGNORECASE)


def pack_picture(picture: Picture, screen: Screen = Screen(), selected: Selection = ()) -> Json:
    return {
        "panels": [_panel(panel) for panel in picture.panels],
        "captions": list(picture.captions),
        "steps": _track(picture.steps),
        "seconds": _track(picture.seconds),
        "alt": picture.alt,
        "accent": picture.accent,
        "receipt": picture.receipt,
        "passage": [vars(part) for part in picture.passage],
        "working": _working(picture.working) if picture.working else None,
    }


def _track(value: Any) -> Any:
    """One value if it is the same in every frame, else a list."""
    if isinstance(value, str | int):
        return value
    if isinstance(value, float | np.number):
        return round(float(value), 3)
    values = value if isinstance(value[0], str) else np.asarray(value, float).round(3).tolist()
    same = not isinstance(values[0], list) and values.count(values[0]) == len(values)
    return values[0] if same else list(values)


def _panel(panel: Panel) -> Json:
    room = panel.width - 16
    heading = text("title", 8, 13, panel.title, size=16, bold=True, fit=room, fixed=True)
    hint = text(
        "hint", 8, panel.height - 9, panel.hint, size=13, fit=room, fixed=True, color="muted"
    )
    camera = panel.camera and {name: _track(value) for name, value in vars(panel.camera).items()}
    return {
        "key": panel.key,
        "width": panel.width,
        "height": panel.height,
        "camera": camera,
        "add": panel.add and asdict(panel.add),
        "untouched": _track(_without_gestures(panel.hint)),
        "marks": [_mark(mark) for mark in (*panel.marks, heading, hint)],
    }


def _without_gestures(hint: Words) -> Words:
    """The hint as an export shows it, where there is nothing to touch."""
    if not isinstance(hint, str):
        return [str(_without_gestures(each)) for each in hint]
    parts = re.split(r"((?<=\.) | · )", hint)
    pairs = zip(parts[::2], [*parts[1::2], ""], strict=True)
    return "".join(part + gap for part, gap in pairs if not GESTURE.search(part)).rstrip(" ·")


def _mark(mark: Mark) -> Json:
    options: Json = dict(mark.style)
    looks = {"color": options.pop("color", "ink"), "opacity": options.pop("opacity", 1)}
    packed = {
        "kind": mark.kind,
        "key": mark.key,
        "tracks": {name: _track(value) for name, value in (mark.tracks | looks).items()},
        **{name: _option(value) for name, value in options.items()},
    }
    if mark.points:
        packed["points"] = np.asarray(mark.points, float).round(3).T.tolist()
    return packed


def _option(value: Any) -> Any:
    if isinstance(value, Edit):
        return vars(value)
    return [_option(part) for part in value] if isinstance(value, tuple) else value


def _working(working: Working) -> Json:
    return {
        "title": _track(working.title),
        "note": _track(working.note),
        "sums": [_sum(each) for each in working.sums],
        "panel": working.panel and _panel(working.panel),
        "buttons": [asdict(button) for button in working.buttons],
    }


def _sum(each: Sum) -> list[list[Any]]:
    """Rows of [label, how, value]; the last is the total."""
    *values, total = np.broadcast_arrays(
        *(np.atleast_1d(term.value) for term in each.terms), np.atleast_1d(each.total)
    )
    # Scores on a large web are small, and three places would show only zeros.
    largest = float(np.abs(total).max())
    digits = 3 if not 0 < largest < 0.1 else min(9, 3 - int(np.log10(largest)))
    if all((np.asarray(v) % 1 == 0).all() for v in (*values, total)):
        digits = 0
    signs = [equals([v[i] for v in values], total[i], digits) for i in range(len(total))]
    rows = [(term.label, term.how, v) for term, v in zip(each.terms, values, strict=True)]
    return [
        [_track(label), _track(how), _track([number(v, digits) for v in value])]
        for label, how, value in (*rows, (each.label, signs, total))
    ]
