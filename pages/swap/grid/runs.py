"""Each tool, really run on each table."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import cache

import numpy as np

import engine
from engine import Company, InputError
from engine.embedding import Vectors, train_word2vec
from engine.networks import train_graphrec
from engine.readers import STOP_WORDS
from ui.scene import read_typed
from ui.views.embedding import Answer, nearest_to
from ui.views.ranking import Web, read_toy

from .._shared import film_club, towns
from .._shared.advice import Advice
from .._shared.town_training import teach
from .results import Absent, Nearness, Result, Results, Scores, Suggested, Weights

READ_AT_LEAST = 20_000  # tokens; a small table is read again and again
KEPT_EVERY = 0.1
MOST_WEIGHED = 8


def results(links: str, sentences: str, follows: str, seed: int) -> Results:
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
    """A hidden town weighs its reports, as the network trains."""
    county = towns.read_county(towns.REPORTS, towns.TOWNS)
    *_, (_, lesson) = teach(county, "equal", "gat", seed=0)
    assert lesson
    town, run = lesson.telling, lesson.right
    reports = county.towns[town].links
    return Weights(
        town,
        [f"{report}: {' '.join(county.reports[report])}" for report in reports],
        np.column_stack([run.match(town, report) for report in reports]),
        np.column_stack([run.weight(town, report) for report in reports]),
        "This is the toy of its own scene: a town learns which weather report to believe.",
    )


@cache
def _graphrec() -> Weights:
    """The newcomer weighs her friends, as the network trains."""
    club = film_club.read_club(film_club.RATINGS, film_club.FRIENDS)
    person, film = film_club.NEWCOMER, film_club.FILM
    stages = train_graphrec(club.ratings, club.friendships)
    guesses = [model.predict(person, film) for _, model in stages if model]
    return Weights(
        person,
        guesses[0].friends.labels,
        np.array([guess.friends.matches for guess in guesses], float),
        np.array([guess.friends.weights for guess in guesses], float),
        f"This is the toy of its own scene. With these friends, {person} is expected to give"
        f" {film} {guesses[-1].rating:.1f} stars.",
    )


# These two also need answers to learn from, so they train on their own scenes' toys.
NETWORKS: dict[str, Callable[[], Weights]] = {"gat": _gat, "graphrec": _graphrec}


def network_result(name: str) -> Result:
    try:
        return NETWORKS[name]()
    except InputError:  # the toys are sound, so it is torch that is missing
        return Absent(
            "This one is trained with torch, which is not installed. Its scene says how to add it"
        )
