"""The routes that take uploads and edits."""

import asyncio
import json
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest
import streamlit as st
from starlette.applications import Starlette

from pages import CHAPTERS
from ui.assets import web_route
from ui.host.connections import EXCHANGES, _is_host
from ui.host.routes import BATCH, FILES, routes
from ui.host.stage import as_bytes
from ui.session.budget import BUDGET
from ui.session.connection import Connection
from ui.session.exchange import Exchange
from ui.session.tab_state import TabState


def post(content, kind, session):
    """Gives the status."""
    headers = [(b"content-type", kind.encode()), (b"x-session", session.encode())]
    scope = {"type": "http", "method": "POST", "path": f"{web_route()}/upload", "headers": headers}
    sent = []

    async def receive():
        return {"type": "http.request", "body": content}

    async def send(message):
        sent.append(message)

    # By hand, since Playwright may keep an event loop running in this thread.
    with pytest.raises(StopIteration):
        Starlette(routes=routes([]))(scope, receive, send).send(None)
    return sent[0]["status"]


def test_an_upload_needs_its_type_its_tabs_secret_and_room():
    exchange = Exchange(TabState(CHAPTERS, Connection(largest_upload=4)))
    EXCHANGES[exchange.session] = exchange
    assert post(b"a,b", "text/plain", exchange.session) == 415
    assert post(b"a,b", FILES, "another") == 403
    assert post(b"a,b,c", FILES, exchange.session) == 413
    assert exchange.inbox == b""
    assert post(b"a,b", FILES, exchange.session) == 204 and exchange.inbox == b"a,b"


def test_an_upload_past_the_memory_budget_is_refused_and_no_other_is_dropped(monkeypatch):
    monkeypatch.setattr(BUDGET, "_claims", {})
    monkeypatch.setattr(BUDGET, "limit", 100_000_000)
    first, second = (Exchange(TabState(CHAPTERS)) for _ in range(2))
    EXCHANGES.update({first.session: first, second.session: second})
    assert post(bytes(40_000_000), FILES, first.session) == 204
    assert post(bytes(40_000_000), FILES, second.session) == 507
    assert (len(first.inbox), second.inbox, BUDGET.uploads) == (40_000_000, b"", 40_000_000)


def edit(exchange, body=None, kind=BATCH, address="127.0.0.1"):
    """Gives the status and the body."""
    batch = {"id": "1", "session": exchange.session, "stage": "lab-pages-settle", "after": ""}
    batch["messages"] = [{"kind": "set", "name": "jump", "value": True}]
    body = body or json.dumps(batch).encode()
    origin = f"http://localhost:{st.get_option('server.port')}"
    headers = {"content-type": kind, "x-session": exchange.session, "origin": origin}
    headers["content-length"] = str(len(body))
    scope = {"type": "http", "method": "POST", "path": f"{web_route()}/answer"}
    scope |= {"headers": [(k.encode(), v.encode()) for k, v in headers.items()]}
    sent = []

    async def receive():
        return {"type": "http.request", "body": body}

    async def send(message):
        sent.append(message)

    call = Starlette(routes=routes([]))(scope | {"client": (address, 1)}, receive, send)
    with ThreadPoolExecutor(1) as pool:
        pool.submit(asyncio.run, call).result()
    return sent[0]["status"], sent[1]["body"]


def in_a_lab(**connection):
    exchange = Exchange(TabState(CHAPTERS, Connection(**connection)))
    exchange.tab.arrive(CHAPTERS[1], {"scene": "settle"})
    EXCHANGES[exchange.session] = exchange
    return exchange


def test_an_edit_is_answered_once_and_only_for_an_open_tab():
    exchange, closed, unknown = in_a_lab(), in_a_lab(is_open=lambda: False), in_a_lab()
    del EXCHANGES[unknown.session]
    assert edit(exchange, kind="text/plain")[0] == 415
    assert edit(exchange, b"[]") == (400, b"That is no batch of messages.")
    assert edit(closed)[0] == edit(unknown)[0] == edit(exchange, bytes(2**20))[0] == 204
    assert not any(each.tab.state.edited for each in (exchange, closed, unknown))
    status, body = edit(exchange)
    assert status == 200 and json.loads(body)["picture"] and exchange.tab.state.settings.jump
    assert edit(exchange)[0] == 204


@pytest.mark.parametrize(("address", "is_host"), [("127.0.0.1", True), ("192.0.2.7", False)])
def test_the_sender_of_an_edit_is_the_host_only_at_this_computer(address, is_host):
    exchange = in_a_lab()
    exchange.answer_in_place = lambda *_: {"host": _is_host()}
    assert json.loads(edit(exchange, address=address)[1]) == {"host": is_host}


def test_an_answer_takes_any_name_and_no_number_that_json_lacks():
    data = {"name": "a\ud800/é", "x": [np.float64(0.1), 1e-07]}
    assert json.loads(as_bytes(data)) == data
    with pytest.raises((OverflowError, ValueError)):
        as_bytes({"x": float("nan")})
