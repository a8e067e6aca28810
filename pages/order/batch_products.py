"""The two products of `batch`, X·Xᵀ and α·X, and the steps between them."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from engine.arrays import Floats
from ui.marks import Mark, Style, text, thing_color
from ui.pictures import faded
from ui.scene.wording import number

from .batch_sheets import Sheet
from .batch_stack import DIM, Stack, during

Lit = dict[str, list[int]]  # the kind of cell that was clicked, and where it is

VECTOR = thing_color(3)
SQUARE_TOP = 134


def row_colors(stack: Stack, b: int) -> NDArray[np.str_]:
    return np.where(stack.real[b], VECTOR, "muted")[:, None]


def blend_colors(stack: Stack, b: int) -> NDArray[np.str_]:
    return np.where(stack.wrong[b, :, None], "warn", row_colors(stack, b))


def x_cells(sheet: Sheet, stack: Stack, b: int) -> list[Mark]:
    return sheet.numbers(
        stack.x[b], 1, lambda i, j: ("mapped", str(b), str(i), str(j)), row_colors(stack, b)
    )


def square(stack: Stack, key: str, left: Any) -> Sheet:
    n = stack.length
    return Sheet(key, left, SQUARE_TOP, min(48, 240 / n), min(34, 174 / n), (n, n))


def matching(stack: Stack, b: int, lit: Lit) -> list[Mark]:
    """X on the left and Xᵀ above, so that each match lies where its row and its column cross."""
    names, n, matches = stack.names(b), stack.length, stack.together.matches[b]
    e = square(stack, "e", 230)
    x = Sheet("left", 70, e.top, 38, e.height, (n, DIM))
    turned = Sheet("turned", e.left, 56, e.width, 23, (DIM, n))
    colors = row_colors(stack, b).T
    marks = [
        *x_cells(x, stack, b),
        *turned.numbers(stack.x[b].T, 1, lambda j, i: ("mapped", str(b), str(i), str(j)), colors),
        *x.row_names(names),
        *turned.column_names(names),
        x.heading(f"X: {x.shape}"),
        text("turned name", e.right + 8, turned.middle, f"Xᵀ: {turned.shape}", size=14, bold=True),
        text("e name", e.right + 8, e.middle, f"X·Xᵀ: {e.shape}", size=14, bold=True),
    ]
    for (i, j), match in np.ndenumerate(matches):
        later = stack.rules.causal and j > i
        hidden = (
            during("causal mask" if later else "padding mask", "loop or batch")
            & ~stack.allowed[b, i, j]
        )
        words = np.where(hidden, "−∞", number(match, 2)).tolist()
        fill = np.where(hidden, 0.04, 0.08 + 0.4 * max(0, match) / max(1, matches.max()))
        style = Style(
            color=np.where(hidden, "muted", "accent").tolist(), pick=("match", str(i), str(j))
        )
        marks.append(e.cell(i, j, words, fill, style))
    match lit.get("match"):
        case [i, j] if max(i, j) < n:
            marks += [x.lit(row=i), turned.lit(column=j), e.lit(i, j)]
    return faded(during("X·Xᵀ", "padding mask"), marks)


def lined_up(pinned: Stack, stack: Stack, b: int) -> Floats:
    """The pinned shares, moved round to where the padding now stands."""
    shift = stack.real[b].argmax() - pinned.real[b].argmax()
    moved: Floats = np.roll(pinned.together.weights[b], shift, axis=(0, 1))
    return moved


def weighing(stack: Stack, b: int, lit: Lit, pinned: Stack | None) -> list[Mark]:
    """α takes the place of the matches, and then moves aside to be multiplied by X."""
    names, n, weights = stack.names(b), stack.length, stack.together.weights[b]
    alpha = square(stack, "α", np.where(during("α·X", "loop or batch"), 66, 230))
    x = Sheet("values", 332, alpha.top, 36, alpha.height, (n, DIM))
    out = Sheet("out", 466, alpha.top, 43, alpha.height, (n, DIM))
    marks = [
        *alpha.row_names(names),
        *alpha.column_names(names),
        alpha.heading(f"α: {alpha.shape}", 32),
    ]
    for (i, j), weight in np.ndenumerate(weights):
        style = Style(
            color="accent" if stack.allowed[b, i, j] else "muted", pick=("weight", str(i), str(j))
        )
        marks.append(
            alpha.cell(
                i,
                j,
                number(weight, 2) if stack.allowed[b, i, j] else "0",
                0.04 + 0.6 * weight,
                style,
            )
        )
        if pinned and abs((old := float(lined_up(pinned, stack, b)[i, j])) - weight) > 0.005:
            y = alpha.y(i) + alpha.height / 2 - 5.5
            marks.append(
                text(
                    f"was {i} {j}", alpha.x(j), y, f"was {number(old, 2)}", size=9, anchor="middle"
                )
            )
    match lit.get("weight"):
        case [i, j] if max(i, j) < n:
            marks += [
                alpha.lit(row=i) if stack.rules.along_rows else alpha.lit(column=j),
                alpha.lit(i, j),
            ]

    edge = square(stack, "", 230).right
    totals = [text("total name", edge + 12, alpha.top - 9, "row total", size=13, color="muted")]
    for i, total in enumerate(weights.sum(axis=1)):
        off = stack.real[b, i] and abs(total - 1) > 0.005
        style = Style(
            color="warn" if off else "ink", pick=("total", str(i)), tip=f"The total of row {i + 1}"
        )
        totals.append(
            text(
                f"total{i}",
                edge + 12,
                alpha.y(i),
                number(total, 2) + "  not 1" * bool(off),
                size=14,
                bold=True,
                **style,
            )
        )

    blend = [
        *x_cells(x, stack, b),
        *out.numbers(
            stack.together.output[b],
            2,
            lambda i, j: ("blend", str(i), str(j)),
            blend_colors(stack, b),
        ),
        x.heading(f"X: {x.shape}", 32),
        out.heading(f"α·X: {out.shape}", 32),
        text("times", x.left - 13, x.middle, "·", size=24, anchor="middle", bold=True),
        text("equals", out.left - 13, x.middle, "=", size=20, anchor="middle"),
    ]
    match lit.get("blend"):
        case [i, j] if i < n:
            blend += [square(stack, "α blend", 66).lit(row=i), x.lit(column=j), out.lit(i, j)]
    return [
        *faded(during("softmax", "α·X"), marks),
        *faded(during("softmax"), totals),
        *faded(during("α·X"), blend),
    ]
