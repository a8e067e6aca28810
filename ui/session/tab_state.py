"""One browser tab's state: its scenes, lessons and talks, and what its address asks for."""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import astuple, replace
from typing import Any

from engine import InputError

from ..draw.layout import Screen
from ..lessons.framing import TALKS_PAGE
from ..lessons.glossary import Glossary
from ..scene.chapter import Chapter, Place, places_in
from ..scene.devices import offered
from ..scene.settings import Settings
from ..talks.beats import screen_for
from ..talks.lecture import lecture
from ..talks.slides import NO_SCENE
from ..talks.talk import OWN, Talk, ready_made
from .connection import LOCAL, Connection
from .editing import Desk
from .links import is_lesson, link_to, read_count, read_settings, scene_named
from .preparation import prepared
from .presenter import Show
from .reading import Reading
from .rehearsal import SHARED
from .scene_state import SceneState
from .storage import LESSON, TAB, TALK, read_record, restore_scene, scene_record, write_record
from .talk_links import show_for
from .toys import Toys

NO_SUCH_SCENE = "That link names no scene here, so this is the chapter’s first."
REPLACED = "This is the lesson’s example. Undo brings back what you had here."
SMALLEST_SCREEN, LARGEST_SCREEN = 200, 4000  # pixels

Query = Mapping[str, str]


class TabState:
    def __init__(
        self,
        chapters: Sequence[Chapter],
        connection: Connection = LOCAL,
        published: Sequence[Talk] = (),  # a speaker's talk that a site was built with
    ) -> None:
        self.chapters, self.connection, self.published = chapters, connection, published
        self.scenes: dict[str, SceneState] = {}
        self.desk = Desk(chapters)
        self.show: Show | None = None
        self.reading: Reading | None = None
        self.glossary = Glossary(chapters)
        self.opened: tuple[str, Query] | None = None  # the chapter and query that the host gave
        self._place = places_in(chapters[:1])[0]
        self._readings: dict[str, Reading] = {}
        self._toys = Toys(self.scenes)
        self._left_show: tuple[str, Query] | None = None  # its scene's key, and its query
        self._lent: dict[str, Settings] = {}  # what leaving a talk has put into each lab
        self._last_state: SceneState | None = None
        self._device = "auto"
        self._screens: dict[str, Screen] = {}  # the latest in the lab, a talk and a lesson

    @property
    def own_talk(self) -> Talk:
        return self.desk.own.talk

    @property
    def guide(self) -> Show | Reading | None:
        """What chooses the scene on stage, unless the reader is in a lab."""
        return self.show or self.reading

    @property
    def mode(self) -> str:
        return "talk" if self.show else "lesson" if self.reading else "lab"

    @property
    def place(self) -> Place:
        return self.guide.place if self.guide else self._place

    @property
    def state(self) -> SceneState:
        """That of the scene on stage."""
        return self.guide.state if self.guide else self._enter(self.place)

    @property
    def record_on_stage(self) -> str:
        """The name of the record that an edit changes."""
        return LESSON + self.place.chapter.id if self.reading else self.place.key

    @property
    def screen(self) -> Screen:
        usual = self._screens.get(self.mode, Screen(builds=self.show is not None))
        screen = self._screens.get(self._room, usual)
        if self.show:
            return screen_for(self.show.step, screen)
        return replace(screen, only=self.reading.figure.panel_names) if self.reading else screen

    def resize(self, width: float, height: float, builds: bool) -> None:
        self._screens[self._room] = screen = _screen(width, height, builds)
        self._screens.setdefault(self.mode, screen)

    @property
    def _room(self) -> str:
        """Names a size of the stage, so that a beat comes laid out for what is open beside it."""
        return self.mode + (self.show.beside if self.show else "")

    def arrive(self, chapter: Chapter, query: Query) -> Place:
        """The stage rewrites the address unseen by Python, so only a new one is followed."""
        if (chapter.id, query) != self.opened:
            self.leave_the_scenes()
            self.opened = (chapter.id, query)
            self._open(chapter.id, query, {})
        return self.place

    def expect_a_link(self) -> None:
        """The next address is followed even if it is the one that Python last saw."""
        self.opened = None

    def leave_the_scenes(self) -> None:
        if self.guide:
            self.guide.stop()
        self.show = self.reading = self.opened = None
        for state in self.scenes.values():
            state.go_off_stage()

    def end_show(self, frame: int | None) -> None:
        """Leave to the picture on stage, unless that would replace the reader's own edits."""
        if self.show is None:
            return
        show = self.show
        if self.desk.presenting:
            self.desk.turn_to(show.position if show.talk.id == OWN else None)
            show.state.destination = (TALKS_PAGE, "")
            return
        place = next((step.place for step in show.talk.around(show.position)), self._place)
        self._left_show = (place.key, show.query)
        own = self._enter(place)
        if not (self._has_own_edits(place.key) or show.step.slide):
            own.open(show.state.settings, None if frame is None else (frame, frame))
            self._lent[place.key] = own.settings
        show.state.destination = (place.chapter.id, place.scene.id)

    def open_in_lab(self, frame: int) -> None:
        """The lesson's figure as it stands."""
        if self.reading:
            lab, settings = self._enter(self.place), self.state.settings
            replaced = lab.edited and lab.settings.differences(settings)
            lab.open(settings, (frame, frame))
            lab.notice = REPLACED if replaced else ""
            self._toys.holders |= {toy.name: self.place.key for toy in lab.scene.toys}
            self.state.destination = (self.place.chapter.id, self.place.scene.id)

    def lab_of(self, place: Place) -> SceneState:
        return self._enter(place)

    def end_change(self, keep: bool) -> None:
        """From a step's lab back to the editor, with or without what the lab shows."""
        try:
            if keep:
                self.desk.put_back(self.place, self.state)
            self.desk.come_back()
            self.state.destination = (TALKS_PAGE, "")
        except InputError as error:
            self.state.refuse(str(error))

    def note_toys(self) -> None:
        if not self.guide:
            self._enter(self._place)
            self._toys.note(self._place.key)

    def passage_about(self, place: Place) -> str:
        """Where the reader left its chapter's lesson, or else where that shows this scene."""
        reading = self._reading(place.chapter)
        return reading.at or reading.passage_for(place, place.scene.beats[0])

    def record(self, name: str) -> str:
        """The text that the browser keeps under this name; empty if there is nothing to keep."""
        if name == TAB:
            return write_record(
                {
                    "device": self._last_state.device if self._last_state else self._device,
                    "screens": {mode: astuple(each)[:3] for mode, each in self._screens.items()},
                    "show": self.show and self.show.record(),
                    "left": self._left_show,
                    "lent": [key for key in self._lent if not self._has_own_edits(key)],
                    "toys": self._toys.holders,
                    "changing": self.desk.changing,
                    "presenting": self.desk.presenting,
                }
            )
        if name.startswith(LESSON):
            return write_record(self._readings[name.removeprefix(LESSON)].record())
        record = scene_record(self.scenes[name]) if name in self.scenes else {}
        return write_record(record) if record else ""

    def restore(self, records: Mapping[str, Any], address: tuple[str, Query] | None = None) -> None:
        """Take back what the browser kept, and follow the address again over it.

        A page that outlived its server gives its own address, since the host's is an older one.
        """
        opened = self.opened
        self.leave_the_scenes()
        self.opened, self.scenes, self._readings, self._last_state = opened, {}, {}, None
        self._toys = Toys(self.scenes)
        if TALK in records:
            self.desk.migrate(records[TALK])
        tab = read_record(records.get(TAB))
        self.desk.changing = str(tab.get("changing", ""))
        self.desk.presenting = tab.get("presenting") is True
        with suppress(AttributeError, TypeError, ValueError, KeyError):
            self._device = tab["device"] if tab["device"] in offered() else "auto"
            self._screens = {mode: _screen(*each) for mode, each in tab["screens"].items()}
            self._toys.holders = {str(name): str(key) for name, key in tab.get("toys", {}).items()}
            key, query = tab["left"]
            self._left_show = (key, {str(name): str(value) for name, value in query.items()})
        for place in places_in(self.chapters, {key.partition("-")[0] for key in records}):
            if place.key in records:
                restore_scene(self._enter(place), read_record(records[place.key]))
        lent = tab["lent"] if isinstance(tab.get("lent"), list) else []
        self._lent = {key: state.settings for key, state in self.scenes.items() if key in lent}
        for chapter in self.chapters:
            if LESSON + chapter.id in records and chapter.lesson:
                self._reading(chapter).restore(read_record(records[LESSON + chapter.id]))
        if address := address or opened:
            self._open(*address, tab.get("show"))

    def _open(self, chapter: str, query: Query, show_record: Any) -> None:
        if query.get("present") == "1" and "slide" in query:
            refusal = self._present(NO_SCENE, query, show_record)
            if self.show:
                self.show.restore(show_record)
            else:
                self._open(chapter, {"scene": ""}, None)
                self.state.notice = refusal
            return
        here = places_in(self.chapters, [chapter])
        if here[0].chapter.lesson and is_lesson(query):
            self.reading = self._reading(here[0].chapter)
            self.reading.go(query.get("at", ""))
            return
        asked = scene_named(chapter, query) or here[0].scene.id
        self._place = next((place for place in here if place.scene.id == asked), here[0])
        if query.get("tour") == "1" and query.get("talk") != OWN:
            self._follow_tour(query)
            return
        presents = "1" in (query.get("present"), query.get("tour"))
        refusal = self._start_show(query, show_record) if presents else ""
        if not self.show and "v" in query:
            self._toys.follow_link()
        elif not self.show:
            state = self.state
            state.notice = self._toys.bring(self._place.key) or state.notice
        if asked != self._place.scene.id:
            self.state.notice = NO_SUCH_SCENE
        elif self.show or "step" not in query:  # edits to a step mean nothing without it
            self._follow(query)
        if refusal:
            self.state.notice = f"{refusal} {self.state.notice}".strip()

    def _reading(self, chapter: Chapter) -> Reading:
        if chapter.id not in self._readings:
            self._readings[chapter.id] = Reading(prepared(self.chapters, chapter), self.connection)
        return self._readings[chapter.id]

    def _follow_tour(self, query: Query) -> None:
        """A link to a beat of the tour opens where the lesson shows that beat, or else its lab."""
        place, passage = self._place, ""
        beat = place.scene.beats[0]
        with suppress(InputError):
            beat = place.scene.beats[read_count(query, "beat", len(place.scene.beats)) or 0]
        settings = place.scene.defaults.changed(beat.changes)
        if place.chapter.lesson:
            passage = self._reading(place.chapter).passage_for(place, beat)
        if passage:
            self.reading = self._reading(place.chapter)
            self.reading.go(passage if "scene" in query else "")
        else:
            self.state.open(settings, beat.frames)
        # The tour wrote the beat's own settings into every link. Any others are the reader's.
        scripted = link_to(place.scene.id, settings, place.scene.defaults).query.get("edits")
        if query.get("edits", scripted) != scripted or (not passage and "frame" in query):
            self._follow(query)

    def _enter(self, place: Place) -> SceneState:
        if place.key not in self.scenes:
            self.scenes[place.key] = SceneState(place.scene, SHARED[place.key], self.connection)
        state = self.scenes[place.key]
        # The device goes along from scene to scene.
        state.use(self._last_state.device if self._last_state else self._device)
        self._last_state = state
        return state

    def _follow(self, query: Query) -> None:
        state, defaults = self.state, self.place.scene.defaults
        if self.show and "step" in query:
            defaults = self.show.step.settings
        try:
            settings, frame = read_settings(query, defaults), read_count(query, "frame")
        except InputError as error:
            state.open(self.show.step.settings if self.show else defaults, None)
            state.notice = (
                f"That link cannot be followed, so this is the scene as it starts. {error}"
            )
            return
        # Back or a reload gives a link that this state wrote, which may hold less than it does.
        written = link_to(self.place.scene.id, state.settings, defaults).query
        if settings is None or query.get("edits") == written.get("edits"):
            settings = state.settings
        if settings is not state.settings or frame is not None:
            notice, stretch = state.notice, state.stretch if self.guide else None
            state.open(settings, stretch if frame is None else (frame, frame))
            state.notice = notice if self.show else ""

    def _start_show(self, query: Query, record: Any) -> str:
        """Gives why not, if it cannot."""
        place = self._place
        own, by_button = self._enter(place), "talk" not in query
        self.desk.presenting &= not by_button
        key, left = self._left_show or ("", {})
        resumes = by_button and key == place.key
        if resumes:
            query = left  # an Escape by mistake must not lose the speaker's place
        start = NO_SCENE if "slide" in query else place
        refusal = self._present(start, query, record)
        if self.show is None:  # the button always presents, even if the talk that was left is gone
            self._left_show = None if resumes else self._left_show
            return self._start_show({}, record) if resumes else refusal
        on_view = self._has_own_edits(place.key) or (resumes and own.edited)
        if by_button and on_view and self.show.place == place:
            self.show.state.open(own.settings, self.show.state.stretch)
        self.show.restore(record)
        return ""

    def _present(self, place: Place, query: Query, record: Any) -> str:
        """Gives why not, if it cannot."""
        try:
            self.show = show_for(self.talks(), self.desk, place, query, record, self.connection)
        except InputError as error:
            return str(error)
        self.desk.presenting &= not self.show.linked
        return ""

    def talks(self) -> list[Talk]:
        return [*ready_made(self.chapters), lecture(self.chapters), *self.published, self.own_talk]

    def _has_own_edits(self, key: str) -> bool:
        """What a talk left in a lab is the talk's, until the reader changes it."""
        state, lent = self.scenes[key], self._lent.get(key)
        return state.edited and bool(lent is None or state.settings.differences(lent))


def _screen(width: float, height: float, builds: bool) -> Screen:
    def clamped(pixels: float) -> int:
        return int(min(LARGEST_SCREEN, max(SMALLEST_SCREEN, pixels)))

    return Screen(clamped(width), clamped(height), bool(builds))
