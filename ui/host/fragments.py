"""The three parts of the page that an edit changes. Rerunning only these keeps it quick."""

from collections.abc import Callable
from typing import Any

import streamlit as st

STAGE, CONTROLS, NAMES = "stage", "controls", "names"


def redraw() -> None:
    """From a callback. The stage comes first: the names show what it has computed."""
    st.rerun([STAGE, CONTROLS, NAMES])


def then_redraw(edit: Callable[..., None], *arguments: Any) -> Callable[[], None]:
    def callback() -> None:
        edit(*arguments)
        redraw()

    return callback
