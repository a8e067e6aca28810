"""A page's circular definition, unfolded: who links here, and who links to them."""

import numpy as np

from engine import Company
from ui.marks import Mark, arrow, text
from ui.picture import WORKING_WIDTH, Panel
from ui.pictures.area import text_width
from ui.scene.wording import listed, short

MOST_GIVERS = 4
ROW = 23
PAGE_X, GIVERS_X, THEIRS_X = 2, 130, 245


def definition_panel(company: Company, page: int, colors: list[str]) -> Panel | None:
    weights, names = company.weights.toarray(), company.rows
    givers = np.flatnonzero(weights[:, page])
    if not len(givers):
        return None
    more = len(givers) - MOST_GIVERS
    givers = givers[:MOST_GIVERS]
    ys = 36 + ROW * np.arange(len(givers))
    middle = float(ys.mean())

    def after(x: float, name: str) -> float:
        return x + min(70, text_width(name)) + 6

    headings = {PAGE_X: "It matters", GIVERS_X: "if these do,", THEIRS_X: "who matter if these do"}
    marks: list[Mark] = [text(w, x, 12, w, size=13, color="muted") for x, w in headings.items()]
    marks.append(text("page", PAGE_X, middle, names[page], bold=True, fit=70, color=colors[page]))
    for giver, y in zip(givers, ys, strict=True):
        name, theirs = names[giver], np.flatnonzero(weights[:, giver])
        others = [names[i] for i in theirs if i != page]
        circular = page in theirs
        words = listed([f"{short(names[page], 8)} again ↺"] * circular + others, 3) or "nobody"
        here, color = (after(PAGE_X, names[page]), middle), colors[giver]
        marks += [
            arrow(f"in{giver}", (GIVERS_X - 6, y), here, width=1, gaps=(0, 4), color="muted"),
            text(
                f"giver{giver}",
                GIVERS_X,
                y,
                name,
                bold=True,
                fit=70,
                color=color,
                pick=("node", name),
            ),
            arrow(
                f"far{giver}", (THEIRS_X - 6, y), (after(GIVERS_X, name), y), width=1, color="muted"
            ),
            text(
                f"theirs{giver}",
                THEIRS_X,
                y,
                words,
                bold=circular,
                fit=WORKING_WIDTH - THEIRS_X,
                color="accent" if circular else "ink",
            ),
        ]
    bottom = float(ys[-1]) + 14
    if more > 0:
        marks.append(text("more", GIVERS_X, bottom + 6, f"and {more} more", size=13, color="muted"))
    return Panel("definition", WORKING_WIDTH, marks, height=bottom + 16 * (more > 0))
