"""Who messages whom: reading and editing the table."""

import re
from collections.abc import Collection, Mapping
from functools import lru_cache
from typing import Any

import engine
from engine import Company, InputError
from engine.errors import quoted
from engine.readers import Typed, write_arrows
from ui.scene import links_of
from ui.scene import settings as declare

from .cast import MESSAGES, MOST_PEOPLE

MOST_MESSAGES = 99
LONGEST_NAME = 30


def messages_setting(**options: Any) -> Any:
    return declare.typed(
        "Who messages whom",
        MESSAGES,
        lines=6,
        help="A line for each sender: `Kevin -> Oscar * 9, Pam`. The number is how many messages.",
        folded=True,
        **options,
    )


@lru_cache(64)  # every control and “Try this” reads it again
def read_messages(typed: str) -> Company:
    office = engine.read_links(Typed.of(typed)).company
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


def with_messages(office: Company, rows: Mapping[str, Mapping[str, float]]) -> str:
    """Its text with these cells set. A name that is new gets a desk."""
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
    return Company(names, names, office.table[kept][:, kept])
