"""The stage as a Streamlit component. The drawing itself is in ui/web."""

import json
import logging
from collections.abc import Callable
from dataclasses import asdict
from typing import Any

import streamlit as st

from ..assets import read_css, web_route
from ..draw.payload import Json, pack_picture
from ..picture import Picture
from ..session.scene_state import View
from ..session.tab_state import TabState
from .fragments import STAGE, redraw

FAULT = "A fault in the app keeps this from being drawn. Nothing is lost: Undo steps back."
QUIET = ("pick", "ask", "screen")  # like the middle of a drag or a job, these change only the stage


@st.fragment(key=STAGE)
def show_stage(visitor: TabState, key: str, open_scene: Callable[..., None]) -> None:
    def receive() -> None:
        # A poll can arrive just as its scene is left, when the stage's state has gone.
        batch = (st.session_state.get(key) or {}).get("batch")
        if batch and batch["id"] != st.session_state.get("acknowledged"):
            st.session_state["acknowledged"] = batch["id"]
            visitor.receive(batch["messages"])
            st.session_state["polled"] = all(map(_is_poll, batch["messages"]))
            quiet = all(m.get("midway") or m["kind"] in QUIET for m in batch["messages"])
            if not quiet and not visitor.show:
                redraw()

    visit, place = visitor.visit, visitor.place
    destination, visit.destination = visit.destination, ()
    if destination:
        open_scene(*destination)
    try:
        view = visit.view()
        polled, sent = st.session_state.pop("polled", False), st.session_state.get("sent")
        picture = None
        if view.picture and not (polled and view.picture is sent):
            picture = pack_picture(view.picture, visitor.screen, visit.settings.selected)
        st.session_state["sent"] = view.picture
    except Exception:  # our fault; the controls must survive it, so that the reader can undo
        logging.getLogger(__name__).exception("Scene %s failed", key)
        view, picture = View(None, FAULT, stale=True), None
    progress = view.progress and {"done": view.progress.done, "doing": view.progress.doing}
    data = {
        "name": f"{key}-{place.key}",
        "run": visit.run,
        "stretch": visit.stretch,
        "accent": place.accent,
        "picture": picture,
        "selected": visit.settings.selected,
        "error": view.error,
        "notice": visit.notice,
        "stale": view.stale,
        "progress": progress,
        "stopped": view.stopped,
        "offer": view.offer and asdict(view.offer) | {"instead": visit.scene.offline},
        "acknowledged": st.session_state.get("acknowledged"),
        **visitor.describe(),
    }
    _mount(key, data, receive)


def _is_poll(message: Json) -> bool:
    """Its answer can leave out a picture that the stage already has."""
    return bool(message.get("idle") or (message["kind"] == "poll" and message.get("midway")))


def show_preview(picture: Picture, key: str, accent: str) -> bool:
    """A small looping picture with no controls. True when it has just been clicked."""
    data = {"name": key, "run": key, "accent": accent, "picture": pack_picture(picture)}
    return bool(_mount(key, data | {"preview": True}, lambda: None).get("batch"))


def _mount(key: str, data: Json, receive: Callable[[], None]) -> Any:
    return mount(
        "streamlit",
        read_css("stage/stage.css", "shell/dialogs.css", "shell/talk.css"),
        key,
        data,
        receive,
    )


def mount(module: str, css: str | None, key: str, data: Json, receive: Callable[[], None]) -> Any:
    """A module of ui/web as a component, which reports through the trigger `batch`."""
    loader = f"""
        const bridge = import(location.origin + "{web_route()}/shell/{module}.js");
        export default (component) => {{ bridge.then((module) => module.render(component)); }};
    """
    component = st.components.v2.component(module, js=loader, css=css)
    # As bytes, or Streamlit would import pandas to ask whether it is a table.
    payload = json.dumps(data, allow_nan=False, separators=(",", ":")).encode()
    return component(key=key, data=payload, on_batch_change=receive)
