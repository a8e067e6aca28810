"""Each tool, run on each table. Whatever the tool, its result is a number for each row."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from functools import partial
from typing import Any

import numpy as np

import engine
from engine import Company, InputError, tables
from engine.arrays import Floats, Ints
from engine.attention import Attention
from engine.embedding import Vectors, train_word2vec
from ui.scene import Pick, Sum, Term, Working, explains, read_typed, retimed
from ui.scene.wording import listed, number, product, short
from ui.views import softmax_sum
from ui.views.embedding import Answer, answer_pick, nearest_to
from ui.views.ranking import Rounds, Web, page_pick, read_toy, score_pick

from .cells import SECONDS

DAMPING, DIMENSIONS = 0.85, 16
READ_AT_LEAST = 20_000  # tokens; a small table is read again and again
KEPT_AT = (0, 0.02, 0.3, 1)  # shares of the training: most of the moving happens early
MOST_TERMS = 8

Picker = Callable[[str], Pick]  # never a closure, which could not be pickled


@dataclass(frozen=True)
class Result:
    table: Company
    heading: str
    how: str  # literally what was computed
    values: dict[str, Floats]  # for each row that has a number, its value at each stage
    pick: Picker  # a row's arithmetic, stage by stage
    verdict: str  # what leads up to the winners
    asker: str = ""
    passed_over: frozenset[str] = frozenset()  # rows that have a number but cannot win
    matches: dict[str, tuple[float, Picker]] = field(default_factory=dict)  # attention's

    @property
    def ranked(self) -> list[str]:
        running = [name for name in self.values if name not in self.passed_over]
        return sorted(running, key=lambda name: -round(self.values[name][-1], 9))

    @property
    def finding(self) -> str:
        if not (ranked := self.ranked):
            return "In this table it has nothing to choose from."
        top = self.values[ranked[0]][-1]
        best = [name for name in ranked if self.values[name][-1] > top - 1e-9]
        return f"{self.verdict} {listed(best, 2)} ({number(top, 2)}{' each' if best[1:] else ''})."


Results = dict[str, Result]


def results(
    links: str, sentences: str, follows: str, asked: str, seed: int
) -> Iterator[tuple[str, Result]]:
    """A cell at a time, so that a browser can answer between them."""
    with _naming("Links"):
        pages = Web.of(read_toy(links), "", DAMPING)
    with _naming("Follows"):
        people = Web.of(read_toy(follows), "", DAMPING).company
    with _naming("Sentences"):
        reading = read_typed(sentences)
        words = engine.textrank(reading).word_company
        if not words.rows:
            raise InputError(
                "Write two words together, like “Hot tea”. “The” and “is” are skipped."
            )
    kept = [[word for word in each if word not in reading.stop_words] for each in reading.tokens]

    def asker(table: Company, usual: int = 0) -> str:
        return asked if asked in table.rows else table.rows[usual % len(table.rows)]

    web = pages.company
    yield "pagerank", _ranked(pages)
    yield "deepwalk", _walked(web, asker(web), seed)
    yield "gat", _attended(web, asker(web))
    yield "textrank", _ranked(Web.of(words, "", DAMPING, noun="word"))
    # A window of 1 trains on just the pairs that the table counts.
    yield "word2vec", _embedded(words, asker(words), kept, "these pairs", 1, seed)
    yield "attention", _attended(words, asker(words))
    yield "follow", _personalised(people, asker(people))
    yield "people", _walked(people, asker(people), seed)
    # The second person, since the toy's first has only two to weigh, and they tie.
    yield "graphrec", _attended(people, asker(people, 1))


@contextmanager
def _naming(table: str) -> Iterator[None]:
    try:
        yield
    except InputError as error:
        raise InputError(f"In “{table}”: {error}") from None


def _marked(table: Company, name: str) -> list[str]:
    return [table.rows[j] for j in sorted(tables.neighbours(table.table, table.rows.index(name)))]


def _score(web: Web, rounds: Ints, name: str) -> Pick:
    own = score_pick(web, name)
    return Pick(own.selection, lambda: retimed(own.explain(), rounds))


def _authority(run: Rounds, name: str) -> Pick:
    return page_pick(run, name, prefix="").named("authority", name)


def _ranked(web: Web) -> Result:
    rounds = np.minimum([0, 1, 2, len(web.scores)], len(web.scores) - 1)

    how = (
        f"Each row splits its score among the columns it marks, until the scores settle. Damping is"
        f" {DAMPING}."
    )
    scores = dict(zip(web.company.rows, web.scores[rounds].T, strict=True))
    pick = partial(_score, web, rounds)
    return Result(web.company, "highest score", how, scores, pick, "The highest score goes to")


def _personalised(table: Company, person: str) -> Result:
    run = Rounds.of(table, damping=DAMPING, restart={person: 1}, start={person: 1})
    run = replace(run, shown=np.minimum([0, 1, 2, run.ranking.rounds], run.ranking.rounds))
    scores, me = dict(zip(table.rows, run.scores.T, strict=True)), short(person, 10)
    unreached = (name for name, score in scores.items() if not score[-1])
    return Result(
        table,
        f"for {me} to follow",
        f"Personalised PageRank: every teleport lands on {me}. Grey bars cannot be suggested: they"
        f" are {me}, and those already followed.",
        scores,
        partial(_authority, run),
        f"Of those {me} could follow, the best score goes to",
        person,
        frozenset([person, *_marked(table, person), *unreached]),
    )


def _walked(table: Company, asker: str, seed: int) -> Result:
    walks = engine.random_walks(table, length=20, seed=seed) if tables.count(table.table) else []
    return _embedded(table, asker, walks, "random walks along the 1s", 3, seed)


def _embedded(
    table: Company, asker: str, text: list[list[str]], source: str, window: int, seed: int
) -> Result:
    models: list[Vectors] = []
    cosines: dict[str, Floats] = {}
    answer = Answer(nearest_to(asker), [], np.empty((0, 0)))
    if any(asker in sentence for sentence in text):
        epochs = int(np.clip(READ_AT_LEAST // sum(map(len, text)), 2, 400))
        options: dict[str, Any] = {"dim": DIMENSIONS, "negatives": 3, "min_count": 1, "seed": seed}
        steps = train_word2vec(text, window=window, epochs=epochs, read_at=KEPT_AT, **options)
        for done, model in steps:
            models += [model.copy() for due in KEPT_AT[len(models) :] if done >= due]
        leaders = [model.nearest(asker, len(model.labels)) for model in models]
        by_name = [dict(each) for each in leaders]
        cosines = {name: np.array([each[name] for each in by_name]) for name, _ in leaders[-1]}
        answer = Answer(nearest_to(asker), leaders, np.array([*cosines.values()]).T)
    me = short(asker, 10)
    return Result(
        table,
        f"most like {me}",
        f"word2vec trains on {source}, and gives each row an embedding. A bar is its cosine"
        f" similarity with that of {me}.",
        {name: cosines[name] for name in table.rows if name in cosines},
        partial(answer_pick, answer, models, np.arange(len(models))),
        f"Most like {me}:",
        asker,
    )


@dataclass(frozen=True, eq=False)
class Asked:
    """One row's attention to the rows that it marks, and its arithmetic."""

    me: str
    names: list[str]
    columns: Sequence[str]
    query: Floats
    keys: Floats
    found: Attention

    def match(self, name: str) -> Pick:
        return _match(self, name)

    def weights(self, _: str) -> Pick:
        return _weights(self)


@explains("match")
def _match(asked: Asked, name: str) -> Working:
    i, me = asked.names.index(name), asked.me
    terms = [
        Term(f"column {short(column, 14)}", product(q, k, 0 if q % 1 == k % 1 == 0 else 2), q * k)
        for column, q, k in zip(asked.columns, asked.query, asked.keys[i], strict=True)
        if q
    ]
    note = f"The two rows, multiplied column by column. The row of {me} is 0 everywhere else."
    total = Sum(terms, "dot product", asked.found.matches[0, i])
    return Working(f"{me} · {short(name)}", [total], note)


@explains("weights")
def _weights(asked: Asked) -> Working:
    row = softmax_sum(asked.names, asked.found.matches, asked.found.weights, 0, MOST_TERMS)
    note = "The softmax: e to the power of each dot product, divided by the total."
    return Working(f"The attention weights of {asked.me}", [row], note)


def _attended(table: Company, asker: str) -> Result:
    """Nothing is learned: the asker's row is the query, and the rows that it marks are the keys."""
    names, me = _marked(table, asker), short(asker, 10)
    rows = tables.dense(table.table[[table.rows.index(name) for name in [asker, *names]]])
    query, keys = rows[:1], rows[1:]
    found = engine.attend(query, keys, keys)
    asked = Asked(me, names, table.columns, query[0], keys, found)
    return Result(
        table,
        f"{me} attends to",
        f"Nothing is trained. The row of {me} is the query, and the rows it marks are the keys."
        " Softmax turns their dot products into weights.",
        {name: np.full(len(SECONDS), found.weights[0, i]) for i, name in enumerate(names)},
        asked.weights,
        f"Here {me} gives the largest weight to",
        asker,
        matches={name: (found.matches[0, i], asked.match) for i, name in enumerate(names)},
    )
