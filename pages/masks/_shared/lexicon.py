"""Hand-set places for `weigh` and `learn`: across means river, and up means money."""

import math
from collections.abc import Iterable, Mapping

Place = tuple[float, float]

HAND_SET_QUERY: Place = (1.5, 1.5)
REACH = 4  # how far anything can be dragged
TOY: dict[str, Place] = {
    "i": (0.1, 0.5), "sat": (0, 0.6), "on": (0.1, 0.5), "the": (0, 0.5), "river": (2, 0),
    "bank": (1, 1), "took": (0.1, 0.4), "a": (0, 0.5), "loan": (0, 2),
}  # fmt: skip
RIVER: dict[str, Place] = {
    "water": (1.9, 0.1), "stream": (1.9, 0), "creek": (1.8, 0), "lake": (1.7, 0.1),
    "shore": (1.8, 0.1), "fish": (1.6, 0.2), "fishing": (1.7, 0.1), "fished": (1.7, 0.1),
    "boat": (1.5, 0.3), "canoe": (1.7, 0.1), "swim": (1.6, 0), "swam": (1.6, 0),
    "mud": (1.5, 0), "muddy": (1.6, 0), "reeds": (1.7, 0), "ducks": (1.5, 0.1),
    "flood": (1.7, 0.2), "grassy": (1.3, 0), "bridge": (1.3, 0.3), "willow": (1.4, 0),
}  # fmt: skip
MONEY: dict[str, Place] = {
    "money": (0, 2.1), "cash": (0, 1.9), "deposit": (0.3, 1.7), "deposited": (0.2, 1.7),
    "account": (0.1, 1.8), "savings": (0, 1.9), "interest": (0.1, 1.5), "mortgage": (0.1, 2),
    "credit": (0, 1.7), "debt": (0, 1.8), "cheque": (0, 1.8), "teller": (0.1, 1.7),
    "coins": (0.1, 1.6), "pay": (0, 1.5), "paid": (0, 1.5), "borrowed": (0, 1.6),
    "withdrew": (0.1, 1.6), "salary": (0, 1.7), "vault": (0.1, 1.5), "robbed": (0.1, 1.4),
}  # fmt: skip
SMALL_WORDS = (
    "an and at by for from he her his in into is it my near of our she that their they this to was"
    " we went with you"
)
PLACES = dict.fromkeys(SMALL_WORDS.split(), (0.1, 0.4)) | RIVER | MONEY | TOY


def place_words(
    words: Iterable[str], moved: Mapping[str, Place]
) -> tuple[dict[str, Place], list[str]]:
    """A place for every word, and the words whose place is only a stand-in."""
    known, typed = PLACES | dict(moved), dict.fromkeys(words)
    # Dragged words keep their turn in the fan, or the others would shift under the hand.
    places = stand_ins([word for word in typed if word not in PLACES]) | known
    return places, [word for word in typed if word not in known]


def stand_ins(words: list[str]) -> dict[str, Place]:
    """Short arrows for words with no place, fanned out beside the small words."""
    turns = {word: 0.35 - 0.55 * (i % 8) for i, word in enumerate(words)}
    return {
        word: (round(0.45 * math.cos(turn), 2), round(0.45 * math.sin(turn), 2))
        for word, turn in turns.items()
    }
