"""Trained networks. They need torch, which is slow to load and optional: import them on use."""

from importlib import import_module

from ..errors import InputError


def require_torch() -> None:
    """Call this before importing any module of this package."""
    try:
        import_module("torch")
    except ImportError:
        raise InputError(
            "This network is trained with torch, which is not installed. Add it with “make torch”"
            " or “pip install torch”, then start again."
        ) from None
