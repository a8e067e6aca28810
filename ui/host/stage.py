"""The stage as a Streamlit component. The drawing itself is in ui/web."""

import secrets
from collections.abc import Callable
from typing import Any

import streamlit as st
import ujson

from ..assets import STAGE_SHEETS, read_css, web_route
from ..draw.payload import Json, pack_picture
from ..scene.picture import Picture
from ..session.exchange import Exchange
from .names import NAMES

STAGE = "stage"
FIGURE = "stage-figure"  # the key of a stage that has no page around it
QUIET = ("pick", "ask", "screen")  # like the middle of a drag or a job, they change only the stage


@st.fragment(key=STAGE)
def show_stage(exchange: Exchange, key: str, open_scene: Callable[..., None]) -> None:
    def receive() -> None:
        # A poll can arrive just as its scene is left, when the stage's state has gone.
        if batch := (st.session_state.get(key) or {}).get("batch"):
            st.session_state["batch"] = key, batch
            quiet = all(m.get("midway") or m.get("kind") in QUIET for m in batch["messages"])
            if not (quiet or exchange.tab.guide or key == FIGURE):
                st.rerun([STAGE, NAMES])  # in this order: the fold shows what the stage computed

    sender, batch = st.session_state.pop("batch", ("", None))
    data = exchange.answer(batch if sender == key else None)
    if "destination" in data:
        open_scene(*data["destination"])
    _mount(key, data, receive)


def keep_the_tab() -> None:
    """An unseen component outside every fragment, so that it can ask for a whole run."""
    mount("keeper", None, "keeper", {"turn": secrets.token_hex(4)}, lambda: None)


def show_preview(picture: Picture, key: str, accent: str) -> bool:
    """A small looping picture with no controls. True when it has just been clicked."""
    data = {"name": key, "run": key, "accent": accent, "picture": pack_picture(picture)}
    return bool(_mount(key, data | {"preview": True}, lambda: None).get("batch"))


def _mount(key: str, data: Json, receive: Callable[[], None]) -> Any:
    return mount("streamlit", read_css(*STAGE_SHEETS), key, data, receive)


def mount(module: str, css: str | None, key: str, data: Json, receive: Callable[[], None]) -> Any:
    """A module of ui/web as a component, which reports through the trigger `batch`."""
    # Every page lies directly under home, wherever a proxy has put that.
    loader = f"""
        const bridge = import(new URL(".{web_route()}/shell/{module}.js", location.href));
        export default (component) => {{ bridge.then((module) => module.render(component)); }};
    """
    component = st.components.v2.component(module, js=loader, css=css)
    # As bytes, or Streamlit would import pandas to ask whether it is a table.
    return component(key=key, data=as_bytes(data), on_batch_change=receive)


def as_bytes(data: Json) -> bytes:
    return ujson.dumps(data, allow_nan=False).encode()
