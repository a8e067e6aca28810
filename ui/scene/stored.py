"""Settings as the JSON in links, talk files and a tab’s records: what differs from the defaults.

What is read comes from anywhere, so every value is held to its setting's type and range.
"""

from dataclasses import replace
from typing import Any

from engine import InputError
from engine.errors import quoted

from .settings import Settings, Spec

LONGEST_SELECTION = 8
LONGEST_NAME = 100_000

Edits = dict[str, Any]


def edits_of(settings: Settings, defaults: Settings, *, words: bool | None = None) -> Edits:
    """Unless `words` says, private settings keep none: a click may have copied them from a file."""
    words = not settings.private if words is None else words
    return {
        name: getattr(settings, name)
        for name, spec in settings.specs().items()
        if getattr(settings, name) != getattr(defaults, name)
        and spec.kind not in ("upload", "device")
        and (words or not spec.holds_words)
    }


def with_edits(defaults: Settings, edits: Any, *, typed: bool = False) -> Settings:
    if not isinstance(edits, dict):
        raise InputError("Its settings are not a list of names and values.")
    values = {name: read_value(defaults, name, value, typed=typed) for name, value in edits.items()}
    return replace(defaults, **values).with_live_choices()


def read_value(settings: Settings, name: str, value: Any, *, typed: bool = False) -> Any:
    """Text that the reader has `typed` may be too long, so that they can see it and shorten it."""
    spec = settings.specs().get(name)
    if spec is None:
        raise InputError(f"This scene has no setting {quoted(name)}.")
    if not _well_formed(spec, value):
        raise InputError(f"“{spec.label}” holds the wrong kind of value.")
    follows_text = spec.kind == "choice" and not spec.listed
    if not follows_text and not (typed and spec.kind == "text"):
        spec.check(value, settings)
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
