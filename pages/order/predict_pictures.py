"""The three panels of `predict`: the losses, one prefix, and what each model writes."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from engine.arrays import Floats, best_first
from engine.prefix_model import END, Guess, LanguageModel
from engine.prefix_training import STEPS
from engine.readers.text import tokenize
from ui.marks import (
    Edit,
    Mark,
    Style,
    Track,
    Words,
    arrow,
    box,
    circle,
    line,
    rule,
    text,
    thing_color,
)
from ui.picture import Panel
from ui.pictures import Area, bars
from ui.pictures.area import round_up
from ui.wording import listed, number, numbers, percent

from .common import spoken, written
from .predict_contest import NAMES, SAMPLES, Contest, label_name

LOSS_WIDTH, PREFIX_WIDTH, WRITING_WIDTH = 310, 300, 290
COLORS = dict(zip(NAMES, (*map(thing_color, (7, 5, 2, 3)), "accent", "ink"), strict=True))
PLOT = Area(34, 40, 168, 302)
NAME_PITCH = 17
LIKELIEST, QUOTED = 4, 4
START = "(start)"


def loss_panel(
    contest: Contest, entrants: Sequence[str], chosen: str, pinned: Contest | None
) -> Panel:
    """The ends crowd together, so their names stand in a column, in the order of the lines."""
    losses = np.array([contest.losses(entrant) for entrant in entrants])
    # The scale ends near the first losses after the blind start, where the differences are.
    high = round_up(max(1.3 * losses[:, -1].max() if contest.finished else 0, 0.4 * losses[0, 0]))
    xs, frames = (
        np.interp(contest.steps, (0, STEPS), (PLOT.left, PLOT.right)),
        np.arange(len(contest.steps)),
    )

    def up(loss: Floats | float) -> Floats:
        return np.asarray(np.interp(loss, (0, high), (PLOT.bottom, PLOT.top)))

    small, marks = Style(color="muted"), []
    for k, level in enumerate((0, high / 2, high)):
        y = float(up(level))
        marks += [
            rule(f"grid{k}", (PLOT.left, y), (PLOT.right, y), color="faint"),
            text(
                f"level{k}",
                PLOT.left - 5,
                y,
                f"{level:g}" + "+" * (k == 2),
                size=12,
                anchor="end",
                **small,
            ),
        ]
    floor = float(up(contest.floor))
    marks += [
        text("first step", PLOT.left, PLOT.bottom + 13, "step 0", size=12, **small),
        text("last step", PLOT.right, PLOT.bottom + 13, str(STEPS), size=12, anchor="end", **small),
        rule("floor", (PLOT.left, floor), (PLOT.right, floor), dashed=True, color="muted"),
    ]
    ys = up(losses)
    rows = np.array(
        [spread(column) for column in np.vstack([ys, np.full(len(frames), floor + 1e-6)]).T]
    ).T
    marks += _end_name(
        "floor",
        "Least possible",
        number(contest.floor, 2),
        rows[-1],
        (PLOT.right, floor),
        small | Style(pick=("floor",)),
        False,
    )
    for k, entrant in enumerate(entrants):
        style, bold = Style(color=COLORS[entrant]), entrant == chosen
        marks += [
            line(f"{entrant} line", xs, ys[k], upto=frames, width=3.2 if bold else 1.8, **style),
            circle(f"{entrant} end", xs, ys[k], 3.5, **style),
            *_end_name(
                entrant,
                NAMES[entrant],
                numbers(losses[k], 2),
                rows[k],
                (xs, ys[k]),
                style | Style(pick=("loss", entrant)),
                bold,
            ),
        ]
    if pinned:
        old = (
            np.interp(pinned.steps, (0, STEPS), (PLOT.left, PLOT.right)),
            up(pinned.losses(chosen)),
        )
        marks.append(line("pin", *old, width=1.5, dashed=True, color=COLORS[chosen]))
    hint = "Dashed in colour: pinned" if pinned else "Loss is mean surprise at the true next word"
    return Panel("loss", LOSS_WIDTH, marks, "Training loss", hint)


def spread(wanted: Floats) -> Floats:
    """Heights as near these as leaves each name a line of its own."""
    order = np.argsort(wanted, kind="stable")
    offsets = NAME_PITCH * np.arange(len(wanted))
    slack = wanted[order] - offsets
    down, up = np.maximum.accumulate(slack), np.minimum.accumulate(slack[::-1])[::-1]
    placed = np.clip((down + up) / 2, PLOT.top, PLOT.bottom - offsets[-1]) + offsets
    heights: Floats = placed[order.argsort()]
    return heights


def _end_name(
    key: str, name: str, value: Words, y: Floats, end: tuple[Track, Track], style: Style, bold: bool
) -> list[Mark]:
    return [
        rule(f"{key} leader", end, (PLOT.right + 9, y), color=style["color"], opacity=0.3),
        text(f"{key} name", PLOT.right + 11, y, name, size=13, bold=bold, **style),
        text(f"{key} value", LOSS_WIDTH - 6, y, value, size=13, anchor="end", bold=bold, **style),
    ]


@dataclass(frozen=True, eq=False)
class Asking:
    """A reader's prefix, put to one model at every stage of its training."""

    words: list[str]
    remark: str  # what was left out
    models: list[LanguageModel]
    guesses: list[Guess]

    @classmethod
    def of(cls, typed: str, models: list[LanguageModel]) -> "Asking":
        model, words = models[-1], tokenize(typed)
        unknown = [f"“{word}”" for word in dict.fromkeys(words) if word not in model.index]
        known = [word for word in words if word in model.index]
        remark = f"It never met {listed(unknown, 2)}, so reads on without. " * bool(unknown)
        remark += f"It reads only the first {model.longest} words. " * (len(known) > model.longest)
        known = known[: model.longest]
        return cls(known, remark, models, [each.guess(known) for each in models])

    @property
    def names(self) -> list[str]:
        return [START, *map(written, self.words)]

    @property
    def chances(self) -> Floats:
        return np.array([guess.chances for guess in self.guesses])  # (stages, labels)

    @property
    def shares(self) -> Floats:
        return np.array([guess.weights.mean(axis=0) for guess in self.guesses])  # (stages, places)


def prefix_panel(asking: Asking, entrant: str, roll: int, pinned: LanguageModel | None) -> Panel:
    color, names, shares = COLORS[entrant], asking.names, asking.shares
    pitch = min(24, 150 / len(names))
    ys, size = 108 + pitch * (np.arange(len(names)) - (len(names) - 1) / 2), min(15, pitch - 1)
    marks = []
    for i, (name, y) in enumerate(zip(names, ys, strict=True)):
        style = Style(pick=("share", str(i)))
        cut = Style(click=Edit("prefix", (spoken(asking.words[:i]),)), tip=f"Stop at {name}")
        marks += [
            text(
                f"word{i}",
                76,
                y,
                name,
                size=size,
                anchor="end",
                fit=68,
                **(cut if i < len(names) - 1 else Style()) | Style(color="ink" if i else "muted"),
            ),
            text(
                f"share{i}",
                116,
                y,
                [percent(s) for s in shares[:, i]],
                size=min(13, size),
                anchor="end",
                **style,
            ),
            arrow(
                f"line{i}",
                (122, y),
                (222, 108),
                width=0.3 + 26 * shares[:, i],
                head=False,
                bend="s",
                **style | Style(color=color, opacity=0.55),
            ),
        ]
    marks += [
        box("h", 222, 93, 40, 30, text="h", color=color),
        arrow("unembed", (242, 126), (242, 184), color=color),
        text(
            "softmax",
            PREFIX_WIDTH - 14,
            194,
            "Next word: softmax(U·h)",
            size=13,
            anchor="end",
            bold=True,
        ),
    ]
    model, chances = asking.models[-1], asking.chances
    top = best_first(chances[-1])[:LIKELIEST]
    labels = [model.labels[row] for row in top]
    marks += bars(
        "next",
        Area(8, 204, PREFIX_WIDTH - 10, 296),
        [label_name(label) for label in labels],
        chances[:, top],
        colors=[color] * len(top),
        picks=[("chance", label) for label in labels],
        clicks=[
            Edit("go on", (spoken([*asking.words, *[label] * (label != END)]),)) for label in labels
        ],
        ghosts=_old_chances(pinned, asking.words, labels),
        top=1,
        digits=2,
    )
    rest = model.sample(prefix=asking.words, seed=roll)[0]
    buttons = {"Sample a word": rest[: len(asking.words) + 1], "To the end": rest, "Clear": []}
    for (name, words), left, width in zip(
        buttons.items(), (8, 128, 226), (114, 92, 62), strict=True
    ):
        style = Style(color=color, click=Edit("go on", (spoken(words),)), tip=name)
        marks.append(
            box(name, left, 301, width, 25, fill=0.08, width=1, text=name, size=13.5, **style)
        )
    title = f"{NAMES[entrant]}: " + (
        "what it weighs" if model.kind == "attention" else "equal shares"
    )
    hint = "Mean of four heads. " * (model.kind == "attention") + "Click a bar to add its word."
    return Panel("prefix", PREFIX_WIDTH, marks, title, hint)


def _old_chances(
    pinned: LanguageModel | None, words: list[str], labels: list[str]
) -> list[float | None] | None:
    if pinned is None or len(words) > pinned.longest or not set(words) <= set(pinned.index):
        return None
    chances = dict(zip(pinned.labels, pinned.guess(words).chances.tolist(), strict=True))
    return [chances.get(label) for label in labels]


def writing_panel(
    contest: Contest, entrants: Sequence[str], chosen: str, pinned: Contest | None
) -> Panel:
    marks = bars(
        "valid",
        Area(8, 32, WRITING_WIDTH - 8, 196),
        [NAMES[entrant] for entrant in entrants],
        np.array([contest.valid(entrant) for entrant in entrants]).T,
        colors=[COLORS[entrant] for entrant in entrants],
        picks=[("valid", entrant) for entrant in entrants],
        clicks=[Edit("follow", (entrant,)) for entrant in entrants],
        ghosts=[float(pinned.valid(entrant)[-1]) for entrant in entrants] if pinned else None,
        top=100,
        ranked=False,
        digits=0,
    )
    marks.append(
        text(
            "quoted",
            8,
            218,
            f"{NAMES[chosen]}: its first {QUOTED}",
            size=14,
            bold=True,
            color=COLORS[chosen],
        )
    )
    stages = [stage[chosen] for stage in contest.stages]
    for k in range(QUOTED):
        lines = [
            f"{'✓' if s.valid[k] else '✗'} {spoken(s.samples[k]) or '(nothing)'}" for s in stages
        ]
        colors = ["ink" if s.valid[k] else "muted" for s in stages]
        marks.append(
            text(
                f"sample{k}", 8, 242 + 22 * k, lines, size=13, fit=WRITING_WIDTH - 12, color=colors
            )
        )
    return Panel(
        "writing",
        WRITING_WIDTH,
        marks,
        f"Valid sentences in {SAMPLES} samples",
        "Valid: in the training text. Click a bar to follow it.",
    )
