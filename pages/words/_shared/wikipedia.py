"""Wikispeedia's pages as words, a paragraph at a time.

Splitting so much text into sentences is far slower, and paragraphs serve as well.
"""

import re
import sys
from collections.abc import Iterator
from typing import Any

import numpy as np

import sources
from engine.arrays import Ints
from engine.embedding import Corpus
from engine.readers import tokenize
from ui.scene import script

ID = "wikispeedia-text"
PAGES = 4_600  # roughly; for the progress bar
PARAGRAPHS_AT_ONCE = 25_000
WORD = r"[^\W_]+(?:['-][^\W_]+)*"
RECIPE = script(
    "import re\n",
    "paragraphs = [p for _, page in sources.wikispeedia_texts() for p in page.split('\\n\\n')]",
    f"tokens = [words for p in paragraphs if (words := re.findall({WORD!r}, p.lower()))]",
)
_find_words = re.compile(WORD).findall
_IN_WORDS = bytes(c if c > 127 or chr(c).isalnum() or c in b"'-" else 32 for c in range(256))


def _words(paragraph: str) -> list[str]:
    """Those of the recipe. In ASCII they are the engine's tokens, which are quicker to find."""
    if paragraph.isascii():
        return tokenize(paragraph)
    return list(map(sys.intern, _find_words(paragraph.lower())))


def pages() -> Iterator[list[list[str]]]:
    for _, page in sources.wikispeedia_texts():
        yield list(filter(None, map(_words, page.split("\n\n"))))


class _Numbers(dict[bytes, bytes]):
    """From a run of characters between ASCII gaps to the numbers of its words, as int32s."""

    def __init__(self) -> None:
        self.of_words: dict[str, int] = {}

    def __missing__(self, run: bytes) -> bytes:
        known = self.of_words
        words = [run.decode()] if run.isalnum() else _find_words(run.decode())
        numbers = [known.setdefault(word, len(known)).to_bytes(4, "little") for word in words]
        self[run] = packed = b"".join(numbers)
        return packed


class Text:
    """What `index_tokens` makes of `pages`, with no Python object made for each word."""

    def __init__(self) -> None:
        self._numbers = _Numbers()
        self._waiting: list[bytes] = []
        self._tokens: list[Ints] = []  # a part for each batch of paragraphs
        self._lengths: list[Ints] = []

    def read(self) -> Iterator[int]:
        """After each page, how many have been read."""
        for read, (_, page) in enumerate(sources.wikispeedia_texts(), 1):
            self._waiting += (p.lower().encode().translate(_IN_WORDS) for p in page.split("\n\n"))
            if len(self._waiting) >= PARAGRAPHS_AT_ONCE:
                self._number_waiting()
            yield read

    def so_far(self) -> Corpus:
        self._number_waiting()
        labels = list(self._numbers.of_words)
        counts = np.sum([np.bincount(part, minlength=len(labels)) for part in self._tokens], axis=0)
        bounds = np.concatenate([[0], *self._lengths]).cumsum()
        return Corpus(labels, counts, np.concatenate(self._tokens), bounds)

    def _number_waiting(self) -> None:
        """Each different run among them is looked up once."""
        from pyarrow import compute

        runs = compute.ascii_split_whitespace(_as_arrow(self._waiting).view("string"))
        coded = runs.values.view("binary").dictionary_encode()
        numbers = _as_arrow([*map(self._numbers.__getitem__, coded.dictionary.to_pylist())])
        _, starts, tokens = numbers.take(coded.indices).buffers()
        cuts = np.frombuffer(starts, np.int32)[np.from_dlpack(runs.offsets).astype(np.intp)] // 4
        self._tokens.append(np.frombuffer(tokens, "<i4", cuts[-1]))
        self._lengths.append((lengths := np.diff(cuts))[lengths > 0])
        self._waiting = []


def _as_arrow(parts: list[bytes]) -> Any:
    """`pyarrow.array` would first import pandas."""
    import pyarrow

    buffers = np.cumsum([0, *map(len, parts)], dtype=np.int32), b"".join(parts)
    return pyarrow.Array.from_buffers(
        pyarrow.binary(), len(parts), [None, *map(pyarrow.py_buffer, buffers)]
    )
