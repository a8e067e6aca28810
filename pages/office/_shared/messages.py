"""Who messages whom: reading and editing the table, and drawing it as desks."""

import io
import re
from collections.abc import Collection, Mapping, Sequence
from typing import Any

import numpy as np

import engine
from engine import Company, InputError
from engine.arrays import Floats
from engine.errors import quoted
from engine.readers import write_arrows
from ui.marks import Mark, Selection, rule, text
from ui.picture import Sum, Term, Working
from ui.pictures import Area, graph, place_nodes
from ui.scene import settings as declare
from ui.scene.recipes import links_of
from ui.scene.wording import counted, short
from ui.views.ranking import Walk

from .cast import MESSAGES, MOST_PEOPLE, SCRANTON, SPARE_DESK, STAMFORD

MOST_MESSAGES = 99
LONGEST_NAME = 30
FLOOR_WIDTH = 270
FLOOR = Area(30, 52, FLOOR_WIDTH - 30, 304)
WALL = 256  # between the two branches


def messages_setting(**options: Any) -> Any:
    return declare.typed(
        "Who messages whom",
        MESSAGES,
        lines=6,
        help="A line for each sender: `Kevin -> Oscar * 9, Pam`. The number is how many messages.",
        folded=True,
        **options,
    )


def read_messages(typed: str) -> Company:
    office = engine.read_links(io.BytesIO(typed.encode(errors="replace"))).company
    if len(office.rows) > MOST_PEOPLE:
        raise InputError(
            f"The office has {MOST_PEOPLE} desks, and that makes {len(office.rows):,} people."
            " Remove some."
        )
    for name in office.rows:
        check_name(name)
    for sender, recipient, count in links_of(office):
        if count % 1 or count > MOST_MESSAGES:
            raise InputError(
                f"{quoted(sender)} sends {quoted(recipient)} {count:g} messages. Use a whole number"
                f" from 0 to {MOST_MESSAGES}."
            )
    return office


def check_name(name: str) -> None:
    if not 0 < len(name) <= LONGEST_NAME or not name.isprintable() or "," in name:
        raise InputError(
            f"{quoted(name)} cannot be a name. Use 1 to {LONGEST_NAME} visible characters, and no"
            " comma."
        )


def message_count(typed: str) -> int:
    """An emptied cell is 0."""
    if not re.fullmatch("[0-9]{0,2}", typed):
        raise InputError(f"{quoted(typed)} is not a count of messages. Use 0 to {MOST_MESSAGES}.")
    return int(typed or 0)


def with_messages(typed: str, rows: Mapping[str, Mapping[str, float]]) -> str:
    """The text with these cells set. A name that is new gets a desk."""
    office = read_messages(typed)
    sent: dict[str, dict[str, float]] = {name: {} for name in office.rows}
    for sender, recipient, count in links_of(office):
        sent[sender][recipient] = count
    for sender, cells in rows.items():
        sent[sender] = {to: n for to, n in {**sent.get(sender, {}), **cells}.items() if n}
    if not any(sent.values()):
        raise InputError("That would leave no messages. Fill another cell first.")
    written = write_arrows(sent)
    read_messages(written)  # an edit past the limits is refused, rather than kept
    return written


def without(office: Company, away: Collection[str]) -> Company:
    """The table less these people's rows and columns."""
    kept = [i for i, name in enumerate(office.rows) if name not in away]
    if not kept:
        raise InputError("That takes everyone out. Put someone back.")
    names = [office.rows[i] for i in kept]
    return Company(names, names, office.weights[kept][:, kept])


def desks(office: Company, names: Sequence[str]) -> Floats:
    """Where these people sit. The cast keep their desks, and a newcomer takes a free one."""
    known = SCRANTON | STAMFORD
    newcomers = [name for name in office.rows if name not in known]
    if 0 < len(newcomers) < len(office.rows):
        known[newcomers[0]] = SPARE_DESK
    places = place_nodes(office.rows, office.weights.toarray(), known, FLOOR)
    return places[[office.rows.index(name) for name in names]]


def floor_marks(walk: Walk, places: Floats, colors: Sequence[str]) -> list[Mark]:
    """The desks, as large as their share of the visits, and the messages between them."""
    names = walk.web.rows
    marks = graph(
        names,
        walk.web.weights.toarray(),
        places,
        walk.shares * (walk.shown > 0)[:, None],
        colors=colors,
        largest=30,
        verb="messages",
        link_opacity=0.55,
        name_size=14,
    )
    if not set(names) & STAMFORD.keys():
        return marks  # there is only one branch
    return [
        rule("wall", (8, WALL), (FLOOR_WIDTH - 8, WALL), color="faint", dashed=True),
        *(
            text(name, FLOOR_WIDTH - 8, y, name, size=12, anchor="end", color="muted")
            for name, y in (("Scranton", WALL - 10), ("Stamford", WALL + 11))
        ),
        *marks,
    ]


def link_working(office: Company, selected: Selection) -> Working | None:
    """An arrow opens its sender's row, as the chances of the next hop."""
    if selected[:1] != ("link",) or not set(selected[1:]) <= set(office.rows):
        return None
    sender = office.rows.index(selected[1])
    sent, shares = office.weights.toarray()[sender], office.shares().toarray()[sender]
    if not sent.any():
        return None
    terms = [
        Term(f"to {short(office.rows[j])}", f"{sent[j]:g} ÷ {sent.sum():g}", shares[j])
        for j in np.flatnonzero(sent)
    ]
    return Working(
        f"Where {short(selected[1])} passes things on",
        [Sum(terms, "all the chances", shares.sum())],
        f"Each is a share of the {counted(sent.sum(), 'message')} sent.",
    )
