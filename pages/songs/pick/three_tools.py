"""All three tools put to one table, each with its stages kept, so that they can be compared."""

from collections.abc import Callable, Generator, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

import engine
from engine import Company, InputError
from engine.arrays import Floats, Ints
from engine.attention import Attention
from engine.embedding import Vectors, train_word2vec
from ui.scene import Progress, keywords, links_of, script
from ui.scene.wording import listed, short
from ui.views.embedding import Answer, nearest_to
from ui.views.ranking import Web

DAMPING, DIM = 0.85, 8
STAGES = 6  # each tool's work is shown in this many
KEPT_AT = (0.03, 0.06, 0.1, 0.2, 0.4, 1)  # shares of word2vec's training


@dataclass(frozen=True)
class Tool:
    color: str
    method: str
    name: str
    question: str
    gives: str


TOOLS = {
    "rank": Tool("pages", "power iteration", "PageRank", "Who matters?", "One score each"),
    "alike": Tool("words", "skip-gram", "word2vec", "Who is like whom?", "One embedding each"),
    "fit": Tool("masks", "query and keys", "attention", "Who fits here?", "New weights each time"),
}


@dataclass(frozen=True)
class Result:
    """One tool's answer."""

    names: list[str]  # the best first
    values: Floats  # (STAGES, names)


@dataclass(frozen=True)
class Answers:
    given: list[str]  # the occasion. word2vec is asked about the last
    seed: int
    web: Web
    models: list[Vectors]  # at each stage
    nearest: Answer
    attention: list[Attention]  # at each stage
    title: Callable[[str], str]

    @property
    def table(self) -> Company:
        return self.web.company

    @property
    def rounds(self) -> Ints:
        """The row of `web.scores` at each stage: the first rounds, then the settled scores."""
        last = len(self.web.scores) - 1
        return np.append(np.minimum(np.arange(STAGES - 1), last), last)

    def result(self, tool: str) -> Result:
        if tool == "rank":
            order = self.web.order
            return Result(
                [self.table.rows[i] for i in order], self.web.scores[self.rounds][:, order]
            )
        if tool == "alike":
            return Result(self.nearest.words, self.nearest.scores)
        labels, weights = self.models[-1].labels, np.array([a.weights[0] for a in self.attention])
        rows = [i for i in np.argsort(-weights[-1], kind="stable") if labels[i] not in self.given]
        return Result([labels[i] for i in rows], weights[:, rows])

    def best(self, tool: str) -> str:
        return next(iter(self.result(tool).names), "")

    def written(self, song: str) -> str:
        """As a caption has it. Where there is no answer, it stays empty."""
        return short(self.title(song)) if song else ""

    @property
    def last(self) -> str:
        return self.written(self.given[-1])

    @property
    def occasion(self) -> str:
        return listed([*map(self.title, self.given)], 3)


def heard(given: Sequence[str], stage: int) -> Sequence[str]:
    """Attention starts with an empty query, and hears the occasion a song at a time."""
    return given[: -(-stage * len(given) // (STAGES - 1))]


def with_company(table: Company) -> list[str]:
    """The things that have a link, in or out. The rest get no vector."""
    links = table.table.sum(axis=0) + table.table.sum(axis=1)
    if not links.any():
        raise InputError("The table is empty. Give at least one cell a count.")
    return [name for name, count in zip(table.rows, links, strict=True) if count]


def ask_all_three(
    table: Company, given: list[str], seed: int, title: Callable[[str], str]
) -> Generator[Progress[Any], None, Answers]:
    pairs = [[a, b] for a, b, count in links_of(table) for _ in range(int(count))]
    models: list[Vectors] = []
    for done, model in train_word2vec(pairs, **_options(seed), read_at=KEPT_AT):
        while len(models) < STAGES and done >= KEPT_AT[len(models)]:
            models.append(model.copy())
        yield Progress(0.95 * done, "Asking all three tools")
    attention = [who_fits(models[-1], heard(given, stage), given) for stage in range(STAGES)]
    nearest = Answer.of(models, nearest_to(given[-1]))
    return Answers(given, seed, Web.of(table, "", DAMPING), models, nearest, attention, title)


def who_fits(model: Vectors, occasion: Sequence[str], taken: Sequence[str]) -> Attention:
    """The occasion, averaged, is the query. Every song that is not taken is a key."""
    company = model.company_vectors[[model.labels.index(song) for song in occasion]]
    query = company.sum(axis=0) / max(1, len(occasion))
    free = [[song not in taken for song in model.labels]]
    return engine.attend([query], model.vectors, model.vectors, allowed=free, scale=DIM**-0.5)


def _options(seed: int) -> dict[str, Any]:
    return dict(dim=DIM, window=1, negatives=5, min_count=1, subsample=0, seed=seed)


def answers_table(answers: Answers) -> dict[str, Any]:
    model, scores = answers.models[-1], answers.web.ranking.scores
    cosines = dict(model.nearest(answers.given[-1], len(model.labels)))
    return {
        "thing": model.labels,
        "PageRank": [float(scores[answers.web.index[name]]) for name in model.labels],
        "cosine similarity to the last": [cosines.get(name, 1.0) for name in model.labels],
        "attention weight": answers.attention[-1].weights[0].tolist(),
    }


def answers_recipe(answers: Answers, table: str) -> str:
    """`table` is the Python that sets `links` and `web`."""
    return script(
        table,
        f"given = {answers.given!r}",
        "scores = engine.pagerank(web).scores",
        "pairs = [[a, b] for a, b, *count in links for _ in range(int(sum(count)) or 1)]",
        f"model = engine.word2vec(pairs{keywords(_options(answers.seed))})",
        "alike = model.nearest(given[-1])",
        "query = model.company_vectors[[model.labels.index(each) for each in given]].mean(axis=0)",
        "keys, free = model.vectors, [[each not in given for each in model.labels]]",
        "names = model.labels",
        f"result = engine.attend([query], keys, keys, allowed=free, scale={DIM}**-0.5).weights[0]",
    )
