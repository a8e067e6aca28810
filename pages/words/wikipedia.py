"""Wikispeedia's pages as lists of words, a paragraph each."""

import re
import sys
from collections.abc import Iterator

import sources
from ui.recipes import script

ID = "wikispeedia-text"
PAGES = 4_600  # roughly; for the progress bar
WORD = r"[^\W_]+(?:['-][^\W_]+)*"
RECIPE = script(
    "import re\n",
    "paragraphs = [p for _, page in sources.wikispeedia_texts() for p in page.split('\\n\\n')]",
    f"tokens = [words for p in paragraphs if (words := re.findall({WORD!r}, p.lower()))]",
)


def pages() -> Iterator[list[list[str]]]:
    """Splitting so much text into sentences would take minutes, and paragraphs serve as well."""
    find = re.compile(WORD).findall
    for _, page in sources.wikispeedia_texts():
        paragraphs = (find(paragraph) for paragraph in page.lower().split("\n\n"))
        yield [list(map(sys.intern, words)) for words in paragraphs if words]
