"""A word's masks, with the sentences that they were found in."""

from collections import Counter
from dataclasses import dataclass

import numpy as np

from engine.arrays import Bools, Floats
from engine.embedding import Senses
from engine.readers import STOP_WORDS, TextReading
from ui.scene.wording import short

CLOSE_CALL = 0.3  # two masks nearer than this in cosine fit about as well


@dataclass(frozen=True)
class Wardrobe:
    word: str
    reading: TextReading
    senses: Senses
    trained: bool

    def sentence(self, use: int) -> str:
        return self.reading.sentences[self.senses.sentences[use]]

    def tokens(self, use: int) -> list[str]:
        return self.reading.tokens[self.senses.sentences[use]]

    def telling(self, tokens: list[str], direction: Floats, most: int) -> list[str]:
        """The neighbours that add most along this direction; "the" and its like come last."""
        clues = self.senses.clues
        counts = Counter(token for token in tokens if token in clues)
        added = {token: n * float(clues[token] @ direction) for token, n in counts.items()}
        return sorted(added, key=lambda token: (token in STOP_WORDS, -added[token]))[:most]

    def names(self) -> list[str]:
        """Each mask by its number and the telling words of its uses."""
        names = []
        for mask, centre in enumerate(self.senses.centres):
            uses = np.flatnonzero(self.senses.groups == mask).tolist()
            words = self.telling([token for use in uses for token in self.tokens(use)], centre, 2)
            names.append(f"{mask + 1}: {', '.join(short(word, 14) for word in words) or 'unused'}")
        return names


def close_calls(senses: Senses) -> Bools:
    fits = np.sort(senses.uses @ senses.centres.T, axis=1)
    return (
        fits[:, -1] - fits[:, -2] < CLOSE_CALL if fits.shape[1] > 1 else np.zeros(len(fits), bool)
    )
