"""Two panels of `predict`: one prefix with its next word, and what each model writes."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from engine.arrays import Floats, argsort_descending
from engine.networks import END_TOKEN, LanguageModel, NextWord
from engine.readers import tokenize
from ui.marks import Edit, Style, arrow, box, text, thing_color
from ui.picture import Panel
from ui.pictures import Area, bars
from ui.scene.wording import listed, percent

from ._shared.sentences import spoken, written
from .predict_contest import NAMES, SAMPLES, Contest, label_name

PREFIX_WIDTH, WRITING_WIDTH = 300, 290
COLORS = dict(zip(NAMES, (*map(thing_color, (7, 5, 2, 3)), "accent", "ink"), strict=True))
LIKELIEST, QUOTED = 4, 4
START = "(start)"


@dataclass(frozen=True, eq=False)
class Asking:
    """A reader's prefix, put to one model at every stage of its training."""

    words: list[str]
    remark: str  # what was left out
    models: list[LanguageModel]
    guesses: list[NextWord]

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
                **style | Style(tip=f"The share of {name}"),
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
    top = argsort_descending(chances[-1])[:LIKELIEST]
    labels = [model.labels[row] for row in top]
    marks += bars(
        "next",
        Area(8, 204, PREFIX_WIDTH - 10, 296),
        [label_name(label) for label in labels],
        chances[:, top],
        colors=[color] * len(top),
        picks=[("chance", label) for label in labels],
        clicks=[
            Edit("go on", (spoken([*asking.words, *[label] * (label != END_TOKEN)]),))
            for label in labels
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
    for mark in marks:  # the model that is already followed opens its sum instead
        if mark.style.get("click") == Edit("follow", (chosen,)):
            del mark.style["click"]
            mark.style["pick"] = ("valid", chosen)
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
