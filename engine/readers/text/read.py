"""A document as sentences and tokens."""

import re
import sys
import unicodedata
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import pairwise

import regex

from ... import limits
from ...errors import InputError, check_limit
from ..files.source import Source, decode, load
from ..receipt import Receipt

NARROWEST_WRAP = 30  # characters; shorter lines were broken by their author
MOST_LINES_A_SENTENCE = 8

# Chinese and Japanese are written without spaces, so each character stands as a token.
_UNSPACED = r"\p{Han}\p{Hiragana}"
_LETTERS = rf"[[\p{{L}}\p{{M}}\p{{N}}]--[{_UNSPACED}]]+"
_WORD = regex.compile(rf"[{_UNSPACED}]|{_LETTERS}(?:['-]{_LETTERS})*", regex.V1)
# The splitter never cuts inside quotation marks, so in an endless paragraph one stray mark would
# swallow pages. It gets such a paragraph in parts, cut where a sentence plainly ends.
_PART = regex.compile(r".{1000,}?\p{Ll}{5}[.!?] (?=\p{Lu})|.+")
_STOP = regex.compile(r"\p{Sentence_Terminal}")
_STOP_INSIDE = regex.compile(r"\p{Ll}{4}[.!?] \p{Lu}")
_NEVER_LAST = re.compile(r"\b(?:Dr|Mrs?|Ms|Prof|[Ee]\.g|[Ii]\.e|[Тт]\.е)\.$")
_BROKEN_WORD = regex.compile(rf"\p{{L}}-$|[{_UNSPACED}\p{{Katakana}}，、]$")
# Scripts with abbreviations or a question mark of their own. English rules serve for the rest.
_LANGUAGES = {"ru": regex.compile(r"\p{Cyrillic}"), "el": regex.compile(r"\p{Greek}")}


@dataclass(frozen=True, eq=False)
class TextReading:
    text: str
    sentences: list[str]
    tokens: list[list[str]]  # a list for each sentence
    receipt: Receipt


def read_text(source: Source, *, name: str | None = None) -> TextReading:
    """Read plain text, or Markdown if the name ends in .md, in any script.

    Hard-wrapped lines are joined; other lines each end a sentence. Tokens are in lower case.
    """
    data, name = load(source, name)
    text, encoding = decode(data)
    # Refused by a count of its single spaces, before the slow part.
    check_limit(text.count(" ") - 2 * text.count("  "), limits.TOKENS, "words")
    markdown = name.endswith((".md", ".markdown"))
    text = _without_markup(text) if markdown else text

    sentences, tokens, wordless, total = [], [], 0, 0
    for sentence in _sentences(text):
        if words := tokenize(sentence):
            sentences.append(sentence)
            tokens.append(words)
            total += len(words)
            check_limit(total, limits.TOKENS, "words")
        else:
            wordless += 1
    if not sentences:
        raise InputError("There are no words here. Write a sentence or two.")
    receipt = Receipt(
        f"{'Markdown' if markdown else 'Text'} ({encoding})",
        read=len(sentences),
        skipped={"lines with no words": wordless} if wordless else {},
        notes=("There is only one sentence.",) if len(sentences) == 1 else (),
    )
    return TextReading(text, sentences, tokens, receipt)


def tokenize(sentence: str) -> list[str]:
    plain = unicodedata.normalize("NFKC", sentence).lower().replace("’", "'").replace("\xad", "")
    return list(map(sys.intern, _WORD.findall(plain)))


def _sentences(text: str) -> Iterator[str]:
    paragraphs = [
        [" ".join(line.split()) for line in paragraph.split("\n") if line.strip()]
        for paragraph in re.split(r"\n\s*\n", text)
    ]
    wrapped = _is_wrapped(paragraphs) or _fills_its_lines(paragraphs)
    for lines in paragraphs:
        for passage in _unwrapped(lines) if wrapped else lines:
            for part in _PART.findall(passage):
                yield from filter(None, _split(part))


def _split(passage: str) -> Iterator[str]:
    from sentencex import segment

    opening = "" if passage.isascii() else passage[:200]
    scripts = (
        code for code, own in _LANGUAGES.items() if 2 * len(own.findall(opening)) > len(opening)
    )
    pieces = []
    for piece in segment(next(scripts, "en"), passage):
        pieces.append(piece)
        if not _NEVER_LAST.search(piece.rstrip()[-8:]):
            yield "".join(pieces).strip()
            pieces = []
    yield "".join(pieces).strip()


def _is_wrapped(paragraphs: list[list[str]]) -> bool:
    """A margin breaks sentences anywhere, so most of what it breaks goes on without a capital."""
    capitals = [
        following[0].isupper()
        for lines in paragraphs
        for line, following in pairwise(lines)
        if not _STOP.search(line[-2:])
    ]
    return 2 * sum(capitals) < max(len(capitals), 1)


def _fills_its_lines(paragraphs: list[list[str]]) -> bool:
    """Wrapped text that is full of names, or in German, does go on with capitals."""
    full, stops = [], 0
    for lines in paragraphs:
        margin = max(map(len, lines), default=0)
        full += [len(a) + len(b.partition(" ")[0]) >= margin for a, b in pairwise(lines)]
        stops += sum(bool(_STOP_INSIDE.search(line)) for line in lines)
    return stops * MOST_LINES_A_SENTENCE >= len(full) > 0 and sum(full) >= 0.9 * len(full)


def _unwrapped(lines: list[str]) -> list[str]:
    """Join a line to the next where the margin, rather than the author, seems to have ended it."""
    stops = sum(len(_STOP.findall(line)) for line in lines)
    margin = max(map(len, lines), default=0)
    if margin < NARROWEST_WRAP or stops * MOST_LINES_A_SENTENCE < len(lines):
        return lines
    passages = [[lines[0]]]
    for line, following in pairwise(lines):
        if len(line) + len(following.split()[0]) >= 0.75 * margin:
            passages[-1] += [following] if _BROKEN_WORD.search(line[-2:]) else [" ", following]
        else:
            passages.append([following])
    return ["".join(passage) for passage in passages]


def _without_markup(text: str) -> str:
    from markdown_it import MarkdownIt

    blocks = []
    for block in MarkdownIt().enable("table").parse(re.sub(r"(?s)\A---\n.*?\n---\n", "", text)):
        parts = [
            "\n" if part.type.endswith("break") else part.content
            for part in block.children or ()
            if part.type in ("text", "code_inline", "softbreak", "hardbreak")
        ]
        blocks += ["".join(parts)] if parts else []
    return "\n\n".join(blocks)
