"""Undo, gestures on a graph, and long work."""

import threading
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from itertools import repeat

import pytest

from pages.pages import settle, surfer
from ui.scene.contract import Progress
from ui.scene.wording import addition, number
from ui.session import jobs
from ui.session.scene_state import KEPT_JOBS, SceneState


@pytest.fixture
def visit():
    visit = SceneState(settle.SCENE)
    visit.view()
    return visit


def edit(visit, action, *item, **values):
    visit.receive({"kind": "edit", "action": action, "item": item, **values})
    return visit.view()


def test_the_mouse_rewrites_the_text(visit):
    edit(visit, "link", "3", "1")
    edit(visit, "unlink", "0", "2")
    edit(visit, "add", x=300, y=200)
    edit(visit, "link", "4", x=100, y=200)
    edit(visit, "rename", "2", text="Lee, Ann")
    edit(visit, "remove", "1")
    assert visit.settings.links == '0\n"Lee, Ann" -> 0\n3 -> "Lee, Ann"\n4 -> 5\n5'


def test_the_restart_page_follows_a_rename_and_a_removal(visit):
    edit(visit, "restart_at", "3")
    edit(visit, "rename", "3", text="home")
    assert (visit.settings.restart, visit.settings.jump) == ("home", True)
    assert not edit(visit, "remove", "home").error
    assert visit.settings.restart == ""


def test_a_refused_gesture_says_why_once_and_changes_nothing(visit):
    assert "is taken" in edit(visit, "rename", "0", text="1").error
    assert not visit.view().error and not visit.edited


def test_faulty_text_keeps_the_last_picture_and_is_not_overwritten(visit):
    picture = visit.view().picture
    visit.change({"links": "0 -> 1\n1 ->"})
    view = edit(visit, "link", "0", "3")
    assert "Line 2" in view.error and view.stale and view.picture is picture
    assert visit.settings.links == "0 -> 1\n1 ->"


def test_a_whole_drag_is_one_undo_and_computes_nothing(visit):
    snapshot = visit.shown[0]
    for step in range(3):
        edit(visit, "move", "0", x=100 + step, y=100, continues=step > 0)
    assert visit.edited and visit.shown[0] is snapshot
    visit.undo()
    assert not visit.edited and not visit.history


def test_moving_one_typed_page_leaves_the_others_where_they_were(visit):
    def places():
        marks = visit.view().picture.panels[0].marks
        return {m.key: (m.tracks["x"], m.tracks["y"]) for m in marks if m.kind == "circle"}

    visit.change({"links": "a -> b, c\nd -> e"})
    before = places()
    edit(visit, "move", "a", x=111, y=222)
    assert places() == before | {"node\na": (111, 222)}


def test_an_edit_keeps_the_run_and_selection_but_a_new_seed_replays():
    visit = SceneState(surfer.SCENE)
    visit.receive({"kind": "pick", "value": ["node", "2"]})
    run = visit.run
    visit.change({"damping": 0.5})
    assert visit.view().picture.working and visit.run == run
    visit.change({"seed": 99})
    visit.view()
    assert visit.run != run


def test_reset_can_be_undone(visit):
    visit.change({"links": "a -> b"})
    visit.reset()
    visit.undo()
    assert visit.settings.links == "a -> b"


class SlowWork:
    """A compute that takes one step each time it is allowed to."""

    def __init__(self):
        self.allowed, self.waiting = threading.Semaphore(0), threading.Semaphore(0)
        self.starts = 0

    def compute(self, settings):
        self.starts += 1
        yield Progress(0.25, "Early", settle.compute(settings))
        self.waiting.release()
        assert self.allowed.acquire(timeout=30)
        yield Progress(0.5, "Later")
        yield Progress(1, "Done")

    def finish(self, visit):
        self.allowed.release()
        visit._jobs[visit.settings].watch(30)


@pytest.fixture
def slow():
    work = SlowWork()
    visit = SceneState(replace(settle.SCENE, compute=work.compute))
    visit.view(0)
    assert work.waiting.acquire(timeout=30)
    yield work, visit
    work.allowed.release(99)


def test_long_work_shows_progress_then_is_cached(slow):
    work, visit = slow
    view = visit.view()
    assert (view.progress.done, view.stale, bool(view.picture)) == (0.25, False, True)
    work.finish(visit)
    work.allowed.release(99)
    visit.change({"jump": True})
    visit.view(30)
    visit.undo()
    assert visit.view(0).progress is None and work.starts == 2


def test_the_cache_is_bounded(slow):
    work, visit = slow
    work.finish(visit)
    work.allowed.release(99)
    for step in range(KEPT_JOBS):
        visit.change({"damping": step / 10})
        visit.view(30)
    visit.reset()
    visit.view(30)
    assert work.starts == KEPT_JOBS + 2


def test_stopped_work_keeps_its_picture_and_can_start_again(slow):
    work, visit = slow
    visit.receive({"kind": "stop"})
    work.finish(visit)
    view = visit.view()
    assert (view.stopped, view.progress.done, bool(view.picture)) == (True, 0.25, True)
    work.allowed.release()
    visit.receive({"kind": "again"})
    assert visit.view(30).progress is None


def test_work_that_nobody_watches_stops_and_resumes_on_return(slow, monkeypatch):
    work, visit = slow
    with monkeypatch.context() as patch:
        patch.setattr(jobs, "ABANDONED_AFTER", 0)
        work.finish(visit)
    assert visit._jobs[visit.settings].progress.done == 0.5
    work.allowed.release()
    assert visit.view(30).progress is None and work.starts == 2


def test_long_work_lets_later_work_through(monkeypatch):
    monkeypatch.setattr(jobs, "_POOL", ThreadPoolExecutor(1))
    endless = jobs.Job(repeat(Progress(0, "Training")))
    short = jobs.Job(iter([Progress(1, "Done", "result")]))
    short.watch(30)
    endless.stop()
    assert short.finished and short.progress.snapshot == "result"


def test_numbers_are_written_as_a_reader_would_round_and_add_them():
    assert [number(0.0375), number(-0.0001), number(-1234.5, 0)] == ["0.038", "0.000", "−1,235"]
    assert addition([1 / 3] * 3, 1) == "0.333 + 0.333 + 0.333 ≈ 1.000"
