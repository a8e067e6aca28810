"""Answers the Share dialog: a QR code, a file, or a step added to the visitor's own talk."""

from collections.abc import Mapping
from typing import Any

from engine import InputError

from ..draw.payload import Json
from ..host.network import public_origin
from ..scene.contract import Place
from ..talks.file import add_steps, write_talk
from ..talks.talk import Step, Talk
from . import exports
from .scene_state import SceneState
from .stored import edits_of, with_edits

MOST_IN_A_CODE = 1_200  # characters; a denser code cannot be read across a room


def answer(question: Mapping[str, Any], place: Place, visit: SceneState, own: Talk) -> Json:
    try:
        if question["what"] == "link":
            return _link(str(question["origin"]), str(question["path"]))
        if question["what"] == "step":
            return _add_to_talk(own, place, visit, question["frames"])
        return {"text": _file(question["what"], place, visit)}
    except InputError as error:
        return {"error": str(error)}


def _link(origin: str, path: str) -> Json:
    reachable = public_origin(origin)
    if reachable is None:
        return {"link": origin + path, "public": False}
    link = reachable + path
    if len(link) > MOST_IN_A_CODE:
        return {"link": link, "public": True}
    import segno

    rows = segno.make_qr(link, error="L").matrix
    return {"link": link, "public": True, "code": ["".join(map(str, row)) for row in rows]}


def _file(what: str, place: Place, visit: SceneState) -> str:
    if visit.shown is None:
        raise InputError("There is no picture to export yet.")
    scene, (snapshot, settings) = place.scene, visit.shown
    if what == "csv":
        return exports.as_csv(scene.table(snapshot, settings))
    if what == "py":
        return exports.as_script(scene, snapshot, settings)
    return exports.as_page(place, scene.draw(snapshot, settings, visit.pinned), settings)


def _add_to_talk(own: Talk, place: Place, visit: SceneState, frames: list[int]) -> Json:
    if visit.settings.private:
        raise InputError("A talk stores no uploaded files or hidden names. Paste the text instead.")
    defaults = place.scene.defaults
    settings = with_edits(defaults, edits_of(visit.settings, defaults))
    first, last = map(int, frames)
    add_steps(own, [Step(place, settings, (first, last), place.scene.question)])
    return {
        "text": f"Added as step {len(own.steps)}. Arrange and save it under “Talks”.",
        "talk": write_talk(own),
    }
