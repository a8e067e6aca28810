"""A team that came as messages has no weeks. Until it has, a scene asks for them."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from functools import lru_cache, partial
from typing import Any

from engine import InputError
from engine.errors import quoted
from ui.draw import Drawing, Edit, Room, Style, box, button, text, widest
from ui.scene import Changes, Gesture, Panel, Picture, Progress, Scene, Step, Steps, script
from ui.scene import settings as declare
from ui.scene.wording import counted, short

from .cast import MOST_PEOPLE, is_cast
from .team import Team, TeamSettings, seated
from .weeks import Week, read_weeks, week_line, write_weeks

FEWEST = 2  # weeks that can be compared
TALLEST_ROW, SHORTEST_ROW = 38, 27


@dataclass(frozen=True)
class Roster:
    weeks: dict[str, Week]  # of everyone, however empty
    receipt: str

    @property
    def written(self) -> int:
        return sum(map(bool, self.weeks.values()))


def has_weeks(settings: TeamSettings) -> bool:
    return _enough(settings.weeks)


@lru_cache(64)  # most controls ask
def _enough(weeks: str) -> bool:
    """Faulty text counts, so that its fault is reported."""
    try:
        return sum(map(bool, Team(weeks=weeks).read_weeks().values())) >= FEWEST
    except InputError:
        return True


def comparing(settings: Any) -> bool:
    return has_weeks(settings) and not (settings.writing and has_own_weeks(settings))


def has_own_weeks(settings: TeamSettings) -> bool:
    try:
        return has_weeks(settings) and not is_cast(settings.team.read_weeks())
    except InputError:
        return False


def writing_setting() -> Any:
    return declare.switch("Write the weeks", False, replays=True, when=has_own_weeks)


def roster_of(settings: TeamSettings) -> Roster:
    team = settings.team
    office, weeks = team.office(), team.read_weeks()
    names = [*dict.fromkeys([*seated(office, []).rows, *weeks])]
    kept = sorted(names, key=lambda name: name not in weeks)[:MOST_PEOPLE]
    receipt = team.receipt("weeks", "messages")
    if len(office.rows) > MOST_PEOPLE:
        receipt += (
            f" There is room for {MOST_PEOPLE} of the {len(office.rows):,} people, taken by"
            " PageRank. To have another, name them in “The weeks”, under More."
        )
    return Roster({name: weeks.get(name, {}) for name in names if name in kept}, receipt)


def write_week(settings: Any, gesture: Gesture) -> Changes:
    """The list stays on stage until everyone on it has a week."""
    (name,), weeks = gesture.item, roster_of(settings).weeks
    if name not in weeks:
        raise InputError(f"Nobody here is called {quoted(name)}.")
    weeks |= read_weeks(f"{name}: {' '.join(gesture.text.split())}")
    written = write_weeks({name: week for name, week in weeks.items() if week})
    replace(settings.team, weeks=written).read_weeks()  # an edit past the limits is refused
    return {"weeks": written, "writing": not all(weeks.values())}


def form(roster: Roster, room: Room) -> Drawing:
    body, foot = room.rows("1fr", 32, gap=6)
    names = list(roster.weeks)
    sides = 1 if len(names) <= body.holds(SHORTEST_ROW) else 2
    deep = -(-len(names) // sides)
    body = body.at_most(620 * sides, TALLEST_ROW * deep, (0, 0))
    columns = body.columns(*["1fr"] * sides, gap=12)
    lanes = [lane for column in columns for lane in column.lanes(deep, TALLEST_ROW)]
    width = min(widest(names) + 4, 0.4 * columns[0].width)
    for (name, week), lane in zip(roster.weeks.items(), lanes, strict=False):
        who, what = lane.inset(0, 2).columns(width, "1fr", gap=6)
        line, key = week_line(week).rstrip("; "), f"week\n{name}"
        style = Style(write=(Edit("week", (name,)), line), tip=line or f"{name}’s week", key=key)
        look = Style(color="muted" if week else "accent", dashed=not week)
        words = short(", ".join(week), int(what.width / 7.5)) or "Write a week"
        yield text(who, name, tip=name)
        yield box(what, words, fill=0.08 * bool(week), width=1.2, role="small", **style | look)
    if roster.written >= FEWEST:
        place = replace(foot, top=body.bottom + 8).at_most(200, align=(0, 0))
        compare = f"Compare these {roster.written}"
        yield button(place, compare, Edit("compare"), on=True, color="accent")


def ask_for_weeks(roster: Roster, need: str) -> Picture:
    lacking = len(roster.weeks) - roster.written
    if len(roster.weeks) < FEWEST:
        caption = "It takes two people to compare. Add another to “The weeks”, under More."
    elif not roster.written:
        caption = (
            f"Your team has messages but no weeks. {need} Write a week for at least two people."
        )
    elif roster.written < FEWEST:
        caption = "It takes two weeks to compare. Write at least one more."
    else:
        rest = f"Anyone without a week is left out: {counted(lacking, 'person')} so far."
        caption = f"{roster.written} weeks are ready to compare. {rest if lacking else ''}".strip()
    hint = "Click a box, and list activities with commas between: code review, hiring, chess."
    panel = Panel("Weeks", partial(form, roster), "What does each person do in a week?", hint, 700)
    alt = f"A list of {counted(len(roster.weeks), 'person')}, with a box for each week. {caption}"
    steps = Steps(Step("the weeks", "Weeks"))
    return Picture([panel], [caption], alt, steps, ["the weeks"], receipt=roster.receipt)


def _or_roster(compute: Callable[[Any], Any], settings: Any) -> Iterator[Progress[Any]]:
    if comparing(settings):
        yield from compute(settings)
    else:
        yield Progress(0, "Reading the messages")
        yield Progress(1, "Done", roster_of(settings))


def asking_for_weeks(scene: Scene[Any, Any], need: str) -> Scene[Any, Any]:
    """The scene, or the roster in its place. `need` says why messages are not enough."""

    def draw(shown: Any, settings: Any, pinned: Any) -> Picture:
        if isinstance(shown, Roster):
            return ask_for_weeks(shown, need)
        return scene.draw(shown, settings, None if isinstance(pinned, Roster) else pinned)

    def table(shown: Any, settings: Any) -> Any:
        if isinstance(shown, Roster):
            return {"person": [*shown.weeks], "activities": [*map(len, shown.weeks.values())]}
        return scene.table(shown, settings)

    def recipe(shown: Any, settings: Any) -> str:
        if isinstance(shown, Roster):
            weeks = {name: list(week) for name, week in shown.weeks.items()}
            return script(f"weeks = {weeks!r}", "names, result = weeks, map(len, weeks.values())")
        return scene.recipe(shown, settings)

    return replace(
        scene,
        compute=partial(_or_roster, scene.compute),
        draw=draw,
        table=table,
        recipe=recipe,
        charts=lambda shown, s: () if isinstance(shown, Roster) else scene.charts(shown, s),
        actions={**scene.actions, "week": write_week, "compare": lambda *_: {"writing": False}},
        tries=[
            replace(each, when=partial(lambda when, s: comparing(s) and when(s), each.when))
            for each in scene.tries
        ],
    )
