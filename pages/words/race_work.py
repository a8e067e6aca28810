"""Work for each word of text: in this race, and as the vocabulary grows."""

from typing import Any

import numpy as np

from engine.embedding import PRODUCTS_PER_WEIGHT, RACE_MODELS, MultiplyAdds
from ui.marks import Mark, Selection, Style, circle, line, rule, text
from ui.picture import Panel, Sum, Term, Working
from ui.pictures import Area, bars
from ui.scene.wording import number

from .race_lanes import COLORS, NAMES, Moment

WIDTH = 320
PLOT = Area(58, 166, 304, 306)
LARGEST = 10**6
ACROSS = {10: "10", 1_000: "1,000", LARGEST: "a million"}
UP = {10**2: "100", 10**4: "10,000", 10**6: "10⁶", 10**8: "10⁸"}


def work_panel(work: MultiplyAdds, vocabulary: int, pinned: Moment | None) -> Panel:
    marks = bars(
        "work",
        Area(8, 30, WIDTH - 6, 120),
        [NAMES[name] for name in RACE_MODELS],
        np.array([[work.total(name, vocabulary) for name in RACE_MODELS]]),
        colors=[COLORS[name] for name in RACE_MODELS],
        picks=[("work", name, "here") for name in RACE_MODELS],
        ghosts=[pinned[name].work for name in RACE_MODELS] if pinned else None,
        ranked=False,
        digits=0,
    )
    hint = "Words in the vocabulary. Both scales are logs."
    return Panel("work", WIDTH, marks + _growth(work, vocabulary), "Multiplications a word", hint)


def _growth(work: MultiplyAdds, vocabulary: int) -> list[Mark]:
    def across(words: Any) -> Any:
        return np.interp(np.log10(words), (0, 6), (PLOT.left, PLOT.right))

    def up(count: Any) -> Any:
        return np.interp(np.log10(count), (2, 8), (PLOT.bottom, PLOT.top))

    grey, here = Style(color="muted"), across(vocabulary)
    marks = [text("growth", 8, 140, "As the vocabulary grows", size=16, bold=True)]
    for count, name in UP.items():
        marks += [
            rule(f"grid{count}", (PLOT.left, up(count)), (PLOT.right, up(count)), color="faint"),
            text(f"y{count}", PLOT.left - 6, up(count), name, size=12, anchor="end", **grey),
        ]
    for words, name in ACROSS.items():
        x = min(across(words), WIDTH - 32)
        marks.append(text(f"x{words}", x, PLOT.bottom + 12, name, size=12, anchor="middle", **grey))
    marks += [
        rule("here", (here, PLOT.top + 18), (here, PLOT.bottom), dashed=True, color="muted"),
        text("here name", here, PLOT.top + 10, "this text", size=12, anchor="middle", **grey),
    ]
    sizes = np.geomspace(1, LARGEST, 25).astype(int)
    for name in RACE_MODELS:
        tinted = Style(color=COLORS[name])
        ys = up([work.total(name, size) for size in sizes])
        marks.append(line(f"{name}/line", across(sizes), ys, width=2.2, **tinted))
        for where, size in (("here", vocabulary), ("million", LARGEST)):
            total = work.total(name, size)
            tip = f"{NAMES[name]}, {size:,} words: {number(total, 0)}"
            touch = tinted | Style(pick=("work", name, where), tip=tip)
            marks.append(circle(f"{name}/{where}", across(size), up(total), 4, **touch))
        y = ys[-1] + {"bengio": 62, "cbow": 11, "skipgram": -12}[name]
        marks.append(
            text(f"{name}/end", PLOT.right, y, NAMES[name], size=13, anchor="end", **tinted)
        )
    return marks


def work_working(work: MultiplyAdds, vocabulary: int, selected: Selection) -> Working | None:
    if selected[:1] != ("work",):
        return None
    _, name, where = selected
    size = vocabulary if where == "here" else LARGEST
    terms = [
        Term(part, " × ".join(f"{round(f, 3):,.10g}" for f in factors), float(np.prod(factors)))
        for part, factors in work.parts(name, size).items()
    ]
    reads = (
        f"It reads {work.window} earlier words, into a hidden layer of {work.dim}."
        if name == "bengio"
        else f"A window holds {number(work.neighbours)} neighbours on average. A guess scores the"
        f" right word and {work.negatives} random ones."
    )
    return Working(
        f"{NAMES[name]}, with {size:,} words",
        [Sum(terms, "for each word", work.total(name, size))],
        f"{reads} Vectors have {work.dim} numbers. Each weight is used {PRODUCTS_PER_WEIGHT}"
        " times: to score, to pass the blame back, and to be moved.",
    )
