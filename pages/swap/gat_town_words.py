"""What is said about the toy: its captions, and the arithmetic behind each mark."""

from collections.abc import Iterable
from itertools import combinations

import numpy as np

from engine.arrays import Floats, sigmoid
from ui.marks import Edit, Selection
from ui.picture import Button, Sum, Term, Working
from ui.scene.wording import counted, number, numbers, percent, product, short

from .gat_lesson import NAMES, Lesson, Run


def captions(lesson: Lesson) -> list[str]:
    county, left, right = lesson.county, lesson.left, lesson.right
    telling = lesson.telling
    town = county.towns[telling]
    links = counted(len(town.links), "report")
    lines = [
        f"The answer for {short(telling, 14)} is {short(town.answer, 14)}, but it is hidden."
        f" It links to {links}. Both sides start with an equal split, and have yet to learn what"
        " any word means."
    ]
    for frame, step in enumerate(lesson.steps[1:], 1):
        marks = (
            f"Hidden towns right: {left.marks[frame]} with {NAMES[left.scoring]},"
            f" {right.marks[frame]} with {NAMES[right.scoring]}."
        )
        attention = listening(right, telling, frame)
        lines.append(f"Step {step}, on {len(county.known)} known towns. {attention} {marks}")
    lines[-1] = f"{marks} {rivalry(lesson) or f'{attention} {verdict(lesson)}'}"
    return lines


def chance(lead: float) -> str:
    """Never rounded to a certainty."""
    share = sigmoid(lead)
    return ">99%" if share > 0.99 else "<1%" if share < 0.01 else percent(share)


def saying(run: Run, report: str) -> str:
    return f"“{short(' '.join(run.county.reports[report]), 20)}”"


def listening(run: Run, town: str, frame: int) -> str:
    name, report = short(town, 14), run.favourite(town, frame)
    if not run.county.towns[town].links:
        return f"{name} has no links, so nothing to go on."
    if report is None:
        return f"{name} still splits its attention equally."
    share = percent(run.weight(town, report)[frame])
    return f"{name} gives {share} of its attention to {saying(run, report)}."


def verdict(lesson: Lesson) -> str:
    left, right = (
        sum(run.is_right(town)[-1] for town in lesson.county.hidden)
        for run in (lesson.left, lesson.right)
    )
    if lesson.left.scoring != "equal":
        return ""
    if right > left:
        return "The known towns taught it whom to trust."
    return "Here, learning the weights " + ("gains nothing." if right == left else "does harm.")


def rivalry(lesson: Lesson) -> str:
    """Of two hidden towns with the same reports and opposite answers, if there are such."""
    towns = lesson.county.towns
    for a, b in combinations(lesson.county.hidden, 2):
        if set(towns[a].links) != set(towns[b].links) or towns[a].answer == towns[b].answer:
            continue
        said = [f"{short(a, 10)} and {short(b, 10)} need opposite answers from the same reports."]
        if sorted(towns[a].words) == sorted(towns[b].words):
            return f"{said[0]} No word tells them apart, so nothing can get both right."
        for run in (lesson.left, lesson.right):
            first, second = run.favourite(a), run.favourite(b)
            if run.scoring == "gat":
                said.append("GAT has one order of reports for every town.")
            elif first and second and first != second:
                picks = f"{saying(run, first)} and {saying(run, second)}"
                said.append(f"GATv2 lets each pick its own: {picks}.")
        if len(said) > 1:
            return " ".join(said)
    return ""


def working(lesson: Lesson, selected: Selection) -> Working | None:
    towns, reports = lesson.county.towns, lesson.county.reports
    run = lesson.left if selected[1:2] == ("left",) else lesson.right
    match selected:
        case ("score", _):
            return score_working(run)
        case ("town", _, town) if town in towns:
            return town_working(run, town)
        case ("report", _, report) if report in reports:
            return report_working(run, report)
        case ("link", _, town, report) if town in towns and report in towns[town].links:
            return link_working(run, town, report)
    return None


def share_terms(names: Iterable[str], matches: Floats, weights: Floats) -> list[Term]:
    """A softmax, written out. `matches` and `weights` are (neighbours, frames)."""
    totals = numbers(np.exp(matches.astype(float)).sum(axis=0), 2)
    return [
        Term(
            name, [f"exp({m}) ÷ {t}" for m, t in zip(numbers(row, 2), totals, strict=True)], weight
        )
        for name, row, weight in zip(names, matches, weights, strict=True)
    ]


def blend_terms(names: Iterable[str], weights: Floats, votes: Floats) -> list[Term]:
    """Weight times vote. Both are (neighbours, frames)."""
    return [
        Term(name, [product(*pair, 2) for pair in zip(weight, vote, strict=True)], weight * vote)
        for name, weight, vote in zip(names, weights, votes, strict=True)
    ]


def described(run: Run, town: str) -> list[str]:
    return [f"{short(each, 12)} {saying(run, each)}" for each in run.county.towns[town].links]


def score_working(run: Run) -> Working:
    towns = run.county.towns
    terms = [
        Term(short(town), f"the answer is {short(towns[town].answer)}", 1.0 * run.is_right(town))
        for town in run.county.hidden
    ]
    return Working(
        f"Hidden towns, with {NAMES[run.scoring]}",
        [Sum(terms, "guessed right", [int(mark.split()[0]) for mark in run.marks])],
        "Training never saw these answers. An even chance does not count as right.",
    )


def town_working(run: Run, name: str) -> Working:
    town, lead = run.county.towns[name], run.lead(name)
    first, second = (short(answer, 14) for answer in run.answers)
    weights = np.array([run.weight(name, report) for report in town.links])
    votes = np.array([run.vote(report) for report in town.links])
    terms = blend_terms(described(run, name), weights, votes) or [Term("no links", "", 0)]
    return Working(
        f"{short(name)}, with {NAMES[run.scoring]}: weight × vote",
        [Sum(terms, f"lead for {first}", lead)],
        [
            f"Votes are learned too; a negative one is for {second}. The chance of {first} is"
            f" σ({number(each, 2)}) = {chance(each)}. The answer is {short(town.answer)}."
            for each in lead
        ],
        buttons=[
            Button("Reveal it" if town.hidden else "Hide it", Edit("hide", (name,))),
            Button("Change it", Edit("flip", (name,))),
            Button("Link to…", Edit("link", (name,)), asks=""),
            Button("Remove", Edit("remove", (name,))),
        ],
    )


def link_working(run: Run, town: str, report: str) -> Working:
    links = run.county.towns[town].links
    matches = np.array([run.match(town, each) for each in links])
    weights = np.array([run.weight(town, each) for each in links])
    return Working(
        f"How {short(town)} splits its attention",
        [Sum(share_terms(described(run, town), matches, weights), "all of it", 1)],
        (
            "Every match is held at 0, so the split is equal."
            if run.scoring == "equal"
            else (
                "Each match is learned from the words of the two pages. Its exp is divided by the"
                " sum of them all."
            )
        ),
        buttons=[Button(f"Cut the link to {short(report)}", Edit("unlink", (town, report)))],
    )


def report_working(run: Run, report: str) -> Working:
    readers = [name for name, town in run.county.towns.items() if report in town.links]
    terms = [Term(short(town), "", run.weight(town, report)) for town in readers]
    total = [each.weights[:, [run.row(report)]].sum() for each in run.results]
    said = " ".join(run.county.reports[report])
    return Working(
        f"The attention that {short(report)} gets",
        [Sum(terms or [Term("nobody links to it", "", 0)], "in all", total)],
        [
            f"Its vote for {short(run.answers[0])} is {vote}."
            for vote in numbers(run.vote(report), 2)
        ],
        buttons=[
            Button("Reword", Edit("reword", (report,)), asks=said),
            Button("Remove", Edit("remove", (report,))),
        ],
    )
