"""Weeks as sentences, the map that they make, and the walk along the messages."""

from collections.abc import Collection, Sequence
from dataclasses import replace

from engine.arrays import Ints
from engine.errors import quoted
from ui.marks import Edit, Mark, Style, Track, box, circle, rule, text, thing_color, xy
from ui.picture import Panel
from ui.pictures import Area, bars
from ui.pictures.area import text_width
from ui.scene.wording import counted, listed, numbers, short
from ui.views.embedding import Answer, map_panel
from ui.views.ranking import Walk, walker_marks

from .._shared.messages import FLOOR_WIDTH, desks, floor_marks
from .._shared.weeks import RECORDS, Week
from .stand_ins import Asking, Trained

WIDTH = 350
CHIP, SIZE, CHIPS_LEFT = 19, 12.5, 62
WEEKS_TOP, WEEK_HEIGHT, DAY_TOP = 56, 51, 224
GUESSES = 3
# Each record has an outline of its own as well as a colour.
OUTLINES = {"calendar": 0, "documents": 1.2, "chat": 1.2}
COLORS = {"calendar": thing_color(3), "documents": thing_color(1), "chat": thing_color(2)}


def chip(key: str, x: float, y: float, w: float, words: str, record: str, style: Style) -> Mark:
    look = Style(color=COLORS[record], dashed=record == "chat")
    fill, outline = 0.08 if OUTLINES[record] else 0.24, OUTLINES[record]
    return box(key, x, y, w, CHIP, fill=fill, width=outline, text=words, size=SIZE, **look | style)


def chip_places(words: Sequence[str], rows: int) -> list[tuple[float, int, float]]:
    """(x, row, width) of each. Where they would not fit in these rows, all are cut alike."""
    for widest in range(WIDTH - CHIPS_LEFT - 8, 0, -4):
        places, x, row = [], float(CHIPS_LEFT), 0
        for word in words:
            width = min(widest, text_width(word, SIZE) + 8)
            if x + width > WIDTH - 6:
                x, row = CHIPS_LEFT, row + 1
            places.append((x, row, width))
            x += width + 4
        if row < rows:
            break
    return places


def week_marks(name: str, week: Week, top: float, color: str) -> list[Mark]:
    style = Style(color=color, tip=name)
    marks = [text(f"who\n{name}", 8, top + CHIP / 2, name, bold=True, size=14, fit=52, **style)]
    for activity, (x, row, w) in zip(week, chip_places(list(week), 2), strict=True):
        touch = Style(write=(Edit("activity", (name, activity)), activity), tip=activity)
        y = top + row * (CHIP + 4)
        marks.append(chip(f"chip\n{name}\n{activity}", x, y, w, activity, week[activity], touch))
    return marks


def weeks_panel(
    trained: Trained, alike: Answer, other: str, records: Collection[str], stage_at: Ints
) -> Panel:
    """The person's week, the nearest, and one more to compare, each with its cosine."""
    (person,), marks = alike.question.about, []
    for i, record in enumerate(RECORDS):
        on = record in records
        switch = Style(click=Edit("switch", (record,)), opacity=1 if on else 0.45)
        switch["tip"] = f"Switch {record} {'off' if on else 'on'}"
        words = f"{record} {'✓' if on else 'off'}"
        marks.append(chip(record, CHIPS_LEFT + 95 * i, 28, 91, words, record, switch))
    marks.append(text("from", 8, 28 + CHIP / 2, "From", size=13, color="muted"))
    third = other if other in alike.words[1:] else alike.words[-1]
    for row, name in enumerate(dict.fromkeys([person, alike.words[0], third])):
        top = WEEKS_TOP + row * WEEK_HEIGHT + 2
        marks += week_marks(name, trained.weeks[name], top, "accent" if row == 1 else "ink")
        marks.append(rule(f"rule{row}", (8, top - 5), (WIDTH - 6, top - 5), color="faint"))
        if row:
            cosines = numbers(alike.scores[stage_at, alike.words.index(name)], 2)
            style = Style(pick=("alike", name), tip=f"How like {person}: the cosine")
            marks.append(text(f"cosine\n{name}", 8, top + 31, cosines, size=14, **style))
    hint = "Click an activity to change it, or a number for its sum"
    return Panel("weeks", WIDTH, marks, "A week is a sentence", hint)


def day_marks(
    day: Asking | None,
    typed: str,
    unknown: list[str],
    stage_at: Ints,
    pinned: Asking | None,
    answered: Track,
    records: Collection[str],
) -> list[Mark]:
    """The sentence with its name hidden, and the names that fit it best."""
    ask = Style(write=(Edit("day"), typed), tip="Ask about another day")
    marks = [
        text("hide", 8, DAY_TOP, "Hide the name: whose Tuesday?", size=16, bold=True),
        box("blank", 8, DAY_TOP + 14, 46, CHIP, fill=0, width=1.2, text="?", size=14, **ask),
    ]
    about = day.answer.question.about[:4] if day else []
    for activity, (x, _, w) in zip(about, chip_places(about, 1), strict=True):
        key = f"day\n{activity}"
        marks.append(box(key, x, DAY_TOP + 14, w, CHIP, fill=0.1, text=activity, size=SIZE, **ask))
    if unknown or not day:
        # With a record off, a missing activity is no mistake.
        color, lack = (
            ("warn", "No week has") if len(records) == len(RECORDS) else ("muted", "Not read:")
        )
        words = f"{lack} {listed([quoted(w) for w in unknown], 3)}" if unknown else ""
        words = words or "Name an activity"
        marks.append(text("unknown", 8, 322, words, size=13, color=color, fit=WIDTH - 16))
    if not day:
        return marks
    names = day.answer.words[:GUESSES]
    old = dict(day.answer.question.put_to(pinned.models[-1], 99)) if pinned else {}
    return marks + bars(
        "fit",
        Area(8, DAY_TOP + 38, WIDTH, 314 if unknown else 328),
        names,
        day.answer.scores[stage_at, :GUESSES],
        colors=["accent"] * len(names),
        picks=[("answer", name) for name in names],
        ghosts=[old.get(name) for name in names],
        top=1,
        ranked=False,
        digits=2,
        opacity=answered,
    )


def people_map(trained: Trained, alike: Answer, stage_at: Ints, pinned: Trained | None) -> Panel:
    nearest = replace(alike, leaders=[stage[:1] for stage in alike.leaders])
    panel = map_panel(trained.stages, stage_at, nearest, width=900 - WIDTH - FLOOR_WIDTH)
    (person,), marks = alike.question.about, []
    # Two maps share no axes, so the ghost rings whoever was nearest, where they are now.
    was = next(iter(pinned.cosines(person))) if pinned and person in pinned.weeks else None
    for mark in panel.marks:
        tracks = dict(mark.tracks)
        if tracks.get("rank") == "spare":  # with so few people, every name and dot must show
            silent = mark.style | Style(tip="")  # the name is the Tab stop
            marks.append(circle(f"dot {mark.key}", tracks["x"], tracks["y"], 4.5, **silent))
            tracks |= {"rank": "needed", "size": 14, "gap": 7}
        if mark.key == f"name\n{was}":
            tracks |= {"gap": 13, "text": f"{was} (pinned)"}
            place = tracks["x"], tracks["y"]
            marks.append(circle("pin", *place, 11, fill=0, width=1.5, dashed=True, color="muted"))
        if mark.kind != "cloud":
            marks.append(replace(mark, tracks=tracks))
    hint = f"A projection of {trained.stages.model.vectors.shape[1]} dimensions. Click a name."
    return replace(panel, marks=marks, title="By their weeks: the map", hint=hint)


def walk_panel(trained: Trained, walk: Walk, target: str, walking: Track) -> Panel:
    names = walk.web.rows
    places, goal = desks(trained.office, names), names.index(target)
    colors = ["accent" if name == target else "muted" for name in names]
    colors[0] = "ink"
    marks = floor_marks(walk, places, colors)
    marks.append(
        circle(
            "goal",
            *xy(places[goal]),
            14,
            fill=0,
            width=1.5,
            dashed=True,
            color="accent",
            opacity=walking,
        )
    )
    marks += walker_marks(walk, places, "", size=6, opacity=walking)
    hints = [
        f"{counted(hops, 'hop')}, and {counted(visits, 'visit')} to {short(target, 14)}"
        for hops, visits in zip(walk.shown, walk.visits[:, goal], strict=True)
    ]
    return Panel("floor", FLOOR_WIDTH, marks, f"By messages: a walk from {names[0]}", hints)
