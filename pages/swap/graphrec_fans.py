"""The three blends as fans of lines, and the rating that they make."""

import numpy as np

from engine.arrays import Floats
from ui.marks import Anchor, Edit, Mark, Style, arrow, box, circle, label, rule, text
from ui.picture import Panel
from ui.scene.wording import numbers, plural

from .graphrec_answer import FANS, Answer, Fan, called

FANS_WIDTH = 600
MIDDLE, HUB = FANS_WIDTH / 2, 46  # the hubs' centre, and half their width
PERSON_Y, RATING_Y, FILM_Y, SCALE_Y = 70, 140, 222, 303
FIRST_ROW, LAST_ROW = 26, 268
MOST_ROWS, MOST_FILM_ROWS = 13, 5  # on one side
COLORS = {"items": "thing2", "friends": "accent", "raters": "thing6"}


def shown_of(fan: Fan, rows: int) -> list[int]:
    """Everyone, or as many of the heaviest as leave a row for the rest."""
    return [*range(len(fan.names))] if len(fan.names) <= rows else fan.ranks[: rows - 1].tolist()


def row_counts(answer: Answer) -> dict[str, int]:
    items, friends, raters = (max(1, len(answer.fans[fan].names)) for fan in FANS)
    items = min(items, max(MOST_FILM_ROWS, MOST_ROWS - 2 - friends))
    return dict(
        zip(FANS, (items, min(friends, MOST_ROWS - 2 - items), min(raters, MOST_ROWS)), strict=True)
    )


def fans_panel(answer: Answer, pinned: float | None) -> Panel:
    person, film = called(answer.person, "person"), called(answer.film, "film")
    rows, room = row_counts(answer), LAST_ROW - FIRST_ROW
    left = min(40, (room - 36) / (rows["items"] + rows["friends"]))
    places = {  # the top of the rows, and their pitch
        "items": (FIRST_ROW, left),
        "friends": (FIRST_ROW + rows["items"] * left + 36, left),
        "raters": (FIRST_ROW, min(40, room / rows["raters"])),
    }
    headings = (f"What {person} rated", f"Friends of {person}", f"Who rated {film}")
    marks = []
    for order, (key, heading) in enumerate(zip(FANS, headings, strict=True)):
        lit = Style(
            color=COLORS[key], opacity=np.where(np.arange(len(answer.ratings)) < order, 0.22, 1)
        )
        x, anchor = _across(key, 8), _outward(key)
        y = places[key][0] - 13
        marks.append(
            text(
                f"heading\n{key}",
                x,
                y,
                f"{order + 1}. {heading}",
                size=16,
                bold=True,
                anchor=anchor,
                fit=210 if key != "friends" else 165,
                **lit,
            )
        )
        marks += _fan(answer, key, rows[key], *places[key], lit)
    for key, name, y, towards in (("person", person, PERSON_Y, 1), ("film", film, FILM_Y, -1)):
        end = RATING_Y - 22 if towards > 0 else RATING_Y + 38
        marks += [
            arrow(f"{key} arrow", (MIDDLE, y + 18 * towards), (MIDDLE, end), color="muted"),
            box(
                key,
                MIDDLE - HUB,
                y - 16,
                2 * HUB,
                32,
                fill=0.06,
                width=1.5,
                text=name,
                size=16 if len(name) < 10 else 14,
            ),
        ]
    stars = [f"{rating} ★" for rating in numbers(answer.ratings, 1)]
    marks += [
        text(
            "rating",
            MIDDLE,
            RATING_Y,
            stars,
            size=32,
            bold=True,
            anchor="middle",
            color="accent",
            pick=("rating",),
            tip="The predicted rating",
        ),
        text(
            "rating name",
            MIDDLE,
            RATING_Y + 25,
            "the guess",
            size=13,
            anchor="middle",
            color="muted",
        ),
        *_scale(answer, pinned),
    ]
    hint = (
        "A thicker line is a larger weight. Click a friend to switch them off, or a number for its"
        " arithmetic."
    )
    return Panel("fans", FANS_WIDTH, marks, hint=hint)


def _across(fan: str, x: float) -> float:
    """The raters' fan mirrors the other two."""
    return FANS_WIDTH - x if fan == "raters" else x


def _outward(fan: str) -> Anchor:
    return "end" if fan == "raters" else "start"


def _fan(answer: Answer, key: str, rows: int, top: float, pitch: float, lit: Style) -> list[Mark]:
    fan, size, anchor = answer.fans[key], min(15, pitch - 4), _outward(key)
    grey, kind = lit | Style(color="muted"), "film" if key == "items" else "person"
    hub = (
        _across(key, MIDDLE - HUB),
        FILM_Y if key == "raters" else PERSON_Y + (7 if key == "friends" else -7),
    )
    if not fan.names:
        return [
            text(
                f"empty\n{key}",
                _across(key, 8),
                top + 14,
                "Nothing to blend",
                anchor=anchor,
                **grey,
            )
        ]
    digits = 2 if len(fan.names) <= 30 else 3

    def weighed(name: str, y: float, weights: Floats, off: bool) -> list[Mark]:
        style = (grey if off else lit) | Style(pick=("weight", key, name))
        faded = style | Style(opacity=0.6 * np.asarray(lit["opacity"]), dashed=off)
        return [
            arrow(
                f"line\n{key}\n{name}",
                (_across(key, 176), y),
                hub,
                head=False,
                bend="s",
                width=0.8 + min(13, pitch) * weights,
                **faded,
            ),
            text(
                f"weight\n{key}\n{name}",
                _across(key, 155),
                y,
                "off" if off else numbers(weights, digits),
                size=size,
                bold=True,
                anchor="middle",
                **style | Style(tip=f"The weight of {called(name, kind) if name else 'the rest'}"),
            ),
        ]

    shown, marks = shown_of(fan, rows), []
    for row, k in enumerate(shown):
        name, y, off = fan.names[k], top + (row + 0.5) * pitch, fan.names[k] in fan.off
        written, indent = called(name, kind), 20 * (key == "friends")
        asked = (answer.person, name) if key == "items" else (name, answer.film)
        touch = Style(click=Edit("ask", asked), tip=f"Ask about {written}")
        if key == "friends":
            touch = Style(
                click=Edit("switch", (name, *fan.off)),
                tip=f"Switch {written} {'on' if off else 'off'}",
            )
            marks.append(
                box(
                    f"tick\n{name}",
                    8,
                    y - 7,
                    14,
                    14,
                    fill=0 if off else 0.9,
                    width=1.3,
                    text=" " if off else "✓",
                    size=11,
                    **lit | touch,
                )
            )
        style = lit | touch | Style(color="muted" if off else "ink")
        stars = "" if fan.stars[k] is None else f"{fan.stars[k]:g}★"
        marks += [
            *weighed(name, y, fan.weights[:, k], off),
            text(
                f"name\n{key}\n{name}",
                _across(key, 8 + indent),
                y,
                written,
                size=size - 2 * (len(written) > 8),
                anchor=anchor,
                fit=96 - indent,
                **style,
            ),
            text(
                f"stars\n{key}\n{name}",
                _across(key, 119),
                y,
                stars,
                size=size - 2,
                anchor="middle",
                **grey,
            ),
        ]
    if rest := len(fan.names) - len(shown):
        y, others = top + (rows - 0.5) * pitch, np.delete(fan.weights, shown, axis=1).sum(axis=1)
        marks += [
            *weighed("", y, others, len(fan.off) == len(fan.names)),
            text(
                f"rest\n{key}",
                _across(key, 8),
                y,
                f"{rest:,} more {plural(kind)}",
                size=size - 1,
                anchor=anchor,
                **grey,
            ),
        ]
    return marks


def _scale(answer: Answer, pinned: float | None) -> list[Mark]:
    low, high = answer.scale

    def across(stars: Floats | float) -> Floats:
        shares: Floats = (np.atleast_1d(stars) - low) / (high - low)
        return 60 + (FANS_WIDTH - 120) * shares

    marks = [rule("scale", (60, SCALE_Y), (FANS_WIDTH - 60, SCALE_Y), width=2, color="faint")]
    for stars in sorted({low, *range(1, int(high) + 1)}):
        marks.append(
            text(
                f"scale{stars}",
                across(stars),
                SCALE_Y + 17,
                f"{stars:g}★",
                size=12,
                anchor="middle",
                color="muted",
            )
        )
    here, friends = across(answer.ratings), answer.fans["friends"]
    others: list[tuple[str, Floats | float | None, Style]] = [
        ("trained on" if answer.practised else "true", answer.truth, Style(color="ink")),
        ("pinned", pinned, Style(color="muted", dashed=True)),
    ]
    if len(friends.off) < len(friends.names):
        others.insert(0, ("without friends", answer.alone, Style(color="muted", pick=("rating",))))
        marks.append(
            arrow(
                "pull",
                (across(answer.alone), SCALE_Y),
                (here, SCALE_Y),
                width=2.5,
                gaps=(7, 8),
                color="accent",
            )
        )
    for name, value, style in others:
        if value is not None:
            words = [f"{name} {each}" for each in numbers(value, 1)]
            marks += [
                circle(
                    f"ring\n{name}",
                    across(value),
                    SCALE_Y,
                    6 + 4 * (name == "pinned"),
                    fill=0,
                    width=1.8,
                    **style,
                ),
                label(
                    f"ring name\n{name}",
                    across(value),
                    SCALE_Y,
                    words,
                    size=13,
                    gap=11,
                    angle=-np.pi / 2,
                    **style,
                ),
            ]
    accent = Style(color="accent", pick=("rating",))
    words = [f"guess {each}" for each in numbers(answer.ratings, 1)]
    return [
        *marks,
        circle("guess", here, SCALE_Y, 7, **accent),
        label(
            "guess name",
            here,
            SCALE_Y,
            words,
            size=13,
            bold=True,
            gap=11,
            angle=-np.pi / 2,
            **accent,
        ),
    ]
