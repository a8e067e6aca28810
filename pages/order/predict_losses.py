"""The loss curves of `predict`."""

from collections.abc import Sequence

import numpy as np

from engine.arrays import Floats
from engine.networks import LM_STEPS
from ui.marks import Mark, Style, Track, Words, circle, line, rule, text
from ui.picture import Panel
from ui.pictures import Area
from ui.pictures.area import round_up
from ui.scene.wording import number, numbers

from .predict_contest import NAMES, Contest
from .predict_pictures import COLORS

LOSS_WIDTH = 310
PLOT = Area(34, 40, 168, 302)
NAME_PITCH = 17


def loss_panel(
    contest: Contest, entrants: Sequence[str], chosen: str, pinned: Contest | None
) -> Panel:
    """The ends crowd together, so their names stand in a column, in the order of the lines."""
    losses = np.array([contest.losses(entrant) for entrant in entrants])
    # The scale ends near the first losses after the blind start, where the differences are.
    high = round_up(max(1.3 * losses[:, -1].max() if contest.finished else 0, 0.4 * losses[0, 0]))
    xs, frames = (
        np.interp(contest.steps, (0, LM_STEPS), (PLOT.left, PLOT.right)),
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
        text(
            "last step", PLOT.right, PLOT.bottom + 13, str(LM_STEPS), size=12, anchor="end", **small
        ),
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
            np.interp(pinned.steps, (0, LM_STEPS), (PLOT.left, PLOT.right)),
            up(pinned.losses(pinned.followed)),
        )
        marks.append(line("pin", *old, width=1.5, dashed=True, color=COLORS[pinned.followed]))
    hint = (
        f"Pinned: {NAMES[pinned.followed]}, {number(pinned.losses(pinned.followed)[-1], 2)}"
        if pinned
        else "Loss is mean surprise at the true next word"
    )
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
        text(
            f"{key} name",
            PLOT.right + 11,
            y,
            name,
            size=13,
            bold=bold,
            **style | Style(tip=f"The loss: {name}"),
        ),
        text(f"{key} value", LOSS_WIDTH - 6, y, value, size=13, anchor="end", bold=bold, **style),
    ]
