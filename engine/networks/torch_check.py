"""torch is optional, so its absence is an error of the input."""

from importlib import import_module

from ..errors import InputError


def require_torch() -> None:
    """Call this before importing `learner` or any `network` module."""
    try:
        import_module("torch")
    except ImportError:
        raise InputError(
            "This network is trained with torch, which is not installed. Add it with “make torch”"
            " or “pip install torch”, then start again."
        ) from None
