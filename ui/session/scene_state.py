"""One tab's state in one scene: settings, undo, the pinned result, and work in hand."""

import logging
import re
import secrets
from collections import deque
from collections.abc import Iterable, Mapping
from contextlib import AbstractContextManager, suppress
from dataclasses import dataclass, replace
from inspect import isgeneratorfunction
from itertools import filterfalse
from operator import is_not
from typing import Any

from engine import InputError
from sources import DataError, NotDownloaded, look_up

from ..draw.layout import Screen
from ..draw.payload import Json, pack_picture
from ..scene.contract import AnyScene, Gesture, Progress, Try
from ..scene.own_files import FileNotes
from ..scene.picks import Selection
from ..scene.picture import Panel, Picture
from ..scene.settings import Changes, Settings, Upload, as_places, as_points
from ..scene.stored import read_value
from ..scene.tracks import OPEN
from . import downloads
from .allocator import note_freed
from .budget import Account
from .connection import LOCAL, Connection
from .jobs import Job, WorkLost, is_large, start
from .replaying import NOT_FETCHED, NeedsFullApp, lacking, within_reach
from .results import Results

UNDO_STEPS = 50
KEPT_JOBS = 3
UNDO_BYTES = 5_000_000  # a larger file leaves memory as soon as it is removed
FILE_GONE = "Your earlier file was too large to keep for Undo. To go back to it, add it again."
UNDRAWABLE = "What was stored cannot be drawn, so this is the scene as it starts."
STALE = "These settings have no result yet. Correct the error shown, or wait for the result."
TRIED_AFRESH = "This is stored only for the scene as it starts. Undo brings back your changes."
BLANK = Picture([Panel("blank", lambda _: [])], [""], "There is no picture for these settings.")
IN_PYTHON = re.compile(r" In Python, .*")  # the engine's last words, for its other callers
PATIENCE = 0.4  # seconds to wait for new work before showing its progress instead


@dataclass(frozen=True)
class View:
    picture: Picture | None  # the last good one, while there is an error or no result yet
    error: str = ""
    progress: Progress[Any] | None = None
    stopped: bool = False
    stale: bool = False
    offer: downloads.Offer | None = None
    packed: Json | None = None  # the picture, if a screen was given
    out_of_reach: bool = False  # the error is that a site cannot compute these settings


class PackedPicture:
    """A picture, and its packing for the latest screen. Packing can fail as drawing can."""

    def __init__(self, picture: Picture, selected: Selection = ()) -> None:
        self.picture, self._selected = picture, selected
        self.packed: Json | None = None
        self._screen: Screen | None = None

    def pack(self, screen: Screen | None) -> None:
        if screen and screen != self._screen:
            self.packed = pack_picture(self.picture, screen, self._selected)
            self._screen = screen

    def drop_packing(self) -> None:
        self.packed = self._screen = None


class SceneState:
    def __init__(
        self, scene: AnyScene, rehearsed: Results | None = None, connection: Connection = LOCAL
    ) -> None:
        self.scene, self.connection = scene, connection
        self.settings: Settings = scene.defaults
        self.device = "auto"  # outlasts undo, reset and links
        self.history: deque[Settings] = deque(maxlen=UNDO_STEPS)
        self.undone: deque[Settings] = deque(maxlen=UNDO_STEPS)
        self.pinned: Any = None
        self.pinned_settings: Settings | None = None  # alone, they are yet to be computed again
        self.shown: tuple[Any, Settings] | None = None  # the last snapshot drawn, and its settings
        self.run = secrets.token_hex(4)  # the stage plays from the start when this changes
        self.stretch: tuple[int, int] | None = None  # the frames that a run plays, if not all
        self.notice = ""  # stays until the next edit
        self.lost_upload = ""  # the setting whose file went with an earlier session
        self.destination: tuple[
            str, ...
        ] = ()  # a click's (chapter, scene) or (chapter, "", passage)
        self.notes = FileNotes()  # of the reader's file, as the latest view read it
        self._rehearsed = Results() if rehearsed is None else rehearsed
        self._stored: Settings | None = None  # as a link, a file or the tab's storage gave them
        self._before_upload = scene.defaults
        self._ready_made = {scene.defaults}  # settings that hold nothing of this visitor's
        self._replays = False
        self._stale = False
        self._stroke_recorded = False  # the drag in hand already has its step of undo
        self._drawing: PackedPicture | None = None
        self._drawn: tuple[Any, ...] = ()
        self._drawn_from: tuple[Any, ...] = ()  # the reader's data in that drawing
        self._blank = PackedPicture(BLANK)
        self._jobs: dict[Settings, Job] = {}
        self._account = Account(self._forget)
        self._refusal = ""
        self._absent = ""  # the data set that these settings wait for

    @property
    def current(self) -> tuple[Any, Settings] | None:
        """`shown`, unless it is of earlier settings. All that is exported is made from this."""
        fresh = self.shown and self.shown[1] is self.settings and not self._stale
        return self.shown if fresh else None

    @property
    def edited(self) -> bool:
        return bool(self.settings.differences(self.scene.defaults) or self.pinned_settings)

    @property
    def question(self) -> str:
        with suppress(InputError):
            if self.scene.heading and not self.settings.hides_names:
                return self.scene.heading(self.settings)
        return self.scene.question

    def reaches(self, settings: Settings) -> bool:
        """False on a site, for settings that it neither computes nor has stored."""
        lacks = self.connection.in_browser and lacking(self.scene, settings)
        return not lacks or settings in self._rehearsed

    def change(self, changes: Changes, *, undoable: bool = True) -> None:
        self.device = changes.get("device", self.device)
        changed = self.settings.changed(changes)
        if undoable and changed.differences(self.settings):
            if changed.uploads != self.settings.uploads:
                self.history.clear()  # or every old upload would stay in memory
            self._record_step()
        if self.settings.has_upload and not changed.has_upload:
            changed = changed.changed(self._without_the_files_names(changes))
        if self.lost_upload in changes:
            self.lost_upload = ""
        before = self.settings
        self._become(changed)
        self._let_go_of(before)

    def attach(self, name: str, file: Upload | None) -> None:
        if self.settings.specs()[name].kind != "upload":
            raise ValueError(f"{name} takes no file")
        self.change({name: file})

    def use(self, device: str) -> None:
        if device != self.device:
            self.device = device
            self._become(self.settings)

    def open(self, settings: Settings, stretch: tuple[int, int] | None) -> None:
        """Go to a stored moment, and play these frames of it."""
        if settings.differences(self.settings):
            self._record_step()
        self._become(settings)
        self._stored, self.stretch, self._replays = self.settings, stretch, True

    def restore(
        self,
        settings: Settings,
        history: Iterable[Settings],
        undone: Iterable[Settings],
        pinned: Settings | None,
    ) -> None:
        """Be as the tab last had it."""
        self.open(settings, self.stretch)
        self.history, self.undone = deque(history, UNDO_STEPS), deque(undone, UNDO_STEPS)
        self.pinned, self.pinned_settings = None, pinned

    def resume(self, run: str) -> None:
        """The stage is in the middle of this run, and must not start over."""
        self.run, self._replays = run, False

    def try_this(self, edit: Try) -> None:
        if not edit.offered(self.settings):
            return
        try:
            changes = edit.over(self.settings)
            tried = self.settings.changed(changes)
            if not self.settings.differences(self.scene.defaults):
                self._ready_made.add(tried)
            if self.reaches(tried) or not self._try_afresh(edit):
                self.change(changes)
        except InputError as error:
            self.refuse(str(error))

    def undo(self) -> None:
        if self.history:
            self.undone.append(self.settings)
            self._become(self.history.pop())

    def undo_to_a_result(self) -> None:
        """Past every edit that a site could not compute. Redo brings each back."""
        self.undo()
        while self.history and not self.reaches(self.settings):
            self.undo()

    def redo(self) -> None:
        if self.undone:
            self.history.append(self.settings)
            self._become(self.undone.pop())

    def reset(self) -> None:
        if self.settings.differences(self.scene.defaults):
            self._record_step()
        before = self.settings
        self._become(self.scene.defaults)
        self.pinned = self.pinned_settings = self.stretch = None
        self._let_go_of(before)
        self.lost_upload, self._replays = "", True

    def toggle_pin(self) -> None:
        if self.pinned_settings:
            self.pinned = self.pinned_settings = None
        elif self.current:
            self.pinned, self.pinned_settings = self.scene.pin(*self.current), self.settings
        else:
            self.refuse(STALE)

    def new_seed(self, name: str) -> None:
        self.change({name: secrets.randbelow(10_000)})

    def refuse(self, why: str) -> None:
        """The next view says so, once."""
        self._refusal = why

    def take_refusal(self) -> str:
        refusal, self._refusal = self._refusal, ""
        return refusal

    def leave(self) -> None:
        """Stop unfinished work; it starts again if the reader comes back."""
        self._account.look_away()
        for settings, job in list(self._jobs.items()):
            if not job.finished:
                job.stop()
                self._jobs.pop(settings, None)

    def go_off_stage(self) -> None:
        """A packed picture is thousands of objects, which a class would pile up in every lab."""
        self.leave()
        if self._drawing:
            self._drawing.drop_packing()

    def receive(self, message: Mapping[str, Any]) -> None:
        """Act on one message from the stage."""
        try:
            with within_reach(self.scene, self.settings, self.connection, stored=True):
                self._receive(message)
        except InputError as error:
            self.refuse(str(error))

    def view(self, patience: float = PATIENCE, screen: Screen | None = None) -> View:
        with self._account.held():
            self._count()
            view = self._with_picture(self._view(patience, screen), screen)
            self._count()
        return view

    def failed(self, error: str, screen: Screen) -> View:
        """What to show when `view` has raised."""
        return self._with_picture(View(None, error, stale=True), screen)

    def without_names(self, message: str) -> str:
        hidden = self.settings.hides_names
        return re.sub("“.*”", "“…”", message, flags=re.DOTALL) if hidden else message

    def _receive(self, message: Mapping[str, Any]) -> None:
        match message["kind"]:
            case "pick":
                selected = read_value(self.settings, "selected", message["value"])
                self.change({"selected": selected}, undoable=False)
            case "edit" if message["action"] == OPEN:
                self.destination = tuple(message["item"])
            case "edit" | "set":
                self._stroke_recorded &= bool(message.get("continues"))
                self.change(self._changes(message), undoable=not self._stroke_recorded)
            case "try":
                self.try_this(self.scene.tries[int(message["index"])])
            case "seed" if self.settings.specs()[message["name"]].kind == "seed":
                self.new_seed(message["name"])
            case "columns" if self.notes.table:
                self.change(
                    self._setting(message["name"], self.notes.table.typed(message["places"]))
                )
            case "detach":
                self.attach(message["name"], None)
            case "undo" if message.get("toResult"):
                self.undo_to_a_result()
            case "undo":
                self.undo()
            case "redo":
                self.redo()
            case "reset":
                self.reset()
            case "pin":
                if not (self.current or self.pinned_settings):  # after an edit in the same batch
                    self.view()
                self.toggle_pin()
            case "download" if self._absent:
                downloads.start(self._absent, self.connection)
            case "stop" if self._absent:
                downloads.stop(self._absent, self.connection)
            case "stop":
                for job in list(self._jobs.values()):
                    job.stop()
            case "again":
                self.leave()

    def _try_afresh(self, edit: Try) -> bool:
        """A site stores each "Try this" over the defaults, and not over one another."""
        usual = self.scene.defaults
        if not (edit.offered(usual) and self.reaches(alone := usual.changed(edit.over(usual)))):
            return False
        self.open(alone, None)
        self.notice = TRIED_AFRESH
        return True

    def _with_picture(self, view: View, screen: Screen | None) -> View:
        self._stale = view.stale
        if view.stale and view.error and self._is_of_other_data():
            self._drawing = self._blank  # it would pass for the reader's
        drawing = self._blank if view.stale and self.settings.hides_names else self._drawing
        view = replace(view, error=self.without_names(IN_PYTHON.sub("", view.error)))
        if drawing is None:
            return view
        with suppress(Exception):  # an old picture that fails on a new screen keeps its packing
            drawing.pack(screen)
        return replace(view, picture=drawing.picture, packed=drawing.packed)

    def _is_of_other_data(self) -> bool:
        """Whether the last good picture is of something other than the file now in use."""
        uploads, source = self._drawn_from or ({}, "")
        return uploads != _digests(self.settings) or self.notes.source not in ("", source)

    def _view(self, patience: float, screen: Screen | None) -> View:
        refusal = self.take_refusal()
        if self._absent and look_up(self._absent).missing:
            offer = downloads.offer(self._absent, self.connection)
            return View(None, progress=offer.progress, stale=True, offer=offer)
        self._absent = ""
        earlier, self.notes = self.notes, FileNotes()
        try:
            with self._within_reach(self.settings):
                with self.notes.taken():
                    self.settings.check()
                job = self._pin_again(patience)
                snapshot, job = (None, job) if job else self._result(self.settings, patience)
                if snapshot is not None:
                    self._draw(snapshot, screen)
            if snapshot is not None:
                self.shown = (snapshot, self.settings)
                # A frame counted from the end is not known until the work is done.
                if self._replays and not (job and self.stretch and self.stretch[0] < 0):
                    self.run, self._replays = secrets.token_hex(4), False
        except NotDownloaded as absent:
            self._absent = absent.name
            self.leave()
            return self._view(patience, screen)
        except WorkLost as error:  # as if stopped, which offers to start again
            return View(None, str(error), Progress(error.done, ""), stopped=True, stale=True)
        except NeedsFullApp as error:
            return View(None, str(error), stale=True, out_of_reach=True)
        except (InputError, DataError) as error:
            return View(None, downloads.explain(error, self.connection), stale=True)
        except Exception:
            # Types and ranges were checked, but only a scene knows what its selections mean.
            if self.settings is not self._stored or self.settings is self.scene.defaults:
                raise
            logging.getLogger(__name__).info("Stored settings failed", exc_info=True)
            self.stretch = None
            self.restore(self.scene.defaults, (), (), None)
            self._stored, self.notice = None, UNDRAWABLE
            return self._view(patience, screen)
        if job is None:
            return View(None, refusal)
        if snapshot is None and not self.notes.table:  # its control stays while it is read again
            self.notes = FileNotes(table=earlier.table)
        return View(None, refusal, job.progress, job.stopped, stale=snapshot is None)

    def _within_reach(self, settings: Settings) -> AbstractContextManager[None]:
        return within_reach(self.scene, settings, self.connection, settings in self._rehearsed)

    def _pin_again(self, patience: float) -> Job | None:
        """A tab keeps only the settings that were pinned. Gives their job while it is at work."""
        if self.pinned_settings is None or self.pinned is not None:
            return None
        settings, self.pinned_settings = self.pinned_settings, None
        with (
            suppress(InputError, DataError),
            self._within_reach(settings),
        ):  # the pin is then dropped
            settings.check()
            snapshot, job = self._result(settings, patience)
            if job is None:
                self.pinned = self.scene.pin(snapshot, settings)
            self.pinned_settings = settings
            return job
        return None

    def _draw(self, snapshot: Any, screen: Screen | None) -> None:
        """Most polls find nothing new, and get the very same picture."""
        inputs, drawing = (snapshot, self.settings, self.pinned), self._drawing
        if drawing is None or drawing is self._blank or any(map(is_not, inputs, self._drawn)):
            picture = self._with_doubts(self.scene.draw(*inputs))
            drawing = PackedPicture(picture, self.settings.selected)
        drawing.pack(screen)
        self._drawing, self._drawn = drawing, inputs
        self._drawn_from = _digests(self.settings), self.notes.source

    def _with_doubts(self, picture: Picture) -> Picture:
        """Those of the file's receipt move from the small print to the caption."""
        receipt = picture.receipt
        for doubt in self.notes.doubts:
            receipt = receipt.replace(f" {doubt}", "")
        doubts = dict.fromkeys([*map(self.without_names, self.notes.doubts), *picture.doubts])
        return replace(picture, receipt=receipt, doubts=[*doubts])

    def _count(self) -> None:
        """Tell the budget what is kept here, and which of it is on view."""
        jobs, uploads = dict(self._jobs), self.settings.uploads.values()
        kept: dict[Any, Any] = {}  # by settings, and a reading by its file
        if jobs or uploads or self._account.entries or is_large(self.settings):  # or it is a toy's
            shown = {last[1]: last[0]} if (last := self.shown) else {}
            pinned = {self.pinned_settings: self.pinned} if self.pinned_settings else {}
            kept |= pinned | shown | {each: job.progress.snapshot for each, job in jobs.items()}
            kept |= {each: reading for each in uploads for reading in list(each.kept.values())}
        growing = {each for each, job in jobs.items() if not (job.finished or job.stopped)}
        kept = {key: each for key, each in kept.items() if each is not None and key not in growing}
        self._account.hold_only(kept, on_view=(self.settings, self.pinned_settings, *uploads))

    def _forget(self, key: Settings | Upload) -> None:
        """A result, or a file's reading. Either is made again if it is wanted."""
        if isinstance(key, Upload):
            key.kept.clear()
            return
        self._jobs.pop(key, None)
        if (shown := self.shown) and shown[1] == key:
            self.shown = None
        if self.pinned_settings == key:
            self.pinned = None
        if key in (*self._drawn[1:2], self.pinned_settings):
            self._drawing, self._drawn = None, (None,)

    def _let_go_of(self, before: Settings) -> None:
        """Its large files that are no longer in use, and all that was made from them."""
        pinned = self.pinned_settings or self.settings
        in_use = [*self.settings.uploads.values(), *pinned.uploads.values()]
        gone = [f for f in before.uploads.values() if len(f.data) > UNDO_BYTES and f not in in_use]
        if not gone:
            return

        def is_free(settings: Settings) -> bool:
            return not any(file in gone for file in settings.uploads.values())

        self.history = deque(filter(is_free, self.history), UNDO_STEPS)
        self.undone = deque(filter(is_free, self.undone), UNDO_STEPS)
        for settings in filterfalse(is_free, [*self._jobs, *(self.shown or ())[1:]]):
            self._forget(settings)
        self._stored, self.notice = None, FILE_GONE
        self._count()
        note_freed(sum(len(file.data) for file in gone))

    def _record_step(self) -> None:
        self.history.append(self.settings)
        self.undone.clear()
        self._stroke_recorded = True

    def _become(self, settings: Settings) -> None:
        settings, specs = settings.on(self.device), settings.specs()
        if any(specs[name].options.get("replays") for name in settings.differences(self.settings)):
            self.stretch, self._replays = None, True
        if not self.settings.has_upload:
            self._before_upload = self.settings
        if settings.uploads != self.settings.uploads:
            self.notes = FileNotes()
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

    def _changes(self, message: Mapping[str, Any]) -> Changes:
        if message["kind"] == "set":
            return self._setting(message["name"], message["value"])
        action, x, y = message["action"], float(message.get("x", 0)), float(message.get("y", 0))
        gesture = Gesture(tuple(message["item"]), x, y, message.get("text", "").strip())
        if action in self.scene.actions:
            return self.scene.actions[action](self.settings, gesture)
        spec = self.settings.specs()[action]
        if spec.kind != "points":
            return self._setting(action, gesture.item[0])
        place = (spec.clamp(round(x, 2)), spec.clamp(round(y, 2)))
        places = as_places(getattr(self.settings, action))
        return {action: as_points(places | {gesture.item[0]: place})}

    def _setting(self, name: str, value: Any) -> Changes:
        spec = self.settings.specs().get(name)
        if spec and spec.kind == "device":  # no link may set it, but its control does
            if value not in list(spec.choices(self.settings)):
                raise InputError(f"“{spec.label}” has no such choice. Choose again.")
            return {name: value}
        return {name: read_value(self.settings, name, value, typed=True)}

    def _result(self, settings: Settings, patience: float) -> tuple[Any, Job | None]:
        """The latest snapshot, and the job if it has more to give."""
        if rehearsed := self._rehearsed.fetch(settings):
            self.leave()
            if settings is self.settings and rehearsed[1].source:
                self.notes = replace(rehearsed[1])
            return rehearsed[0], None
        if self.connection.in_browser and lacking(self.scene, settings):
            raise InputError(NOT_FETCHED)
        if not isgeneratorfunction(self.scene.compute):
            if self.shown and self.shown[1] == settings:
                return self.shown[0], None
            return self.scene.compute(settings), None
        job = self._jobs.pop(settings, None)
        fresh = job is None or job.abandoned
        if job is None or fresh:
            notes = self.notes if settings is self.settings else None
            job = start(self.scene, settings, self.connection, notes)
        if settings is self.settings:
            self.notes = job.notes
        self._jobs[settings] = job  # last, as the most recently used
        for old in list(self._jobs)[:-KEPT_JOBS]:
            self._jobs.pop(old, None)
        job.watch(patience if fresh else 0)
        finished = job.finished  # read first: a finished job's progress is final
        progress = job.progress
        if finished and self._is_for_everyone(settings):
            self._rehearsed.keep(settings, (progress.snapshot, job.notes))
        passed_over = progress.draft and self.shown and self.shown[0] is not progress.snapshot
        return None if passed_over else progress.snapshot, None if finished else job

    def _is_for_everyone(self, settings: Settings) -> bool:
        """A class opens the same labs and presses the same buttons, so each trains once."""
        on_a_server = self.connection.turns.has_workers
        if not on_a_server or settings not in self._ready_made or is_large(settings):
            return False
        # What is chosen automatically may change, as when a model has been downloaded.
        return all(getattr(settings, n) != "auto" for n, spec in settings.in_use() if spec.listed)


def _digests(settings: Settings) -> dict[str, str]:
    return {name: file.digest for name, file in settings.uploads.items()}
