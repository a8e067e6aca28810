"""The steps of `batch`, each a few matrices that come and go on one board."""

from dataclasses import replace

import numpy as np

from ui.marks import Edit, Mark, Selection, Style, box, rule, text, thing_color
from ui.picture import Panel
from ui.pictures import Area, bars, faded, sentence_rows
from ui.scene.wording import number, numbers

from .batch_products import VECTOR, Lit, blend_colors, matching, row_colors, weighing, x_cells
from .batch_sheets import Sheet
from .batch_stack import DIM, STEPS, TIMED_SHAPE, Stack, W, during, timing
from .common import spoken, written

BOARD_WIDTH, SHAPES_WIDTH = 600, 300
MAP = thing_color(0)
W_SHEET = Sheet("W", 490, 150, 34, 26, (DIM, DIM))
TITLES = (
    "Each word looks back, and shares its attention equally",
    "Each word looks back, and favours words like itself",
    "A word is a row of numbers, and a sentence is a matrix",
    "A batch is a stack of matrices, padded to one length",
    "One product maps every word of every sentence",
    "One product matches every word with every word",
    "The causal mask hides later words",
    "The padding mask hides the padding",
    "The softmax turns matches into shares",
    "One more product blends them",
    "One position at a time, or all at once",
)


def board_panel(stack: Stack, b: int, selected: Selection, pinned: Stack | None) -> Panel:
    """Sentence `b` stands for the batch wherever there is no room for all of them."""
    comparable = pinned is not None and np.array_equal(pinned.real.sum(1), stack.real.sum(1))
    old = pinned if comparable else None
    kind, *at = selected or ("",)
    lit = {kind: [int(each) for each in at]}
    marks = [
        *faded(during("equal shares", "similar words"), opening(stack, b)),
        *stacking(stack, b, lit),
        *matching(stack, b, lit),
        *weighing(stack, b, lit, old),
        *faded(during("loop or batch"), racing(stack, b, old)),
    ]
    shares = "Rows look, and columns are looked at. Click a share for its sum."
    rows = f"Rows are words, and columns are their {DIM} numbers. Click a cell for its sum."
    lights = "Click a cell to light its row, column and sum."
    hints = [shares] * 2 + [rows] * 2 + [f"Rows are words. In X: {lights.lower()}"]
    hints += [f"Rows look, and columns are looked at. {lights}"] * 3
    hints += [shares, f"Rows are words. In α·X: {lights.lower()}", rows]
    if pinned and not comparable:
        hints[-3:] = ["The pinned batch has another shape, so it cannot be compared."] * 3
    titles = list(TITLES)
    for step, on in (("causal mask", stack.rules.causal), ("padding mask", stack.rules.padding)):
        if not on:
            titles[STEPS.index(step)] = f"The {step} is off"
    return Panel("board", BOARD_WIDTH, marks, titles, hints)


def opening(stack: Stack, b: int) -> list[Mark]:
    names, weights = [written(word) for word in stack.sentences[b]], stack.alone(b).weights
    n = len(names)
    pitch = min(44, 230 / n)
    sheet = Sheet("share", 330, 185 - pitch * n / 2, min(60, 260 / n), pitch, (n, n))
    picks = [("share", str(n - 1), str(j)) for j in range(n)]
    area = Area(10, 185 - min(32 * n, 230) / 2, 190, 300)
    marks, ys = sentence_rows(
        "last", area, names[-1], names, weights[:, -1], colors=["accent"] * n, picks=picks
    )
    marks.append(text("last heading", 10, 48, "The last word", size=14, color="muted"))
    marks.append(text("all heading", 272, 48, "Every word", size=14, color="muted"))
    for j, y in enumerate(ys):
        shares = numbers(weights[:, -1, j], 2)
        marks.append(text(f"last share {j}", 198, y, shares, bold=True, pick=picks[j]))
    for i, j in np.argwhere(np.tri(n)).tolist():
        style = Style(color="accent", pick=("share", str(i), str(j)))
        marks.append(
            sheet.cell(i, j, numbers(weights[:, i, j], 2), 0.06 + 0.6 * weights[:, i, j], style)
        )
    return marks + sheet.row_names(names) + sheet.column_names(names)


def stacking(stack: Stack, shown: int, lit: Lit) -> list[Mark]:
    """H across the top, and then X = H·W beneath it."""
    marks = [mark for b in range(len(stack.real)) for mark in sentence_sheets(stack, b, lit)]
    first_word = str(stack.real[shown].argmax())
    the_map = W_SHEET.numbers(W, 1, lambda _, j: ("mapped", str(shown), first_word, str(j)), MAP)
    marks += faded(during("H·W"), [*the_map, W_SHEET.heading(f"W: {W.shape}")])
    return marks + faded(during("vectors", "batch"), stacked_shape(stack))


def sentence_sheets(stack: Stack, b: int, lit: Lit) -> list[Mark]:
    real, names, shape = stack.real[b], stack.names(b), (stack.length, DIM)
    h = Sheet(f"H{b}", 58 + 156 * b, 54, 34, min(26, 120 / stack.length), shape)
    x = replace(h, key=f"X{b}", top=202)
    cells = h.numbers(stack.h[b], 0, lambda i, _: ("word", str(b), str(i)), row_colors(stack, b))
    shapes = [f"({real.sum()}, {DIM})"] * 3 + [f"H[{b}]: {shape}"]
    marks = faded(during("vectors", "H·W"), [h.heading(shapes)])
    for i, name in enumerate(h.row_names(names, 48)):
        first = "vectors" if real[i] else "batch"
        marks += faded(during(first, "H·W"), [name, *cells[DIM * i : DIM * (i + 1)]])
    mapped = [*x_cells(x, stack, b), *x.row_names(names, 48), x.heading(f"X[{b}] = H[{b}]·W")]
    match lit.get("mapped"):
        case [sentence, i, j] if sentence == b and i < stack.length:
            mapped += [h.lit(row=i), W_SHEET.lit(column=j), x.lit(i, j)]
    return marks + faded(during("H·W"), mapped)


def stacked_shape(stack: Stack) -> list[Mark]:
    """The batch in outline: the sentences slide together into one block."""
    together, marks = during("batch", "loop or batch"), []
    count = len(stack.real)
    for b in reversed(range(count)):
        left = np.where(together, 150 + 16 * b, 58 + 156 * b)
        top = np.where(together, 222 - 12 * b, 210)
        height = 90 * np.where(together, 1, len(stack.sentences[b]) / stack.length)
        marks.append(
            box(
                f"outline{b}",
                left,
                top,
                102,
                height,
                fill=0.12,
                width=1.5,
                color=VECTOR,
                text=[f"sentence {b + 1}"] * 3 + ["H" * (b == 0)],
            )
        )
    sizes = (
        f"B = {count}: sentences",
        f"T = {stack.length}: positions in the longest",
        f"d = {DIM}: numbers for each word",
    )
    notes = [text(f"size{k}", 310, 228 + 26 * k, size) for k, size in enumerate(sizes)]
    return marks + faded(together, notes)


def racing(stack: Stack, b: int, pinned: Stack | None) -> list[Mark]:
    """The real words' blends by each route, and the time that each takes on a large batch."""
    rows = np.flatnonzero(stack.real[b])
    shape, pitch = (len(rows), DIM), min(28, 138 / len(rows))
    loop = Sheet("loop", 84, 58, 48, pitch, shape)
    batch, ghost = replace(loop, key="batch", left=272), replace(loop, key="pin", left=446)
    marks = [
        *loop.numbers(
            stack.one_by_one[b, rows], 2, lambda i, j: ("looped", str(rows[i]), str(j)), VECTOR
        ),
        *batch.numbers(
            stack.together.output[b, rows],
            2,
            lambda i, j: ("blend", str(rows[i]), str(j)),
            blend_colors(stack, b)[rows],
        ),
        *loop.row_names([written(word) for word in stack.sentences[b]], 72),
        loop.heading("The loop"),
        batch.heading("The batch"),
    ]
    for i, wrong in enumerate(stack.wrong[b, rows]):
        marks.append(
            text(
                f"same{i}",
                250,
                loop.y(i),
                "≠" if wrong else "=",
                size=18,
                anchor="middle",
                bold=True,
                color="warn" if wrong else "ink",
            )
        )
    if pinned:
        marks.append(ghost.heading("Pinned"))
        for (i, j), value in np.ndenumerate(pinned.together.output[b, pinned.real[b]]):
            marks.append(
                ghost.cell(i, j, number(value, 2), 0, Style(color="muted", dashed=True), 1)
            )
    timed, (count, length, dim) = timing(), TIMED_SHAPE
    about = (
        f"Milliseconds on this machine: {count} random sentences of up to {length} words, d = {dim}"
    )
    return [
        *marks,
        text("timed", 8, 224, about, size=14, bold=True),
        *bars(
            "time",
            Area(20, 240, 580, 316),
            ["The loop", "The batch"],
            np.array([[timed.loop, timed.batch]]),
            colors=["muted", "accent"],
            picks=[("time", "0"), ("time", "1")],
            ranked=False,
            digits=1,
        ),
    ]


def shapes_panel(stack: Stack, shown: int) -> Panel:
    """The whole computation with its shapes, and the sentences to choose from."""
    (count, length), rules = stack.real.shape, stack.rules
    block, pairs = (count, length, DIM), (count, length, length)
    lines = {
        "vectors": ("one word", (DIM,)),
        "batch": ("H, the batch", block),
        "H·W": ("X = H·W", block),
        "X·Xᵀ": ("X·Xᵀ, the matches", pairs),
        "causal mask": ("add the causal mask", (length, length) if rules.causal else "off"),
        "padding mask": ("add the padding mask", (count, 1, length) if rules.padding else "off"),
        "softmax": (
            "α = softmax, " + ("along rows" if rules.along_rows else "down columns"),
            pairs,
        ),
        "α·X": ("α·X, the blends", block),
    }
    row_at = np.sum([during(step, "loop or batch") for step in lines], axis=0) - 1
    here = box(
        "here", 8, 31 + 24 * row_at.clip(0), SHAPES_WIDTH - 12, 24, fill=0.12, color="accent"
    )
    marks = faded(during("vectors", "α·X"), [here])
    for k, (step, (name, shape)) in enumerate(lines.items()):
        broken = shape == "off" or (step == "softmax" and not rules.along_rows)
        style = Style(color="warn" if broken else "ink", opacity=np.where(row_at >= k, 1, 0.4))
        marks += [
            text(f"line{k}", 16, 43 + 24 * k, name, **style),
            text(f"shape{k}", SHAPES_WIDTH - 12, 43 + 24 * k, str(shape), anchor="end", **style),
        ]
    marks.append(rule("divider", (8, 236), (SHAPES_WIDTH - 4, 236), color="faint"))
    for b, words in enumerate(stack.sentences):
        follow = Style(click=Edit("shown", (str(b),)), tip="Follow this sentence")
        style = Style(color="accent") if b == shown else follow
        marks.append(
            text(
                f"sentence{b}",
                16,
                256 + 25 * b,
                f"{'●' if b == shown else '○'}  {spoken(words)}",
                bold=b == shown,
                fit=SHAPES_WIDTH - 28,
                **style,
            )
        )
    return Panel(
        "shapes",
        SHAPES_WIDTH,
        marks,
        "Every step, and its shape",
        "All go through at once. Click one to follow it.",
    )
