"""A tool's card: its name, then a sketch of how it works or the answer that it gave."""

from collections.abc import Mapping, Sequence

import numpy as np

from engine.arrays import Ints
from ui.marks import Edit, Mark, Selection, Style, Track, arrow, box, circle, text
from ui.picture import Sum, Term, Working
from ui.pictures import Area, bars
from ui.scene.retiming import retimed
from ui.scene.wording import number, numbers, short
from ui.views.ranking import large_web
from ui.views.embedding import answer_working

from .lettering import paragraph
from .three_tools import DIM, SHOWN, STEPS, TOOLS, Answers, heard

SKETCH_FRAMES = 4


def heading(id: str, width: float, *, lit: bool, click: Edit | None = None) -> list[Mark]:
    tool = TOOLS[id]
    touch = Style(color=tool.color)
    if click:
        touch |= Style(click=click, tip=f"Choose {tool.name}")
    color, middle = "paper" if lit else tool.color, width / 2
    return [
        box("head", 6, 4, width - 12, 50, fill=lit or 0.12, width=1.5, **touch),
        text("name", middle, 20, tool.name, size=18, bold=True, anchor="middle", color=color),
        text("move", middle, 40, tool.move.lower(), size=14, anchor="middle", color=color),
    ]


def sketch(id: str, width: float) -> list[Mark]:
    """A moving reminder of the tool's own chapter. It shows no numbers."""
    tool, middle, t = TOOLS[id], width / 2, np.linspace(0, 1, SKETCH_FRAMES)
    look, marks = Style(color=tool.color), []
    if id == "rank":
        hub, r = (middle, 158), 10 + 14 * t
        for n, (x, y) in enumerate([(-58, 108), (56, 104), (-52, 210), (60, 206)]):
            marks += [
                arrow(f"link{n}", (middle + x, y), hub, gaps=(12, r + 3), flow=4, color="muted"),
                circle(f"giver{n}", middle + x, y, 10 - 3 * t, fill=0.2, width=2, **look),
            ]
        marks.append(circle("hub", *hub, r, **look))
    elif id == "alike":
        for n, side in enumerate((-1, 1)):
            place = middle + side * (62 - 51 * t), 208 - 48 * t
            for m, aside in enumerate((-36, 36)):
                company = middle + aside, 108
                marks.append(arrow(f"pull{n}{m}", place, company, gaps=(11, 10), color="muted"))
            marks += [
                circle(f"company{n}", middle + 36 * side, 108, 7, fill=0.2, width=2, **look),
                circle(f"twin{n}", *place, 9, **look),
            ]
    else:
        for n, final in enumerate((2, 17, 2, 7)):
            key, thickness = (middle + 56, 106 + 35 * n), 7 + (final - 7) * t
            ends, pale = ((middle - 48, 158), key), look | Style(opacity=0.55)
            marks += [
                arrow(f"line{n}", *ends, width=thickness, head=False, bend="s", **pale),
                circle(f"key{n}", *key, 9, fill=0.2, width=2, **look),
            ]
        marks.append(circle("query", middle - 54, 158, 14, **look))
    return [
        *marks,
        text("asks", middle, 258, tool.question, size=18, bold=True, anchor="middle", **look),
        text("gives", middle, 281, tool.gives, size=14, anchor="middle", color="muted"),
    ]


def what_it_heard(id: str, given: Sequence[str]) -> str:
    return {
        "rank": "the same whatever is asked",
        "alike": f"like {short(given[-1])}, on any occasion",
        "fit": f"after {', '.join(short(name, 18) for name in given)}",
    }[id]


def answer_marks(
    id: str,
    answers: Answers,
    step_at: Ints,
    pinned: Answers | None,
    *,
    width: float,
    bottom: float,
    opacity: Track = 1,
) -> list[Mark]:
    tool, result = TOOLS[id], answers.result(id)
    names = result.names[:SHOWN]
    marks = [
        text("asks", 8, 72, tool.question, size=16, bold=True, color=tool.color),
        *paragraph(
            "heard", 8, 91, what_it_heard(id, answers.given), width - 14, 13, 2, color="muted"
        ),
    ]
    if not names:
        return [*marks, text("none", 8, 144, "Nothing else is left.")]
    old = pinned and pinned.result(id)
    was = dict(zip(old.names, old.values[-1].tolist(), strict=True)) if old else {}
    top = 122
    return marks + bars(
        "answer",
        Area(8, top, width - 10, top + (bottom - top) * len(names) / SHOWN),
        names,
        result.values[step_at, :SHOWN],
        colors=[tool.color] + ["muted"] * (len(names) - 1),
        picks=[(id, name) for name in names],
        ghosts=[was.get(name) for name in names],
        top=None if id == "rank" else 1,
        ranked=False,
        digits=2 if result.values[-1, 0] >= 0.1 else 3,
        opacity=opacity,
    )


def card_working(
    answers: Answers, steps_at: Mapping[str, Ints], selected: Selection
) -> Working | None:
    if len(selected) != 2 or selected[0] not in TOOLS:
        return None
    id, name = selected
    if name not in answers.result(id).names:
        return None
    if id == "alike":
        return answer_working(answers.nearest, answers.models, steps_at[id], ("answer", name))
    if id == "fit":
        return retimed(_fit_working(answers, name), steps_at[id])
    by_round = large_web.working(answers.web, ("node", name))
    return by_round and retimed(by_round, np.array(answers.rounds)[steps_at[id]])


def _fit_working(answers: Answers, name: str) -> Working:
    model, given = answers.models[-1], answers.given
    row, free = model.labels.index(name), [each not in given for each in model.labels]
    sizes = np.array([len(heard(given, step)) for step in range(STEPS)])
    terms = [Term(["nothing heard yet" * bool(size == 0) for size in sizes], "", 0)]
    for place, song in enumerate(given):
        dot = float(model.company_vectors[model.labels.index(song)] @ model.vectors[row])
        terms.append(
            Term(
                [f"with {short(song)}" * bool(place < size) for size in sizes],
                [f"{number(dot, 2)} ÷ {size} ÷ √{DIM}" for size in sizes],
                dot * (place < sizes) / np.maximum(sizes, 1) / DIM**0.5,
            )
        )
    matches = np.array([each.matches[0] for each in answers.attention], float)
    raised, totals = np.exp(matches[:, row]), np.exp(matches[:, free]).sum(axis=1)
    hows = [f"{a} ÷ {b}" for a, b in zip(numbers(raised), numbers(totals), strict=True)]
    weights = [each.weights[0, row] for each in answers.attention]
    return Working(
        f"How well {short(name)} fits",
        [
            Sum(terms, "its match", matches[:, row]),
            Sum([Term("e to the match, over all", hows, raised / totals)], "its weight", weights),
        ],
        "Each line starts from a dot product of two of word2vec’s vectors.",
    )
