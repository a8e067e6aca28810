"""A toy graph that is edited as text or with the mouse. The text is the one truth."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import lru_cache
from itertools import count
from typing import Any, Unpack

import engine
from engine import Company, InputError, tables
from engine.arrays import Floats
from engine.errors import quoted
from engine.readers import Typed, write_arrows

from ...draw import Camera, Drawing, Edit, Room, Words, place_nodes, stretching
from ...scene import Button, Changes, Gesture, Panel, Points, as_places, as_points
from ...scene.settings import Options, Settings, points, typed

MOST_NODES = 16
MOST_TEXT = 20_000
LONGEST_NAME = 60
GRAPH_WIDTH = 390  # links store places in these units, whatever the panel's size
GRAPH_AREA = Room(42, 68, GRAPH_WIDTH - 84, 222)
MARGIN = 40  # pixels round that area, for the circles and their names
GRAPH_HINT = "Drag a + to link. Double-click to add or rename."
LINKS_HELP = (
    "`a -> b, c` means that a links to b and c. A name alone on a line has no links out. `b * 2` is"
    " a link of double weight."
)


@dataclass(frozen=True)
class GraphSettings(Settings):
    """The base of a graph scene's settings. It declares both again, with its own defaults."""

    links: str = ""
    places: Points = ()


def links_setting(default: str, **options: Unpack[Options]) -> Any:
    return typed("Links", default, lines=4, most=MOST_TEXT, **Options(help=LINKS_HELP) | options)


def places_setting(default: Mapping[str, tuple[float, float]]) -> Any:
    return points("Places", default, 0, GRAPH_WIDTH, view=True)


@lru_cache(64)  # every control and “Try this” reads it again
def read_toy(links: str) -> Company:
    return toy_sized(engine.read_links(Typed.of(links)).company)


def toy_sized(company: Company) -> Company:
    _check_size(len(company.rows))
    return company


def arrows(company: Company) -> str:
    return write_arrows(_out_links(company))


def _out_links(company: Company) -> dict[str, dict[str, float]]:
    return {
        name: {target: float(w) for target, w in zip(company.rows, row, strict=True) if w}
        for name, row in zip(company.rows, tables.dense(company.table), strict=True)
    }


def node_choices(settings: GraphSettings) -> dict[str, str]:
    """For a choice among the things. Raises what is wrong with the text, if anything is."""
    return {name: name for name in read_toy(settings.links).rows}


def node_places(company: Company, settings: GraphSettings) -> Floats:
    known = as_places(settings.places)
    return place_nodes(company.rows, tables.dense(company.table), known, GRAPH_AREA)


def web_camera(room: Room) -> Camera:
    """Shows stored places in this room, stretched at most half as much again one way."""
    inner, aspect = room.inset(MARGIN), GRAPH_AREA.width / GRAPH_AREA.height
    widest, tallest = 1.5 * aspect * inner.height, 1.5 * inner.width / aspect
    return stretching(GRAPH_AREA, inner.at_most(widest, tallest))


def web_panel(draw: Callable[[Room], Drawing], title: Words = "The web") -> Panel:
    """The panel "Web", for an editable graph. Its marks are placed in stored units."""
    return Panel(
        "Web",
        lambda room: [web_camera(room), *draw(room)],
        title,
        GRAPH_HINT,
        GRAPH_WIDTH,
        add=Edit("add"),
    )


def node_buttons(name: str) -> list[Button]:
    return [
        Button("Rename", Edit("rename", (name,)), asks=name),
        Button("Link to…", Edit("link", (name,)), asks=""),
        Button("Remove", Edit("remove", (name,))),
    ]


def link_buttons(source: str, target: str) -> list[Button]:
    return [Button("Remove this link", Edit("unlink", (source, target)))]


@dataclass
class Draft:
    """A graph in the middle of an edit."""

    links: dict[str, dict[str, float]]
    places: dict[str, tuple[float, float]]

    @classmethod
    def of(cls, settings: GraphSettings) -> "Draft":
        company = read_toy(settings.links)
        places = zip(company.rows, node_places(company, settings), strict=True)
        return cls(_out_links(company), {name: (x, y) for name, (x, y) in places})

    def add(self, x: float, y: float) -> str:
        """A new thing at this place, named by the first free number."""
        name = next(str(n) for n in count() if str(n) not in self.links)
        self.links[name] = {}
        self.put(name, x, y)
        return name

    def put(self, name: str, x: float, y: float) -> None:
        self.places[name] = (min(max(round(x), 0), GRAPH_WIDTH), min(max(round(y), 0), GRAPH_WIDTH))

    def changes(self) -> dict[str, Any]:
        _check_size(len(self.links))
        if not any(self.links.values()):
            raise InputError("That would leave no links. Draw another one first.")
        return {"links": write_arrows(self.links), "places": as_points(self.places)}


def relink(
    add: tuple[tuple[str, str], ...] = (), cut: tuple[tuple[str, str], ...] = ()
) -> Callable[[GraphSettings], Changes]:
    """A "Try this" edit that leaves the rest of the reader's graph as it is."""

    def edit(settings: GraphSettings) -> Changes:
        draft = Draft.of(settings)
        for source, target in add:
            for name in (source, target):
                draft.links.setdefault(name, {})
            draft.links[source].setdefault(target, 1)
        for source, target in cut:
            if draft.links.get(source, {}).pop(target, None) is None:
                raise InputError(
                    f"There is no link from {source} to {target}. Reset brings it back."
                )
        return draft.changes()

    return edit


def graph_actions(*naming: str) -> Mapping[str, Callable[[Any, Gesture], Changes]]:
    """The gestures of an editable graph. `naming` lists the settings that hold a thing's name."""

    def rename(settings: GraphSettings, gesture: Gesture) -> Changes:
        draft, (old,), new = Draft.of(settings), gesture.item, _checked_name(gesture.text)
        if new != old and new in draft.links:
            raise InputError(f"The name {quoted(new)} is taken. Choose another.")

        def renamed(named: Mapping[str, Any]) -> dict[str, Any]:
            return {new if name == old else name: value for name, value in named.items()}

        draft.links = {name: renamed(out) for name, out in renamed(draft.links).items()}
        draft.places = renamed(draft.places)
        selected = ("node", new) if settings.selected == ("node", old) else settings.selected
        following = {setting: new for setting in naming if getattr(settings, setting) == old}
        return draft.changes() | following | {"selected": selected}

    return {
        "add": _add,
        "move": _move,
        "link": _link,
        "unlink": _unlink,
        "rename": rename,
        "remove": _remove,
    }


def _move(settings: GraphSettings, gesture: Gesture) -> Changes:
    """Every thing gets a place of its own now, or the others would shift to make room."""
    draft = Draft.of(settings)
    draft.put(gesture.item[0], gesture.x, gesture.y)
    return {"places": as_points(draft.places)}


def _remove(settings: GraphSettings, gesture: Gesture) -> Changes:
    draft, (name,) = Draft.of(settings), gesture.item
    draft.links.pop(name, None)
    draft.places.pop(name, None)
    for targets in draft.links.values():
        targets.pop(name, None)
    return draft.changes() | {"selected": ()}


def _add(settings: GraphSettings, gesture: Gesture) -> Changes:
    draft = Draft.of(settings)
    draft.add(gesture.x, gesture.y)
    return draft.changes()


def _link(settings: GraphSettings, gesture: Gesture) -> Changes:
    """To the thing it was dropped on, the name typed, or a new thing where it was let go."""
    draft, (source, *dropped_on) = Draft.of(settings), gesture.item
    if dropped_on or gesture.text:
        target = dropped_on[0] if dropped_on else _checked_name(gesture.text)
        draft.links.setdefault(target, {})
    else:
        target = draft.add(gesture.x, gesture.y)
    draft.links.setdefault(source, {}).setdefault(target, 1)
    return draft.changes()


def _unlink(settings: GraphSettings, gesture: Gesture) -> Changes:
    source, target = gesture.item
    return {**relink(cut=((source, target),))(settings), "selected": ()}


def _checked_name(name: str) -> str:
    if not 0 < len(name) <= LONGEST_NAME or not name.isprintable():
        raise InputError(f"A name needs 1 to {LONGEST_NAME} visible characters.")
    return name


def _check_size(nodes: int) -> None:
    if nodes > MOST_NODES:
        raise InputError(
            f"This toy draws at most {MOST_NODES} names, and that makes {nodes:,}. "
            "“A real web” takes larger ones."
        )
