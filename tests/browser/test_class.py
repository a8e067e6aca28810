"""`--class`, visited over loopback. A forwarding header makes a visitor count as a guest."""

import asyncio
import json
import sys
import time
from concurrent.futures import ThreadPoolExecutor

import psutil
import pytest
from websockets.exceptions import InvalidStatus

from sources import CATALOGUE
from tools.driving import serving
from tools.speaking import visiting
from ui.session.downloads import ASK_THE_HOST, HOSTS_FAULT

pytestmark = [pytest.mark.slow, pytest.mark.xdist_group("class")]

GUEST = {"X-Forwarded-For": "192.0.2.7"}
SECRET = "zanzibar"


def run_apart(visit):
    """In a thread, since Playwright keeps an event loop running in this one."""
    with ThreadPoolExecutor(1) as thread:
        thread.submit(asyncio.run, visit).result()


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    return tmp_path_factory.mktemp("class")


@pytest.fixture(scope="module")
def room(folder):
    command = [sys.executable, "-m", "tests.browser.class_app", "--class"]
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("NOTES", str(folder / "notes"))
        patch.setenv("COMPANY_DATA", str(folder))
        with serving([*command, "--server.disconnectedSessionTTL", "1"]) as server:
            yield server


@pytest.fixture
def noted(folder, room):
    """Waits for the server to note something, and gives all its notes."""

    def noted(line):
        deadline = time.monotonic() + 30
        while line not in (notes := (folder / "notes").read_text()):
            assert time.monotonic() < deadline, notes
            time.sleep(0.05)
        return notes

    return noted


def everything(visitor):
    return "".join(str(proto) for _, proto, _ in visitor.elements.values())


async def choose(visitor, data):
    await visitor.change("data", data)
    while visitor.working:
        await visitor.poll()


def test_it_serves_the_network_and_asks_nobody_for_its_address(room, noted):
    async def from_another_site():
        async with visiting(room, {"Origin": "http://elsewhere.test"}):
            pass

    with pytest.raises(InvalidStatus):
        run_apart(from_another_site())
    port = room.url.rpartition(":")[2]
    notes = noted(f"Give the room:     http://192.0.2.1:{port}")
    assert f"http://localhost:{port}" in notes and "outside" not in notes
    listening = [c for c in psutil.Process(room.pid).net_connections() if c.status == "LISTEN"]
    assert [each.laddr.ip for each in listening] == ["0.0.0.0"]


@pytest.mark.parametrize(
    ("scene", "setting", "text"),
    [("settle", "links", f"{SECRET} -> tea"), ("real", "pasted", f"{SECRET},tea\ntea,{SECRET}")],
)
def test_visitors_see_nothing_of_each_others(room, scene, setting, text):
    async def visit():
        async with visiting(room, GUEST) as writer, visiting(room, GUEST) as other:
            for visitor in (writer, other):
                await visitor.open("pages", scene)
            await writer.change(setting, text)
            while writer.working:
                await writer.poll()
            await other.open("pages", scene)
            while other.working:
                await other.poll()
            assert SECRET in json.dumps(writer.stage["picture"])
            assert other.stage["picture"] and SECRET not in everything(other)

    run_apart(visit())


def test_only_the_host_downloads_or_sees_paths(room, folder, noted):
    async def visit():
        async with visiting(room, GUEST) as guest, visiting(room) as host:
            for visitor in (guest, host):
                await visitor.open("data")
            assert str(folder) in everything(host) and host.find("button", "Download")
            assert str(folder) not in everything(guest) and not guest.find("button")

            await guest.open("pages", "real")
            await choose(guest, "wikispeedia")
            await guest.tell_stage(kind="download")
            assert ASK_THE_HOST in guest.stage["offer"]["facts"].values()
            assert str(folder) not in everything(guest)
            await host.open("words", "corpus")
            await choose(host, "wikispeedia-text")
            await host.tell_stage(kind="download")
            assert "download wikispeedia\n" not in noted("download wikispeedia-text")

            for file in CATALOGUE["wikispeedia"].files:
                (folder / file.name).write_text("damaged")
            await guest.tell_stage(kind="download")
            while guest.working:
                await guest.poll()
            await host.open("pages", "real")
            await choose(host, "wikispeedia")
            assert guest.stage["error"] == HOSTS_FAULT and str(folder) in host.stage["error"]

    run_apart(visit())


def test_closing_the_tab_stops_its_work_and_frees_its_memory(room, noted):
    async def visit():
        async with visiting(room, GUEST) as visitor:
            await visitor.open("words", "race")
            assert visitor.working and "work stopped" not in noted("")

    run_apart(visit())
    noted("work stopped")
    noted("forgot race")
