"""One word's weighing of two sentences."""

from dataclasses import dataclass

import numpy as np

from engine.arrays import Floats

STEPS = ("average", "match", "raise e", "divide", "blend")


@dataclass(frozen=True)
class Blend:
    sentence: str
    words: list[str]
    vectors: Floats  # (words, 2)
    matches: Floats
    weights: Floats
    output: Floats
    plain: Floats  # the equal average

    @property
    def written(self) -> list[str]:
        return ["I" if word == "i" else word for word in self.words]

    @property
    def raised(self) -> Floats:
        return np.exp(self.matches)


@dataclass(frozen=True)
class Weighing:
    word: str
    query: Floats
    sharpness: float
    blends: list[Blend]
    unknown: list[str]
