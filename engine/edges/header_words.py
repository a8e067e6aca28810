"""What the words in a table's header suggest about its columns."""

import re
from collections.abc import Sequence

_ENDING = r"(?:node|page|name|id|url|user|person|article)*"
FROM = rf"(?:link)?(?:from|source|src|sender|origin|follower|citing){_ENDING}"
TO = r"(?:link)?(?:to|target|tgt|dst|dest|destination|recipient|receiver|followee|cited)" + _ENDING
NUMBERED = r"(?:node|page|vertex|id|name|person|user|character)"
WEIGHT = r"(?:edge|link)?(?:weights?|count|value|strength|amount|frequency)"
AMOUNT = rf"{WEIGHT}|quantity|qty|units|rating|stars|score|times|(?:play|view|click)(?:s|count)"
TOTAL = r"(?:grand)?totals?|sum"
TIME = (
    r"(?:order|invoice|purchase|start|end|date)?(?:date|time|timestamp)|"
    r"day|week|month|year|when|(?:created|updated)(?:at|on)?"
)

_PEOPLE = (
    "customer|client|user|buyer|shopper|person|people|member|reader|listener|viewer|student|"
    "author|actor|employee|manager|friend|patient|player|voter|candidate|reviewer|who|whom"
)
_THINGS = (
    "product|item|sku|movie|film|book|song|track|artist|album|playlist|recipe|dish|ingredient|"
    "order|basket|invoice|tag|genre|category|course|skill|club|group|team|project|paper|article|"
    "page|document|word|keyword|topic|game|drink|shop|store|venue|event|company|drug|gene|disease"
)
_KIND = re.compile(rf"(?:({_PEOPLE})|({_THINGS}))s?(?:id|name|title|code|no|number)?[12ab]?")


def plain(cell: str) -> str:
    return re.sub(r"[\W_]", "", cell.casefold())


def named(header: Sequence[str], pattern: str) -> list[int]:
    return [i for i, cell in enumerate(header) if re.fullmatch(pattern, plain(cell))]


def kind_of(cell: str) -> str:
    """What the column holds, such as “movie” for movieId; empty if the word is not known."""
    match = _KIND.fullmatch(plain(cell))
    return (match[2] or "person") if match else ""


def is_id(cell: str) -> bool:
    return bool(re.search(r"(?:^|[\W_])(?i:id)$|[a-z]I[Dd]$", cell))


def is_heading(cell: str) -> bool:
    """A word that is far likelier to head a column than to name a thing."""
    known = named([cell], f"{FROM}|{TO}|{AMOUNT}|{TIME}|name|title")
    return bool(known or kind_of(cell) or is_id(cell))


def likeliest_pair(header: Sequence[str]) -> list[str]:
    """Two columns to offer where none are evident: people before things, and dates last."""

    def liking(cell: str) -> tuple[bool, bool, bool]:
        words = re.findall(r"[^\W_]+", re.sub(r"(?<=[a-z])(?=[A-Z])", " ", cell))
        figure = named(words, f"{AMOUNT}|{TIME}|{TOTAL}|at|price|cost|status|currency")
        known = kind_of(cell) or re.search("item|product", plain(cell))
        return bool(figure), is_id(cell), not known

    best = sorted(header, key=liking)[:2]
    return sorted(best, key=lambda cell: (kind_of(cell) != "person", header.index(cell)))


def heads_no_weight(cell: str) -> bool:
    return is_heading(cell) and not named([cell], AMOUNT)
