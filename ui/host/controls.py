"""The column beside the stage: "Try this", a widget for each setting, undo, reset and pin."""

from typing import Any

import streamlit as st

from engine import InputError

from ..scene.contract import Download
from ..scene.settings import Spec, Upload
from ..session.scene_state import SceneState
from .fragments import CONTROLS, then_redraw

LINE_HEIGHT = 21


@st.fragment(key=CONTROLS)
def show_controls(visit: SceneState, prefix: str) -> None:
    with st.container(key="tries", gap="xsmall"):
        st.html("<h2 class='overline'>Try this</h2>")
        for edit in visit.scene.tries:
            st.button(edit.label, on_click=then_redraw(visit.try_this, edit), width="stretch")

    with st.container(key="history", horizontal=True, gap="small"):
        st.button(
            "Undo",
            icon=":material/undo:",
            type="tertiary",
            on_click=then_redraw(visit.undo),
            disabled=not visit.history,
        )
        st.button(
            "Reset",
            icon=":material/restart_alt:",
            type="tertiary",
            on_click=then_redraw(visit.reset),
            disabled=not visit.edited,
        )
        st.button(
            "Pin to compare" if visit.pinned is None else "Unpin",
            icon=":material/keep:",
            type="tertiary",
            on_click=then_redraw(visit.toggle_pin),
            key="pin",
        )

    specs = [
        (n, s)
        for n, s in visit.settings.in_use()
        if not (s.options.get("hidden") or s.options.get("tabs"))
    ]
    with st.container(key="settings"):
        for name, spec in specs:
            if not spec.options.get("folded"):
                _widget(visit, name, spec, f"{prefix}-{name}")
    if folded := [(name, spec) for name, spec in specs if spec.options.get("folded")]:
        with st.expander("More", type="compact", key=f"{prefix}-more"):
            for name, spec in folded:
                _widget(visit, name, spec, f"{prefix}-{name}")
    if visit.scene.downloads:
        with st.expander("Download", type="compact", key=f"{prefix}-downloads"):
            for download in visit.scene.downloads:
                _download(visit, download)


def _download(visit: SceneState, download: Download) -> None:
    def write() -> bytes:
        assert visit.shown
        return download.write(*visit.shown).encode(errors="replace")

    ready = visit.shown and download.ready(visit.shown[0])
    st.download_button(
        download.label, write, download.file, disabled=not ready, on_click="ignore", width="stretch"
    )


def _widget(visit: SceneState, name: str, spec: Spec, key: str) -> None:
    value = getattr(visit.settings, name)
    if spec.kind == "upload":
        _uploader(visit, name, spec, key)
        return
    if spec.kind == "seed":
        label = f"New seed (now {value})"
        st.button(
            label, icon=":material/casino:", key=key, on_click=then_redraw(visit.new_seed, name)
        )
        return

    try:
        choices = spec.choices(visit.settings)
    except InputError:  # they depend on text that is faulty, as the stage already says
        choices = {value: value}
    key = _key_holding(value, key)
    common: dict[str, Any] = {
        "key": key,
        "help": spec.options.get("help"),
        "on_change": then_redraw(lambda: visit.change({name: st.session_state.get(key, value)})),
    }
    if spec.kind == "switch":
        st.toggle(spec.label, **common)
    elif spec.kind == "number":
        kind = type(spec.step)
        st.slider(spec.label, kind(spec.low), kind(spec.high), step=spec.step, **common)
    elif spec.kind in ("choice", "device"):
        # A radio's labels are Markdown, so a reader's names only ever go in a selectbox.
        chooser: Any = st.selectbox if spec.holds_words else st.radio
        chooser(spec.label, list(choices), format_func=choices.__getitem__, **common)
    elif spec.lines > 1:
        st.text_area(spec.label, height=LINE_HEIGHT * spec.lines + 48, **common)
    else:
        st.text_input(spec.label, **common)


def _key_holding(value: Any, name: str) -> str:
    """The key of a widget that holds this value.

    When a gesture changes a setting, its widget is replaced rather than written to. The browser
    may still send the old value with its next message, and that would count as an edit.
    """
    editions: dict[str, int] = st.session_state.setdefault("editions", {})
    if st.session_state.get(f"{name}-{editions.setdefault(name, 0)}", value) != value:
        editions[name] += 1
    key = f"{name}-{editions[name]}"
    st.session_state.setdefault(key, value)
    return key


def _uploader(visit: SceneState, name: str, spec: Spec, key: str) -> None:
    """The visit keeps the file, since a widget forgets it when its scene is left."""
    held: Upload | None = getattr(visit.settings, name)
    if held:
        st.text(f"Using {held.name}")
        st.button("Stop using this file", on_click=then_redraw(visit.change, {name: None}))
        return

    several = spec.options.get("several", False)

    def take() -> None:
        if given := st.session_state.get(key):
            files = [(file.name, file.getvalue()) for file in (given if several else [given])]
            visit.change({name: Upload.of_several(files)})

    st.file_uploader(
        spec.label,
        accept_multiple_files=several,
        key=key,
        help=spec.options.get("help"),
        on_change=then_redraw(take),
    )
