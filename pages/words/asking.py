"""Three questions for trained vectors: nearest words, fill the gap, and analogies."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

import numpy as np

from engine import InputError
from engine.arrays import Floats, Ints, log_squash, unit
from engine.errors import quoted
from engine.readers.text import tokenize
from engine.vectors import Vectors
from ui.marks import Selection, text
from ui.picture import Panel, Sum, Term, Working
from ui.pictures import Area, bars
from ui.wording import listed, number, numbers, product, short

QUESTIONS = {"nearest": "Nearest words", "gap": "What fills a gap", "analogy": "An analogy"}
ANSWERS = 8
DIMENSIONS_SHOWN = 6
MOST_COMPANY = 20
WIDTH = 200

Query = Callable[[Vectors, int], list[tuple[str, float]]]


@dataclass(frozen=True)
class Answer:
    question: str
    title: str
    about: list[str]  # the words asked about
    remark: str  # on words that could not be used
    query: Query
    leaders: list[list[tuple[str, float]]]  # the best answers at each stage
    scores: Floats  # (stages, words)

    @property
    def words(self) -> list[str]:
        return [word for word, _ in self.leaders[-1]]

    def standing(self, stage: int) -> str:
        best = [
            f"{short(word, 15)} ({number(score, 2)})" for word, score in self.leaders[stage][:3]
        ]
        return f"{self.remark}{self.title}: {listed(best) or 'no other word'}."


def ask(stages: Sequence[Vectors], question: str, typed: str) -> Answer:
    """A question that cannot be answered says why, and the commonest word's neighbours stand in."""
    labels = stages[-1].labels
    try:
        title, about, remark, query = _parse(question, typed, set(labels))
    except InputError as error:
        question, stand_in = "nearest", labels[len(labels) // 20]
        title, about, _, query = _parse(question, stand_in, set(labels))
        remark = f"{error} "
    leaders = [query(stage, ANSWERS) for stage in stages]
    rows = [labels.index(word) for word, _ in leaders[-1]]
    asked = [labels.index(word) for word in about]
    scores = np.array([_parts(stage, question, asked, rows).sum(axis=1) for stage in stages])
    scores = np.exp(scores) if question == "gap" else scores
    return Answer(question, title, about, remark, query, leaders, scores)


def _parse(question: str, typed: str, known: set[str]) -> tuple[str, list[str], str, Query]:
    words = tokenize(typed)
    unknown = listed([quoted(short(word, 20)) for word in words if word not in known])
    lacking = f"The text gives no vector for {unknown}. " if unknown else ""
    if question == "gap":
        company = [word for word in words if word in known][:MOST_COMPANY]
        if not company:
            raise InputError(lacking.strip() or "Write a sentence with ___ for the gap.")
        return "Best in the gap", company, lacking, lambda model, k: model.fill(company, k)
    if len(words) != (3 if question == "analogy" else 1):
        raise InputError(
            "An analogy takes three words." if question == "analogy" else "Ask about one word."
        )
    if lacking:
        raise InputError(lacking.strip())
    if question == "nearest":
        return (
            f"Nearest to {short(words[0])}",
            words,
            "",
            lambda model, k: model.nearest(words[0], k),
        )
    a, b, c = words
    return (
        f"{short(b, 12)} − {short(a, 12)} + {short(c, 12)}",
        words,
        "",
        lambda model, k: model.analogy(a, b, c, k),
    )


def _parts(model: Vectors, question: str, asked: list[int], rows: list[int]) -> Floats:
    """(rows, parts): the terms that add up to each answer's score, or for a gap to its log."""
    if question == "gap":
        matches = model.vectors[rows] @ model.company_vectors[asked].T
        shares: Floats = log_squash(matches) / len(asked)
        return shares
    answers, about = unit(model.vectors[rows]), unit(model.vectors[asked])
    if question == "nearest":
        by_dimension: Floats = answers * about[0]
        return by_dimension
    signs = np.array([-1, 1, 1])
    signed: Floats = answers @ about.T * signs / (np.linalg.norm(signs @ about) or 1)
    return signed


def answer_panel(answer: Answer, stage_at: Ints, pinned: Vectors | None) -> Panel:
    hint = (
        "How well it predicts the rest"
        if answer.question == "gap"
        else "Cosine, in all the dimensions"
    )
    if not answer.words:
        return Panel(
            "answers", WIDTH, [text("none", 8, 56, "There is no other word.")], answer.title
        )
    old = (
        dict(answer.query(pinned, len(pinned.labels)))
        if pinned and set(answer.about) <= set(pinned.labels)
        else {}
    )
    marks = bars(
        "answer",
        Area(8, 36, WIDTH - 6, 324),
        answer.words,
        answer.scores[stage_at],
        colors=["accent"] * len(answer.words),
        picks=[("answer", word) for word in answer.words],
        ghosts=[old.get(word) for word in answer.words],
        top=1,
        digits=2,
    )
    # The bars are the last stage's best words, which earlier need not be the best.
    titles = np.where(stage_at == stage_at[-1], answer.title, "Those who will lead").tolist()
    return Panel("answers", WIDTH, marks, titles, hint)


def answer_working(
    answer: Answer, stages: Sequence[Vectors], stage_at: Ints, selected: Selection
) -> Working | None:
    if selected[:1] != ("answer",) or selected[1] not in answer.words:
        return None
    word, labels = selected[1], stages[-1].labels
    row, asked = labels.index(word), [labels.index(each) for each in answer.about]
    parts = np.array([_parts(stage, answer.question, asked, [row])[0] for stage in stages])[
        stage_at
    ].T
    total, total_name = answer.scores[stage_at, answer.words.index(word)], "its score"
    if answer.question == "nearest":
        pairs = np.array([unit(stage.vectors[[row, asked[0]]]) for stage in stages])[stage_at]
        largest = np.argsort(-np.abs(parts[:, -1]))
        terms = [
            Term(f"dimension {d + 1}", [product(*pair) for pair in pairs[..., d]], parts[d])
            for d in largest[:DIMENSIONS_SHOWN]
        ]
        if len(rest := largest[DIMENSIONS_SHOWN:]):
            terms.append(Term(f"the other {len(rest)}", "", parts[rest].sum(axis=0)))
        note = "Both vectors are first scaled to length 1."
    elif answer.question == "gap":
        terms = [
            Term(
                f"predicts “{short(each)}”",
                [f"log {v} ÷ {len(parts)}" for v in numbers(np.exp(part * len(parts)))],
                part,
            )
            for each, part in zip(answer.about, parts, strict=True)
        ]
        note = "Each is its match with that word’s company vector, squashed."
        total, total_name = np.log(total), "log of its score"
    else:
        terms = [
            Term(f"{sign} {short(each)}", "", part)
            for sign, each, part in zip(
                ("away from", "toward", "toward"), answer.about, parts, strict=True
            )
        ]
        note = f"Each is a cosine, divided by the length of {answer.title}."
    return Working(f"{answer.title}: {short(word)}", [Sum(terms, total_name, total)], note)
