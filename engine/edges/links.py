"""An edge list as arrays."""

import re
from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from itertools import count

import numpy as np

from .. import limits
from ..arrays import Bools, Floats, Ints, Label
from ..errors import check_limit
from .adjacency import Adjacency, table_of

Link = tuple[Label, Label, float]


def numbering() -> defaultdict[Label, int]:
    """Gives each new key the next number."""
    return defaultdict(count().__next__)


def numbered(values: Iterable[Label], index: defaultdict[Label, int]) -> Ints:
    return np.fromiter(map(index.__getitem__, values), np.int64)


def first_places(codes: Ints) -> Ints:
    """Where each different code first stands, in rising order."""
    first = np.full(codes.max(initial=0) + 1, len(codes))
    np.minimum.at(first, codes, np.arange(len(codes)))
    return np.sort(first[first < len(codes)])


def _nothing() -> Ints:
    return np.zeros(0, np.int64)


@dataclass(frozen=True, eq=False)
class Links:
    """Links as columns. Every whole number in them is a place in `names`."""

    names: Sequence[Label]
    sources: Ints
    targets: Ints
    weights: Floats
    both_ways: Bools  # for each link, what the file says
    things: Ints = field(default_factory=_nothing)  # these come first, and may have no links
    neighbours: Ints = field(default_factory=_nothing)  # the same, for the other side

    @classmethod
    def of(
        cls,
        links: Sequence[Link],
        both_ways: Sequence[bool] | bool = False,
        things: Iterable[Label] = (),
        neighbours: Iterable[Label] = (),
    ) -> "Links":
        index = numbering()
        sources, targets = (numbered((link[end] for link in links), index) for end in (0, 1))
        listed = numbered(things, index), numbered(neighbours, index)
        weights = np.array([link[2] for link in links], float)
        return cls(list(index), sources, targets, weights, np.full(len(links), both_ways), *listed)

    def __len__(self) -> int:
        return len(self.sources)

    def repeats(self) -> int:
        pairs = np.sort(self.sources * len(self.names) + self.targets)
        return int((pairs[1:] == pairs[:-1]).sum())

    def mirrored(self, directed: bool | None) -> Bools:
        """The links that also run backwards."""
        wanted = self.both_ways if directed is None else not directed
        back: Bools = (self.sources != self.targets) & wanted
        return back

    def one_sided(self, directed: bool | None = None) -> Adjacency:
        ends = np.column_stack([self.sources, self.targets]).ravel()
        names, place = self._in_order(self.things, self.neighbours, ends)
        back = self.mirrored(directed)
        rows = place[np.concatenate([self.sources, self.targets[back]])]
        columns = place[np.concatenate([self.targets, self.sources[back]])]
        weights = np.concatenate([self.weights, self.weights[back]])
        return Adjacency(
            names, list(names), table_of(weights, rows, columns, len(names), len(names))
        )

    def two_sided(self) -> Adjacency:
        rows, row = self._in_order(self.things, self.sources)
        columns, column = self._in_order(self.neighbours, self.targets)
        at = row[self.sources], column[self.targets]
        return Adjacency(rows, columns, table_of(self.weights, *at, len(rows), len(columns)), True)

    def _in_order(self, *parts: Ints) -> tuple[list[Label], Ints]:
        """The names as they first appear, and each code's place among them."""
        codes = np.concatenate(parts)
        used = codes[first_places(codes)]
        check_limit(len(used), limits.THINGS, "things")
        place = np.zeros(len(self.names), np.int64)
        place[used] = np.arange(len(used))
        return [self.names[code] for code in used.tolist()], place


def split_cells(links: Links, heading: str) -> Links | None:
    """Under a plural such as “ingredients”, a link for each name in a cell, if cells hold lists."""
    sample = [str(links.names[code]) for code in links.targets[:200].tolist()]
    mark = max("|;,", key=lambda mark: sum(mark in cell for cell in sample))
    listing = sum(mark in cell for cell in sample)
    if not re.search(r"(?i)[^su]s$", heading) or 2 * listing < max(len(sample), 1):
        return None
    split: list[Link] = []
    for source, target, weight in zip(links.sources, links.targets, links.weights, strict=True):
        names = filter(None, map(str.strip, str(links.names[target]).split(mark)))
        split += [(links.names[source], name, weight) for name in names]
        check_limit(len(split), limits.LINKS, "links")
    return Links.of(split)
