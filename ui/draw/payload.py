"""A Picture as the JSON that the stage reads. What never changes is sent once."""

import re
from collections.abc import Container
from dataclasses import asdict, replace
from functools import lru_cache
from typing import Any

import numpy as np

from ..scene.mark import Mark
from ..scene.picks import Pick, Selection, Sum, Working
from ..scene.picture import MOST_FRAMES, Picture
from ..scene.room import Room
from ..scene.tracks import Edit, Words
from ..scene.wording import equals, number
from .layout import Drawn, Layout, Screen, draw_panel, explain, lay_out
from .marks import equally_long, paragraph

Json = dict[str, Any]

GESTURE = re.compile(r"\b(drag|click|tap)\b", re.IGNORECASE)
UNSEEN, FADED = 0.05, 0.8  # opacities
_EXACT, _ROUNDED = (str, int), (float, np.number, np.bool_)
_PLAIN = {str, int, bool}  # types that are packed as they are, which saves most calls


def pack_picture(picture: Picture, screen: Screen = Screen(), selected: Selection = ()) -> Json:
    layout = lay_out(picture, screen)
    if set(screen.in_view) - {(each.panel.name, each.width) for each in layout.drawn}:
        layout = lay_out(picture, replace(screen, in_view=()))  # the edit has moved the panels
    return pack_layout(picture, layout, screen, selected)


def pack_layout(picture: Picture, layout: Layout, screen: Screen, selected: Selection = ()) -> Json:
    steps = picture.steps.over(picture.frames)
    drawn, arrangements = layout.drawn, layout.arrangements
    working = explain(picture, selected, layout)
    return {
        "screen": {name: getattr(screen, name) for name in ("width", "height", "builds", "only")},
        "size": [layout.screen.width, layout.screen.height],
        "panels": [_panel(each) for each in drawn],
        "arrangements": [[drawn.index(each) for each in panels] for panels in arrangements],
        "arranged": [arrangements.index(panels) for panels in layout.by_frame],
        "around": [[name, arrangements.index(panels)] for name, panels in layout.around.items()],
        "focus": _track(layout.focus),
        "captions": list(picture.captions),
        "labels": _track(picture.labels if len(picture.labels) else steps.labels()),
        "doing": [*map(_track, ([step.name for step in steps.by_frame], *picture.doing))],
        "seconds": _track(steps.seconds()),
        "alt": picture.alt,
        "accent": picture.accent,
        "doubts": " ".join(picture.doubts),
        "receipt": " ".join([picture.receipt, *picture.doubts]),  # whole, as an export prints it
        "passage": [vars(part) | {"pick": _option(part.pick or ())} for part in picture.passage],
        "working": pack_working(working) if working else None,
        "bulk": {p.digest: p.text for m in layout.marks if m.bulk for p in m.bulk.values()},
    }


def without_bulk(packed: Json, held: Container[str]) -> Json:
    """For a stage that holds the large parts with these digests."""
    bulk = {digest: None if digest in held else text for digest, text in packed["bulk"].items()}
    return packed | {"bulk": bulk} if bulk else packed


def _track(value: Any) -> Any:
    """One value if it is the same in every frame, else a list."""
    if isinstance(value, _ROUNDED):
        return round(float(value) * 1000) / 1000  # round(value, 3) goes through decimal digits
    if isinstance(value, np.ndarray):
        if value.size == 1 and value.ndim < 2:
            return _track(value.flat[0])
        if value.ndim == 1 and value.dtype.kind == "U":
            return _once(value.tolist())
        if value.ndim == 1 and value.dtype.kind in "bif" and len(value) <= MOST_FRAMES:
            track = _rounded(value.tobytes(), value.dtype)
            return track.copy() if isinstance(track, list) else track
    elif isinstance(value, _EXACT):
        return value
    words = isinstance(value[0], str)
    return _once(list(map(str, value)) if words else np.asarray(value, float).round(3).tolist())


@lru_cache(2048)  # marks share tracks, and an edit leaves most of them as they were
def _rounded(numbers: bytes, dtype: np.dtype[Any]) -> Any:
    return _once(np.frombuffer(numbers, dtype).astype(float).round(3).tolist())


def _once(values: list[Any]) -> Any:
    same = not isinstance(values[0], list) and values.count(values[0]) == len(values)
    return values[0] if same else values


def _panel(drawn: Drawn) -> Json:
    panel, room, camera = drawn.panel, drawn.room, drawn.camera
    untouched = paragraph(Room(0, 0, room.width, 50), without_gestures(panel.hint), "hint")
    return {
        "name": panel.name,
        "width": drawn.width,
        "height": drawn.height,
        **({"zoom": drawn.zoom} if drawn.zoom != 1 else {}),
        "room": {"x": room.left, "y": room.top, "w": room.width, "h": room.height},
        "camera": camera
        and {
            "x": _track(camera.x),
            "y": _track(camera.y),
            "across": _track(camera.scale),
            "down": _track(np.negative(camera.scale) if camera.down is None else camera.down),
        },
        **({"skipped": True} if drawn.skipped else {}),
        **({"onRequest": True} if panel.on_request else {}),
        "add": panel.add and asdict(panel.add),
        "untouched": [_track(line.tracks["text"]) for line in untouched],
        "marks": [_mark(mark) for mark in drawn.marks],
    }


def without_gestures(hint: Words) -> Words:
    """The hint as an export shows it, where there is nothing to touch."""
    if not isinstance(hint, str):
        return [str(without_gestures(each)) for each in hint]
    parts = re.split(r"((?<=\.) | · )", hint)
    pairs = zip(parts[::2], [*parts[1::2], ""], strict=True)
    return "".join(part + gap for part, gap in pairs if not GESTURE.search(part)).rstrip(" ·")


def _mark(mark: Mark) -> Json:
    options: Json = dict(mark.style)
    color, opacity = options.pop("color", "ink"), options.pop("opacity", 1)
    if isinstance(opacity, bool):  # JSON would say "true"
        opacity = int(opacity)
    tracks = {**mark.tracks, "color": color, "opacity": opacity}
    if len(tracks.get("text", "")) and _fades(opacity):
        tracks |= _legible(mark, color, opacity)
    for name, value in tracks.items():
        if type(value) not in _PLAIN:
            tracks[name] = _track(value)
    packed = {"kind": mark.kind, "key": mark.key, "tracks": tracks}
    for name, value in options.items():
        packed[name] = value if type(value) in _PLAIN else _option(value)
    if mark.points:
        packed["points"] = np.asarray(mark.points, float).round(3).T.tolist()
    if mark.bulk:
        packed["bulk"] = {name: part.digest for name, part in mark.bulk.items()}
    return packed


def _fades(opacity: Any) -> bool:
    if isinstance(opacity, int):
        return opacity not in (0, 1)
    return not {0, 1}.issuperset(np.asarray(opacity).ravel().tolist())


def _legible(mark: Mark, color: Words, opacity: Any) -> Json:
    """Faded text would be too faint to read, so it turns grey, and only its shape fades."""
    colors, opacities = equally_long(np.asarray(color), np.asarray(opacity, float))
    seen = opacities > UNSEEN
    faded = seen & (opacities < FADED)
    if mark.kind in ("text", "label"):
        return {"opacity": seen, "color": np.where(faded, "muted", colors)}
    return {"opacity": seen, "strength": np.where(faded, opacities, 1)}


def _option(value: Any) -> Any:
    if isinstance(value, Pick):
        return value.selection
    if isinstance(value, Edit):
        return vars(value)
    return [_option(part) for part in value] if isinstance(value, tuple) else value


def pack_working(working: Working) -> Json:
    panel = working.panel
    return {
        "title": _track(working.title),
        "note": _track(working.note),
        "sums": [_sum(each) for each in working.sums],
        "panel": panel and _panel(draw_panel(panel, panel.width, panel.height)),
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
