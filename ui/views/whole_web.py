"""A web of up to a few hundred things, drawn whole, with score flowing along its links."""

from collections.abc import Callable
from typing import Literal

import numpy as np

from ..marks import Edit, Mark, Style, circle, label, mesh, xy
from ..picture import Panel
from ..pictures import Area
from ..scene.wording import plural, short
from .large_web import Web

MOST_LINKS = 900
NAMED = 10
AREA = Area(22, 40, 428, 316)


def whole_web(web: Web, focus: int, written: Callable[[str], str]) -> Panel:
    pages, places = web.layout
    places = (AREA.left, AREA.top) + places * (AREA.width, AREA.height)
    shares = web.incoming[:, pages][pages].tocoo()
    flows = web.damping * web.before[:, pages[shares.row]] * shares.data  # (frames, links)
    drawn = np.argsort(-flows[-1], kind="stable")[:MOST_LINKS]
    sources, targets, top = shares.row[drawn], shares.col[drawn], web.scores[1:].max()
    sizes = 9 * np.sqrt(flows[:, drawn] / top)
    marks: list[Mark] = []
    for key, color, chosen in (
        ("links", "faint", pages[targets] != focus),
        ("givers", "accent", pages[targets] == focus),
    ):
        if chosen.any():
            ends = places[sources[chosen]], places[targets[chosen]]
            marks.append(mesh(key, *ends, sizes[:, chosen], color=color))
    labels: list[Mark] = []
    for rank, page in reversed(list(enumerate(pages))):  # the largest on top
        name, radius = web.company.rows[page], 1.5 + 10 * np.sqrt(web.scores[:, page] / top)
        color = "accent" if page == focus else "muted"
        style = Style(color=color, click=Edit("focus", (name,)), tip=written(name))
        place = xy(places[rank])
        marks.append(circle(f"node\n{name}", *place, radius, fill=0.7, **style))
        if rank < NAMED or page == focus:
            words, gap = short(written(name)), radius[-1] + 2
            need: Literal["needed", "spare"] = "needed" if page == focus or rank < 3 else "spare"
            labels.insert(0, label(f"name\n{name}", *place, words, gap=gap, size=13, rank=need))
    left_out = len(pages) < len(web.order) or len(drawn) < shares.nnz
    title = f"The top {len(pages):,} {plural(web.noun)}" if left_out else "The whole web"
    links = f"Their {len(drawn):,} busiest links. " if left_out else ""
    return Panel("whole", 450, marks + labels, title, f"{links}Size is score. Click a dot.")
