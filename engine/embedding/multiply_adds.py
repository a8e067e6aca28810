"""The multiply-adds that each model's loop makes for one word of text, counted.

A weight costs three: the forward pass, the backward pass and its update. Exponentials, biases and
drawing random numbers are left out.
"""

from dataclasses import dataclass

import numpy as np

from ..vocabulary import Corpus

RACE_MODELS = ("bengio", "cbow", "skipgram")
PRODUCTS_PER_WEIGHT = 3


@dataclass(frozen=True)
class MultiplyAdds:
    dim: int  # also the width of Bengio's hidden layer
    window: int
    negatives: int
    neighbours: float  # in a word's window, on average

    def parts(self, model: str, vocabulary: int) -> dict[str, tuple[float, ...]]:
        """Each part of the work, as numbers to multiply."""
        dim, scored = self.dim, self.negatives + 1
        if model == "bengio":
            return {
                "score every word": (vocabulary, dim, PRODUCTS_PER_WEIGHT),
                "hidden layer": (self.window, dim, dim, PRODUCTS_PER_WEIGHT),
                "move the vectors": (self.window, dim),
            }
        if model == "cbow":
            return {
                "score a few words": (scored, dim, PRODUCTS_PER_WEIGHT),
                "average the window": (self.neighbours, dim),
                "move the vectors": (self.neighbours, dim),
            }
        return {
            "score a few words": (self.neighbours, scored, dim, PRODUCTS_PER_WEIGHT),
            "move the vector": (self.neighbours, dim),
        }

    def total(self, model: str, vocabulary: int) -> float:
        return float(sum(np.prod(part) for part in self.parts(model, vocabulary).values()))


def mean_neighbours(corpus: Corpus, window: int) -> float:
    """Each word draws its radius from 1 to `window`, and no window leaves its sentence."""
    lengths = np.diff(corpus.bounds)
    pairs = sum(
        2 * np.maximum(lengths - gap, 0).sum() * (window - gap + 1) / window
        for gap in range(1, window + 1)
    )
    return float(pairs / len(corpus.tokens))
