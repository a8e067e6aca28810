"""Giving a talk, taking a tour, and talk files."""

import json
from dataclasses import replace

import pytest

from engine import InputError
from pages import CHAPTERS
from ui.scene import contract as scenes
from ui.scene.contract import Progress, places_in
from ui.scene.settings import Upload
from ui.session.scene_state import SceneState
from ui.session.tab_state import TabState
from ui.talks.file import add_steps, read_talk, write_talk
from ui.talks.presenter import Show
from ui.talks.rehearsal import SHARED, Rehearsal
from ui.talks.talk import MOST_STEPS, Step, Talk, ready_made

PLACES = {place.key: place for place in places_in(CHAPTERS)}
SETTLE, WEIGH = PLACES["pages-settle"], PLACES["masks-weigh"]
NEXT, BACK = {"kind": "step", "by": 1}, {"kind": "step", "by": -1}


@pytest.fixture
def talk():
    plain = SETTLE.scene.defaults
    steps = [
        Step(SETTLE, plain, (0, 1), "One round", "A note", "Who leads?"),
        Step(SETTLE, plain.changed({"jump": True}), (-1, -1), "The jump", guess="And now?"),
        Step(WEIGH, WEIGH.scene.defaults.changed({"first": "é = <b>"}), (2, 2), "", guess="Which?"),
    ]
    return Talk(title="Mine", steps=steps)


def test_the_ten_minute_talk_takes_at_most_thirty_clicks():
    short, core, full = ready_made(CHAPTERS)
    ids = [place.scene.id for place in short.places]
    assert ids == ["table", "settle", "meet", "bank", "weigh", "grid", "pick"]
    assert len(short.steps) <= 30 < len(core.steps) < len(full.steps)


def test_scenes_that_need_torch_are_left_out_without_it(monkeypatch):
    assert PLACES["swap-gat"] in ready_made(CHAPTERS)[-1].places
    monkeypatch.setattr(scenes, "find_spec", lambda _: None)
    assert PLACES["swap-gat"] not in ready_made(CHAPTERS)[-1].places


def test_an_edit_on_stage_lasts_for_its_scene_and_withdraws_the_claim(talk):
    show = Show([], talk, 0, tour=False)
    show.receive({"kind": "edit", "action": "move", "item": ["0"], "x": 99, "y": 99})
    assert show.describe()["heading"] == "One round"
    show.receive({"kind": "edit", "action": "link", "item": ["3", "1"]})
    show.receive(NEXT)
    assert show.visit.settings.jump and "3 -> 2, 1" in show.visit.settings.links
    assert show.describe()["heading"] == SETTLE.scene.question
    show.receive({"kind": "reset"})
    assert show.describe()["heading"] == "The jump" and show.visit.settings.jump
    show.receive(BACK)
    assert not show.visit.edited and show.visit.stretch == (1, 1)


def test_a_tour_asks_over_a_picture_that_does_not_give_the_answer(talk):
    show, seen = Show([], talk, 0, tour=True), []
    for _ in range(7):
        state = show.describe()
        seen.append((state["heading"], show.visit.stretch, state["veiled"], state["guessed"]))
        show.receive(NEXT | {"guessed": " 2 "})
    assert seen[:5] == [
        ("Who leads?", (0, 0), False, ""),
        ("One round", (0, 1), False, "2"),
        ("And now?", (1, 1), False, ""),
        ("The jump", (-1, -1), False, "2"),
        ("Which?", (2, 2), True, ""),
    ]
    assert show.ended


def test_a_rehearsed_step_is_not_computed_again_and_own_steps_are_not_shared(talk):
    calls = []

    def compute(settings):
        calls.append(settings.links)
        yield Progress(1, "Done", SETTLE.scene.compute(settings))

    place = replace(SETTLE, scene=replace(SETTLE.scene, compute=compute))
    mine = SETTLE.scene.defaults.changed({"links": "mine -> yours"})
    faulty = mine.changed({"links": "a ->"})
    steps = [Step(place, settings, (0, -1), "") for settings in (faulty, mine, mine)]
    rehearsal = Rehearsal(Talk(steps=steps))
    assert rehearsal.keep_going(30) == 1
    visit = SceneState(place.scene, rehearsal.results[place.key])
    visit.open(mine, None)
    assert visit.view(0).picture and calls == ["a ->", "mine -> yours"]
    assert mine not in SHARED[place.key]


def test_leaving_and_presenting_again_resumes():
    visitor = TabState()
    visitor.arrive(CHAPTERS, SETTLE.chapter, {"scene": "settle", "present": "1"})
    visitor.receive([NEXT, {"kind": "leave", "frame": 1}])
    position = visitor.show.position
    visitor.arrive(CHAPTERS, SETTLE.chapter, {"scene": "settle"})
    assert visitor.show is None and visitor.visit.stretch == (1, 1)
    visitor.arrive(CHAPTERS, SETTLE.chapter, {"scene": "settle", "present": "1"})
    assert visitor.show.position == position
    visitor.leave_the_scenes()


def test_an_upload_cannot_become_a_step():
    visitor = TabState()
    visitor.arrive(CHAPTERS, SETTLE.chapter, {"scene": "real"})
    visitor.visit.change({"file": Upload.of("f", b"a -> b")})
    visitor.receive([{"kind": "ask", "id": "q", "what": "step", "frames": [0, -1]}])
    assert "uploaded files" in visitor.describe()["answers"]["q"]["error"]
    assert not visitor.own_talk.steps


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_a_talk_file_opens_whole_however_it_was_saved(talk, encoding):
    talk.steps += ready_made(CHAPTERS)[-1].steps if encoding == "utf-8" else []
    opened = read_talk(write_talk(talk).replace("\n", "\r\n").encode(encoding), CHAPTERS)
    assert opened == talk and write_talk(opened) == write_talk(talk)


@pytest.mark.parametrize(
    ("damage", "cause"),
    [
        (lambda t: t.pop("format"), "not a talk file"),
        (lambda t: t.update(version=2), "version is “2”"),
        (lambda t: t.update(steps={}), "no list of steps"),
        (lambda t: t["steps"].extend(t["steps"] * MOST_STEPS), f"at most {MOST_STEPS} steps"),
        (lambda t: t["steps"].append(3), "Step 4: It must name"),
        (lambda t: t["steps"][1].update(scene="gone"), "Step 2: There is no scene “pages/gone”"),
        (lambda t: t["steps"][0].update(frames=[0, 999]), "Step 1: Its frames"),
        (lambda t: t["steps"][0].update(note=None), "Step 1: The note must be text"),
        (lambda t: t["steps"][0]["settings"].update(damping=2), "Step 1: “Damping"),
    ],
)
def test_a_faulty_talk_file_is_refused_with_its_cause(talk, damage, cause):
    stored = json.loads(write_talk(talk))
    damage(stored)
    with pytest.raises(InputError, match=cause):
        read_talk(json.dumps(stored).encode(), CHAPTERS)


def test_other_files_and_overlong_talks_are_refused(talk):
    for content in (b"", b'{"format": ', b"[" * 10**5, b"%PDF-1.7"):
        with pytest.raises(InputError):
            read_talk(content, CHAPTERS)
    with pytest.raises(InputError, match="at most"):
        add_steps(talk, talk.steps * MOST_STEPS)
    assert len(talk.steps) == 3
