"""A question put to vectors at each stage of their training: its answers, and their sums."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

import numpy as np

from engine.arrays import Floats, Ints, log_sigmoid, unit
from engine.embedding import Vectors

from ..marks import Selection, text
from ..picture import Panel, Sum, Term, Working
from ..pictures import Area, bars
from ..scene.wording import listed, number, numbers, product, short

ANSWERS = 8
DIMENSIONS_SHOWN = 6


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


def nearest_to(label: str, remark: str = "", prefix: str = "") -> Question:
    return Question(
        "nearest", f"Nearest to {prefix * label.isdecimal()}{short(label)}", [label], remark, prefix
    )


@dataclass(frozen=True)
class Answer:
    question: Question
    leaders: list[list[tuple[str, float]]]  # the best answers at each stage
    scores: Floats  # (stages, words)

    @classmethod
    def of(cls, stages: Sequence[Vectors], question: Question) -> "Answer":
        labels = stages[-1].labels
        leaders = [question.put_to(stage, ANSWERS) for stage in stages]
        rows = [labels.index(word) for word, _ in leaders[-1]]
        asked = [labels.index(word) for word in question.about]
        parts = [_parts(stage, question.kind, asked, rows) for stage in stages]
        scores = np.array(parts).sum(axis=2)
        return cls(question, leaders, np.exp(scores) if question.kind == "gap" else scores)

    @property
    def words(self) -> list[str]:
        return [word for word, _ in self.leaders[-1]]

    def standing(self, stage: int) -> str:
        best = [
            f"{self.question.prefix * word.isdecimal()}{short(word, 18)} ({number(score, 2)})"
            for word, score in self.leaders[stage][:3]
        ]
        return f"{self.question.remark}{self.question.title}: {listed(best) or 'nothing else'}."


def _parts(model: Vectors, question: str, asked: list[int], rows: list[int]) -> Floats:
    """(rows, parts): the terms that add up to each answer's score, or for a gap to its log."""
    if question == "gap":
        matches = model.vectors[rows] @ model.company_vectors[asked].T
        shares: Floats = log_sigmoid(matches) / len(asked)
        return shares
    answers, about = unit(model.vectors[rows]), unit(model.vectors[asked])
    if question == "nearest":
        by_dimension: Floats = answers * about[0]
        return by_dimension
    signs = np.array([-1, 1, 1])
    signed: Floats = answers @ about.T * signs / (np.linalg.norm(signs @ about) or 1)
    return signed


def answer_panel(
    answer: Answer, stage_at: Ints, pinned: Vectors | None, width: float = 200
) -> Panel:
    hint = (
        "How well it predicts the rest"
        if answer.question.kind == "gap"
        else "Cosine, in all the dimensions"
    )
    if not answer.words:
        return Panel(
            "answers", width, [text("none", 8, 56, "There is nothing else.")], answer.question.title
        )
    old = (
        dict(answer.question.put_to(pinned, len(pinned.labels)))
        if pinned and set(answer.question.about) <= set(pinned.labels)
        else {}
    )
    marks = bars(
        "answer",
        Area(8, 36, width - 6, 324),
        answer.words,
        answer.scores[stage_at],
        colors=["accent"] * len(answer.words),
        picks=[("answer", word) for word in answer.words],
        ghosts=[old.get(word) for word in answer.words],
        prefix=answer.question.prefix,
        top=1,
        digits=2,
    )
    # The bars are the last stage's best words, which earlier need not be the best.
    titles = np.where(
        stage_at == stage_at[-1], answer.question.title, "The leaders to come"
    ).tolist()
    return Panel("answers", width, marks, titles, hint)


def answer_working(
    answer: Answer, stages: Sequence[Vectors], stage_at: Ints, selected: Selection
) -> Working | None:
    if selected[:1] != ("answer",) or selected[1] not in answer.words:
        return None
    word, labels = selected[1], stages[-1].labels
    row, asked = labels.index(word), [labels.index(each) for each in answer.question.about]
    parts = np.array([_parts(stage, answer.question.kind, asked, [row])[0] for stage in stages])[
        stage_at
    ].T
    total, total_name = answer.scores[stage_at, answer.words.index(word)], "its score"
    if answer.question.kind == "nearest":
        pairs = np.array([unit(stage.vectors[[row, asked[0]]]) for stage in stages])[stage_at]
        largest = np.argsort(-np.abs(parts[:, -1]))
        terms = [
            Term(f"dimension {d + 1}", [product(*pair) for pair in pairs[..., d]], parts[d])
            for d in largest[:DIMENSIONS_SHOWN]
        ]
        if len(rest := largest[DIMENSIONS_SHOWN:]):
            terms.append(Term(f"the other {len(rest)}", "", parts[rest].sum(axis=0)))
        note = "Both vectors are first scaled to length 1."
    elif answer.question.kind == "gap":
        terms = [
            Term(
                f"predicts “{short(each)}”",
                [f"log {v} ÷ {len(parts)}" for v in numbers(np.exp(part * len(parts)))],
                part,
            )
            for each, part in zip(answer.question.about, parts, strict=True)
        ]
        note = (
            "Each is its match with that word’s company vector, squashed. The score is e to the"
            " power of the sum."
        )
        total, total_name = np.log(total), "log of its score"
    else:
        terms = [
            Term(f"{sign} {short(each)}", "", part)
            for sign, each, part in zip(
                ("away from", "toward", "toward"), answer.question.about, parts, strict=True
            )
        ]
        note = f"Each is a cosine, divided by the length of {answer.question.title}."
    return Working(f"{answer.question.title}: {short(word)}", [Sum(terms, total_name, total)], note)
