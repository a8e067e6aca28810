"""A visitor with no browser: it speaks Streamlit's websocket protocol, as the page would."""

import asyncio
import json
import re
from collections.abc import AsyncIterator, Mapping
from contextlib import asynccontextmanager, closing
from typing import Any
from urllib.parse import urlsplit

from streamlit.components.v2.bidi_component.main import _make_trigger_id
from streamlit.proto.BackMsg_pb2 import BackMsg
from streamlit.proto.ForwardMsg_pb2 import ForwardMsg
from streamlit.proto.WidgetStates_pb2 import WidgetState
from websockets.asyncio.client import ClientConnection, connect

from ui.assets import read_web, web_route

from .driving import Server

POLL_AFTER, SLOWER_BY, SLOWEST_POLL = 0.05, 0.03, 0.8  # seconds, as in ui/web/shell/outbox.js
SILENCE = 60  # seconds
BY_THE_SHORTCUT = json.loads(re.findall(r"KINDS = (.+);", read_web("shell/shortcut.js"))[0])


class Fault(Exception):
    """The page showed an exception."""


class Visitor:
    def __init__(self, socket: ClientConnection, shortcut: str = "") -> None:
        self.socket, self._shortcut = socket, shortcut
        self.elements: dict[tuple[int, ...], tuple[str, Any, str]] = {}  # kind, proto, fragment
        self.stage: dict[str, Any] = {}  # the latest of all that the stage has been given
        self._stage = ("", "")  # its id and fragment
        self._page = self._page_hash = self._query = ""
        self._values: dict[str, WidgetState] = {}
        self._cached: dict[str, ForwardMsg] = {}
        self._batches = self._polls = 0

    async def open(self, chapter: str = "", scene: str = "") -> None:
        self._page, self._query = "" if chapter == "saying" else chapter, f"scene={scene}"
        self._page_hash = ""
        self.elements, self.stage, self._values, self._cached = {}, {}, {}, {}
        await self._rerun()

    def find(self, kind: str, label: str = "") -> list[tuple[Any, str]]:
        """Each such element whose label starts so, with its fragment, in the page's order."""
        return [
            (proto, fragment)
            for _, (its_kind, proto, fragment) in sorted(self.elements.items())
            if its_kind == kind and getattr(proto, "label", "").startswith(label)
        ]

    def value_of(self, id: str) -> WidgetState | None:
        """What a widget holds, unless that is its default."""
        return self._values.get(id)

    async def fill(self, kind: str, label: str, **value: Any) -> None:
        proto, fragment = self.find(kind, label)[0]
        self._values[proto.id] = WidgetState(id=proto.id, **value)
        await self._rerun(fragment)

    def field(self, **wanted: str) -> dict[str, Any]:
        """The stage's first control with this `name`, or of this `kind`."""
        fields: list[dict[str, Any]] = self.stage["controls"]["fields"]
        return next(field for field in fields if wanted.items() <= field.items())

    async def change(self, name: str, value: Any) -> None:
        await self.tell_stage(kind="set", name=name, value=value)

    async def tell_stage(self, **message: Any) -> None:
        self._batches += 1
        batch = {
            "id": f"batch-{self._batches}",
            "session": self.stage["session"],
            "messages": [message],
        }
        if self._shortcut and message["kind"] in BY_THE_SHORTCUT and await self._post(batch):
            return
        id, fragment = self._stage
        events = json.dumps([{"event": "batch", "value": batch}])
        trigger = WidgetState(id=_make_trigger_id(id, "events"), json_trigger_value=events)
        await self._rerun(fragment, trigger)

    async def poll(self) -> None:
        await asyncio.sleep(min(SLOWEST_POLL, POLL_AFTER + SLOWER_BY * self._polls))
        await self.tell_stage(kind="poll", midway=True)

    @property
    def working(self) -> bool:
        return bool(self.stage.get("progress")) and not self.stage["stopped"]

    async def _post(self, batch: Mapping[str, Any]) -> bool:
        """False if it is declined. HTTP/1.0, whose answer is all that comes before the close."""
        to, stage = urlsplit(self._shortcut), self.stage
        body = json.dumps({**batch, "stage": stage["name"], "after": stage["acknowledged"]})
        reader, writer = await asyncio.open_connection(to.hostname, to.port)
        with closing(writer):
            writer.write(
                f"POST {to.path} HTTP/1.0\r\nHost: {to.netloc}\r\nX-Session: {stage['session']}\r\n"
                f"Content-Type: application/x-batch\r\nContent-Length: {len(body)}\r\n\r\n"
                f"{body}".encode()
            )
            async with asyncio.timeout(SILENCE):
                head, _, content = (await reader.read()).partition(b"\r\n\r\n")
        if (status := int(head.split()[1])) not in (200, 204):
            raise Fault(f"The shortcut answered {status}.")
        if content:
            self._take(json.loads(content))
        return bool(content)

    def _take(self, data: dict[str, Any]) -> None:
        self.stage = self.stage | data | {"picture": data["picture"] or self.stage.get("picture")}
        self._polls = self._polls + 1 if self.working else 0

    async def _rerun(self, fragment: str = "", *triggers: WidgetState) -> None:
        request = BackMsg()
        state = request.rerun_script
        state.page_name, state.query_string, state.fragment_id = self._page, self._query, fragment
        state.page_script_hash = self._page_hash
        shown = {getattr(proto, "id", "") for _, proto, _ in self.elements.values()}
        self._values = {id: value for id, value in self._values.items() if id in shown}
        state.widget_states.widgets.extend([*self._values.values(), *triggers])
        state.cached_message_hashes.extend(list(self._cached)[-8:])
        await self.socket.send(request.SerializeToString())
        faults = []
        redrawn: set[str] = set()
        while True:
            async with asyncio.timeout(SILENCE):
                message = ForwardMsg.FromString(await self.socket.recv(decode=False))
            kind = message.WhichOneof("type")
            if kind == "script_finished":
                if message.script_finished == ForwardMsg.FINISHED_WITH_COMPILE_ERROR:
                    faults.append("The script does not compile.")
                if message.script_finished != ForwardMsg.FINISHED_EARLY_FOR_RERUN:
                    break
            elif kind == "navigation":
                self._page_hash = message.navigation.page_script_hash
            elif kind in ("delta", "ref_hash"):
                faults += self._show(message, redrawn)
        if faults:
            raise Fault(faults[0])

    def _show(self, message: ForwardMsg, redrawn: set[str]) -> list[str]:
        path = tuple(message.metadata.delta_path)
        if message.ref_hash:
            message = self._cached[message.ref_hash]
        elif message.metadata.cacheable:
            self._cached[message.hash] = message
        fragment, element = message.delta.fragment_id, message.delta.new_element
        if (kind := element.WhichOneof("type")) is None:
            return []
        if fragment not in redrawn:
            redrawn.add(fragment)
            self.elements = {at: each for at, each in self.elements.items() if each[2] != fragment}
        proto = getattr(element, kind)
        self.elements[path] = (kind, proto, fragment)
        if kind == "bidi_component" and "address" in (data := json.loads(proto.bytes)):
            self._take(data)
            self._stage = proto.id, fragment
        return [f"Exception: {proto.type}"] if kind == "exception" else []


@asynccontextmanager
async def visiting(
    server: Server, headers: Mapping[str, str] | None = None, *, shortcut: bool = False
) -> AsyncIterator[Visitor]:
    """With `shortcut`, edits go past Streamlit as a browser's do, and without these headers."""
    address = server.url.replace("http", "ws", 1) + "/_stcore/stream"
    async with connect(address, additional_headers=headers, max_size=None, proxy=None) as socket:
        yield Visitor(socket, f"{server.url}{web_route()}/answer" if shortcut else "")
