"""What stands beside the blends: the toy's table, or FilmTrust's errors."""

from collections.abc import Sequence

import numpy as np

from ui.marks import Edit, Mark, Style, box, circle, text
from ui.picture import Panel
from ui.pictures import Area, curves
from ui.scene.wording import number

from .graphrec_answer import Answer
from .graphrec_fans import COLORS
from .graphrec_toy import STARS, Club
from .graphrec_training import GUESSERS, Exam

SIDE_WIDTH = 300
GUESSER_COLORS = ("accent", "muted", "thing3", "thing7")


def club_panel(club: Club, answer: Answer) -> Panel:
    films, friends, area = club.films, club.friends_of(answer.person), Area(74, 66, 288, 300)
    width, height = min(44, area.width / len(films)), min(28, area.height / len(club.stars))
    size, marks = min(14, height - 3), []
    for j, film in enumerate(films):
        touch = Style(click=Edit("ask", (answer.person, film)), tip=f"Ask about {film}")
        chosen = film == answer.film
        x = area.left + (j + 0.25) * width
        marks.append(
            text(
                f"column\n{film}",
                x,
                area.top - 6,
                film,
                size=13,
                bold=chosen,
                fit=42,
                turn=-48,
                **touch | Style(color="ink" if chosen else "muted"),
            )
        )
    for i, (person, rated) in enumerate(club.stars.items()):
        y = area.top + (i + 0.5) * height
        chosen, friend = person == answer.person, person in friends
        row_color = COLORS["items"] if chosen else COLORS["friends"] if friend else "muted"
        touch = Style(click=Edit("ask", (person, answer.film)), tip=f"Ask about {person}")
        marks.append(
            text(
                f"row\n{person}",
                26,
                y,
                person,
                size=size,
                bold=chosen,
                fit=46,
                **touch | Style(color="accent" if friend else "ink"),
            )
        )
        if not chosen:
            tip = f"{'Unfriend' if friend else 'Befriend'} {person}"
            edit = Edit("befriend", (answer.person, person))
            marks.append(
                circle(
                    f"friend\n{person}",
                    14,
                    y,
                    4.5,
                    fill=1 if friend else 0.01,
                    width=1.2,
                    color="accent" if friend else "muted",
                    click=edit,
                    tip=tip,
                )
            )
        for j, film in enumerate(films):
            asked, stars = chosen and film == answer.film, rated.get(film, 0)
            color = COLORS["raters"] if film == answer.film else row_color
            marks.append(
                box(
                    f"cell\n{person}\n{film}",
                    area.left + j * width + 1,
                    y - height / 2 + 1,
                    width - 2,
                    height - 2,
                    fill=0.03 + 0.019 * stars**2,
                    width=2 * asked,
                    text=str(stars) if stars else "?" * asked,
                    size=size - 1,
                    color="ink" if asked else color,
                    opacity=0.4 if color == "muted" else 1,  # no part of this question
                    click=Edit("ask", (person, film)),
                    tip=f"Ask what {person} would give {film}",
                )
            )
    if answer.film in films:
        marks += _rating_buttons(answer)
    return Panel(
        "club",
        SIDE_WIDTH,
        marks,
        "Stars that people gave films",
        "Click a cell to ask, or a dot to make a friend",
    )


def _rating_buttons(answer: Answer) -> list[Mark]:
    own = "" if answer.truth is None else f"{answer.truth:g}"
    marks = [text("rate", 8, 317, "Set that cell to", size=13, color="muted")]
    for k, stars in enumerate(("", *STARS)):
        edit = Edit("rate", (answer.person, answer.film, stars))
        touch = Style(click=edit, tip=f"Rate it {stars}" if stars else "Leave it unrated")
        marks.append(
            box(
                f"rate\n{stars}",
                109 + 30 * k,
                307,
                27,
                20,
                fill=0.8 * (stars == own),
                width=1,
                text=stars or "?",
                size=13,
                **touch | Style(color="muted"),
            )
        )
    return marks


def exam_panel(exam: Exam, done: Sequence[float], answer: Answer) -> Panel:
    errors, drawn = exam.errors, [0, 2, 3]  # "friends off" would lie on top of the first
    span = np.floor(50 * errors.min()) / 50, np.ceil(50 * errors.max()) / 50
    marks = curves(
        "errors",
        Area(4, 40, 190, 224),  # the lines' names go to the right of it
        errors[[*range(len(done)), -1]][:, drawn],
        names=[GUESSERS[k] for k in drawn],
        colors=[GUESSER_COLORS[k] for k in drawn],
        x_ticks={0: "untrained", 1: "trained"},
        xs=np.r_[done, 1],
        upto=answer.stage_at,
        span=span,
    )
    for k, (name, color) in enumerate(zip(GUESSERS, GUESSER_COLORS, strict=True)):
        style, y = Style(color=color, pick=("error", str(k))), 240 + 19 * k
        printed = [number(error) for error in errors[answer.stage_at, k]]
        marks += [
            text(
                f"guesser\n{name}",
                38,
                y,
                name if k != 1 else "GraphRec, friends off",
                size=14,
                **style,
            ),
            text(
                f"error\n{name}",
                284,
                y,
                printed,
                size=14,
                bold=True,
                anchor="end",
                **style | Style(tip=f"The error of {name}"),
            ),
        ]
    pairs, asked = exam.with_friends, (answer.person, answer.film)
    following = pairs[(pairs.index(asked) + 1) % len(pairs) if asked in pairs else 0]
    marks.append(
        box(
            "another",
            38,
            316,
            246,
            26,
            fill=0.04,
            width=1,
            text="Ask about another test rating →",
            size=14,
            color="muted",
            click=Edit("ask", following),
            tip="Ask about another test rating",
        )
    )
    return Panel("exam", SIDE_WIDTH, marks, "Typical miss on test ratings, in stars")
