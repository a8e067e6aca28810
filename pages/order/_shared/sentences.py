"""What the chapter's scenes share: its source, and a reader's sentences."""

from collections.abc import Iterable

from engine import InputError
from engine.readers import tokenize
from ui.scene import Source

HEWITT = Source("John Hewitt’s notes for Columbia’s COMS 4705, which this chapter follows")
CAST = {"uncle", "iroh", "zuko", "aang", "toph", "i"}


def words_of(sentence: str, which: str, most: int) -> list[str]:
    words = tokenize(sentence)
    if not words:
        raise InputError(f"{which} has no words. Type a few.")
    if len(words) > most:
        raise InputError(
            f"{which} has {len(words)} words, and there is room for {most}. Shorten it."
        )
    return words


def written(word: str) -> str:
    """Words are read in lower case. The cast get their capitals back."""
    return word.capitalize() if word in CAST else word


def spoken(words: Iterable[str]) -> str:
    return " ".join(map(written, words))
