"""Heavy work in worker processes: what comes back, what ends them, and what they keep."""

import gc
import os
import subprocess
import sys
import time
from contextlib import suppress
from dataclasses import replace

import psutil
import pytest

import engine
from pages import CHAPTERS
from pages.masks.few import scene as few
from pages.order.block import scene as block
from pages.pages import real
from pages.words.corpus import scene as corpus
from sources import NotDownloaded
from tests.session import heavy
from ui.scene import Progress, Try, Upload, read_table
from ui.scene.chapter import Place
from ui.session import jobs, parcels, processes
from ui.session.connection import Connection
from ui.session.jobs import Call, Job, WorkLost, queue_for, reading_in_workers
from ui.session.processes import Processes
from ui.session.rehearsal import Rehearsal, _waiting_for
from ui.session.results import Results
from ui.session.scene_state import BLANK, SceneState
from ui.session.talk_export import _within
from ui.session.worker_handle import DIED, ROOT
from ui.talks.talk import OWN, Step, Talk

LINKS = b"from,to\ntea,cup\ncup,pot\npot,tea\n"


@pytest.fixture(scope="module")
def tab():
    """One for all, since a worker takes a while to start."""
    yield Connection(turns=(turns := Processes()))
    turns.close()


@pytest.fixture
def all_is_large(monkeypatch):
    monkeypatch.setattr(jobs, "TOY_BYTES", -1)


def start(tab, function, *args):
    return Job(Call(function, args, "large"), True, tab)


def result(tab, function, *args):
    (job := start(tab, function, *args)).watch(60)
    assert job.finished
    return job.progress.snapshot


def until(condition):
    deadline = time.monotonic() + 60
    while not (found := condition()):
        assert time.monotonic() < deadline
        time.sleep(0.01)
    return found


def shown(job):
    return until(lambda: job.watch() or job.progress.snapshot)


def is_gone(pid):
    with suppress(psutil.NoSuchProcess):
        return psutil.Process(pid).status() == psutil.STATUS_ZOMBIE
    return True


def settled(state):
    return until(lambda: (view := state.view()) and (view.stopped or not view.progress) and view)


def test_work_that_stops_at_a_yield_leaves_its_worker_warm_for_the_next(tab, monkeypatch):
    monkeypatch.setattr("ui.session.worker_handle.GRACE", 60)
    pid = shown(job := start(tab, heavy.endless))
    job.stop()
    assert result(tab, heavy.pid) == pid != os.getpid()
    assert job.ended.is_set() and job.stopped and not job.finished


def test_a_draft_comes_only_when_watched_and_without_what_the_server_has(tab):
    file = Upload.of("links.csv", LINKS)
    job = start(tab, heavy.drafts, file)
    until(lambda: job.progress.doing.startswith("Draft"))
    assert job.progress.snapshot is None
    first = shown(job)
    until(lambda: shown(job).number > first.number)
    later = job.progress
    job.stop()
    assert job.ended.wait(60) and later.draft
    assert later.snapshot.corpus is first.corpus and later.snapshot.file is file


def test_a_scene_gets_its_picture_its_notes_and_its_errors_whole(tab, all_is_large):
    here, apart = SceneState(real.SCENE), SceneState(real.SCENE, connection=tab)
    for content in (LINKS, b"a,b,c,d\nw,x,y,z\nx,y,z,w\n"):
        for state in (here, apart):
            state.attach("file", Upload.of("links.csv", content))
        wanted, found = settled(here), settled(apart)
        assert found.error == wanted.error and apart.notes == here.notes and apart.notes.table
        assert found.picture.captions == wanted.picture.captions
        assert not apart.settings.file.kept  # it was not read here
    assert found.error and apart.notes.unclear


def test_an_error_keeps_its_class_and_attributes():
    error = NotDownloaded("cora")
    back = parcels.unpack(parcels.pack(error), str)
    assert (type(back), str(back), back.name) == (NotDownloaded, str(error), "cora")


@pytest.mark.parametrize("work, said", [(heavy.faulty, "1 / 0"), (heavy.unpicklable, "lambda")])
def test_a_fault_of_ours_comes_back_with_its_traceback(tab, work, said):
    with pytest.raises(RuntimeError, match=said):
        start(tab, work).watch(60)


def test_a_rehearsal_sends_its_large_steps_to_a_worker(tab, all_is_large):
    place = Place(CHAPTERS[1], replace(real.SCENE, compute=heavy.pid, draw=draw_anything), "")
    steps = [Step(place, replace(real.SCENE.defaults, focus=name), (0, -1), "") for name in "ab"]
    rehearsal = Rehearsal(Talk(OWN, steps=steps), 0, tab)
    assert rehearsal.keep_going(60) == 1
    assert all(rehearsal.results[place.key][step.settings] != os.getpid() for step in steps)


def test_an_export_counts_a_workers_time_against_a_try(tab):
    job = start(tab, heavy.busy)
    with pytest.raises(TimeoutError):
        for _ in _within(0.05, (progress for progress, _ in _waiting_for(job))):
            time.sleep(0.05)
    assert job.spent > 0.02 and job.stopped and job.ended.wait(60)


def draw_anything(*_):
    return SceneState(real.SCENE)._blank.picture


def test_a_large_file_that_an_answer_needs_is_read_once_and_in_a_worker(tab, all_is_large):
    file = Upload.of("links.csv", LINKS)
    with pytest.MonkeyPatch.context() as patch, reading_in_workers(tab):
        patch.delattr("ui.scene.own_files._attempt")
        assert set(read_table(engine.read_links, file, "").company.rows) == {"tea", "cup", "pot"}
    assert file.kept and result(tab, heavy.was_read, file)[0]


def test_a_worker_keeps_a_read_file_and_ends_when_that_is_dropped(tab):
    file = Upload.of("links.csv", LINKS)
    was_read, pid = result(tab, heavy.was_read, file)
    assert not was_read and result(tab, heavy.was_read, file) == (True, pid)
    del file
    gc.collect()
    until(lambda: is_gone(pid))


def test_the_rest_are_told_their_place_and_stop_ends_work_that_never_yields(tab, monkeypatch):
    monkeypatch.setitem(processes.PLACES, "large", 1)
    first, second = start(tab, heavy.stuck), start(tab, heavy.pid)
    pid = shown(first)
    until(lambda: "number 1 in the queue" in second.progress.doing)
    first.stop()
    second.watch(60)
    assert second.finished and is_gone(pid)


def test_an_idle_worker_ends(tab, monkeypatch):
    pid = result(tab, heavy.pid)
    monkeypatch.setattr(processes, "WARM_FOR", 0)
    until(lambda: is_gone(pid))


def test_work_past_the_cap_is_ended_and_says_so(tab, monkeypatch):
    monkeypatch.setenv("COMPANY_WORKER_MB", "250")
    with pytest.raises(WorkLost, match="more than the 250 MB"):
        start(tab, heavy.hoard).watch(60)


@pytest.mark.skipif(sys.platform == "win32", reason="ctypes catches the fault there")
def test_a_crash_is_a_message_with_a_way_to_start_again(tab, all_is_large):
    state = SceneState(replace(real.SCENE, compute=heavy.crash), connection=tab)
    view = settled(state)
    assert view.error == DIED and view.stopped and view.progress
    state.scene = real.SCENE
    assert state.view().error == DIED
    state.receive({"kind": "again"})
    assert settled(state).picture and state.current


SERVER = """
import sys, time
from tests.session import heavy
from ui.session.connection import Connection
from ui.session.jobs import Call, Job
from ui.session.processes import Processes
job = Job(Call(getattr(heavy, sys.argv[1]), (), "large"), True, Connection(turns=Processes()))
while not job.progress.snapshot:
    job.watch(0.01)
time.sleep(0.4)
print(job.progress.snapshot, flush=True)
time.sleep(60)
"""


def test_a_worker_has_low_priority_and_does_not_outlive_a_killed_server(monkeypatch):
    monkeypatch.delenv("COMPANY_WORKER_NICE")
    command = [sys.executable, "-c", SERVER, "stuck" if sys.platform == "linux" else "endless"]
    with subprocess.Popen(command, cwd=ROOT, stdout=subprocess.PIPE) as server:
        try:
            pid = int(server.stdout.readline())
            assert psutil.Process(pid).nice() > psutil.Process().nice()
            assert sys.platform != "linux" or os.sched_getscheduler(pid) == os.SCHED_IDLE
        finally:
            server.kill()
    until(lambda: is_gone(pid))


def test_which_work_is_heavy():
    toy, scene = corpus.SCENE.defaults, corpus.SCENE
    assert queue_for(scene, toy) is None
    assert queue_for(scene, replace(toy, sentences="tea " * jobs.TOY_BYTES)) == "large"
    assert queue_for(replace(scene, needs_torch=True), toy) == "small"
    assert queue_for(scene, toy.on("mps")) == "small"


def test_a_labs_defaults_and_its_buttons_train_once_for_all_visitors_and_edits_for_each(tab):
    trained, shared = [], Results()

    def compute(settings):
        trained.append(settings.seed)
        yield Progress(1, "Done", settings.seed + 100)

    tries = [Try("Another seed", lambda s: {"seed": s.seed + 1})]
    scene = replace(few.SCENE, compute=compute, draw=lambda *_: BLANK, tries=tries)
    for _ in range(2):
        state = SceneState(scene, shared, tab)
        for seed, act in enumerate([lambda _: None, state.try_this, state.try_this]):
            act(tries[0])
            settled(state)
            assert state.current[0] == seed + 100
    assert trained == [0, 1, 2, 2]


def test_what_a_downloaded_model_would_change_is_not_shared(tab):
    shared = Results()
    scene = replace(block.SCENE, compute=heavy.pid, draw=lambda *_: BLANK)
    settled(state := SceneState(scene, shared, tab))
    assert state.current and not shared
