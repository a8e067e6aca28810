"""Wikispeedia: the same Wikipedia pages by their links and by their words."""

import re
from collections.abc import Iterator
from urllib.parse import unquote

from .opening import member, members, opened, rows

_HEADER = re.compile(r"2007 Schools Wikipedia Selection\..*?\n\n", re.DOTALL)
_FOOTER = 'Retrieved from "'
_PICTURE = "   Enlarge\n"


def wikispeedia_links() -> list[tuple[str, str]]:
    """(from, to), by title."""
    with opened("wikispeedia") as (archive,):
        return [(_title(a), _title(b)) for a, b in rows(member(archive, "/links.tsv"), "\t")]


def wikispeedia_subjects() -> dict[str, str]:
    """Each page's first broad subject, such as "Science". A few pages have none."""
    with opened("wikispeedia") as (archive,):
        listed = rows(member(archive, "/categories.tsv"), "\t")
        return {_title(page): _title(subject.split(".")[1]) for page, subject in reversed(listed)}


def wikispeedia_texts() -> Iterator[tuple[str, str]]:
    """(title, text) a page at a time, without the header and footer that all pages share."""
    with opened("wikispeedia-text") as (archive,):
        for name, page in members(archive, ".txt"):
            body = _HEADER.split(page, maxsplit=1)[-1].rsplit(_FOOTER, 1)[0]
            yield _title(name.removesuffix(".txt")), body.replace(_PICTURE, "\n")


def _title(name: str) -> str:
    return unquote(name).replace("_", " ")
