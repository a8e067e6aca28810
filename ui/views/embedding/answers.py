"""A question put to vectors at each stage of their training, and its answers."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

import numpy as np

from engine.arrays import Floats
from engine.embedding import Vectors

from ...scene.wording import listed, number, short

ANSWERS = 8


@dataclass(frozen=True)
class Question:
    kind: Literal["nearest", "gap", "analogy"]
    title: str
    about: list[str]
    remark: str = ""  # on words that could not be used
    prefix: str = ""  # goes before a name that is a number, which would be mistaken for a score

    def put_to(self, model: Vectors, k: int) -> list[tuple[str, float]]:
        if self.kind == "gap":
            return model.fill(self.about, k)
        if self.kind == "nearest":
            return model.nearest(self.about[0], k)
        a, b, c = self.about
        return model.analogy(a, b, c, k)

    def written(self, name: str, most: int = 24) -> str:
        return (self.prefix if name.isdecimal() else "") + short(name, most)


def nearest_to(label: str, remark: str = "", prefix: str = "") -> Question:
    written = Question("nearest", "", [label], prefix=prefix).written(label)
    return Question("nearest", f"Nearest to {written}", [label], remark, prefix)


@dataclass(frozen=True)
class Answer:
    question: Question
    leaders: list[list[tuple[str, float]]]  # the best answers at each stage
    scores: Floats  # (stages, words): of the last stage's leaders

    @classmethod
    def of(cls, models: Sequence[Vectors], question: Question) -> "Answer":
        leaders = [question.put_to(model, ANSWERS) for model in models]
        words = [word for word, _ in leaders[-1]]
        involved = list(dict.fromkeys([*question.about, *words]))
        rows = [models[-1].labels.index(word) for word in involved]
        scores = []
        for model in models:
            # Asking among these few alone spares a second sort of the whole vocabulary.
            company = model.company_vectors[rows if question.kind == "gap" else []]
            few = dict(question.put_to(Vectors(involved, model.vectors[rows], company), len(rows)))
            scores.append([few[word] for word in words])
        return cls(question, leaders, np.array(scores))

    @property
    def words(self) -> list[str]:
        return [word for word, _ in self.leaders[-1]]

    def standing(self, stage: int) -> str:
        best = [
            f"{self.question.written(word, 18)} ({number(score, 2)})"
            for word, score in self.leaders[stage][:3]
        ]
        return f"{self.question.remark}{self.question.title}: {listed(best) or 'nothing else'}."
