"""The two translations, the test by length and the arithmetic of `translate`."""

import math
from collections.abc import Sequence
from itertools import pairwise

import numpy as np

from engine.arrays import Floats
from engine.networks import (
    ADJECTIVE,
    LEXICON,
    LINK,
    NOUN,
    PART_OF_SPEECH,
    SENTENCE_LENGTHS,
    TEST_SIZE,
    VERB,
    translation,
    word_alignment,
)
from ui.marks import Edit, Mark, Selection, Style, box, circle, label, line, rule, text, thing_color
from ui.picture import STAGE_WIDTH, Panel, Sum, Term, Working
from ui.pictures import Area, curves
from ui.pictures.area import text_width
from ui.pictures.curves import TICK_ROOM
from ui.scene.wording import number, numbers, percent

from .contest import ATTENTIVE, PLAIN, RIVALS, Attempt, Contest

WIDTH = 610
MIDDLE, WIDEST_PITCH = WIDTH / 2 - 4, 84
READ, WRITTEN = (38, 186), (118, 294)  # the heights of each rival's two rows of words
VECTOR = Area(MIDDLE - 64, 71, MIDDLE + 64, 85)
THICKEST = 15
PLOT = Area(4, 56, STAGE_WIDTH - WIDTH - 14, 308)
KIND_COLORS = {NOUN: thing_color(3), ADJECTIVE: thing_color(0), VERB: "ink", LINK: "muted"}
RIVAL_COLORS = ("ink", "accent")
LIKELIEST = 4


def columns(words: int) -> Floats:
    pitch = min(WIDEST_PITCH, (WIDTH - 22) / words)
    return MIDDLE + pitch * (np.arange(words) - (words - 1) / 2)


def translations_panel(attempts: Sequence[Attempt], dim: int, selected: Selection) -> Panel:
    second = "With attention: each word looks back at the sentence"
    marks = [
        *funnel_marks(attempts[PLAIN]),
        text("second title", 8, READ[ATTENTIVE] - 25, second, size=16, bold=True),
        *alignment_marks(attempts[ATTENTIVE], selected),
    ]
    for rival, attempt in enumerate(attempts):
        marks += word_marks(attempt, rival)
    title = f"Without attention: everything passes through {dim} numbers"
    hint = (
        "Click an English word to change it. A wrong word is struck out, with the right one below."
    )
    return Panel("translations", WIDTH, marks, title, hint)


def word_marks(attempt: Attempt, rival: int) -> list[Mark]:
    sentence, right, y = attempt.sentence, attempt.right, WRITTEN[rival]
    size = 16 if len(sentence) < 12 else 15
    colors = [KIND_COLORS[PART_OF_SPEECH[word]] for word in sentence]
    tally = [f"{row.sum()} of {len(row)} right" for row in right]
    total = Style(
        color=RIVAL_COLORS[rival],
        pick=("tally", str(rival)),
        tip=f"Translation {rival + 1}: how many words are right",
    )
    marks = [
        text(f"tally{rival}", WIDTH - 22, READ[rival] - 25, tally, anchor="end", bold=True, **total)
    ]
    places = zip(
        columns(len(sentence)), word_alignment(sentence), translation(sentence), strict=True
    )
    for i, (x, source, answer) in enumerate(places):
        words, wrong, key = attempt.words_at(i), ~right[:, i], f"{rival}-{i}"
        reach = np.array([text_width(word, size) / 2 for word in words])
        english = Style(
            color=colors[i],
            click=Edit("swap", (str(i),)),
            tip=f"Try another {PART_OF_SPEECH[sentence[i]]}",
        )
        written = Style(color=np.where(wrong, "warn", colors[source]).tolist())
        written |= Style(
            pick=("word", str(rival), str(i)), tip=f"Translation {rival + 1}, word {i + 1}"
        )
        marks += [
            text(f"read{key}", x, READ[rival], sentence[i], size=size, anchor="middle", **english),
            text(f"written{key}", x, y, words, size=size, anchor="middle", **written),
            rule(
                f"strike{key}",
                (x - reach, y + 1),
                (x + reach, y + 1),
                width=1.3,
                color="warn",
                opacity=wrong,
            ),
            text(
                f"answer{key}",
                x,
                y + 17,
                [answer * each for each in wrong.tolist()],
                size=13,
                anchor="middle",
                color="muted",
            ),
        ]
    return marks


def funnel_marks(attempt: Attempt) -> list[Mark]:
    """Every word goes into one vector, and every word comes out of it."""
    xs, marks = columns(len(attempt.sentence)), []
    for i, x in enumerate(xs):
        neck, color = MIDDLE + (x - MIDDLE) * 0.12, KIND_COLORS[PART_OF_SPEECH[attempt.sentence[i]]]
        marks += [
            rule(f"in{i}", (x, READ[PLAIN] + 11), (neck, VECTOR.top - 2), color=color, opacity=0.6),
            rule(
                f"out{i}",
                (neck, VECTOR.bottom + 2),
                (x, WRITTEN[PLAIN] - 10),
                color="muted",
                opacity=0.6,
            ),
        ]
    summaries = np.array([writing.summaries[0] for writing in attempt.writings])
    cell = VECTOR.width / summaries.shape[1]
    tip = "The sentence as one vector. A stronger shade is a higher number."
    marks += [
        box(
            f"cell{i}",
            VECTOR.left + i * cell,
            VECTOR.top,
            cell,
            VECTOR.height,
            fill=0.5 + 0.45 * values,
            tip=tip,
        )
        for i, values in enumerate(summaries.T)
    ]
    return marks


def alignment_marks(attempt: Attempt, selected: Selection) -> list[Mark]:
    """A line from each word written to each word read, as thick as its weight."""
    xs, weights, marks = columns(len(attempt.sentence)), attempt.weights, []
    chosen = selected[-1] if selected[:-1] in (("look",), ("word", str(ATTENTIVE))) else ""
    for i, j in np.ndindex(len(xs), len(xs)):
        strength = np.minimum(0.75, 2.5 * weights[:, i, j]) * (
            1 if chosen in ("", str(i)) else 0.15
        )
        style = Style(color=KIND_COLORS[PART_OF_SPEECH[attempt.sentence[j]]], opacity=strength)
        if weights[-1, i].argmax() == j:  # the faint lines would catch clicks meant for this one
            style |= Style(pick=("look", str(i)), tip=f"Where it looks to write word {i + 1}")
        ends = (xs[j], READ[ATTENTIVE] + 14), (xs[i], WRITTEN[ATTENTIVE] - 14)
        marks.append(rule(f"look{i}-{j}", *ends, width=THICKEST * weights[:, i, j], **style))
    return marks


def lengths_panel(contest: Contest, length: int, pinned: Contest | None) -> Panel:
    """Each curve rises as a whole, so only the axes come from `curves`."""
    ticks = {float(n): str(n) for n in SENTENCE_LENGTHS}
    xs = np.linspace(PLOT.left + TICK_ROOM, PLOT.right, len(SENTENCE_LENGTHS))
    floor, yours = PLOT.bottom - 20, xs[SENTENCE_LENGTHS.index(length)]

    def heights(each: Contest, rival: int) -> Floats:
        return floor + (PLOT.top - floor) * each.shares[:, rival]

    marks = [
        box("yours", yours - 9, PLOT.top - 6, 18, floor - PLOT.top + 6, fill=0.07),
        *curves(
            "axes",
            PLOT,
            np.empty((len(xs), 0)),
            names=[],
            colors=[],
            x_ticks=ticks,
            xs=np.array(SENTENCE_LENGTHS),
            span=(0, 100),
        ),
        text("yours name", yours, PLOT.top - 16, "yours", size=12, anchor="middle", color="muted"),
        text(
            "x name",
            xs.mean(),
            PLOT.bottom + 11,
            "words in the sentence",
            size=13,
            anchor="middle",
            color="muted",
        ),
    ]
    for rival, (name, color) in enumerate(zip(RIVALS, RIVAL_COLORS, strict=True)):
        ys, side = heights(contest, rival), math.pi / 2 * (-1 if rival == ATTENTIVE else 1)
        points = list(zip(xs, ys.T, strict=True))
        picks = [("test", str(rival), str(n)) for n in SENTENCE_LENGTHS]
        if pinned:
            old = heights(pinned, rival)[-1]
            marks += [
                line(f"pin{rival}", xs, old, width=1.5, dashed=True, color=color),
                label(
                    f"pin name{rival}", xs[5], old[5], "pinned", size=12, rank="spare", color=color
                ),
            ]
        for i, ends in enumerate(pairwise(points)):
            marks.append(rule(f"curve{rival}-{i}", *ends, width=2.2, color=color))
        for n, at, pick in zip(SENTENCE_LENGTHS, points, picks, strict=True):
            style = Style(color=color, pick=pick, tip=f"{name}, {n} words")
            marks.append(circle(f"point{rival}-{n}", *at, 3.5, fill=rival, width=1.5, **style))
        said = [f"{name} {percent(share)}" for share in contest.shares[:, rival, -1]]
        marks.append(
            label(
                f"name{rival}",
                *points[-1],
                said,
                gap=12,
                angle=side,
                size=14,
                bold=True,
                color=color,
                pick=picks[-1],
            )
        )
    hint = f"{TEST_SIZE} of each length, none trained on"
    return Panel("test", STAGE_WIDTH - WIDTH, marks, "Words right in fresh sentences, %", hint)


def translate_working(
    contest: Contest, attempts: Sequence[Attempt], selected: Selection
) -> Working | None:
    match selected:
        case ("test", rival, length):
            return length_working(contest, int(rival), int(length))
        case ("tally", rival):
            return tally_working(attempts[int(rival)])
        case (_, *_, place) if int(place) >= len(attempts[0].sentence):
            return None
        case ("look", place):
            return look_working(attempts[ATTENTIVE], int(place))
        case ("word", rival, place):
            return word_working(attempts[int(rival)], int(place))
    return None


def length_working(contest: Contest, rival: int, length: int) -> Working:
    at, words = SENTENCE_LENGTHS.index(length), TEST_SIZE * length
    right = np.array([stage.right[rival, at] for stage in contest.stages])
    terms = [
        Term(
            f"{kind}s right", [f"100 × {count} ÷ {words}" for count in counts], 100 * counts / words
        )
        for kind, counts in zip(LEXICON, right.T, strict=True)
    ]
    return Working(
        f"With {RIVALS[rival]}: {TEST_SIZE} sentences of {length} words",
        [Sum(terms, "per cent right", 100 * contest.shares[:, rival, at])],
        "A word counts only in its right place. The model builds on its own earlier words.",
    )


def tally_working(attempt: Attempt) -> Working:
    right = attempt.right.astype(int)
    terms = [
        Term(answer, [f"it wrote {word}" for word in attempt.words_at(i)], right[:, i])
        for i, answer in enumerate(translation(attempt.sentence))
    ]
    return Working("Each word of the right translation", [Sum(terms, "right", right.sum(axis=1))])


def look_working(attempt: Attempt, place: int) -> Working:
    matches = np.array([writing.matches[0, place] for writing in attempt.writings], float)
    totals, weights = numbers(np.exp(matches).sum(axis=1), 2), attempt.weights[:, place]
    terms = [
        Term(word, [f"e^{number(m, 2)} ÷ {t}" for m, t in zip(own, totals, strict=True)], weight)
        for word, own, weight in zip(attempt.sentence, matches.T, weights.T, strict=True)
    ]
    titles = [f"Weights for “{word}”: e^match ÷ their total" for word in attempt.words_at(place)]
    return Working(titles, [Sum(terms, "all the weights", 1)])


def word_working(attempt: Attempt, place: int) -> Working:
    chances = np.array([writing.chances[0, place, 1:] for writing in attempt.writings], float)
    ranks, ranked = np.argsort(-chances, axis=1, kind="stable"), -np.sort(-chances, axis=1)
    answer = translation(attempt.sentence)[place]
    terms = []
    for rank in range(LIKELIEST):
        words = [attempt.targets[i] for i in ranks[:, rank]]
        terms.append(
            Term(words, ["the right word" * (w == answer) for w in words], ranked[:, rank])
        )
    terms.append(Term("all the others", "", ranked[:, LIKELIEST:].sum(axis=1)))
    note = f"It writes the likeliest. The right word is “{answer}”."
    return Working(f"Its chances for word {place + 1}", [Sum(terms, "in all", 1)], note)
