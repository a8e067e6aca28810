"""A scene's controls as the data that the stage draws them from."""

from collections import Counter
from collections.abc import Mapping, Sequence

from engine import InputError

from ..draw.payload import Json
from ..scene.contract import DOWNLOADS
from ..scene.settings import Settings, Spec
from .columns import describe_choice
from .replaying import forewarning
from .scene_state import SceneState, View


def describe_controls(state: SceneState) -> Json:
    settings, current = state.settings, state.current
    drawn = {
        name: spec.kind
        for name, spec in settings.specs().items()
        if not (spec.options.get("hidden") or spec.options.get("tabs"))
    }
    return {
        "tries": [edit.offered(settings) for edit in state.scene.tries],
        "triesLast": next(iter(drawn.values()), "") == "upload",  # the reader's file comes first
        "can": {
            "undo": bool(state.history),
            "redo": bool(state.undone),
            "reset": state.edited,
            "pin": bool(current or state.pinned_settings),
        },
        "pinned": state.pinned_settings is not None,
        "fields": describe_fields(state, [*drawn]),
        "downloads": [
            {"label": each.label, "ready": bool(current and each.ready(current[0]))}
            for each in state.scene.downloads
        ],
    }


def describe_fields(state: SceneState, names: Sequence[str]) -> list[Json]:
    offered = state.notes.table and not state.notes.unclear  # if unclear, the stage already asks
    in_use = {
        name: spec for name, spec in state.settings.in_use() if offered or not spec.columns_of
    }
    return [_field(state, name, in_use[name]) for name in names if name in in_use]


def describe_tabs(settings: Settings) -> Json | None:
    for name, spec in settings.in_use():
        if spec.options.get("tabs"):
            chosen = getattr(settings, name)
            return dict(name=name, label=spec.label, choices=spec.choices(None), chosen=chosen)
    return None


def describe_replay(state: SceneState, view: View, in_lab: bool) -> Json | None:
    """On a site: that the scene only replays, and the way back from what it cannot compute."""
    words = forewarning(state.scene, state.settings, state.connection)
    if not view.out_of_reach:
        return {"words": words, "refused": False, "back": None} if words else None
    back = None
    if any(map(state.reaches, state.history)):
        back = ("Undo", {"kind": "undo", "toResult": True})
    elif in_lab and state.edited and state.reaches(state.scene.defaults):
        back = ("Show the example", {"kind": "reset"})
    return {"words": words if state.shown else "", "refused": True, "back": back}


def _field(state: SceneState, name: str, spec: Spec) -> Json:
    value = getattr(state.settings, name)
    field = {
        "name": name,
        "kind": spec.kind,
        "label": spec.label,
        "help": spec.options.get("help", ""),
        "group": "more" if spec.options.get("folded") else "main",
        "value": value,
    }
    match spec.kind:
        case "number":
            return field | {"low": spec.low, "high": spec.high, "step": spec.step}
        case "text" if spec.columns_of:
            return field | {"kind": "columns", "value": describe_choice(state)}
        case "text":
            return field | {"lines": spec.lines}
        case "choice" | "device":
            try:
                choices = _told_apart(_labelled(state, name, spec))
            except InputError:  # they depend on text that is faulty, as the stage already says
                choices = []
            return field | {"kind": "menu" if spec.holds_words else "radio", "choices": choices}
        case "upload":
            return field | {
                "value": value and value.name,
                "several": spec.options.get("several", False),
                "largest": state.connection.largest_upload,
                "lost": name == state.lost_upload,
            }
    return field


def _labelled(state: SceneState, name: str, spec: Spec) -> Mapping[str, str]:
    """A site marks the data and models that it has no result for."""
    choices = spec.choices(state.settings)
    if not (state.connection.in_browser and spec.listed):
        return choices
    real = (id for id in choices if id in DOWNLOADS)
    absent = (id for id in real if not state.reaches(state.settings.changed({name: id})))
    return {**choices, **{id: f"{choices[id]} (full app only)" for id in absent}}


def _told_apart(choices: Mapping[str, str]) -> list[tuple[str, str]]:
    """Pairs of id and label, since JSON would reorder ids that are numbers.

    Labels that agree are numbered in front, where a narrow menu does not cut the number off.
    """
    counts = Counter(choices.values())
    return [
        (id, f"{position}. {label}" if counts[label] > 1 else label)
        for position, (id, label) in enumerate(choices.items(), 1)
    ]
