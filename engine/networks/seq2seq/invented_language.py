"""An invented language: English words with new endings, in another order."""

from collections.abc import Sequence
from functools import cache

import numpy as np

NOUN, ADJECTIVE, VERB, LINK = "noun", "adjective", "verb", "link"
LEXICON = {
    NOUN: ["cat", "dog", "fox", "owl", "hen", "pig", "ant", "elk"],
    ADJECTIVE: ["red", "big", "old", "shy", "wet", "sad", "hot", "calm"],
    VERB: ["sees", "helps", "meets", "finds"],
    LINK: ["near", "with", "and", "past"],
}
ENDINGS = {NOUN: "o", ADJECTIVE: "a", VERB: "u", LINK: "i"}
PART_OF_SPEECH = {word: kind for kind, words in LEXICON.items() for word in words}
DICTIONARY = {word: word.removesuffix("s") + ENDINGS[kind] for word, kind in PART_OF_SPEECH.items()}
SENTENCE_LENGTHS = range(3, 13)
TRAIN_SIZE, TEST_SIZE = 300, 40  # sentences of each length

Sentence = tuple[str, ...]
Pairs = tuple[tuple[Sentence, Sentence], ...]


@cache
def invented_language() -> tuple[Pairs, Pairs]:
    """(English, translation) pairs to train on, and others to test on. They never change.

    An adjective follows its noun, and the verb goes last. Sentences have 3 to 12 words. No test
    sentence is repeated, or is among those to train on.

    >>> train, test = invented_language()
    >>> len(train), len(test)
    (3000, 400)
    """
    rng = np.random.default_rng(1)  # the draw from 0 served to choose the training schedule
    train: list[Sentence] = []
    test: list[Sentence] = []
    for length in SENTENCE_LENGTHS:
        fresh: dict[Sentence, None] = {}
        while len(fresh) < TEST_SIZE:
            fresh[_invent(length, rng)] = None
        wanted = len(train) + TRAIN_SIZE
        while len(train) < wanted:
            if (sentence := _invent(length, rng)) not in fresh:
                train.append(sentence)
        test += fresh
    return tuple((s, translation(s)) for s in train), tuple((s, translation(s)) for s in test)


def word_alignment(sentence: Sequence[str]) -> list[int]:
    """The place that each word of the translation comes from, for words in any order."""
    placed: list[int] = []
    adjectives, verbs = [], []
    for place, word in enumerate(sentence):
        if PART_OF_SPEECH[word] == ADJECTIVE:
            adjectives.append(place)
        elif PART_OF_SPEECH[word] == VERB:
            verbs.append(place)
        else:
            placed += [place, *adjectives] if PART_OF_SPEECH[word] == NOUN else [*adjectives, place]
            adjectives.clear()
    return placed + adjectives + verbs


def translation(sentence: Sequence[str]) -> Sentence:
    return tuple(DICTIONARY[sentence[place]] for place in word_alignment(sentence))


def in_distribution(sentence: Sequence[str]) -> bool:
    """Whether it is a sentence that `invented_language` might have made."""
    kinds = [PART_OF_SPEECH[word] for word in sentence]
    described = [
        before == ADJECTIVE
        for before, kind in zip(["", *kinds], kinds, strict=False)
        if kind == NOUN
    ]
    return len(described) > 1 and kinds == _kinds(described) and len(set(sentence)) == len(kinds)


def _kinds(described: Sequence[bool]) -> list[str]:
    """Nouns, some after an adjective. A verb joins the first two, and links join the rest."""
    kinds = []
    for noun, adjective in enumerate(described):
        if noun > 0:
            kinds.append(VERB if noun == 1 else LINK)
        kinds += [ADJECTIVE, NOUN] if adjective else [NOUN]
    return kinds


def _invent(length: int, rng: np.random.Generator) -> Sentence:
    nouns = int(rng.integers(length // 3 + 1, (length + 1) // 2 + 1))
    described = rng.permutation(nouns) < length + 1 - 2 * nouns
    unused = {kind: rng.permutation(len(words)).tolist() for kind, words in LEXICON.items()}
    return tuple(LEXICON[kind][unused[kind].pop()] for kind in _kinds(described.tolist()))
