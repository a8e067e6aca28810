"""Each tool, really run on each table."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import cache

import numpy as np

import engine
from engine import Company, InputError
from engine.embedding import Vectors, train_word2vec
from engine.readers import STOP_WORDS
from ui.scene.sample_text import read_typed
from ui.scene.wording import short
from ui.views.embedding import Answer, nearest_to
from ui.views.ranking import read_toy
from ui.views.ranking import Web

from .follow_pictures import Advice
from .gat_lesson import telling_weights
from .graphrec.training import glimpse
from .grid_cells import Absent, Nearness, Result, Scores, Suggested, Weights

READ_AT_LEAST = 20_000  # tokens; a small table is read again and again
KEPT_EVERY = 0.1
MOST_WEIGHED = 8


def results(links: str, sentences: str, follows: str, seed: int) -> dict[str, Result]:
    """The seven cells that need no torch."""
    with _naming("Links"):
        web = read_toy(links)
    with _naming("Follows"):
        people = read_toy(follows)
    with _naming("Sentences"):
        reading = read_typed(sentences)
        words = engine.textrank(reading).word_company
        if not words.rows:
            raise InputError("Write a sentence with two telling words, like “Hot tea”.")
    telling = [[word for word in each if word not in STOP_WORDS] for each in reading.tokens]
    first = next(each for each in telling if len(set(each)) > 1)
    vectors = _nearness(telling, first[0], seed)
    return {
        "pagerank": Scores(Web.of(web, "", 0.85)),
        "deepwalk": _nearness_by_walks(web, seed),
        "textrank": Scores(Web.of(words, "", 0.85, noun="word")),
        "word2vec": vectors,
        "attention": _weighed(vectors.models, list(dict.fromkeys(first))[:MOST_WEIGHED]),
        "follow": Suggested(Advice.of(people, people.rows[0], circle=4, restart=0.3)),
        "people": _nearness_by_walks(people, seed),
    }


@contextmanager
def _naming(table: str) -> Iterator[None]:
    try:
        yield
    except InputError as error:
        raise InputError(f"In “{table}”: {error}") from None


def _nearness(sentences: list[list[str]], asked: str, seed: int) -> Nearness:
    epochs = int(np.clip(READ_AT_LEAST // sum(map(len, sentences)), 2, 400))
    models: list[Vectors] = []
    for done, model in train_word2vec(
        sentences, dim=16, window=3, negatives=3, epochs=epochs, seed=seed
    ):
        if done == 1 or done >= len(models) * KEPT_EVERY:
            models.append(model.copy())
    return Nearness(models, Answer.of(models, nearest_to(asked)))


def _nearness_by_walks(web: Company, seed: int) -> Result:
    if not web.weights.nnz:
        return Absent("There are no links to walk along")
    walks = engine.random_walks(web, length=20, seed=seed)
    visited = {thing for walk in walks for thing in walk}
    return _nearness(walks, next(thing for thing in web.rows if thing in visited), seed)


def _weighed(models: list[Vectors], words: list[str]) -> Weights:
    """The first word weighs the others in its sentence."""
    asker, *others = (models[0].labels.index(word) for word in words)
    steps = [
        engine.attend(m.vectors[[asker]], m.company_vectors[others], m.vectors[others])
        for m in models
    ]
    note = (
        "Its query here is its word2vec vector, and each key is how that word is seen as company."
    )
    matches, weights = np.array([(s.matches[0], s.weights[0]) for s in steps], float).swapaxes(0, 1)
    return Weights(words[0], words[1:], matches, weights, note)


@cache
def _gat() -> Weights:
    note = "This is the toy of its own scene: a town learns which weather report to believe."
    return Weights(*telling_weights(), note)


def _graphrec() -> Weights:
    seen = glimpse()
    note = (
        f"This is the toy of its own scene. With these friends, {seen.person} is expected to give"
        f" {short(seen.film)} {seen.ratings[-1]:.1f} stars."
    )
    return Weights(seen.person, seen.friends, seen.matches, seen.weights, note)


# These two also need answers to learn from, so they train on their own scenes' toys.
NETWORKS: dict[str, Callable[[], Weights]] = {"gat": _gat, "graphrec": _graphrec}


def network_result(name: str) -> Result:
    try:
        return NETWORKS[name]()
    except InputError:  # the toys are sound, so it is torch that is missing
        return Absent(
            "This one is trained with torch, which is not installed. Its scene says how to add it"
        )
