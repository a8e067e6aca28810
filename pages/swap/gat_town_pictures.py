"""The toy, drawn twice: known towns, the reports that they link to, and hidden towns."""

from collections.abc import Sequence

import numpy as np

from ui.marks import Edit, Mark, Selection, Style, box, circle, rule, text, thing_color
from ui.picture import STAGE_WIDTH, Panel, Picture
from ui.scene.devices import ran_on
from ui.scene.wording import percent

from .gat_lesson import TOSS_UP, Lesson, Run
from .gat_town_words import captions, chance, working

WIDTH = STAGE_WIDTH // 2
TOP, BOTTOM = 52, 328
KNOWN_X, REPORT_LEFT, REPORT_RIGHT, HIDDEN_X = 90, 170, 262, 346
RADIUS = 11
ANSWER_COLORS = thing_color(3), thing_color(1)
TITLES = {
    "equal": "An equal split, as in PageRank",
    "gat": "Learned weights (GAT)",
    "gatv2": "Learned weights (GATv2)",
}
HINTS = (
    "A thicker line has more weight · click anything for its sums",
    "Drag + to a report to link · double-click to add or reword",
)


def rows(names: Sequence[str]) -> dict[str, float]:
    return {name: TOP + (i + 0.5) * (BOTTOM - TOP) / len(names) for i, name in enumerate(names)}


def draw_lesson(lesson: Lesson, selected: Selection, pinned: Lesson | None) -> Picture:
    county = lesson.county
    focus = next((name for name in selected[2:3] if name in county.towns), lesson.telling)
    panels = []
    for side, hint in zip(("left", "right"), HINTS, strict=True):
        run, old = getattr(lesson, side), getattr(pinned, side, None)
        marks = [
            *headings(run, side, old),
            *link_marks(run, side, focus),
            *report_marks(run, side),
            *(mark for town in county.towns for mark in town_marks(run, side, town, old)),
        ]
        panels.append(Panel(side, WIDTH, marks, TITLES[run.scoring], hint, add=Edit("add")))
    lines = captions(lesson)
    return Picture(
        panels,
        lines,
        f"Towns link to weather reports, and the lines change as two networks train. {lines[-1]}",
        steps=[f"step {step}" for step in lesson.steps],
        seconds=np.r_[3.0, np.full(len(lines) - 1, 0.35)],
        working=working(lesson, selected),
        receipt=ran_on(
            lesson.right.results[-1].device,
            "Invented weather. Both sides learn from the known towns alone, and see only words and"
            " links, never names.",
        ),
    )


def headings(run: Run, side: str, old: Run | None) -> list[Mark]:
    middle, y, grey = (REPORT_LEFT + REPORT_RIGHT) / 2, 40, Style(color="muted")
    score = Style(color="pages" if run.scoring == "equal" else "accent", pick=("score", side))
    score["tip"] = f"How many hidden towns the {side} side gets right"
    right = [f"{mark} right" for mark in run.marks]
    marks = [
        text("known", 8, y, "Answer known", size=13, **grey),
        text("reports", middle, y, "Reports", size=13, anchor="middle", **grey),
        text("hidden", WIDTH - 16, y, "Answer hidden", size=13, anchor="end", **grey),
        text("score", WIDTH - 16, 14, right, size=18, bold=True, anchor="end", **score),
    ]
    if old:
        was = f"was {old.marks[-1]}"
        marks.append(text("was", WIDTH - 124, 15, was, size=13, anchor="end", **grey))
    if side == "left":
        marks.append(rule("divide", (WIDTH - 2, 4), (WIDTH - 2, BOTTOM), color="faint"))
    return marks


def color_of(run: Run, words: Sequence[str]) -> str:
    """That of the answer which these words name, if they name just one."""
    named = [color for a, color in zip(run.answers, ANSWER_COLORS, strict=True) if a in words]
    return named[0] if len(named) == 1 else "muted"


def link_marks(run: Run, side: str, focus: str) -> list[Mark]:
    """Every link, and on top those of the town in focus, with their weights written in."""
    county = run.county
    report_y, town_y = rows(list(county.reports)), rows(county.known) | rows(county.hidden)
    lines, numbers = [], []
    for name in sorted(county.towns, key=lambda name: name == focus):
        town = county.towns[name]
        x, edge = (HIDDEN_X, REPORT_RIGHT) if town.hidden else (KNOWN_X, REPORT_LEFT)
        for report in town.links:
            weight, y = run.weight(name, report), report_y[report]
            style = Style(
                color=color_of(run, county.reports[report]), pick=("link", side, name, report)
            )
            look = style | Style(
                opacity=1 if name == focus else 0.5, tip=f"{name} listens to {report}"
            )
            key, ends = f"link\n{name}\n{report}", ((edge, y), (x, town_y[name]))
            lines.append(rule(key, *ends, width=0.4 + 8 * weight, **look))
            if name == focus:
                corner = (edge + x) / 2 - 18, (y + town_y[name]) / 2 - 8
                said = [percent(each) for each in weight]
                tag = box(
                    f"{key}/tag", *corner, 36, 16, fill=0.05, width=1, text=said, size=12, **style
                )
                numbers.append(tag)
    return lines + numbers


def report_marks(run: Run, side: str) -> list[Mark]:
    reports, marks = run.county.reports, []
    width, middle = REPORT_RIGHT - REPORT_LEFT, (REPORT_LEFT + REPORT_RIGHT) / 2
    height = min(37, (BOTTOM - TOP) / len(reports) - 2)
    for name, y in rows(list(reports)).items():
        key, said = f"report\n{name}", " ".join(reports[name])
        touch = Style(pick=("report", side, name), write=(Edit("reword", (name,)), said))
        frame = touch | Style(color=color_of(run, reports[name]), tip=f"{name}: {said}")
        small = touch | Style(color="muted")
        marks += [
            box(key, REPORT_LEFT, y - height / 2, width, height, fill=0.12, width=1.2, **frame),
            text(f"{key}/name", middle, y - 8, name, size=12, anchor="middle", fit=88, **small),
            text(f"{key}/words", middle, y + 7, said, size=14, anchor="middle", fit=88, **touch),
        ]
    return marks


def town_marks(run: Run, side: str, name: str, old: Run | None) -> list[Mark]:
    town, key = run.county.towns[name], f"town\n{name}"
    column = run.county.hidden if town.hidden else run.county.known
    y, own = rows(column)[name], " ".join(town.words)
    title = f"{name} ({own})" if own else name
    pick = Style(pick=("town", side, name))
    touch = pick | Style(link=Edit("link", (name,)), write=(Edit("reword", (name,)), own), tip=name)
    if not town.hidden:
        color = Style(color=color_of(run, [town.answer]))
        x = KNOWN_X - RADIUS - 4
        return [
            circle(key, KNOWN_X, y, RADIUS, fill=0.5, width=2, **touch | color),
            text(f"{key}/0", x, y - 8, title, size=13, anchor="end", fit=72, **pick),
            text(f"{key}/1", x, y + 8, town.answer, size=14, anchor="end", fit=72, **pick | color),
        ]

    leads, right = run.lead(name), run.is_right(name)
    unsure = np.abs(leads) <= TOSS_UP
    colors = np.where(unsure, "muted", np.where(leads > 0, *ANSWER_COLORS)).tolist()
    signs = np.where(unsure, "?", np.where(right, "✓", "✗")).tolist()
    x = HIDDEN_X + RADIUS + 13
    guesses = [guess(run, lead) for lead in leads]
    tinted = Style(color=colors)
    fill = np.where(right, 0.9, 0.08)
    marks = [
        circle(key, HIDDEN_X, y, RADIUS + 2, fill=fill, width=2, text=signs, **touch | tinted),
        text(f"{key}/0", x, y - 8, title, size=13, fit=73, **pick),
        text(f"{key}/1", x, y + 8, guesses, size=14, bold=True, fit=73, **pick | tinted),
    ]
    if old and name in old.county.towns and (BOTTOM - TOP) / len(column) >= 46:
        was = f"was {guess(old, old.lead(name)[-1])}"
        marks.append(text(f"{key}/was", x - 8, y + 24, was, size=12, fit=78, color="muted"))
    return marks


def guess(run: Run, lead: float) -> str:
    if abs(lead) <= TOSS_UP:
        return "no idea"
    return f"{run.answers[int(lead < 0)]} {chance(abs(lead))}"
