"""The field's terms: each lesson's entries, and where a text uses them."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from html import escape
from itertools import groupby
from operator import itemgetter

from ..scene.chapter import Chapter
from .source import read_text

_ENTRY = re.compile(r"(\*\*.+?\*\*): (.+)")


@dataclass(frozen=True)
class Entry:
    forms: tuple[str, ...]  # its name first
    definition: str
    chapter: str

    @property
    def name(self) -> str:
        return self.forms[0]

    def marked(self, words: str, tag: str = "span") -> str:
        """ui/web/stage/terms.js shows the definition."""
        told = escape(self.definition)
        return f'<{tag} class="term" tabindex="0" aria-description="{told}">{escape(words)}</{tag}>'


class Glossary:
    def __init__(self, chapters: Sequence[Chapter]) -> None:
        self.entries = [entry for chapter in chapters for entry in _entries(chapter)]
        self._order = [chapter.id for chapter in chapters]
        self._by_form = {form.lower(): entry for entry in self.entries for form in entry.forms}
        longest_first = sorted(self._by_form, key=len, reverse=True)
        # By first letter, or every word of every caption would be tried against every term.
        forms = "|".join(
            f"{re.escape(first)}(?:{'|'.join(re.escape(form[1:]) for form in some)})"
            for first, some in groupby(sorted(longest_first, key=itemgetter(0)), itemgetter(0))
        ).replace(r"\ ", r"\s")
        self._pattern = re.compile(rf"(?<![\w-])({forms or '(?!)'})(?:e?s)?(?![\w-])", re.I)

    def named(self, words: str) -> Entry | None:
        found = self._pattern.fullmatch(words)
        return self._entry(found) if found else None

    def uses(self, text: str, chapter: str = "") -> Iterator[tuple[re.Match[str], Entry]]:
        """Given a chapter, only terms taught by then: before that, "key" is an everyday word."""
        taught = self._order[: self._order.index(chapter) + 1] if chapter else self._order
        for found in self._pattern.finditer(text):
            if (entry := self._entry(found)).chapter in taught:
                yield found, entry

    def marked(self, text: str, chapter: str, seen: set[Entry]) -> str:
        """As HTML, in which the first use of each term that is not yet `seen` is marked."""
        html, start = "", 0
        for found, entry in self.uses(text, chapter):
            if entry not in seen:
                seen.add(entry)
                html += escape(text[start : found.start()]) + entry.marked(found[0])
                start = found.end()
        return html + escape(text[start:])

    def definitions(self, text: str, chapter: str) -> dict[str, str]:
        """By the very words that the text uses."""
        return {found[0]: entry.definition for found, entry in self.uses(text, chapter)}

    def _entry(self, found: re.Match[str]) -> Entry:
        return self._by_form[" ".join(found[1].casefold().split())]


def _entries(chapter: Chapter) -> Iterator[Entry]:
    listed = read_text(chapter.text).glossary if chapter.text else ""
    for item in re.split(r"^- ", listed, flags=re.MULTILINE)[1:]:
        found = _ENTRY.fullmatch(" ".join(item.split()))
        if not found:
            raise ValueError(f"A glossary entry reads “- **term**: Definition.”, not “{item}”.")
        yield Entry(tuple(re.findall(r"\*\*(.+?)\*\*", found[1])), found[2], chapter.id)
