"""What the server does for its whole life, apart from any visitor."""

import asyncio
import gc
import socket
import sys
import threading
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from typing import Any

import streamlit as st
from streamlit import cli_util, net_util, runtime
from streamlit.runtime.state import SessionState

from .network import EVERYWHERE, base_path, is_public, origin_at, room_origins

# Training gives up the interpreter hundreds of times, and would wait 5 ms to get it back each time.
# Below a millisecond, a full room spends its time on switching.
SWITCH_AFTER = 0.001  # seconds
COLLECT_AFTER = 50_000  # new objects; each collection stops the room, and finds little
SWEEP_EVERY = 5  # seconds at most
A_LIBRARY = 200  # modules
SERVING = threading.Event()  # not in a script or a test with no server, which start no workers


@asynccontextmanager
async def hosting(_: object) -> AsyncIterator[None]:
    # To judge a page from another origin, Streamlit would ask outside hosts for our addresses.
    # Its banner would too, so config.toml turns that off, and we print our own.
    for look_up in ("get_internal_ip", "get_external_ip"):
        setattr(net_util, look_up, lambda: None)
    sys.setswitchinterval(SWITCH_AFTER)
    gc.set_threshold(COLLECT_AFTER)
    SERVING.set()
    _send_at_once()
    sys.stdout.write(welcome())
    sys.stdout.flush()
    _open_browser()
    sweeping = asyncio.create_task(_sweep())
    yield
    sweeping.cancel()
    SERVING.clear()


def welcome() -> str:
    scheme, bound = _scheme(), st.get_option("server.address")
    lines = [f"On this computer:  {_own_address()}"]
    if addresses := [_home(origin) for origin in room_origins(scheme)]:
        lines.append(f"Give the room:     {addresses[0]}")
        lines += [f"If that fails:     {address}" for address in addresses[1:]]
        if scheme == "http":
            lines.append("Anyone on this network can open it, and nothing is encrypted.")
    elif bound in EVERYWHERE:
        lines.append("This computer is on no network, so nobody else can open it yet.")
    if is_public():
        lines.append("It is public: nobody can download data through it, or see its folders.")
    return "\n  Company You Keep\n\n" + "".join(f"  {line}\n" for line in lines) + "\n"


def _scheme() -> str:
    return "https" if st.get_option("server.sslCertFile") else "http"


def _home(origin: str) -> str:
    return f"{origin}{base_path()}/" if base_path() else origin


def _own_address() -> str:
    bound = st.get_option("server.address")
    return _home(origin_at(_scheme(), "localhost" if bound in EVERYWHERE else bound))


def _open_browser() -> None:
    """`st.App` never does. In a thread, since a browser in the terminal would hold the server."""
    if not st.get_option("server.headless"):
        threading.Thread(target=cli_util.open_browser, args=[_own_address()], daemon=True).start()


def _send_at_once() -> None:
    """Streamlit's socket holds small messages back for up to 40 ms. Connections inherit this."""
    import psutil

    with suppress(OSError, psutil.Error):
        for each in psutil.Process().net_connections("tcp"):
            if each.status == psutil.CONN_LISTEN and each.fd >= 0:  # Windows gives no number
                with socket.fromfd(each.fd, each.family, each.type) as listener:
                    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)


def _forget_the_gone() -> bool:
    """Streamlit does so only when another visitor leaves, and has no public way to ask."""
    manager: Any = runtime.get_instance()._session_mgr
    expired = manager._session_storage._cache.expire()
    for _, gone in expired:
        # Emptied, since Streamlit's main loop keeps hold of the last visitor that it served.
        gone.session.shutdown()
        gone.session._session_state = SessionState()
        gone.session._fragment_storage.clear()
    return bool(expired)


async def _sweep() -> None:
    from ..session.allocator import give_back, keep_little, worth_collecting

    keep_little()
    modules = 0
    while True:
        await asyncio.sleep(
            min(SWEEP_EVERY, max(0.1, st.get_option("server.disconnectedSessionTTL")))
        )
        freed = _forget_the_gone() | worth_collecting()
        if freed or len(sys.modules) > modules + A_LIBRARY:
            modules = len(sys.modules)
            gc.unfreeze()
            gc.collect()  # a visitor's state refers to itself
            gc.freeze()  # or every full collection would stop the room to look through torch
        await asyncio.to_thread(give_back)
