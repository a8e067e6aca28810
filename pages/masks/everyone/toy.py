"""The toy behind `everyone`: words with five named features, and heads that are set by hand."""

import re
import zlib
from dataclasses import dataclass

import numpy as np

from engine import InputError
from engine.arrays import Floats
from engine.attention import Heads
from engine.errors import quoted
from ui.scene import comma_list, named_lines
from ui.scene.wording import listed

from .._shared.lexicon import PLACES

FEATURES = ("river", "money", "thing", "action", "person")
HEADS = (
    "topic: thing seeks river, thing seeks money\nwho did it: action seeks person, person seeks"
    " action"
)
MOST_WORDS, MOST_HEADS = 9, 3
HEAD_SIZE, RANDOM_SIZE = 2, 64
EAGERNESS = 2  # the length of a query
LARGEST = 99

_ACTIONS = "sat took went fished fishing swim swam deposited pay paid borrowed withdrew robbed"
_PEOPLE = "i we he she they you teller"
_DESCRIBING = "muddy grassy"


@dataclass(frozen=True)
class Round:
    """Every head's weighing of one sentence."""

    words: list[str]
    unknown: list[str]
    names: list[str]  # of the heads
    by_hand: bool
    x: Floats
    maps: tuple[Floats, ...]  # to queries, keys, values and the output
    scale: float
    heads: Heads
    other_scale: Heads  # the same with the scale switched the other way

    @property
    def written(self) -> list[str]:
        return ["I" if word == "i" else word for word in self.words]

    @property
    def size(self) -> int:
        return int(self.heads.queries.shape[-1])

    def keenest(self, head: int) -> int:
        """The word that gives most to another."""
        weights = self.heads.weights[head]
        return int((weights - np.diag(np.diag(weights))).max(axis=1).argmax())


def features_of(word: str) -> list[float] | None:
    """River and money are as in `weigh`, less the small words' faint lean."""
    if word not in PLACES:
        return None
    telling = max(PLACES[word]) >= 0.9
    action, person = word in _ACTIONS.split(), word in _PEOPLE.split()
    thing = telling and not (action or person or word in _DESCRIBING.split())
    return [*(value * telling for value in PLACES[word]), float(thing), 2.0 * action, 2.0 * person]


def read_features(typed: str) -> dict[str, list[float]]:
    given = {}
    for line, word, rest in named_lines(typed, "heron: 1.5 0 1 0 0", 100) if typed.strip() else ():
        values = rest.replace("−", "-").split()
        if len(values) != len(FEATURES):
            raise InputError(f"Line {line} needs five numbers: {listed(FEATURES, 5)}.")
        given[word.lower()] = [read_feature(value) for value in values]
    return given


def read_feature(typed: str) -> float:
    plain = typed.replace("−", "-").replace(",", ".")
    if not re.fullmatch(r"-?(\d\d?(\.\d*)?|\.\d+)", plain) or abs(float(plain)) > LARGEST:
        raise InputError(f"{quoted(typed)} is not a number from −{LARGEST} to {LARGEST}.")
    return float(plain)


def read_heads(typed: str) -> tuple[list[str], tuple[Floats, ...]]:
    """Each "a seeks b" is one dimension of a head: the query reads a, the key and the value b."""
    lines = list(named_lines(typed, HEADS.splitlines()[0], MOST_HEADS))
    to_query, to_key = np.zeros((2, len(lines), len(FEATURES), HEAD_SIZE))
    for head, (line, _, rest) in enumerate(lines):
        pairs = [part.lower().split() for part in comma_list(rest)]
        sound = all(len(p) == 3 and p[1] == "seeks" and {p[0], p[2]} <= {*FEATURES} for p in pairs)
        if len(pairs) != HEAD_SIZE or not sound:
            raise InputError(
                f"Line {line} of the heads needs two wishes like “thing seeks river”, with a comma"
                f" between. The features are {listed(FEATURES, 5)}."
            )
        for dimension, (seeker, _, sought) in enumerate(pairs):
            to_query[head, FEATURES.index(seeker), dimension] = EAGERNESS
            to_key[head, FEATURES.index(sought), dimension] = 1
    back = np.hstack(list(to_key)).T  # each blend goes back to the feature that it came from
    return [name for _, name, _ in lines], (to_query, to_key, to_key, back)


def random_toy(words: list[str], seed: int) -> tuple[Floats, list[str], tuple[Floats, ...]]:
    """As a Transformer starts out: every query and key has dimensions of spread 1."""
    rngs = [np.random.default_rng([seed, zlib.crc32(word.encode())]) for word in words]
    x = np.array([rng.normal(size=RANDOM_SIZE) for rng in rngs])
    maps = (
        np.random.default_rng(seed).normal(size=(4, 2, RANDOM_SIZE, RANDOM_SIZE)) / RANDOM_SIZE**0.5
    )
    return x, ["random", "also random"], (*maps[:3], np.vstack(list(maps[3])))
