"""One week weighed by two questions, and each ranking beside the one-vector ranking."""

import numpy as np

from engine.arrays import Floats
from engine.errors import quoted
from ui.marks import Edit, Mark, Selection, Style, arrow, box, circle, label, rule, text
from ui.picture import Button, Panel, Sum, Term, Working
from ui.pictures import Area, bars, spectrum
from ui.wording import listed, number, numbers, percent, product, short

from .job_captions import MASKED, ONE_VECTOR, PAGERANK, RANKED, STEPS, most_asked
from .meanings import Weighed

FRAMES = np.arange(len(STEPS))
COLORS = ("thing2", "thing1")  # a question keeps its colour, and its number
WEEK_WIDTH, HALF = 320, 290
ROWS = Area(83, 62, 237, 246)
SPECTRUM_Y = 288
RANKS_TOP, RANKS_BOTTOM = 88, 312
TOOLS = {
    "pages": ("Pass it around", "PageRank", "one number each"),
    "words": ("Predict the company", "word2vec", "one place each"),
    "masks": ("Weigh the company", "attention", "one place an occasion"),
}


def weights_by_frame(weighed: Weighed, person: str, job: int) -> Floats:
    """(frames, activities): equal, until the question is asked."""
    size = len(weighed.office.weeks[person])
    weights = weighed.weights[weighed.names.index(person), job, :size]
    return np.where(FRAMES[:, None] >= MASKED[job], weights, 1 / size)


def week_panel(weighed: Weighed, person: str) -> Panel:
    week = list(weighed.office.weeks[person])
    pitch = min(36, ROWS.height / len(week))
    middle = (ROWS.top + ROWS.bottom) / 2 - 8
    ys = middle + (np.arange(len(week)) - (len(week) - 1) / 2) * pitch
    marks = []
    for job, (edge, home, side) in enumerate(((ROWS.left, 14, -1), (ROWS.right, 302, 1))):
        weights = weights_by_frame(weighed, person, job)
        shown = np.where(MASKED[job] <= FRAMES, 1, 0.45 * (FRAMES >= ONE_VECTOR))
        for activity, y, weight in zip(week, ys, weights.T, strict=True):
            style = Style(color=COLORS[job], pick=("weight", str(job), activity), opacity=shown)
            marks += [
                arrow(
                    f"line{job}\n{activity}",
                    (edge + side * 36, y),
                    (home - side * 8, middle),
                    width=0.5 + 17 * weight,
                    head=False,
                    bend="s",
                    flow=(MASKED[job] == FRAMES) * 9 * np.sqrt(weight),
                    **style | Style(opacity=0.6 * shown, tip=f"The weight of {activity}"),
                ),
                text(
                    f"weight{job}\n{activity}",
                    edge + side * 18,
                    y,
                    numbers(weight, 2),
                    size=13,
                    anchor="middle",
                    **style,
                ),
            ]
        marks.append(circle(f"asker{job}", home, middle, 11, text=str(job + 1), color=COLORS[job]))
    for activity, y in zip(week, ys, strict=True):
        described = weighed.office.descriptions.get(activity, "no description")
        touch = Style(write=(Edit("activity", (person, activity)), activity), color="muted")
        touch["tip"], h = f"{activity}: {described}", min(26, pitch - 3)
        cell = (ROWS.left, y - h / 2, ROWS.width, h)
        size = 14 if len(activity) < 20 else 12.5
        marks.append(
            box(f"activity\n{activity}", *cell, fill=0.12, text=activity, size=size, **touch)
        )
    name = short(person, 16)
    titles = [f"{name}’s {'two masks' if f >= MASKED[0] else 'week'}" for f in FRAMES]
    hint = "Click an activity to change it, or a weight for its sum"
    return Panel("week", WEEK_WIDTH, [*marks, *mask_marks(weighed, person)], titles, hint)


def mask_marks(weighed: Weighed, person: str) -> list[Mark]:
    """The blends on a line: how much more each answers the second question than the first."""
    row = weighed.names.index(person)
    lean = np.diff(weighed.crossed[row], axis=1)[:, 0], np.diff(weighed.plain[row])[0]
    reach = max(1, *np.abs(lean[0]), abs(lean[1]))
    left, right = 56, WEEK_WIDTH - 56
    masks, plain = ((left + right + each / reach * (right - left)) / 2 for each in lean)
    ends = [(f"job {job + 1}", color) for job, color in enumerate(COLORS)]
    blended = Style(opacity=FRAMES >= ONE_VECTOR, color="muted")
    marks = spectrum("lean", left, right, SPECTRUM_Y, ends)
    for mark in marks:
        mark.style["opacity"] = blended["opacity"]
    for job, color in enumerate(COLORS):
        worn = MASKED[job] <= FRAMES
        x = np.where(worn, masks[job], plain)
        style = Style(color=color, opacity=worn, pick=("score", str(job), person))
        words = f"mask {job + 1}"
        marks += [
            arrow(
                f"move{job}", (plain, SPECTRUM_Y), (x, SPECTRUM_Y), gaps=(7, 10), width=2, **style
            ),
            circle(f"mask{job}", x, SPECTRUM_Y, 8, **style | Style(tip=words)),
            label(f"mask name{job}", x, SPECTRUM_Y, words, gap=10, angle=-1.57, bold=True, **style),
        ]
    return [
        *marks,
        circle("one", plain, SPECTRUM_Y, 6, **blended),
        label("one name", plain, SPECTRUM_Y, "one vector", gap=9, angle=1.57, size=14, **blended),
    ]


def rankings_panel(weighed: Weighed, person: str, guess: str, pinned: Weighed | None) -> Panel:
    marks = tool_cards(guess)
    for job in (0, 1):
        marks += question_marks(weighed, job) + ranking_marks(weighed, job, person, pinned)
    hints = [
        "Click a name to see their masks, or a score for its sum. Click a question to ask your own."
        * (frame >= ONE_VECTOR)
        for frame in FRAMES.tolist()
    ]
    return Panel("rankings", 2 * HALF, marks, hint=hints)


def tool_cards(guess: str) -> list[Mark]:
    """The reader's guess comes before any answer."""
    asking = Style(opacity=FRAMES < ONE_VECTOR)
    marks = [
        text("which", HALF, 104, "Which tool fits?", size=22, anchor="middle", bold=True, **asking)
    ]
    for i, (tool, (move, name, gives)) in enumerate(TOOLS.items()):
        x, style = 19 + 184 * i, asking | Style(color=tool, click=Edit("guess", (tool,)))
        outline = 3.5 if tool == guess else 1.2
        marks.append(
            box(
                f"card\n{tool}",
                x,
                134,
                174,
                124,
                fill=0.08,
                width=outline,
                **style | Style(tip=name),
            )
        )
        marks += [
            text(f"{tool}{n}", x + 87, 166 + 30 * n, words, anchor="middle", bold=not n, **style)
            for n, words in enumerate((move, gives, name))
        ]
        if tool == guess:
            marks.append(
                text("chosen", x + 87, 274, "your guess", size=14, anchor="middle", **style)
            )
    answer = Style(color="pages", opacity=FRAMES == PAGERANK)
    return marks + [
        text(
            f"by rank{job}",
            HALF * job + 36,
            64,
            f"PageRank says {most_asked()}",
            bold=True,
            **answer,
        )
        for job in (0, 1)
    ]


def question_marks(weighed: Weighed, job: int) -> list[Mark]:
    left, asked = HALF * job, weighed.jobs[job]
    style = Style(color=COLORS[job], write=(Edit("ask", (str(job),)), asked.question))
    style["tip"] = asked.question
    heard = f"Heard: {', '.join(asked.known)}" if asked.known else "No word is known"
    unknown = f"Unknown: {listed([quoted(word) for word in asked.unknown], 9)}" * bool(
        asked.unknown
    )
    small = Style(opacity=FRAMES >= ONE_VECTOR, color="muted")
    words = asked.question.strip() or "Ask a question"
    return [
        circle(f"number{job}", left + 19, 14, 11, text=str(job + 1), color=COLORS[job]),
        text(f"question{job}", left + 36, 14, words, bold=True, fit=HALF - 38, **style),
        text(f"heard{job}", left + 36, 35, heard, size=13, fit=HALF - 44, **small),
        text(
            f"unknown{job}",
            left + 36,
            52,
            unknown,
            size=13,
            fit=HALF - 44,
            **small | Style(color="warn"),
        ),
    ]


def ranking_marks(weighed: Weighed, job: int, person: str, pinned: Weighed | None) -> list[Mark]:
    if not weighed.jobs[job].known:
        return []
    names, left, misfits = weighed.names, HALF * job, weighed.misfits(job)
    plain, scores = weighed.plain[:, job], weighed.scores[:, job]
    height = min(RANKS_BOTTOM - RANKS_TOP, 26 * len(names))
    pitch = height / len(names)
    before, ranked = Style(opacity=FRAMES >= ONE_VECTOR), RANKED[job] <= FRAMES
    values = np.where(ranked[:, None], scores, plain)
    ys = RANKS_TOP + pitch * (0.5 + np.argsort(-values.round(12), kind="stable").argsort())
    colors = [COLORS[job] if n == person else "muted" if n in misfits else "ink" for n in names]
    grey, after = Style(color="muted"), Style(opacity=ranked)
    marks = [
        text(f"plain{job}", left + 8, RANKS_TOP - 12, "One vector", size=13, **before | grey),
        text(f"masked{job}", left + 130, RANKS_TOP - 12, "A mask each", size=13, **after | grey),
    ]
    for i, name in enumerate(names):
        y, key, own = ys[0, i], f"{job}\n{name}", name == person
        style = before | Style(color=colors[i] if own else "muted")
        show = Style(click=Edit("person", (name,)))
        marks += [
            text(f"name{key}", left + 8, y, name, size=14, bold=own, fit=52, **style | show),
            text(
                f"score{key}",
                left + 96,
                y,
                number(plain[i], 2),
                size=14,
                anchor="end",
                **style | Style(pick=("plain", str(job), name)),
            ),
            rule(
                f"slope{key}",
                (left + 101, y),
                (left + 124, ys[:, i]),
                width=2.5 if own else 1,
                **style | after | Style(dashed=name in misfits),
            ),
        ]
    old = dict(zip(pinned.names, pinned.scores[:, job].tolist(), strict=True)) if pinned else {}
    marks += bars(
        f"rank{job}",
        Area(left + 124, RANKS_TOP, left + HALF - 10, RANKS_TOP + height),
        names,
        values,
        colors=colors,
        picks=[("score", str(job), name) for name in names],
        clicks=[Edit("person", (name,)) for name in names],
        ghosts=[old.get(name) for name in names],
        top=1,
        digits=2,
        opacity=ranked,
    )
    lacking = f"Nothing fits (dashed): {listed(misfits, 2)}" * bool(misfits)
    return [
        *marks,
        text(f"misfits{job}", left + 8, 322, lacking, size=12.5, fit=HALF - 14, **after | grey),
    ]


def working(weighed: Weighed, person: str, selected: Selection) -> Working | None:
    if len(selected) != 3:
        return None
    kind, job, which = selected[0], int(selected[1]), selected[2]
    if kind == "weight" and which in weighed.office.weeks[person]:
        return weight_working(weighed, person, job, which)
    if kind == "weight" or which not in weighed.names:
        return None
    row, week = weighed.names.index(which), list(weighed.office.weeks[which])
    masked = kind == "score"
    weights = weighed.weights[row, job] if masked else np.full(len(week), 1 / len(week))
    terms = [
        Term(short(activity), product(weight, match, 2), weight * match)
        for activity, weight, match in zip(week, weights, weighed.matches[row, job], strict=False)
    ]
    return Working(
        f"{short(which)} for job {job + 1}, {'in a mask' if masked else 'as one vector'}",
        [Sum(terms, "the score", (weighed.scores if masked else weighed.plain)[row, job])],
        "Each is a weight × that activity’s match with the question."
        + " Nothing in this week fits it." * (which in weighed.misfits(job)),
    )


def weight_working(weighed: Weighed, person: str, job: int, activity: str) -> Working:
    row, week = weighed.names.index(person), list(weighed.office.weeks[person])
    matches = weighed.matches[row, job, : len(week)]
    sharpness = weighed.sharpness * (MASKED[job] <= FRAMES)  # none, until the question is asked
    raised, own = np.exp(sharpness[:, None] * matches), week.index(activity)
    terms = [
        Term(short(each), [f"e^({s:g} × {number(match, 2)})" for s in sharpness], column)
        for each, match, column in zip(week, matches, raised.T, strict=True)
    ]
    described = weighed.office.descriptions.get(activity, "")
    weights = weights_by_frame(weighed, person, job)[:, own]
    notes = [
        f"Its weight is {number(part[own])} ÷ {number(part.sum())}, or {percent(weight)}. "
        + (f"It is described as “{described}”." if described else "It has no description.")
        for part, weight in zip(raised, weights, strict=True)
    ]
    return Working(
        f"The weight of {short(activity)} for job {job + 1}",
        [Sum(terms, "raised matches", raised.sum(axis=1))],
        notes,
        buttons=[Button("Change its description", Edit("describe", (activity,)), asks=described)],
    )
