"""Batches of messages and their answers: controls, screens, and what may be taken away."""

import json
import subprocess
import sys
import zipfile
from dataclasses import replace
from io import BytesIO

import pytest

from engine import InputError
from pages import CHAPTERS
from tests.session.browser_tab import BrowserTab
from tools.driving import ROOT
from ui.draw.layout import Screen
from ui.scene import Contents
from ui.scene.chapter import places_in
from ui.session import exchange, scene_state
from ui.session.controls import describe_controls
from ui.session.scene_state import STALE, SceneState
from ui.session.tab_state import TabState

ORDERS = b"who,what,when\nAnn,tea,2024-01-05\nBob,tea,2024-01-06\nAnn,jam,2024-02-01\n"
EXPORTS = [
    ("picture", {}),
    ("csv", {}),
    ("py", {}),
    ("html", {}),
    ("step", {"frames": [0, -1]}),
    ("download", {"index": 0}),
]


@pytest.fixture
def tab():
    return BrowserTab("pages", "settle")


@pytest.fixture
def packings(monkeypatch):
    """The screen and selection of each. A screen 666 wide is refused, and one 777 wide crashes."""
    packings, pack = [], scene_state.pack_picture

    def noting(picture, screen, selected):
        packings.append((screen, selected))
        if screen.width in (666, 777):
            raise InputError("No room.") if screen.width == 666 else ZeroDivisionError
        return pack(picture, screen, selected)

    monkeypatch.setattr(scene_state, "pack_picture", noting)
    return packings


def test_an_exchange_imports_no_streamlit():
    code = (
        "import sys; from tests.session.browser_tab import BrowserTab\n"
        "tab = BrowserTab('pages', 'settle', present='1'); tab.send('step', by=1)\n"
        "assert 'stage.js' in tab.ask('html')['text']\n"
        "print({'streamlit', 'ui.host'} & set(sys.modules))"
    )
    assert subprocess.check_output([sys.executable, "-c", code], cwd=ROOT, text=True) == "set()\n"


@pytest.mark.parametrize("place", places_in(CHAPTERS), ids=lambda place: place.key)
def test_every_control_accepts_what_it_shows(place):
    state = SceneState(place.scene)
    fields = json.loads(json.dumps(describe_controls(state)))["fields"]
    for field in (each for each in fields if each["kind"] != "upload"):
        for value in {field.get("high", field["value"]), *dict(field.get("choices", ()))}:
            state = SceneState(place.scene)
            state.receive({"kind": "set", "name": field["name"], "value": value})
            assert getattr(state.settings, field["name"]) == value


@pytest.mark.parametrize(
    ("message", "cause"),
    [
        ({"kind": "set", "name": "damping", "value": 7}, "from 0 to 1"),
        ({"kind": "set", "name": "jump", "value": "yes"}, "wrong kind"),
        ({"kind": "set", "name": "links", "value": "\ud800"}, "wrong kind"),
        ({"kind": "set", "name": "colour", "value": 1}, "no setting “colour”"),
        ({"kind": "pick", "value": [["node"]]}, "wrong kind"),
        ({"kind": "edit", "action": "damping", "item": ["high"]}, "wrong kind"),
        ({"kind": "try", "index": 99}, exchange.NOT_UNDERSTOOD),
        ({"kind": "detach", "name": "links"}, exchange.NOT_UNDERSTOOD),
        ({}, exchange.NOT_UNDERSTOOD),
    ],
)
def test_a_faulty_message_changes_nothing_and_the_batch_goes_on(tab, message, cause):
    answer = tab.post(message, {"kind": "set", "name": "jump", "value": True})
    assert cause in answer["error"] and not answer["stale"]
    assert tab.state.settings.differences(tab.state.scene.defaults) == {"jump": True}


def test_text_that_is_too_long_stays_in_its_box_to_be_shortened(tab):
    assert "Shorten it" in tab.set("links", "x" * 50_000)["error"]
    tab.reload()
    assert len(tab.field("links")["value"]) == 50_000


def test_a_batch_counts_once_and_only_in_its_own_session(tab):
    tab.set("damping", 0.1)
    tab.set("damping", 0.2)
    undo = {"id": "u", "session": tab.exchange.session, "messages": [{"kind": "undo"}]}
    assert tab.exchange.answer(undo | {"id": "v", "session": "earlier"})["acknowledged"] != "v"
    for _ in range(2):
        answer = tab.exchange.answer(undo)
        assert answer["picture"] and answer["controls"] and answer["records"]["pages-settle"]
    assert tab.state.settings.damping == 0.1


def test_a_poll_packs_and_sends_nothing_that_the_stage_has(packings, tab):
    answer = tab.send("poll")
    assert (answer["picture"], answer["records"], len(packings)) == (None, {}, 1)
    assert "controls" not in answer


@pytest.mark.parametrize("query", [{}, {"present": "1"}])
def test_a_screen_is_clamped_answered_and_kept(packings, query):
    tab = BrowserTab("pages", "settle", **query)
    tab.send("pick", value=["node", "2"])
    assert tab.send("screen", width=10**6, height=3.5, builds=True)["picture"]
    assert packings[-1] == (Screen(4000, 200, True), ("node", "2"))
    tab.go("words", {"scene": "bank", **query})
    assert replace(packings[-1][0], plays=(0, 0)) == Screen(4000, 200, True)
    tab.outlive_the_server()
    assert replace(packings[-1][0], plays=(0, 0)) == Screen(4000, 200, True)


@pytest.mark.parametrize(("width", "error"), [(666, "No room."), (777, exchange.FAULT)])
def test_a_failure_in_packing_is_shown_over_the_last_picture(packings, tab, width, error):
    before = tab.data["picture"]
    answer = tab.send("screen", width=width, height=300)
    assert (answer["error"], answer["stale"], answer["picture"]) == (error, True, before)
    assert tab.ask("csv") == {"error": STALE}


def test_a_menu_goes_by_id_follows_its_text_and_tells_like_labels_apart():
    scene = next(place.scene for place in places_in(CHAPTERS) if place.key == "masks-real")
    state, start = SceneState(scene), "The river washed over the bank and went on and on"

    def menu(sentences):
        state.receive({"kind": "set", "name": "sentences", "value": sentences})
        return next(f for f in describe_controls(state)["fields"] if f["name"] == "which")

    state.receive({"kind": "set", "name": "which", "value": "1"})
    twins = menu(f"{start} east.\n{start} west.")
    assert twins["value"] == "1" and len({label for _, label in twins["choices"]}) == 2
    alone = menu("A bank.")
    assert (alone["value"], alone["choices"]) == ("0", [("0", "A bank.")])
    assert menu("")["choices"] == []


def test_several_files_are_parted_again_and_a_short_upload_is_refused():
    tab = BrowserTab("pages", "real")
    tab.exchange.inbox = b"a,bc,"
    tab.send("upload", name="file", files=[["one", 3], ["two", 2]])
    archive = zipfile.ZipFile(BytesIO(tab.state.settings.file.data))
    assert [archive.read(name) for name in ("one", "two")] == [b"a,b", b"c,"]
    tab = BrowserTab("pages", "settle")
    assert tab.send("upload", name="file", files=[["one", 3]])["error"] == exchange.NOT_ARRIVED


def test_an_upload_cannot_become_a_step():
    tab = BrowserTab("pages", "real")
    tab.upload("f", b"a -> b")
    tab.finish()
    assert "uploaded files" in tab.ask("step", frames=[0, -1])["error"]
    assert not tab.exchange.tab.own_talk.steps


@pytest.mark.parametrize("fault", ["a date as strength", "a refused upload"])
def test_nothing_of_an_earlier_table_is_offered(fault):
    tab = BrowserTab("yours", "ask")
    tab.upload("orders.csv", ORDERS)
    tab.finish()
    assert "Ann" in tab.ask("download", index=0)["text"]
    if fault == "a refused upload":
        tab.upload("paper.pdf", b"%PDF-1.7\x00\x01")
    else:
        tab.set("columns", "who, what, when")
    assert tab.finish()["error"]
    tab.set("disguised", True)
    assert [tab.ask(what, **more) for what, more in EXPORTS] == [{"error": STALE}] * len(EXPORTS)
    tab.send("pin")
    controls = tab.data["controls"]
    assert not any(each["ready"] for each in controls["downloads"]) and not controls["can"]["pin"]
    assert tab.state.pinned is None and "Ann" not in json.dumps(tab.data)


def test_an_export_or_a_pin_follows_an_edit_in_the_same_batch(tab):
    edit = {"kind": "set", "name": "links", "value": "new -> newer"}
    answer = tab.post(edit, {"kind": "pin"}, {"kind": "ask", "id": "q", "what": "csv"})
    assert "newer" in answer["answers"]["q"]["text"]
    assert tab.state.pinned_settings.links == "new -> newer"


def test_a_fault_of_ours_leaves_no_hidden_name_on_stage():
    yours = CHAPTERS[-1]

    def draw(study, settings, pinned):
        return 1 / 0 if settings.disguised else yours.core[0].draw(study, settings, pinned)

    contents = Contents([replace(yours.core[0], draw=draw)])
    tab = BrowserTab("yours", "ask", [replace(yours, load=lambda: contents)])
    assert "lasagne" in json.dumps(tab.finish()["picture"])
    assert tab.set("disguised", True)["error"] == exchange.FAULT
    assert "lasagne" not in json.dumps(tab.data["picture"])


def test_the_middle_of_a_drag_draws_only_the_panels_in_view():
    def marks(data):
        return {(each["name"], each["width"]): each["marks"] for each in data["picture"]["panels"]}

    tab = BrowserTab("words", "meet")
    drag = dict(action="company", item=["drank"], x=0.3, y=0.4)
    shown, *_ = marks(tab.data)
    midway = marks(tab.send("edit", **drag, midway=True, inView=[shown]))
    moved = marks(tab.send("edit", **drag, midway=True, inView=[["Plane", 1]]))
    whole = marks(tab.send("edit", **drag, continues=True))
    assert len(whole) > 2 and all(whole.values()) and moved == whole
    assert midway == {panel: [] for panel in whole} | {shown: whole[shown]}


def test_a_lab_that_was_left_is_packed_again_on_the_way_back(packings):
    tab = TabState(CHAPTERS)
    stage, pictures = exchange.Exchange(tab), []
    for scene in ("settle", "traps", "settle"):
        tab.arrive(CHAPTERS[1], {"scene": scene})
        pictures.append(stage.answer()["picture"])
    assert len(packings) == 3 and pictures[0] == pictures[2] != pictures[1]
