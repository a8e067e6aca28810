"""Settings as the JSON that links and talk files store: only what differs from the defaults.

What is read comes from anywhere, so every value is held to its setting's type and range.
"""

from dataclasses import replace
from typing import Any

from engine import InputError
from engine.errors import quoted

from ..scene.settings import Settings, Spec

LONGEST_SELECTION = 8
LONGEST_NAME = 100_000

Edits = dict[str, Any]


def edits_of(settings: Settings, defaults: Settings) -> Edits:
    """Beside an upload, nothing in words is kept: a click may have copied them from the file."""
    return {
        name: getattr(settings, name)
        for name, spec in settings.specs().items()
        if getattr(settings, name) != getattr(defaults, name)
        and spec.kind not in ("upload", "device")
        and not (spec.holds_words and settings.private)
    }


def with_edits(defaults: Settings, edits: Any) -> Settings:
    if not isinstance(edits, dict):
        raise InputError("Its settings are not a list of names and values.")
    specs = defaults.specs()
    if unknown := edits.keys() - specs.keys():
        raise InputError(f"This scene has no setting {quoted(min(unknown))}.")
    values = {name: _value(specs[name], value, defaults) for name, value in edits.items()}
    return replace(defaults, **values).with_live_choices()


def _value(spec: Spec, value: Any, defaults: Settings) -> Any:
    if not _well_formed(spec, value):
        raise InputError(f"“{spec.label}” holds the wrong kind of value.")
    if spec.kind != "choice" or spec.listed:  # other choices depend on the edited text
        spec.check(value, defaults)
    if spec.kind == "points":
        return tuple((name, float(x), float(y)) for name, x, y in value)
    if spec.kind in ("number", "seed"):
        return type(spec.step)(value)
    return tuple(value) if spec.kind == "selection" else value


def _well_formed(spec: Spec, value: Any) -> bool:
    match spec.kind, value:
        case "switch", bool():
            return True
        case "number" | "seed", _:
            return _is_number(value) and (isinstance(spec.step, float) or value % 1 == 0)
        case "text", _:
            return is_text(value)
        case "choice", _:
            return _is_name(value)
        case "selection", [*parts]:
            return len(parts) <= LONGEST_SELECTION and all(map(_is_name, parts))
        case "points", [*points]:
            return all(map(_is_point, points))
    return False


def _is_point(point: Any) -> bool:
    match point:
        case [name, x, y]:
            return _is_name(name) and _is_number(x) and _is_number(y)
    return False


def _is_number(value: Any) -> bool:
    return isinstance(value, int | float) and not isinstance(value, bool) and abs(value) < 1e18


def _is_name(value: Any) -> bool:
    return is_text(value) and len(value) <= LONGEST_NAME


def is_text(value: Any) -> bool:
    """JSON can spell half of a character, which nothing downstream can encode."""
    return isinstance(value, str) and value.encode(errors="ignore").decode() == value
