"""Two translators at stages of their training, tested, and set to the reader's sentence."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from engine import InputError, invented_language
from engine.arrays import Bools, Floats, Ints
from engine.errors import quoted
from engine.networks import (
    DICTIONARY,
    LEXICON,
    PART_OF_SPEECH,
    SENTENCE_LENGTHS,
    TEST_SIZE,
    Decoding,
    Sentence,
    Translator,
    translation,
)
from engine.readers import tokenize

RIVALS = ("one vector", "attention")
PLAIN, ATTENTIVE = range(2)
ARTICLES = ("the", "a", "an")
KIND_NUMBER = {DICTIONARY[word]: list(LEXICON).index(kind) for word, kind in PART_OF_SPEECH.items()}


@dataclass(frozen=True)
class Stage:
    done: float
    models: tuple[Translator, Translator]
    right: Ints  # (rivals, lengths, kinds of word): test words that are right, and in their place

    @classmethod
    def of(cls, done: float, plain: Translator, attentive: Translator) -> "Stage":
        right = [
            [_marked(model, length) for length in SENTENCE_LENGTHS] for model in (plain, attentive)
        ]
        return cls(done, (plain, attentive), np.array(right))


@dataclass(frozen=True)
class Contest:
    dim: int
    stages: tuple[Stage, ...]

    @property
    def shares(self) -> Floats:
        """(stages, rivals, lengths): the share of test words that are right."""
        right = np.array([stage.right.sum(axis=-1) for stage in self.stages])
        shares: Floats = right / (TEST_SIZE * np.array(SENTENCE_LENGTHS))
        return shares


@dataclass(frozen=True)
class Attempt:
    """One rival's translation of one sentence, at every stage."""

    sentence: Sentence
    targets: list[str]
    writings: list[Decoding]

    @classmethod
    def of(cls, contest: Contest, rival: int, sentence: Sentence) -> "Attempt":
        models = [stage.models[rival] for stage in contest.stages]
        writings = [model.write([sentence], len(sentence)) for model in models]
        return cls(sentence, models[0].targets, writings)

    def words_at(self, place: int) -> list[str]:
        return [writing.words[0][place] for writing in self.writings]

    @property
    def right(self) -> Bools:
        """(stages, words written)"""
        written = np.array([writing.words[0] for writing in self.writings])
        right: Bools = written == np.array(translation(self.sentence))
        return right

    @property
    def weights(self) -> Floats:
        """(stages, words written, words read)"""
        return np.array([writing.weights[0] for writing in self.writings], float)


def read_sentence(typed: str) -> Sentence:
    """The language has no articles, so they are dropped."""
    words = tuple(word for word in tokenize(typed) if word not in ARTICLES)
    for word in words:
        if word not in PART_OF_SPEECH:
            raise InputError(
                f"The language has no {quoted(word)}. Its words are {', '.join(PART_OF_SPEECH)}."
            )
    if len(words) not in SENTENCE_LENGTHS:
        raise InputError(
            f"Write from {SENTENCE_LENGTHS[0]} to {SENTENCE_LENGTHS[-1]} words, like “red cat sees"
            f" dog”. This has {len(words)}, not counting “the” and “a”."
        )
    return words


def _marked(model: Translator, length: int) -> Ints:
    pairs = [pair for pair in invented_language()[1] if len(pair[0]) == length]
    sentences, answers = zip(*pairs, strict=True)
    written: NDArray[np.str_] = np.array(model.write(sentences, length).words)
    kinds = [KIND_NUMBER[word] for word in written[written == np.array(answers)].tolist()]
    return np.bincount(np.array(kinds, int), minlength=len(LEXICON))
