"""What `job` says at each step, of whatever questions and weeks it is given."""

from collections.abc import Sequence

import numpy as np

import engine
from engine.errors import quoted
from ui.scene.wording import listed, number, percent, short

from .._shared.cast import MESSAGES
from .._shared.messages import read_messages, without
from .meanings import Weighed, ranks

ORDINALS = ("first", "second")
GUESSED = {
    "pages": "You chose passing it around. See what it answers.",
    "words": "You chose predicting the company. See what it answers.",
    "masks": "You chose weighing the company. See whether the other two fall short.",
}
APART = 0.2  # masks whose weights differ by less than this in all are much the same
RISE = 2  # places; near-equals swap one place by chance


def most_asked(names: Sequence[str]) -> str | None:
    """By the office's messages among these people, if any pass between them."""
    office = read_messages(MESSAGES)
    absent = set(office.rows) - set(names)
    if len(absent) == len(office.rows) or not (here := without(office, absent)).weights.nnz:
        return None
    ranking = engine.pagerank(here)
    return str(ranking.labels[ranking.scores.argmax()])


def by_messages(names: Sequence[str]) -> str:
    favourite = most_asked(names)
    answer = (
        f"Passing it around the office’s messages says {favourite}, and {favourite} again."
        if favourite
        else "These people have no messages to pass around, and it would not help."
    )
    return f"{answer} PageRank gives each person one number, and never hears the question."


def captions(weighed: Weighed, person: str, guess: str) -> list[str]:
    asking = GUESSED.get(guess) or (
        "Two jobs, and the same people. Which of the three tools can tell who is right for each?"
        " Click your guess."
    )
    return [
        asking,
        by_messages(weighed.names),
        one_vector(weighed, person),
        *(line for job in (0, 1) for line in (mask(weighed, person, job), ranking(weighed, job))),
        verdict(weighed, person, guess),
    ]


def one_vector(weighed: Weighed, person: str) -> str:
    first, second = (number(score, 2) for score in weighed.plain[weighed.names.index(person)])
    return (
        "One vector hears the question, but was fixed before it: an equal blend of the whole week."
        f" Like “bank”, {short(person)} has one place for both jobs, and scores {first} and"
        f" {second}."
    )


def unknown_words(weighed: Weighed, job: int) -> str:
    unknown = [quoted(short(word, 16)) for word in weighed.jobs[job].unknown]
    return f" It does not know {listed(unknown, 3)}." if unknown else ""


def mask(weighed: Weighed, person: str, job: int) -> str:
    question, name = f"the {ORDINALS[job]} question", short(person)
    if not weighed.jobs[job].known:
        return (
            f"No word of {question} is known, so it seeks nothing and {name}’s week is weighed"
            f" equally.{unknown_words(weighed, job)}"
        )
    if not weighed.sharpness:
        return f"With no sharpness, {question} weighs all of {name}’s week alike: one vector again."
    activity, weight = weighed.heaviest(person, job)
    fits = person not in weighed.misfits(job)
    return (
        f"Let {question} be the query, and weigh {name}’s week by how well each part answers it. "
        + ("The most" if fits else "Nothing fits, but the most")
        + f", {percent(weight)}, goes to {short(activity)}.{unknown_words(weighed, job)}"
    )


def ranking(weighed: Weighed, job: int) -> str:
    names, misfits = weighed.names, weighed.misfits(job)
    if not weighed.jobs[job].known:
        return (
            "With no known word there is no ranking. Use words from the descriptions, or add some."
        )
    if len(misfits) == len(names):
        return (
            f"Nothing in anyone’s week fits the {ORDINALS[job]} question, so the order means"
            " little."
        )
    most = len(names) if len("".join(names)) < 80 else 2  # long names would overflow the caption
    weeks = "weeks" if len(misfits) > 1 else "week"
    lacking = f" Nothing fits in the {weeks} of {listed(misfits, most)}." if misfits else ""
    best = listed(weighed.fitting(job), min(most, 5))
    return f"With a mask each, the best placed: {best}.{lacking}"


def verdict(weighed: Weighed, person: str, guess: str) -> str:
    name, row = short(person), weighed.names.index(person)
    for job in (0, 1):
        if not weighed.jobs[job].known:
            return (
                f"No word of the {ORDINALS[job]} question is known, so it ranks nobody."
                f"{unknown_words(weighed, job)} It knows only the words in the descriptions."
            )
    unknown = unknown_words(weighed, 0) or unknown_words(weighed, 1)
    if not weighed.sharpness:
        return (
            f"With no sharpness every part weighs the same: both masks are the one vector.{unknown}"
        )
    if lacking := [job for job in (0, 1) if person in weighed.misfits(job)]:
        return (
            f"Nothing in {name}’s week fits the {' or the '.join(ORDINALS[j] for j in lacking)}"
            " question, and a mask is built only from what is there."
            f" {who_can(weighed, lacking[0])}{unknown}"
        )
    if np.abs(weighed.weights[row, 0] - weighed.weights[row, 1]).sum() < APART:
        return f"Both questions weigh {name}’s week much alike, so the two masks agree.{unknown}"
    first, second = (short(weighed.heaviest(person, job)[0], 20) for job in (0, 1))
    wearing = f"{name} wears two masks: {first} for job 1, {second} for job 2."
    if first == second:
        wearing = f"Both of {name}’s masks lean on {first}."
    if not (rise := largest_rise(weighed, person)):
        return (
            f"{wearing} But nobody who fits rises more than a place, so here one vector does about"
            f" as well.{unknown}"
        )
    moral = f" The tool that fits is attention{', as you guessed' if guess == 'masks' else ''}."
    return f"{wearing} {rise}{unknown or moral}"


def who_can(weighed: Weighed, job: int) -> str:
    if not (able := weighed.fitting(job)):
        return f"Nobody fits job {job + 1}."
    activity, _ = weighed.heaviest(able[0], job)
    return f"For job {job + 1}, ask {listed(able, 2)}: {short(able[0], 12)} has {short(activity)}."


def largest_rise(weighed: Weighed, person: str) -> str:
    """Of someone who fits a job, and whom one vector buries. The person in view comes first."""
    rises = [
        (name == person, was - now, name, job, was, now)
        for job in (0, 1)
        for name, was, now in zip(
            weighed.names, ranks(weighed.plain[:, job]), ranks(weighed.scores[:, job]), strict=True
        )
        if was - now >= RISE and name in weighed.fitting(job)
    ]
    if not rises:
        return ""
    *_, name, job, was, now = max(rises)
    return f"For job {job + 1}, one vector buries {short(name, 12)} at #{was}; with masks, #{now}."
