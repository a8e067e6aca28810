"""One browser tab's state: its visits, its own talk, and what its address asks for."""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from typing import Any

from engine import InputError

from ..draw.layout import Screen
from ..draw.payload import Json
from ..scene.contract import Chapter, Place, places_in
from ..scene.settings import Settings
from ..talks.file import read_talk
from ..talks.presenter import Show
from ..talks.rehearsal import SHARED
from ..talks.talk import OWN, Talk, ready_made
from . import sharing
from .links import link_to, read_count, read_settings
from .scene_state import SceneState

NO_SUCH_SCENE = "That link names no scene here, so this is the chapter’s first."


class TabState:
    def __init__(self) -> None:
        self.visits: dict[str, SceneState] = {}
        self.own_talk = Talk()
        self.screen = Screen()  # the last one that the stage reported, in whatever scene
        self.show: Show | None = None
        self.fresh = True  # the tab may still hold an own talk from before a reload
        self._chapters: Sequence[Chapter] = ()
        self._left_show: Show | None = None
        self._place: Place | None = None
        self._last_visit: SceneState | None = None
        self._address: tuple[str, Mapping[str, str]] | None = None
        self._answers: dict[str, Json] = {}

    @property
    def place(self) -> Place:
        assert self._place
        return self.show.place if self.show else self._place

    @property
    def visit(self) -> SceneState:
        return self.show.visit if self.show else self._own_visit(self.place)

    def arrive(
        self, chapters: Sequence[Chapter], chapter: Chapter, query: Mapping[str, str]
    ) -> Place:
        """The stage rewrites the address unseen by Python, so only a new one is followed."""
        if (chapter.id, query) != self._address:
            self.leave_the_scenes()
            self._address, self._chapters = (chapter.id, query), chapters
            here = [place for place in places_in(chapters) if place.chapter is chapter]
            asked = query.get("scene") or here[0].scene.id
            self._place = next((place for place in here if place.scene.id == asked), here[0])
            if "1" in (query.get("present"), query.get("tour")):
                self._start_show([*ready_made(chapters), self.own_talk], query)
            if asked == self._place.scene.id:
                self._follow(query)
            else:
                self.visit.notice = NO_SUCH_SCENE
        return self.place

    def restore(self, text: str, chapters: Sequence[Chapter]) -> None:
        """Take back the talk that the tab kept, and go on giving it if the address says so."""
        fresh, self.fresh = self.fresh and not self.own_talk.steps, False
        if not fresh:
            return
        with suppress(InputError):
            self.own_talk = read_talk(text.encode(errors="replace"), chapters)
        if self._place and self._address and self._address[1].get("talk") == OWN:
            query, self._address = self._address[1], None
            self.arrive(chapters, self._place.chapter, query)

    def expect_a_link(self) -> None:
        """The next address is followed even if it is the one that Python last saw."""
        self._address = None

    def leave_the_scenes(self) -> None:
        if self.show:
            self.show.stop()
        self.show, self._address = None, None
        for visit in self.visits.values():
            visit.leave()

    def receive(self, messages: Sequence[Mapping[str, Any]]) -> None:
        self._answers = {}
        for message in messages:
            if message["kind"] == "ask":
                answer = sharing.answer(message, self.place, self.visit, self.own_talk)
                self._answers[message["id"]] = answer
            elif message["kind"] == "screen":
                width, height = (min(4000, max(200, int(message[n]))) for n in ("width", "height"))
                self.screen = Screen(width, height, bool(message.get("builds")))
            elif message["kind"] == "restore":
                self.restore(message["text"], self._chapters)
            elif message["kind"] == "leave":
                self._end_show(message.get("frame"))
            else:
                (self.show or self.visit).receive(message)

    def describe(self) -> Json:
        """What the stage needs beside the picture: the address, answers, and the talk."""
        place = self.place
        link = link_to(place.scene.id, self.visit.settings, place.scene.defaults)
        address = {"path": place.path, "query": link.query, "leftOut": link.left_out}
        return {
            "key": place.key,
            "title": place.title,
            "question": place.scene.question,
            "address": address | {"talk": self.show.query if self.show else {}},
            "tabs": None if self.show else _tabs(self.visit.settings),
            "answers": self._answers,
            "fresh": self.fresh,
            "talk": self.show and self.show.describe(),
        }

    def _own_visit(self, place: Place) -> SceneState:
        if place.key not in self.visits:
            self.visits[place.key] = SceneState(place.scene, SHARED[place.key])
        visit = self.visits[place.key]
        visit.use((self._last_visit or visit).device)  # it goes along from scene to scene
        self._last_visit = visit
        return visit

    def _follow(self, query: Mapping[str, str]) -> None:
        visit, defaults = self.visit, self.place.scene.defaults
        try:
            settings, frame = read_settings(query, defaults), read_count(query, "frame")
        except InputError as error:
            visit.open(self.show.step.settings if self.show else defaults, None)
            visit.notice = (
                f"That link cannot be followed, so this is the scene as it starts. {error}"
            )
            return
        # Back returns to a link that this visit wrote, and must not take its upload away.
        written = link_to(self.place.scene.id, visit.settings, defaults).query
        if settings is None or query.get("edits") == written.get("edits"):
            settings = visit.settings
        if settings is not visit.settings or frame is not None:
            notice, stretch = visit.notice, visit.stretch if self.show else None
            visit.open(settings, stretch if frame is None else (frame, frame))
            visit.notice = notice if self.show else ""

    def _start_show(self, talks: Sequence[Talk], query: Mapping[str, str]) -> None:
        own = self._own_visit(self.place)
        by_button = "talk" not in query
        left = self._left_show
        if by_button and left and left.place == self.place and left.tour == ("tour" in query):
            query = left.query  # an Escape by mistake must not lose the speaker's place
        self.show = Show.from_link(talks, self.place, query)
        if by_button and not self.show.tour and own.edited:  # present what is on view
            self.show.visit.open(own.settings, self.show.visit.stretch)

    def _end_show(self, frame: int | None) -> None:
        """Leave to the picture on stage, unless that would replace the visitor's own edits."""
        if self.show is None:
            return
        self._left_show = self.show
        place, shown = self.show.place, self.show.visit.settings
        own = self._own_visit(place)
        if not own.edited:
            own.open(shown, None if frame is None else (frame, frame))
        self.show.visit.destination = (place.chapter.id, place.scene.id)


def _tabs(settings: Settings) -> Json | None:
    for name, spec in settings.in_use():
        if spec.options.get("tabs"):
            chosen = getattr(settings, name)
            return dict(name=name, label=spec.label, choices=spec.choices(None), chosen=chosen)
    return None
