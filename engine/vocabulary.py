"""Sentences as the integer arrays that training runs on."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import chain

import numpy as np

from .arrays import Floats, Ints
from .company import Label
from .errors import InputError

LONGEST_SENTENCE = 10_000  # longer ones are cut, so that training can stop between the parts


@dataclass(frozen=True, eq=False)
class Corpus:
    labels: list[Label]  # commonest first
    counts: Ints
    tokens: Ints  # every sentence, end to end, as positions in `labels`
    bounds: Ints  # sentence s is tokens[bounds[s]:bounds[s + 1]]

    def noise(self) -> Floats:
        """Each word's chance of being drawn as a random word."""
        raised = self.counts**0.75
        return raised / float(raised.sum())

    def keep(self, subsample: float) -> Floats:
        """Each word's chance of surviving the thinning of common words."""
        if subsample == 0:
            return np.ones(len(self.labels))
        rarity = subsample * self.counts.sum() / self.counts
        chance: Floats = np.minimum(1, np.sqrt(rarity) + rarity)
        return chance

    def pairs(self, window: int) -> Ints:
        """Every (word, neighbour) at most `window` apart in one sentence, in reading order."""
        sentence = np.repeat(np.arange(len(self.bounds) - 1), np.diff(self.bounds))
        offsets = np.r_[-window:0, 1 : window + 1]
        centre = np.repeat(np.arange(len(self.tokens)), len(offsets))
        other = centre + np.tile(offsets, len(self.tokens))
        inside = (other >= self.bounds[sentence[centre]]) & (
            other < self.bounds[sentence[centre] + 1]
        )
        return np.column_stack([self.tokens[centre[inside]], self.tokens[other[inside]]])


def token_lists(sentences: Iterable[Iterable[Label]]) -> list[Sequence[Label]]:
    """The sentences, checked, in a form that can be read twice."""
    lists: list[Sequence[Label]] = []
    for sentence in sentences if isinstance(sentences, Iterable) else [sentences]:
        if isinstance(sentence, str | bytes) or not isinstance(sentence, Iterable):
            raise InputError(
                "Each sentence must be a list of tokens, like ['i', 'drank', 'tea']. "
                "read_text(path).tokens makes them."
            )
        lists.append(sentence if isinstance(sentence, list) else list(sentence))
    return lists


def encode(sentences: Sequence[Sequence[Label]], min_count: int = 1) -> Corpus:
    """Drop words seen fewer than `min_count` times, and number the rest."""
    counted = Counter(chain.from_iterable(sentences)).most_common()
    if not counted:
        raise InputError("There are no words to learn from. Add a few sentences.")
    kept = [(label, count) for label, count in counted if count >= min_count]
    if not kept:
        raise InputError(f"No word occurs {min_count} times. Lower min_count or add more text.")
    index = {label: i for i, (label, _) in enumerate(kept)}
    tokens: list[int] = []
    bounds = [0]
    for sentence in sentences:
        tokens.extend(index[word] for word in sentence if word in index)
        while bounds[-1] < len(tokens):
            bounds.append(min(len(tokens), bounds[-1] + LONGEST_SENTENCE))
    if len(bounds) > len(tokens):
        raise InputError("No word has a neighbour. Add a sentence of two or more words.")
    counts = np.array([count for _, count in kept])
    return Corpus(list(index), counts, np.array(tokens, np.int32), np.array(bounds, np.int64))
