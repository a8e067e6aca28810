"""The sums behind the numbers of `predict`, at every stage of training."""

import numpy as np

from engine.arrays import Floats, argsort_descending
from ui.marks import Selection
from ui.picture import Sum, Term, Working
from ui.scene.wording import number, numbers, short

from .predict_contest import NAMES, SAMPLES, Contest, label_name
from .predict_pictures import LIKELIEST, Asking


def predict_working(contest: Contest, asking: Asking, selected: Selection) -> Working | None:
    match selected:
        case ("loss", entrant):
            surprises = np.array([stage[entrant].surprises for stage in contest.stages])
            note = (
                f"Surprise is −ln of the chance given to the true word. There are {contest.guesses}"
                " guesses in all."
            )
            return Working(
                f"{NAMES[entrant]}: surprise, place by place",
                [_by_place(contest, surprises, contest.losses(entrant))],
                note,
            )
        case ("floor",):
            note = (
                "Where sentences that start alike go on differently, even knowing them all by heart"
                " leaves a guess. Only peeking can get below this."
            )
            return Working(
                "The least possible surprise",
                [_by_place(contest, contest.least[None], np.array([contest.floor]))],
                note,
            )
        case ("valid", entrant):
            return _valid(contest, entrant)
        case ("share", place) if int(place) < len(asking.names):
            return _share(asking, int(place))
        case ("chance", label) if label in asking.models[-1].labels:
            return _chance(asking, asking.models[-1].labels.index(label))
    return None


def _by_place(contest: Contest, surprises: Floats, total: Floats) -> Sum:
    terms = [
        Term(
            f"guess {place}",
            [f"{each} ÷ {contest.guesses}" for each in numbers(column, 2)],
            column / contest.guesses,
        )
        for place, column in enumerate(surprises.T, 1)
    ]
    return Sum(terms, "loss", total)


def _valid(contest: Contest, entrant: str) -> Working:
    stages = [stage[entrant] for stage in contest.stages]
    different = np.array(
        [
            len({tuple(s) for s, valid in zip(each.samples, each.valid, strict=True) if valid})
            for each in stages
        ]
    )
    valid = np.array([sum(each.valid) for each in stages])
    terms = [
        Term("different sentences", "", different),
        Term("repeats of those", "", valid - different),
    ]
    return Working(
        f"{NAMES[entrant]}: valid sentences in {SAMPLES} samples",
        [Sum(terms, "valid", valid)],
        "Each sample is drawn a word at a time, from nothing. It is valid if it is one of the"
        " training sentences, word for word.",
    )


def _share(asking: Asking, place: int) -> Working:
    heads = np.array([guess.weights[:, place] for guess in asking.guesses]).T
    if len(heads) == 1:
        terms, note = (
            [Term("an equal share", f"1 ÷ {len(asking.names)}", heads[0])],
            "An average cannot choose.",
        )
    else:
        terms = [
            Term(f"head {n}", [f"{w} ÷ {len(heads)}" for w in numbers(head)], head / len(heads))
            for n, head in enumerate(heads, 1)
        ]
        note = (
            "Each head has its own query, keys and softmax. The last word’s own vector is then"
            " added to their blend."
        )
    return Working(
        f"The share of “{short(asking.names[place])}”",
        [Sum(terms, "share", asking.shares[:, place])],
        note,
    )


def _chance(asking: Asking, row: int) -> Working:
    labels, chances = asking.models[-1].labels, asking.chances
    scores = np.array([guess.scores for guess in asking.guesses])
    scores -= scores.max(axis=1, keepdims=True)
    raised = np.exp(scores)
    totals = raised.sum(axis=1)
    named = list(dict.fromkeys([*argsort_descending(chances[-1])[:LIKELIEST].tolist(), row]))
    terms = [
        Term(label_name(labels[k]), [f"e^{s}" for s in numbers(scores[:, k], 2)], raised[:, k])
        for k in named
    ]
    if others := len(labels) - len(named):
        terms.append(Term(f"{others} more", "", np.delete(raised, named, axis=1).sum(axis=1)))
    titles = [
        f"The chance of “{short(label_name(labels[row]))}”: {number(part)} ÷ {number(total)} ="
        f" {number(chance)}"
        for part, total, chance in zip(raised[:, row], totals, chances[:, row], strict=True)
    ]
    note = (
        "A word’s score is its row of U times h. The top score is taken off them all, which changes"
        " no chance."
    )
    return Working(titles, [Sum(terms, "total to divide by", totals)], note)
