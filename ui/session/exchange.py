"""The exchange with one tab's stage: a batch of messages in, the stage's data out.

A host only carries these to and fro, and follows a `destination`.
"""

import logging
import secrets
import threading
from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import asdict, replace
from itertools import accumulate, pairwise
from typing import Any

from engine import InputError

from ..draw.payload import Json, without_bulk
from ..scene.settings import Upload
from ..talks.beats import formula_of
from ..talks.file import write_talk
from ..talks.lecture import LECTURE
from ..talks.talk import OWN
from . import sharing
from .budget import BUDGET, NoRoomError
from .columns import describe_columns
from .controls import describe_controls, describe_replay, describe_tabs
from .editor import Editor
from .jobs import reading_in_workers
from .links import Link, link_to
from .scene_state import View
from .storage import TAB
from .tab_state import TabState
from .talk_export import Exports

FAULT = "A fault in the app keeps this from being drawn. Nothing is lost: Undo steps back."
NOT_UNDERSTOOD = "A fault in the app kept that from being done. Nothing was changed by it."
NOT_ARRIVED = "The file did not arrive whole. Add it again."
UPLOAD_GONE = "Your file is gone, because an upload is never stored. Add it again to carry on."

Message = Mapping[str, Any]

log = logging.getLogger(__name__)


class Exchange:
    def __init__(self, tab: TabState) -> None:
        self.tab, self.editor = tab, Editor(tab)
        # A tab that knows another one has outlived its server, and first hands back its records.
        self.session = secrets.token_hex(16)
        self.restored = False
        self.inbox = b""  # the files of the next upload, end to end; too large for a batch
        self.lock = threading.RLock()  # a host may start an answer before the last has ended
        self._exports = Exports(tab)
        self._acknowledged = ""
        self._answers: dict[str, Json] = {}
        self._unconfirmed: set[str] = set()  # records that the tab may not have had yet
        self._sent: Json = {}

    def answer(self, batch: Mapping[str, Any] | None = None) -> Json:
        """Without a batch, or for one that came before, all that the stage needs to start.

        For a new batch, the large parts are left out if the stage has them.
        """
        with self.lock, reading_in_workers(self.tab.connection):
            messages = self._take(batch)
            for message in messages:
                self._receive(message)
            self.tab.note_toys()
            state = self.tab.state
            destination, state.destination = state.destination, ()
            if destination:
                return {"destination": destination}
            view = self._view(messages[-1].get("inView", ()) if messages else ())
            self._reply_to(messages)
            return self._describe(view, messages)

    def answer_in_place(self, batch: Mapping[str, Any], stage: str, after: str) -> Json | None:
        """For a second way in, which cannot change the page. None leaves the batch to `answer`.

        `stage` and `after` are the `name` and `acknowledged` of the sender's latest answer.
        """
        with self.lock:
            tab = self.tab
            here = tab.opened and f"{tab.mode}-{tab.place.key}"
            if (stage, after) != (here, self._acknowledged):
                return None
            data = self.answer(batch)
            tab.state.destination = data.get("destination", ())
            return None if tab.state.destination else data

    def answer_editor(self, batch: Mapping[str, Any] | None = None) -> Json:
        """The same for the page “Talks”, which has the editor in place of a stage."""
        with self.lock:
            editor, messages = self.editor, self._take(batch)
            for message in messages:
                self._receive(message)
            destination, editor.destination = editor.destination, None
            if destination:
                return {"destination": destination}
            self._reply_to(messages)
            known, views = self._sent.get("views"), editor.views()
            self._sent["views"] = views
            return {
                **editor.describe(),
                "views": {id: v for id, v in views.items() if (known or {}).get(id) != v},
                "offer": editor.offer() if known is None else None,
                "own": self.tab.desk.describe(),
                "acknowledged": self._acknowledged,
                "answers": self._answers,
                **self.records(TAB),
            }

    def restore(self, message: Message) -> None:
        """Only the first counts: after it, this state is the newer."""
        if self.restored:
            return
        self.restored = True
        self.start_over()  # the tab drew nothing that came before
        resume = message.get("resume")
        self.tab.desk.take(message.get("talk"))
        self.tab.restore(message["records"], resume and (resume["chapter"], resume["query"]))
        if resume:
            self.tab.state.resume(str(resume["run"]))

    def records(self, *names: str) -> Json:
        """What the tab needs in order to keep its state, and these records of it."""
        texts = {name: self.tab.record(name) for name in names}
        return {
            "session": self.session,
            "restored": self.restored,
            "records": {name: text for name, text in texts.items() if self._is_news(name, text)},
        }

    def start_over(self) -> None:
        """The next answer may go to a stage that has seen none of the earlier ones."""
        self._sent = {}

    def _take(self, batch: Mapping[str, Any] | None) -> Sequence[Message]:
        if not batch or batch["id"] == self._acknowledged or batch.get("session") != self.session:
            self.start_over()
            return ()
        self._acknowledged, self._answers = batch["id"], {}
        self._unconfirmed = {self.tab.record_on_stage}
        self.tab.desk.arrived()
        messages: Sequence[Message] = batch["messages"]
        return messages

    def _receive(self, message: Message) -> None:
        tab = self.tab
        try:
            match message["kind"]:
                case "restore":
                    self.restore(message)
                case "screen":
                    tab.resize(message["width"], message["height"], message.get("builds", False))
                case "upload":
                    self._upload(message)
                case "leave":
                    tab.end_show(message.get("frame"))
                case "lab":
                    tab.open_in_lab(int(message["frame"]))
                case "take":
                    tab.desk.take(message["talk"])
                case "editor":
                    self.editor.receive(message, self._file() if message["do"] == "open" else b"")
                case "back":
                    self._view()  # an edit may have come in the same batch
                    tab.end_change(bool(message["keep"]))
                case "ask" | "poll":
                    pass  # answered once the picture is up to date
                case _:
                    (tab.guide or tab.state).receive(message)
        except Exception:  # the rest of the batch, and its answer, must still go through
            log.exception("A message to scene %s failed", tab.place.key)
            if message.get("kind") == "editor":
                tab.desk.problem = NOT_UNDERSTOOD
            else:
                tab.state.refuse(NOT_UNDERSTOOD)
        self.restored = True

    def _file(self) -> bytes:
        content, self.inbox = self.inbox, b""
        BUDGET.claim(self, 0)
        return content

    def _upload(self, message: Message) -> None:
        content = self._file()
        names, sizes = zip(*message["files"], strict=True)
        if sum(sizes) != len(content):
            self.tab.state.refuse(NOT_ARRIVED)
            return
        parts = (content[start:end] for start, end in pairwise([0, *accumulate(sizes)]))
        files = [
            (name.encode(errors="replace").decode(), part)
            for name, part in zip(names, parts, strict=True)
        ]
        upload = Upload.of_several(files)
        try:
            BUDGET.claim(upload, len(upload.data))
            self.tab.state.attach(message["name"], upload)
        except NoRoomError as error:
            self.tab.state.refuse(str(error))

    def _view(self, in_view: Any = ()) -> View:
        state, screen = self.tab.state, self.tab.screen
        with suppress(TypeError, ValueError):
            screen = replace(screen, in_view=tuple((str(n), int(width)) for n, width in in_view))
        try:
            return state.view(screen=screen)
        except Exception:  # our fault; the controls must survive it, so that the reader can undo
            log.exception("Scene %s failed", self.tab.place.key)
            return state.failed(FAULT, screen)

    def _reply_to(self, messages: Sequence[Message]) -> None:
        for question in (each for each in messages if each.get("kind") == "ask"):
            self._answers[question["id"]] = self._reply(question)

    def _reply(self, question: Message) -> Json:
        try:
            if question.get("what") == "step":
                return self.tab.desk.add(self.tab.place, self.tab.state, question["frames"])
            if question.get("what") == "talk":
                return self._exports.answer(question)
            if question.get("what") == "talk file":
                return {"text": write_talk(self.tab.own_talk)}
            if question.get("what") == "preview" and self.tab.show:
                return self.tab.show.preview(int(question["position"]))
            if question.get("what") == "stills" and self.tab.reading:
                return {"stills": self.tab.reading.prepared.stills()}
            return sharing.answer(question, self.tab.place, self.tab.state)
        except InputError as error:
            return {"error": str(error)}
        except Exception:
            log.exception("An export of scene %s failed", self.tab.place.key)
            return {"error": NOT_UNDERSTOOD}

    def _describe(self, view: View, messages: Sequence[Message]) -> Json:
        tab = self.tab
        place, state, show, reading = tab.place, tab.state, tab.show, tab.reading
        polled = bool(messages) and all(each.get("kind") in ("poll", "ask") for each in messages)
        midway = bool(messages and messages[-1].get("continues") and messages[-1].get("midway"))
        self._unconfirmed.add(tab.record_on_stage)
        captions = "\n".join(view.picture.captions) if view.picture and not show else ""
        data = {
            "name": f"{tab.mode}-{place.key}",
            "key": place.key,
            "record": tab.record_on_stage,
            "title": place.title,
            "question": state.question,
            "accent": place.accent,
            "run": state.run,
            "stretch": state.stretch,
            "picture": self._picture(view.packed, polled),
            "selected": state.settings.selected,
            "error": view.error,
            "notice": state.notice or (UPLOAD_GONE if state.lost_upload else ""),
            "stale": view.stale,
            "instead": state.notes.instead if view.error else None,
            "replay": describe_replay(state, view, in_lab=not tab.guide),
            "progress": view.progress and dict(done=view.progress.done, doing=view.progress.doing),
            "stopped": view.stopped,
            "offer": view.offer and asdict(view.offer) | {"instead": state.scene.offline},
            "columns": describe_columns(state),
            "terms": tab.glossary.definitions(captions, place.chapter.id),
            "tabs": None if reading else describe_tabs(state.settings),
            "talk": show and show.describe(tab.screen),
            "lesson": reading and reading.describe(view, tab.screen),
            "address": self.address(),
            "own": tab.desk.describe(None if tab.guide else place),
            "acknowledged": self._acknowledged,
            "answers": self._answers,
            **self.records(*(() if midway else (TAB, *self._unconfirmed))),
        }
        seldom = {
            "controls": show.controls() if show else None if reading else describe_controls(state),
            "formula": show and formula_of(show.step),
            "article": reading and reading.prepared.html,
        }
        return data | {name: part for name, part in seldom.items() if self._is_news(name, part)}

    def address(self) -> Json:
        """What the stage writes the browser's address from."""
        tab, place, show = self.tab, self.tab.place, self.tab.show
        step = show.step_link(tab.desk.own.key) if show else Link({})
        start = show.step.settings if show and step.query else place.scene.defaults
        link = link_to(place.scene.id, tab.state.settings, start)
        query = {} if show and show.step.slide else link.query
        return {
            "chapter": place.chapter.id or tab.chapters[0].id,
            "path": place.path,
            "query": {"at": tab.reading.at} if tab.reading else query,
            "leftOut": f"{step.left_out} {link.left_out}".strip(),
            "talk": show.query | step.query if show else {},
            # These have words of their own, which the lab would not show.
            "sharesStep": bool(show and show.talk.id in (OWN, LECTURE)),
            "opened": tab.opened,
        }

    def _picture(self, packed: Json | None, polled: bool) -> Json | None:
        if (not self._is_news("picture", packed) and polled) or packed is None:
            return None
        held = self._sent.get("bulk", ())
        self._sent["bulk"] = set(packed["bulk"])
        return without_bulk(packed, held)

    def _is_news(self, name: str, value: Any) -> bool:
        known = name in self._sent and (self._sent[name] is value or self._sent[name] == value)
        self._sent[name] = value
        return not known
