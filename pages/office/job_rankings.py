"""The guess at a tool, then each question's ranking beside the one-vector ranking."""

import numpy as np

from engine.errors import quoted
from ui.marks import Edit, Mark, Style, box, circle, rule, text
from ui.picture import Panel
from ui.pictures import Area, bars
from ui.scene.wording import listed, number, short

from .job_captions import ONE_VECTOR, PAGERANK, RANKED, most_asked
from .job_pictures import COLORS, FRAMES
from .meanings import Weighed

HALF = 290
RANKS_TOP, RANKS_BOTTOM = 88, 312
TOOLS = {
    "pages": ("Pass it around", "PageRank", "one number each"),
    "words": ("Predict the company", "word2vec", "one place each"),
    "masks": ("Weigh the company", "attention", "a place per occasion"),
}


def rankings_panel(weighed: Weighed, person: str, guess: str, pinned: Weighed | None) -> Panel:
    marks = tool_cards(guess, most_asked(weighed.names))
    for job in (0, 1):
        marks += question_marks(weighed, job) + ranking_marks(weighed, job, person, pinned)
    hint = "Click a name to see their masks, or a score for its sum. " + (
        "Pinned scores lie under the bars." if pinned else "Click a question to ask your own."
    )
    hints = [hint * (frame >= ONE_VECTOR) for frame in FRAMES.tolist()]
    return Panel("rankings", 2 * HALF, marks, hint=hints)


def tool_cards(guess: str, favourite: str | None) -> list[Mark]:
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
            f"PageRank says {short(favourite, 16)}" if favourite else "PageRank has no messages",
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
        # Once there are masks, the old ranking is only there for the one person's climb.
        strength = (FRAMES >= ONE_VECTOR) * np.where(ranked & (not own), 0.4, 1)
        style = Style(color=colors[i] if own else "muted", opacity=strength)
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
                **style
                | Style(
                    pick=("plain", str(job), name), tip=f"{name} as one vector, for job {job + 1}"
                ),
            ),
            rule(
                f"slope{key}",
                (left + 101, y),
                (left + 124, ys[:, i]),
                width=2.5 if own else 1,
                **style | Style(dashed=name in misfits, opacity=ranked * strength),
            ),
        ]
    old = {}
    if pinned and pinned.jobs[job].known:
        old = dict(zip(pinned.names, pinned.scores[:, job].tolist(), strict=True))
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
