"""One visitor's state in one scene: settings, undo, the pinned result, and work in hand."""

import logging
import re
import secrets
from collections import deque
from collections.abc import Mapping
from dataclasses import dataclass, replace
from inspect import isgeneratorfunction
from operator import is_not
from typing import Any

from engine import InputError
from sources import DataError, NotDownloaded, look_up

from ..marks import OPEN
from ..picture import STAGE_WIDTH, Panel, Picture
from ..scene.contract import AnyScene, Gesture, Progress, Try
from ..scene.settings import Changes, Settings, as_places, as_points
from . import downloads
from .jobs import Job, is_large

UNDO_STEPS = 50
KEPT_JOBS = 3
UNDRAWABLE = "What was stored cannot be drawn, so this is the scene as it starts."
BLANK = Picture([Panel("blank", STAGE_WIDTH, [])], [""], "Nothing is shown while names are hidden.")
PATIENCE = 0.4  # seconds to wait for new work before showing its progress instead


@dataclass(frozen=True)
class View:
    picture: Picture | None  # the last good one, while there is an error or no result yet
    error: str = ""
    progress: Progress[Any] | None = None
    stopped: bool = False
    stale: bool = False
    offer: downloads.Offer | None = None


class SceneState:
    def __init__(self, scene: AnyScene, rehearsed: Mapping[Settings, Any] | None = None) -> None:
        self.scene = scene
        self.settings: Settings = scene.defaults
        self.device = "auto"  # outlasts undo, reset and links
        self.history: deque[Settings] = deque(maxlen=UNDO_STEPS)
        self.pinned: Any = None
        self.shown: tuple[Any, Settings] | None = None  # the snapshot drawn, and its settings
        self.run = secrets.token_hex(4)  # the stage plays from the start when this changes
        self.stretch: tuple[int, int] | None = None  # the frames that a run plays, if not all
        self.notice = ""  # stays until the next edit
        self._rehearsed = {} if rehearsed is None else rehearsed
        self._stored: Settings | None = None  # as a link or a file gave them
        self._before_upload = scene.defaults
        self._replays = False
        self._picture: Picture | None = None
        self._drawn: tuple[Any, ...] = ()
        self._jobs: dict[Settings, Job] = {}
        self._refusal = ""
        self._absent = ""  # the data set that these settings wait for
        self.destination: tuple[str, ...] = ()  # the (chapter, scene) that a click asked to open

    def change(self, changes: Changes, *, undoable: bool = True) -> None:
        self.device = changes.get("device", self.device)
        changed = self.settings.changed(changes)
        if undoable and changed.differences(self.settings):
            if _uploads(changed) != _uploads(self.settings):
                self.history.clear()  # or every old upload would stay in memory
            self.history.append(self.settings)
        if self.settings.has_upload and not changed.has_upload:
            changed = changed.changed(self._without_the_files_names(changes))
        self._become(changed)

    def use(self, device: str) -> None:
        if device != self.device:
            self.device = device
            self._become(self.settings)

    def open(self, settings: Settings, stretch: tuple[int, int] | None) -> None:
        """Go to a stored moment, and play these frames of it."""
        if settings.differences(self.settings):
            self.history.append(self.settings)
        self._become(settings)
        self._stored, self.stretch, self._replays = self.settings, stretch, True

    def try_this(self, edit: Try) -> None:
        try:
            self.change(edit.changes(self.settings) if callable(edit.changes) else edit.changes)
        except InputError as error:
            self._refusal = str(error)

    def undo(self) -> None:
        if self.history:
            self._become(self.history.pop())

    @property
    def edited(self) -> bool:
        return bool(self.settings.differences(self.scene.defaults)) or self.pinned is not None

    def reset(self) -> None:
        if self.settings.differences(self.scene.defaults):
            self.history.append(self.settings)
        self._become(self.scene.defaults)
        self.pinned, self.stretch, self._replays = None, None, True

    def toggle_pin(self) -> None:
        self.pinned = self.scene.pin(*self.shown) if self.shown and self.pinned is None else None

    def new_seed(self, name: str) -> None:
        self.change({name: secrets.randbelow(10_000)})

    def leave(self) -> None:
        """Stop unfinished work; it starts again if the visitor comes back."""
        for settings, job in list(self._jobs.items()):
            if not job.finished:
                job.stop()
                del self._jobs[settings]

    def receive(self, message: Mapping[str, Any]) -> None:
        """Act on one message from the stage."""
        kind = message["kind"]
        if kind == "pick":
            self.change({"selected": tuple(message["value"])}, undoable=False)
        elif kind == "download" and self._absent:
            downloads.start(self._absent)
        elif kind == "stop" and self._absent:
            downloads.stop(self._absent)
        elif kind == "edit" and message["action"] == OPEN:
            self.destination = tuple(message["item"])
        elif kind == "stop" and self.settings in self._jobs:
            self._jobs[self.settings].stop()
        elif kind == "again":
            self.leave()
        elif kind == "edit":
            place = (float(message.get("x", 0)), float(message.get("y", 0)))
            gesture = Gesture(tuple(message["item"]), *place, message.get("text", "").strip())
            try:
                changes = self._changes(message["action"], gesture)
                self.change(changes, undoable=not message.get("continues"))
            except InputError as error:
                self._refusal = str(error)

    def view(self, patience: float = PATIENCE) -> View:
        view = self._view(patience)
        if not self.settings.hides_names:
            return view
        error = re.sub("“.*”", "“…”", view.error, flags=re.DOTALL)
        return replace(view, picture=BLANK if view.stale else view.picture, error=error)

    def _view(self, patience: float) -> View:
        refusal, self._refusal = self._refusal, ""
        if self._absent and look_up(self._absent).missing:
            offer = downloads.offer(self._absent)
            return View(self._picture, progress=offer.progress, stale=True, offer=offer)
        self._absent = ""
        try:
            self.settings.check()
            snapshot, job = self._result(patience)
            if snapshot is not None:
                self._draw(snapshot)
                self.shown = (snapshot, self.settings)
                # A frame counted from the end is not known until the work is done.
                if self._replays and not (job and self.stretch and self.stretch[0] < 0):
                    self.run, self._replays = secrets.token_hex(4), False
        except NotDownloaded as absent:
            self._absent = absent.name
            self.leave()
            return self.view(patience)
        except (InputError, DataError) as error:
            return View(self._picture, downloads.explain(error), stale=True)
        except Exception:
            # Types and ranges were checked, but only a scene knows what its selections mean.
            if self.settings is not self._stored or self.settings is self.scene.defaults:
                raise
            logging.getLogger(__name__).info("Stored settings failed", exc_info=True)
            self.open(self.scene.defaults, None)
            self.history.clear()
            self._stored, self.notice = None, UNDRAWABLE
            return self.view(patience)
        if job is None:
            return View(self._picture, refusal)
        return View(self._picture, refusal, job.progress, job.stopped, stale=snapshot is None)

    def _draw(self, snapshot: Any) -> None:
        """Most polls find nothing new, and get the very same picture."""
        inputs = (snapshot, self.settings, self.pinned)
        if not self._drawn or any(map(is_not, inputs, self._drawn)):
            self._picture = self.scene.draw(*inputs)
            self._drawn = inputs

    def _become(self, settings: Settings) -> None:
        settings, specs = settings.on(self.device), settings.specs()
        if any(specs[name].options.get("replays") for name in settings.differences(self.settings)):
            self.stretch, self._replays = None, True
        if not self.settings.has_upload:
            self._before_upload = self.settings
        if settings != self.settings:
            self.leave()
            self._absent = ""
        self.settings, self.notice = settings, ""

    def _without_the_files_names(self, changes: Changes) -> Changes:
        """A click copies names into short settings, from where they would enter the link."""
        return {
            name: getattr(self._before_upload, name)
            for name, spec in self.settings.specs().items()
            if spec.holds_words and spec.lines == 1 and name not in changes
        }

    def _changes(self, action: str, gesture: Gesture) -> Changes:
        if action in self.scene.actions:
            return self.scene.actions[action](self.settings, gesture)
        spec = self.settings.specs()[action]
        if spec.kind != "points":
            return {action: gesture.item[0]}
        place = (spec.clamp(round(gesture.x, 2)), spec.clamp(round(gesture.y, 2)))
        places = as_places(getattr(self.settings, action))
        return {action: as_points(places | {gesture.item[0]: place})}

    def _result(self, patience: float) -> tuple[Any, Job | None]:
        """The latest snapshot, and the job if it has more to give."""
        if self.settings in self._rehearsed:
            self.leave()
            return self._rehearsed[self.settings], None
        if not isgeneratorfunction(self.scene.compute):
            if self.shown and self.shown[1] == self.settings:
                return self.shown[0], None
            return self.scene.compute(self.settings), None
        job = self._jobs.pop(self.settings, None)
        fresh = job is None or job.abandoned
        if job is None or fresh:
            job = Job(self.scene.compute(self.settings), is_large(self.settings))
        self._jobs[self.settings] = job  # last, as the most recently used
        for old in list(self._jobs)[:-KEPT_JOBS]:
            del self._jobs[old]
        job.watch(patience if fresh else 0)
        finished = job.finished  # read first: a finished job's progress is final
        progress = job.progress
        passed_over = progress.draft and self.shown and self.shown[0] is not progress.snapshot
        return None if passed_over else progress.snapshot, None if finished else job


def _uploads(settings: Settings) -> list[Any]:
    return [getattr(settings, n) for n, spec in settings.specs().items() if spec.kind == "upload"]
