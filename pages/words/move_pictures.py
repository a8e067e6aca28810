"""The plane, the squash curve, the captions and the arithmetic of a pull-and-push run."""

from typing import Any

import numpy as np

from engine.arrays import Floats, sigmoid
from engine.embedding import Move
from ui.marks import (
    Edit,
    Mark,
    Selection,
    Style,
    arrow,
    circle,
    label,
    line,
    rule,
    text,
    thing_color,
    xy,
)
from ui.picture import Panel, Sum, Term, Working
from ui.pictures import Area, axes, camera_on, dot, ghost_dot, vector
from ui.scene.wording import number, point, product, short

from .moves import Run

PLANE_WIDTH = 540
SIDE_WIDTH = 360
SQUASH = Area(44, 38, 344, 140)
WIDEST_MATCH = 6
LONG_PULL = 0.5  # a pull is long when the word gave its company no more than this


def plane_panel(run: Run, pinned: Run | None, extra: list[Mark]) -> Panel:
    frames = np.arange(len(run.places))
    ghosts = dict(zip(pinned.words, pinned.places[-1], strict=True)) if pinned else {}
    always = np.array(
        [
            (0, 0),
            *run.company.values(),
            *run.places[: run.singles + 1].reshape(-1, 2),
            *ghosts.values(),
        ]
    )
    # The camera starts close on round 1, and draws back as the trails grow.
    lows = np.minimum(np.minimum.accumulate(run.places.min(axis=1)), always.min(axis=0))
    highs = np.maximum(np.maximum.accumulate(run.places.max(axis=1)), always.max(axis=0))
    camera = camera_on(Area(70, 58, PLANE_WIDTH - 70, 302), np.stack([lows, highs], axis=1))
    marks = [*axes(camera), *extra]
    single = (frames >= 1) & (frames <= run.singles)
    for name, tip in run.company.items():
        active = single & [run.move_at(frame).other == name for frame in frames.tolist()]
        marks += vector(
            name,
            tip,
            color=np.where(active, "ink", "muted").tolist(),
            width=1.4 + 1.6 * active,
            drag=Edit("company", (name,)),
            pick=("company", name),
        )
    for i, word in enumerate(run.words):
        color, (xs, ys) = thing_color(i), run.places[:, i].T
        marks.append(
            line(f"trail\n{word}", xs, ys, upto=frames, width=2, color=color, opacity=0.55)
        )
        if word in ghosts:
            marks += ghost_dot(word, ghosts[word], color)
    for frame, move in enumerate(run.trails.moves[: run.singles], 1):
        style = Style(
            opacity=frames == frame, color="ink" if move.pull else "warn", dashed=not move.pull
        )
        marks.append(
            arrow(f"move{frame}", xy(move.before), xy(move.after), width=2.5, gaps=(0, 7), **style)
        )
    for i, word in enumerate(run.words):
        marks += dot(word, run.places[:, i], color=thing_color(i), pick=("word", word))
    for i, word in enumerate(run.words):
        handle = Style(
            drag=Edit("starts", (word,)), pick=("word", word), tip=f"Start of {word}: drag to move"
        )
        marks.append(
            circle(
                f"start\n{word}",
                *xy(run.places[0, i]),
                9,
                fill=0,
                width=1.5,
                **handle | Style(color=thing_color(i)),
            )
        )
    hint = "Drag a ring to move a start, or an arrow’s tip to move that company"
    return Panel(
        "plane",
        PLANE_WIDTH,
        marks,
        "Words (dots) move; their company (arrows) stays put",
        hint,
        camera=camera,
    )


def squash_marks(run: Run) -> list[Mark]:
    """The logistic curve, the present match on it, and the gap that sets the move's length."""

    def across(match: Any) -> Any:
        return np.interp(match, (-WIDEST_MATCH, WIDEST_MATCH), (SQUASH.left, SQUASH.right))

    def up(value: Any) -> Any:
        return np.interp(value, (0, 1), (SQUASH.bottom, SQUASH.top))

    moves = [run.move_at(frame) for frame in range(len(run.places))]
    matches = np.array([move.match for move in moves])
    x, y, wanted = across(matches), up(sigmoid(matches)), up([float(move.pull) for move in moves])
    colors = ["accent" if move.pull else "warn" for move in moves]
    curve = np.linspace(-WIDEST_MATCH, WIDEST_MATCH, 49)
    small = Style(color="muted")
    marks = [line("squash", across(curve), up(sigmoid(curve)), color="muted")]
    for level in (0, 1):
        marks += [
            rule(
                f"level{level}", (SQUASH.left, up(level)), (SQUASH.right, up(level)), color="faint"
            ),
            text(
                f"level name{level}",
                SQUASH.left - 7,
                up(level),
                str(level),
                size=12,
                anchor="end",
                **small,
            ),
        ]
    for match in (-4, 0, 4):
        name = "match 0" if match == 0 else number(match, 0)
        marks.append(
            text(
                f"match{match}",
                across(match),
                SQUASH.bottom + 12,
                name,
                size=12,
                anchor="middle",
                **small,
            )
        )
    said = [f"{number(match, 2)} → {number(sigmoid(match), 2)}" for match in matches]
    return [
        *marks,
        rule("gap", (x, y), (x, wanted), width=4, color=colors, pick=("move",)),
        circle("guess", x, y, 6, color=colors, pick=("move",), tip="The match, squashed"),
        label("guess name", x, y, said, gap=10, angle=0.4, bold=True, color=colors, pick=("move",)),
    ]


def squash_titles(run: Run) -> list[str]:
    moves = (run.move_at(frame) for frame in range(len(run.places)))
    return [f"{short(m.word, 14)} · {short(m.other, 14)}: the match, squashed" for m in moves]


def move_caption(move: Move, step: float, first_of_its_kind: bool) -> str:
    word, other, guess = short(move.word), short(move.other), sigmoid(move.match)
    match, chance, miss = number(move.match, 2), number(guess, 2), number(abs(move.pull - guess), 2)
    moved = f"by the step times the miss, {step:g} × {miss}"
    if move.pull:
        kind = "A long pull" if guess <= LONG_PULL else "A short pull"
        meaning = (
            f", how far {word} lies along the arrow of {other},"
            if first_of_its_kind
            else f" of {word} with {other}"
        )
        return (
            f"{kind}. The match{meaning} is {match}. Squashed into a chance, that is {chance}. They"
            f" were seen together, so it should be 1: {word} moves along the arrow {moved}."
        )
    stranger = (
        "stands for a word picked at random, and not seen" if first_of_its_kind else "was not seen"
    )
    return (
        f"A push. “{other}” {stranger} with {word}. The match is {match}, a chance of {chance} that"
        f" should be 0, so {word} moves against that arrow {moved}."
    )


def run_captions(run: Run, opening: str, standing: list[str], ending: str) -> list[str]:
    """`standing` says how things stand in each frame; it is used once the single moves are over."""
    step = run.arguments["step"]
    singles = run.trails.moves[: run.singles]
    kinds = [move.pull for move in singles]
    captions = [opening]
    captions += [
        move_caption(move, step, kinds.index(move.pull) == i) for i, move in enumerate(singles)
    ]
    for frame in range(len(captions), len(run.places)):
        captions.append(f"Round {run.round_at(frame)}: {standing[frame]}.")
    return [*captions[:-1], ending]


def move_working(run: Run, selected: Selection) -> Working | None:
    kind, name = (*selected, "", "")[:2]
    if kind == "word" and name in run.words:
        return _place_working(run, name)
    if kind == "company" and name in run.company:
        tip = np.array(run.company[name])
        sums = [
            Sum(
                _match_terms(places, np.tile(tip, (len(places), 1))),
                f"match with {short(word)}",
                places @ tip,
            )
            for word, places in zip(run.words, run.places.swapaxes(0, 1), strict=True)
        ]
        return Working(f"{short(name)} stays at {point(tip)}", sums)
    if kind != "move":
        return None
    moves = [run.move_at(frame) for frame in range(len(run.places))]
    terms = _match_terms(
        np.array([m.before for m in moves]), np.array([run.company[m.other] for m in moves])
    )
    return Working(
        [f"Round {m.round}: {short(m.word)} meets {short(m.other)}" for m in moves],
        [Sum(terms, "the match", [m.match for m in moves])],
        [
            f"Squashed, 1 ÷ (1 + e^−match) = {number(sigmoid(m.match))}. The move is"
            f" {run.arguments['step']:g} × ({m.pull:d} − {number(sigmoid(m.match))}) ×"
            f" {point(run.company[m.other])} = {point(m.after - m.before, 3)}."
            for m in moves
        ],
    )


def _match_terms(words: Floats, others: Floats) -> list[Term]:
    return [
        Term(name, [product(a, b) for a, b in zip(mine, theirs, strict=True)], mine * theirs)
        for name, mine, theirs in zip(("across", "up"), words.T, others.T, strict=True)
    ]


def _place_working(run: Run, word: str) -> Working:
    """A word's place is its start plus so many lengths of each company vector."""
    moves, places = run.trails.moves, run.places[:, run.words.index(word)]
    lengths = np.array([run.arguments["step"] * (m.pull - sigmoid(m.match)) for m in moves])
    amounts = {}
    for other in dict.fromkeys(m.other for m in moves if m.word == word):
        mine = [m.word == word and m.other == other for m in moves]
        amounts[other] = np.r_[0, (lengths * mine).cumsum()][run.made]
    sums = []
    for axis, name in enumerate(("across", "up")):
        terms = [Term("its start", "", places[0, axis])]
        for other, amount in amounts.items():
            part = run.company[other][axis]
            terms.append(
                Term(
                    f"moves along {short(other)}", [product(a, part) for a in amount], amount * part
                )
            )
        sums.append(Sum(terms, name, places[:, axis]))
    return Working([f"{short(word)} is at {point(place)}" for place in places], sums)
