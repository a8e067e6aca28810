"""Wikispeedia's pages as lists of words, a paragraph each."""

import re
import sys
from collections.abc import Iterator
from itertools import chain

import sources
from ui.scene import script

ID = "wikispeedia-text"
PAGES = 4_600  # roughly; for the progress bar
WORD = r"[^\W_]+(?:['-][^\W_]+)*"
RECIPE = script(
    "import re\n",
    "paragraphs = [p for _, page in sources.wikispeedia_texts() for p in page.split('\\n\\n')]",
    f"tokens = [words for p in paragraphs if (words := re.findall({WORD!r}, p.lower()))]",
)


class WordsIn(dict[str, tuple[str, ...]]):
    """The words in each stretch between spaces, found once: most stretches come again."""

    def __missing__(self, stretch: str) -> tuple[str, ...]:
        self[stretch] = tuple(map(sys.intern, re.findall(WORD, stretch)))
        return self[stretch]


def pages() -> Iterator[list[list[str]]]:
    """Splitting so much text into sentences would take minutes, and paragraphs serve as well."""
    words_in = WordsIn().__getitem__
    for _, page in sources.wikispeedia_texts():
        stretches = map(str.split, page.lower().split("\n\n"))
        paragraphs = (list(chain.from_iterable(map(words_in, each))) for each in stretches)
        yield [words for words in paragraphs if words]
