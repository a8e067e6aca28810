"""Stored results: what a build keeps, and what a reader meets where nothing else can run."""

import json
from dataclasses import dataclass, replace
from importlib import import_module

import numpy as np
import pytest

import pages
import sources
from engine import Company, tables
from pages.pages import real
from ui.draw import text
from ui.scene import Beat, Chapter, Contents, Panel, Picture, Progress, Try
from ui.scene import settings as declare
from ui.scene.chapter import places_in
from ui.scene.contract import AS_BUILT, can_run
from ui.scene.lesson import Challenge, Guess
from ui.scene.own_files import FileNotes
from ui.session.connection import Connection
from ui.session.controls import describe_replay
from ui.session.preparation import KNOWN, Preparation
from ui.session.rehearsal import SHARED, Rehearsal
from ui.session.replaying import NOT_FETCHED, lacking
from ui.session.scene_state import TRIED_AFRESH, SceneState
from ui.site import computing
from ui.site.packing import Unportable, pack, unpack
from ui.site.results import INDEX, digest, states, use_stored, write_results
from ui.site.server import SITE, Server
from ui.talks.talk import PUBLISHED, Step, Talk

pytestmark = pytest.mark.xdist_group("results")
DOUBTFUL = "from,to\nAnn,Bo\nBo,Ann\nann,Cy\nCy,Bo\nAnn,Bo\nCy\n"


@dataclass(frozen=True)
class Settings(declare.Settings):
    size: float = declare.slider("Size", 2, 1, 10**7)
    twice: bool = declare.switch("Twice", False)
    name: str = declare.typed("Name", "total", view=True)
    data: str = declare.choice("Data", "toy", {"toy": "A toy", "radio": "Radio"})


def compute(settings):
    if settings.size == 7:
        import_module("a_library_of_sevens")
    yield Progress(1, "Done", np.random.default_rng(0).random(int(settings.size) << settings.twice))


def draw(found, settings, _):
    said = f"{settings.name} of {len(found)}"
    return Picture([Panel("Count", lambda room: [text(room, said)])], [said], said)


LIVE = replace(
    real.SCENE,
    **dict(id="live", question="Live?", defaults=Settings(), compute=compute, draw=draw, toys=()),
    tries=[Try("More", {"size": 3}), Try("Twice", {"twice": True}), Try("Huge", {"size": 10**6})],
    beats=[Beat("It counts.", "")],
)
COMPILED = replace(LIVE, id="compiled", question="Compiled?", needs_compiler=True)
TRIAL = Chapter(
    "trial", "Trial", lambda: Contents([COMPILED, LIVE, replace(real.SCENE, tries=(), beats=())])
)
PASTED = Step(places_in([TRIAL])[2], replace(real.SCENE.defaults, pasted=DOUBTFUL), (0, -1), "")


@pytest.fixture(autouse=True)
def untouched(monkeypatch):
    """`use_stored` sets the whole process up as a site's."""
    kept = dict(SHARED)
    monkeypatch.setattr(SHARED, "store", None)
    yield
    for each in (SHARED, AS_BUILT, KNOWN):
        each.clear()
    SHARED.update(kept)


@pytest.fixture(scope="module")
def built(tmp_path_factory):
    folder = tmp_path_factory.mktemp("results")
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("COMPANY_DATA", str(folder / "no data"))
        for module in ("ui.site.states", "ui.session.tab_state"):
            patch.setattr(f"{module}.lecture", lambda _: Talk("lecture"))
        yield folder, write_results(folder, [TRIAL], [Talk(PUBLISHED, steps=[PASTED])])


class Reader:
    def __init__(self, folder):
        self.folder, self.fetched, self.online, self.batches = folder, [], True, 0
        use_stored(self._read)
        self.server = Server([TRIAL], [Talk(PUBLISHED, steps=[PASTED])])

    def _read(self, name):
        self.fetched.append(name)
        return (self.folder / name).read_bytes() if self.online else None

    def open(self, scene, **query):
        return self.server.open("trial", {"scene": scene, **query})

    def send(self, **message):
        self.batches += 1
        session = self.server.exchange.session
        return self.server.answer({"id": self.batches, "session": session, "messages": [message]})

    def set(self, name, value):
        return self.send(kind="set", name=name, value=value)


@pytest.fixture
def reader(built):
    return Reader(built[0])


def caption(data):
    return data["picture"]["captions"][0]


def test_the_build_says_what_it_left_out_and_why(built):
    report = str(built[1])
    assert "on Cornell’s radio playlists: its terms restrict commercial use." in report
    assert "on Wikispeedia’s links: that is not downloaded on this computer." in report
    assert "its result takes 7.5 MB, and the limit is 6 MB." in report


def test_a_build_without_torch_leaves_its_scenes_out(monkeypatch):
    monkeypatch.setattr(computing, "find_spec", lambda _: None)
    place = next(place for place in places_in(pages.CHAPTERS) if place.scene.needs_torch)
    found = computing.compute_all([(place, place.scene.defaults)])
    assert found == ({}, [f"{place.title}: PyTorch is not installed."])


def test_a_result_is_fetched_once_when_it_is_drawn_and_serves_every_view(reader):
    assert reader.fetched == [INDEX]
    data = reader.open("compiled")
    assert caption(data) == "total of 2" and not data["progress"]
    assert "compiled loops" in data["replay"]["words"]
    assert caption(reader.set("name", "sum")) == "sum of 2" and len(reader.fetched) == 2
    assert reader.open("live")["replay"] is None


def test_an_edit_without_a_result_keeps_the_picture_and_offers_the_way_back(reader):
    reader.open("compiled")
    reader.set("size", 4)
    data = reader.set("size", 5)
    assert "need compiled loops" in data["error"] and caption(data) == "total of 2"
    assert data["controls"]["fields"][0]["value"] == 5 and not (data["progress"] or data["offer"])
    label, message = data["replay"]["back"]
    assert label == "Undo" and not reader.send(**message)["error"]


def test_a_lab_with_nothing_stored_does_not_say_that_it_replays():
    scene = next(each.scene for each in places_in(pages.CHAPTERS) if each.scene.needs_compiler)
    state = SceneState(scene, connection=Connection(in_browser=True))
    replay = describe_replay(state, state.view(), in_lab=True)
    assert replay["refused"] and not replay["words"]


def test_a_try_over_another_starts_from_the_defaults(reader):
    reader.open("compiled")
    assert caption(reader.send(kind="try", index=0)) == "total of 3"
    data = reader.send(kind="try", index=1)
    assert (caption(data), data["notice"]) == ("total of 4", TRIED_AFRESH)


@pytest.mark.parametrize(
    ("change", "reason"),
    [(("data", "radio"), "a real data set"), (("size", 7), "the library a_library_of_sevens")],
)
def test_a_live_scene_names_what_it_lacks(reader, change, reason):
    choices = reader.open("live")["controls"]["fields"][-1]["choices"]
    assert choices == [("toy", "A toy"), ("radio", "Radio (full app only)")]
    data = reader.set(*change)
    assert reason in data["error"] and data["replay"]["back"] and not data["offer"]


def test_a_result_that_does_not_arrive_is_computed_or_tried_again(reader):
    reader.online = False
    assert caption(reader.open("live")) == "total of 2"
    assert reader.open("compiled")["error"] == NOT_FETCHED
    reader.online = True
    assert caption(reader.send(kind="poll")) == "total of 2"


def test_a_rehearsal_passes_over_what_it_lacks_and_computes_the_rest(reader, caplog):
    sizes = [(place, Settings(size=size)) for place in places_in([TRIAL])[:2] for size in (7, 9)]
    rehearsal = Rehearsal(Talk(steps=[Step(*each, (0, -1), "") for each in sizes]), 0, SITE)
    assert rehearsal.keep_going(30) == 1 and not caplog.records
    assert [s in rehearsal.results[place.key] for place, s in sizes] == [False, False, False, True]


def test_notes_on_a_table_survive(reader):
    data = reader.open("real", present="1", talk=PUBLISHED)
    notes = reader.server.exchange.tab.state.notes
    assert reader.fetched[1].startswith("trial-real") and not data["error"]
    assert notes.doubts and [*notes.table.samples] == ["from", "to"]


def test_a_site_lists_the_builders_steps_and_knows_its_lessons_facts():
    networks = [place.scene for place in places_in(pages.CHAPTERS) if place.scene.needs_torch]
    chapter = pages.CHAPTERS[1]
    known = Preparation(pages.CHAPTERS, chapter).known()
    runs = {networks[0].question: False, networks[1].question: True}
    index = {"version": 1, "files": {}, "runs": runs, "lessons": {chapter.id: known}}
    use_stored({INDEX: json.dumps(index)}.get)
    assert [*map(can_run, networks[:2])] == [False, True]
    assert Preparation(pages.CHAPTERS, chapter).known() == known and known["facts"]
    assert not any(SHARED.values())
    with pytest.raises(ValueError, match="another version"):
        use_stored({INDEX: json.dumps(index | {"version": 0})}.get)


def test_every_scene_has_a_question_of_its_own():
    """`AS_BUILT` goes by it."""
    places = places_in(pages.CHAPTERS)
    assert len({place.scene.question for place in places}) == len(places)


def test_only_networks_models_and_the_race_replay():
    replayed = {p.scene.id for p in places_in(pages.CHAPTERS) if lacking(p.scene, p.scene.defaults)}
    assert replayed == {"race", "translate", "real", "gat", "graphrec", "next", "predict"}


def test_states_has_every_figure_after_state_and_solution():
    found = {(place.scene.question, settings) for place, settings in states(pages.CHAPTERS)}
    for chapter in pages.CHAPTERS:
        for each in chapter.lesson.figures.values():
            figure = each.after if isinstance(each, Guess) else getattr(each, "figure", each)
            changes = each.solution if isinstance(each, Challenge) else {}
            assert (figure.scene.question, figure.settings.changed(changes)) in found


def test_equal_settings_have_one_name():
    assert digest(Settings(size=3, name="a")) == digest(Settings(size=3.0)) != digest(Settings())


def test_a_large_table_travels_as_its_entries_and_no_library_travels():
    ring = Company.from_links([(i, (i + 1) % 300) for i in range(300)]).table
    assert (unpack(pack((ring, FileNotes())))[0] != ring).nnz == 0
    for table in (tables.sparse(np.eye(2)), tables.identity(4000)):
        with pytest.raises(Unportable, match=r"(?i)scipy"):
            pack((table, FileNotes()))


def test_block_is_computed_with_the_tiny_model_whatever_the_builder_has(models):
    scene = next(p.scene for p in places_in(pages.CHAPTERS) if p.key == "order-block")
    [content] = computing._packed(scene.compute, [scene.defaults])
    assert not unpack(content)[0].model.trained and not sources.MODELS["distilgpt2"].missing
