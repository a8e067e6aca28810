"""Nodes with ids and edges between them: what GraphML, GEXF, GML, Pajek and JSON share."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any

from ... import limits
from ...edges.links import Link, Links, link_weight
from ...errors import InputError, check_limit, quoted
from ..files.normalize import plain_letters
from .parsed import ParsedLinks

NAMES, WEIGHTS = ("label", "name"), ("weight", "value")


@dataclass
class Graph(ParsedLinks):
    labels: dict[str, str] = field(default_factory=dict)  # by id; empty where there is none
    sides: dict[str, bool] = field(default_factory=dict)  # True for the second of two sides
    edges: list[Link] = field(default_factory=list)
    both_ways: list[bool] = field(default_factory=list)
    _ids: dict[str, str] = field(default_factory=dict)

    def add_node(self, key: Any, attributes: Mapping[str, Any]) -> None:
        if not (key := self._id(key)):
            raise InputError(f"Node {len(self.labels) + 1:,} has no id. Give it one.")
        self.labels[key] = _text(_first(attributes, NAMES))
        if (side := _text(_first(attributes, ("bipartite",)))) in ("0", "1"):
            self.sides[key] = side == "1"
        check_limit(len(self.labels), limits.THINGS, "things")

    def add_edge(
        self, source: Any, target: Any, values: Mapping[str, Any], both_ways: bool, where: str = ""
    ) -> None:
        source, target = self._id(source), self._id(target)
        where = where or f"Edge {len(self.edges) + 1:,}"
        if not (source and target):
            raise InputError(f"{where} lacks its source or its target.")
        weight = 1.0 if (given := _first(values, WEIGHTS)) is None else given
        if not (type(weight) in (int, float) and 0 <= weight < 1e300):  # most need no message made
            weight = link_weight(given, f"{where}, from {quoted(source)} to {quoted(target)},")
        self.edges.append((source, target, float(weight)))
        self.both_ways.append(both_ways)
        check_limit(len(self.edges), limits.LINKS, "links")

    def found(self, form: str, two_sided: bool | None) -> ParsedLinks:
        self.formats.append(form)
        declared = len(self.labels)
        for source, target, _ in self.edges:
            self.labels.setdefault(source, "")
            self.labels.setdefault(target, "")
        if declared and (unlisted := len(self.labels) - declared):
            self.notes.append(f"Nodes that only an edge names: {unlisted:,}.")
        name = self._names()
        edges, things, others = self.edges, list(name.values()), []
        sides = self.sides
        apart = len(sides) == len(name) and all(sides[a] != sides[b] for a, b, _ in edges)
        if apart and two_sided is not False:
            self.two_sided = True
            self.notes.append("The file puts its nodes on two sides.")
            edges = [(b, a, w) if sides[a] else (a, b, w) for a, b, w in edges]
            things, others = ([name[k] for k in name if sides[k] == s] for s in (False, True))
        elif two_sided:
            things = []
        links = [(name[source], name[target], weight) for source, target, weight in edges]
        self.links = Links.of(links, self.both_ways, things, others)
        return self

    def _id(self, given: Any) -> str:
        """One string for each, since millions of copies make every later look-up slow."""
        return self._ids.setdefault(text := _text(given), text)

    def _names(self) -> dict[str, str]:
        """Each node's label, or its id. Two nodes never get one name."""
        names = {key: label or key for key, label in self.labels.items()}
        times = Counter(names.values())
        shared = [key for key, name in names.items() if times[name] > 1]
        for key in shared:
            while times[names[key]]:
                names[key] += f" ({key})"
            times[names[key]] += 1
        if shared:
            self.notes.append(f"Nodes that share a label have their id added ({len(shared):,}).")
        return names


def _text(value: Any) -> str:
    if type(value) is int:
        return str(value)
    if isinstance(value, float) and value.is_integer():
        value = int(value)  # the node 1.0 is the node 1
    return "" if value is None else plain_letters(str(value)).strip()


def _first(attributes: Mapping[str, Any], wanted: tuple[str, ...]) -> Any:
    given = {key.casefold(): value for key, value in attributes.items() if value not in (None, "")}
    for key in wanted:
        if key in given:
            return given[key]
    return None
