"""The stage as a Streamlit component. The drawing itself is in ui/web."""

import hashlib
import json
import logging
from collections.abc import Callable
from dataclasses import asdict
from functools import cache
from pathlib import Path
from typing import Any

import streamlit as st

from .fragments import STAGE, redraw
from .payload import Json, pack_picture
from .picture import Picture
from .visit import View, Visit

FAULT = "A fault in the app keeps this from being drawn. Nothing is lost: Undo steps back."
WEB = Path(__file__).with_name("web")


@cache
def web_route() -> str:
    """Where the modules are served. It changes with them, so no browser keeps an old one."""
    content = b"".join(file.read_bytes() for file in sorted(WEB.glob("*.js")))
    return f"/stage-{hashlib.sha256(content).hexdigest()[:10]}"


@cache
def read_css(name: str) -> str:
    """A style sheet, with the colours that it uses."""
    return "".join((WEB / file).read_text(encoding="utf-8") for file in ("colors.css", name))


@st.fragment(key=STAGE)
def show_stage(visit: Visit, key: str, accent: str, open_scene: Callable[..., None]) -> None:
    def receive() -> None:
        # A poll can arrive just as its scene is left, when the stage's state has gone.
        batch = (st.session_state.get(key) or {}).get("batch")
        if batch and batch["id"] != st.session_state.get("acknowledged"):
            st.session_state["acknowledged"] = batch["id"]
            for message in batch["messages"]:
                visit.receive(message)
            # A pick, or the middle of a drag or a job, redraws only the stage.
            if not all(m.get("midway") or m["kind"] == "pick" for m in batch["messages"]):
                redraw()

    destination, visit.destination = visit.destination, ()
    if destination:
        open_scene(*destination)
    try:
        view = visit.view()
        picture = view.picture and pack_picture(view.picture)
    except Exception:  # our fault; the controls must survive it, so that the reader can undo
        logging.getLogger(__name__).exception("Scene %s failed", key)
        view, picture = View(None, FAULT, stale=True), None
    progress = view.progress and {"done": view.progress.done, "doing": view.progress.doing}
    data = {
        "name": key,
        "run": visit.run,
        "accent": accent,
        "picture": picture,
        "selected": visit.settings.selected,
        "error": view.error,
        "stale": view.stale,
        "progress": progress,
        "stopped": view.stopped,
        "offer": view.offer and asdict(view.offer) | {"instead": visit.scene.offline},
        "acknowledged": st.session_state.get("acknowledged"),
    }
    _mount(key, data, receive)


def show_preview(picture: Picture, key: str, accent: str) -> bool:
    """A small looping picture with no controls. True when it has just been clicked."""
    data = {"name": key, "run": key, "accent": accent, "picture": pack_picture(picture)}
    return bool(_mount(key, data | {"preview": True}, lambda: None).get("batch"))


def _mount(key: str, data: Json, receive: Callable[[], None]) -> Any:
    loader = f"""
        const bridge = import(location.origin + "{web_route()}/streamlit.js");
        export default (component) => {{ bridge.then((module) => module.render(component)); }};
    """
    component = st.components.v2.component("stage", js=loader, css=read_css("stage.css"))
    # As bytes, or Streamlit would import pandas to ask whether it is a table.
    payload = json.dumps(data, allow_nan=False, separators=(",", ":")).encode()
    return component(key=key, data=payload, on_batch_change=receive)
