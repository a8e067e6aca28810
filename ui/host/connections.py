"""Whose script is running: whether they are still connected, and whether they are the host."""

import threading
from collections.abc import Callable
from functools import partial

import streamlit as st
from streamlit import runtime
from streamlit.runtime.scriptrunner import get_script_run_ctx

from .network import is_loopback, own_addresses


def connection() -> Callable[[], bool] | None:
    """A check, for any thread, that this visitor's tab is open. None if there is no visitor."""
    context = get_script_run_ctx(suppress_warning=True)
    if context is None or not runtime.exists():
        return None
    return partial(runtime.get_instance().is_active_session, context.session_id)


def anyone_waiting() -> bool:
    """Whether Streamlit is working on an answer to any visitor."""
    return any(thread.name.startswith("ScriptRunner") for thread in threading.enumerate())


def is_host() -> bool:
    """Whether this visitor sits at the computer that serves the app."""
    if (connected := connection()) is None:
        return True
    address = st.context.ip_address
    if address is None:  # on loopback, but also for anyone who has just left
        return connected()
    return is_loopback(address) or address.removeprefix("::ffff:") in own_addresses()
