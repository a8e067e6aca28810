"""Playlists kept from training, and how many of their songs each way of guessing finds."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

import numpy as np

from engine.arrays import Floats
from engine.predictor import Predictor
from engine.sequences import Counts, Rows, hits, hold_out, numbered

FEW_PLAYLISTS = 100  # a tenth of fewer would leave hardly anything to test on
FEWEST_TO_TEST = 5
LONGEST_LIST = 10


def held_out_every(playlists: int) -> int:
    """0 where there are too few to spare any."""
    return 10 if playlists >= FEW_PLAYLISTS else 5 * (playlists >= FEWEST_TO_TEST)


def split(lists: Sequence[list[str]]) -> tuple[list[list[str]], list[list[str]]]:
    """(to train on, to test on), of the playlists with two or more songs."""
    usable = [songs for songs in lists if len(songs) > 1]
    every = held_out_every(len(usable))
    return hold_out(usable, every) if every else (usable, [])


@dataclass(frozen=True)
class Exam:
    k: int  # a guess is right if the song is among this many
    playlists: int
    guesses: int
    rows: Rows
    counts: Counts

    @classmethod
    def of(cls, train: list[list[str]], test: list[list[str]], model: Predictor) -> "Exam":
        """Ten guesses among a dozen songs could hardly miss, so k is a tenth of the songs."""
        songs = len(model.labels)
        return cls(
            k=int(np.clip(songs // 10, 1, LONGEST_LIST)),
            playlists=len(test),
            guesses=sum(len(each) - 1 for each in test),
            rows=Rows.of(numbered(test, model.index), model.window),
            counts=Counts.of(numbered(train, model.index), songs),
        )

    def hits(self, score: Callable[[Rows], Floats]) -> int:
        return hits(score, self.rows, self.k)
