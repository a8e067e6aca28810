"""Two sentences on each rung of the ladder: their terms, and where those lead."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from engine.arrays import Floats, Ints, sigmoid
from engine.attention import AVERAGE_KINDS, average, prefix_terms, relu
from ui.scene.wording import number

Place = tuple[float, float]

WORDS: dict[str, Place] = {
    "uncle": (-1, 3), "iroh": (3, 3), "ran": (4, -2), "to": (4, 1), "zuko": (3, -4),
}  # fmt: skip
POSITIONS: list[Place] = [
    (0, 2), (-1.5, 1.5), (-2, 0), (-1.5, -1.5), (0, -2), (1.5, -1.5), (2, 0), (1.5, 1.5),
]  # fmt: skip
# Signs alternate down this list, or ReLU would treat most pairs of words alike.
SPARE: list[Place] = [
    (1.5, 4), (-3, 3.5), (4.5, -3.5), (1.5, -4), (-4, 1.5), (4.5, 2.5), (4.5, -0.5), (0, 4.5),
    (-4.5, 0), (0, -4), (3, 4.5), (-2, 5), (3, -1), (-4.5, 3), (2.5, -2.5), (3, 1.5),
]  # fmt: skip
LINEAR = np.array([[1, -0.5], [0.5, 0.5]])
BENDS = {"relu": relu, "sigmoid": sigmoid}
BEND_NAMES = {"relu": "ReLU", "sigmoid": "sigmoid"}
SIDES, AXES = ("first", "second"), ("across", "up")
ROUNDING = 1e-9


def position_name(place: int) -> str:
    return f"position {place + 1}"


def position_id(place: int) -> str:
    return f"#{place + 1}"  # no word starts like this


def apart(gap: float) -> str:
    return f"{number(gap, 2 if gap >= 0.01 else 4)} apart" if gap else "same point"


def starting_places(words: Sequence[str], length: int) -> dict[str, Place]:
    """New words take the spare places alphabetically, so that reordering them moves none."""
    spare = dict(zip(sorted(set(words) - set(WORDS)), SPARE, strict=False))
    return {word: (WORDS | spare)[word] for word in words} | {
        position_id(place): POSITIONS[place] for place in range(length)
    }


@dataclass(frozen=True, eq=False)
class Path:
    words: list[str]
    vectors: Floats  # (words, 2)
    positions: Floats  # (words, 2)
    terms: Floats  # (rungs, words, 2)
    ends: Floats  # (rungs, 2): h

    @classmethod
    def of(cls, words: list[str], places: Mapping[str, Place], bend: str, placed: bool) -> "Path":
        vectors = np.array([places[word] for word in words], float)
        positions = placed * np.array([places[position_id(i)] for i in range(len(words))], float)
        terms = np.array(
            [prefix_terms(r, vectors, positions, LINEAR, BENDS[bend]) for r in AVERAGE_KINDS]
        )
        return cls(words, vectors, positions, terms, np.array([average(each) for each in terms]))

    @property
    def steps(self) -> Floats:
        """Each term's part of the average."""
        return self.terms / len(self.words)

    @property
    def joints(self) -> Floats:
        """(rungs, words + 1, 2): the steps laid head to tail, from the origin."""
        return np.pad(self.steps.cumsum(axis=1), ((0, 0), (1, 0), (0, 0)))


@dataclass(frozen=True, eq=False)
class Ladder:
    paths: tuple[Path, Path]
    places: dict[str, Place]  # of every word and position in use
    bend: str
    placed: bool  # whether positions are added at all

    @cached_property
    def gaps(self) -> Floats:
        gaps = np.linalg.norm(self.paths[0].ends - self.paths[1].ends, axis=1)
        return np.where(gaps < ROUNDING, 0, gaps)

    @property
    def same_words(self) -> bool:
        return Counter(self.paths[0].words) == Counter(self.paths[1].words)

    @property
    def length(self) -> int:
        return max(len(path.words) for path in self.paths)

    @property
    def rung_at(self) -> Ints:
        """The first rung is walked a word to a frame. Each of the others takes one frame."""
        return np.array([*[0] * self.length, *range(1, len(AVERAGE_KINDS))])
