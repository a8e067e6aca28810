"""The Songs chapter's points come out of its playlists, and its captions follow an edit."""

import json
import sys

import numpy as np
import pytest
from pytest import approx

import engine
import sources
from engine.networks.sasrec.train import train_sasrec
from pages.songs import CHAPTER
from pages.songs.exam import WAYS, Exam, split
from pages.songs.playlists import TOY, find, parse, searchable
from pages.songs.questions import QUESTIONS
from pages.songs.three_tools import TOOLS
from ui.draw.payload import pack_picture
from ui.session.scene_state import SceneState

SCENES = {scene.id: scene for scene in CHAPTER.scenes}
SEEDS = range(10)
RIGHT = ["Dancing Queen", "margarine", "Eye of the Tiger", "Yesterday", "matches", "Frankfurt"]


def visiting(scene, **changes):
    visit = SceneState(SCENES[scene])
    visit.change(changes)
    return visit


def seen(visit):
    view = visit.view(120)
    assert not view.error
    json.dumps(pack_picture(view.picture), allow_nan=False)
    return visit.shown[0], view.picture


def show(scene, tried=None, **changes):
    visit = visiting(scene, **changes)
    if tried is not None:
        visit.try_this(visit.scene.tries[tried])
    return seen(visit)


def act(visit, action, *item, **more):
    visit.receive({"kind": "edit", "action": action, "item": item, **more})
    return seen(visit)


def answers(tabled):
    return [tabled.answers.best(tool) for tool in TOOLS]


def test_the_table_counts_what_follows_what_and_fills_up_to_it():
    tabled, picture = show("pick", playlists="a: x, y, X, y * 3\nb: z, x, y\nc: w")
    assert tabled.table.rows == ["x", "y", "z", "w"]
    assert tabled.table.weights.toarray()[:3, :3].tolist() == [[0, 3, 0], [1, 0, 0], [1, 0, 0]]
    cell = next(mark for mark in picture.panels[1].marks if mark.key == "table-cell\nx\ny")
    assert cell.tracks["text"] == ["", "1", "1", "2", "3", "3", "3"]


@pytest.mark.parametrize(("number", "wanted"), [*zip(QUESTIONS, RIGHT, strict=True)])
def test_only_the_tool_that_a_question_calls_for_gives_its_answer(number, wanted):
    held = 0
    for seed in SEEDS:
        tabled, _ = show("pick", part="quiz", question=number, seed=seed)
        held += [t for t in TOOLS if tabled.answers.best(t) == wanted] == [QUESTIONS[number].tool]
    assert held >= 9


def test_the_quiz_hides_the_answers_until_a_tool_is_chosen_and_keeps_the_score(monkeypatch):
    monkeypatch.setitem(sys.modules, "torch", None)
    visit = visiting("pick", part="quiz")
    assert "Dancing Queen" not in json.dumps(pack_picture(seen(visit)[1])["panels"][1:])
    assert act(visit, "guess", "alike")[1].captions[-1].startswith("Not this time: word2vec says")
    act(visit, "question", "2")
    _, picture = act(visit, "guess", "alike")
    assert picture.captions[-1].startswith("Yes.") and picture.panels[0].hint.startswith(
        "1 right of 2"
    )
    for pick in {m.style["pick"] for p in picture.panels for m in p.marks if "pick" in m.style}:
        visit.receive({"kind": "pick", "value": pick})
        for each in seen(visit)[1].working.sums:
            total = sum(np.asarray(term.value) for term in each.terms)
            assert total == approx(np.asarray(each.total), abs=1e-5)


def test_one_table_gives_three_answers_and_each_edit_moves_its_own():
    held = np.zeros(4, int)
    for seed in SEEDS:
        usual, hub, twin, gym = (
            answers(show("pick", tried, part="recap", seed=seed)[0]) for tried in (None, 1, 2, 3)
        )
        held += [
            usual == ["Dancing Queen", "Yesterday", "Jolene"],
            hub[0] == "Jolene",
            twin[1] != "Yesterday",
            gym == ["Dancing Queen", "Yesterday", "Eye of the Tiger"],
        ]
    assert (held >= 9).all()


def test_the_first_try_leads_to_the_quiz():
    assert "Click the tool" in show("pick", 0)[1].captions[0]


@pytest.mark.parametrize(
    ("scene", "changes"),
    [
        ("pick", {"part": "recap", "playlists": "a: x, Hey Ya!", "played": "x"}),
        ("pick", {"part": "quiz", "guesses": "1=rank", "playlists": "a: Imagine, Hey Ya!"}),
        ("next", {"playlists": "a: x, Hey Ya!\nb: y, Hey Ya!", "first": "x", "second": "y"}),
    ],
)
def test_a_title_with_its_own_stop_gets_no_second_one(scene, changes):
    said = " ".join(show(scene, **changes)[1].captions)
    assert "Hey Ya!" in said and "!." not in said


def test_the_recap_is_edited_on_the_picture():
    visit = visiting("pick", part="recap", playlists="a: x, y, z", played="x")
    assert act(visit, "type", "z", "x", text="7")[0].table.weights[2, 0] == 7
    assert act(visit, "slide", "z", "x", x=1e9)[0].table.weights[2, 0] == 99
    assert act(visit, "play", "y")[0].answers.given == ["x", "y"]
    assert "nothing else fits" in act(visit, "play", "z")[1].captions[-1]
    visit.change({"cells": "x, y: 0\ny, z: 0\nx, x: 1\nq, x: 2"})
    assert "no company in the table" in seen(visit)[1].receipt
    visit.change({"cells": "x, y: 0\ny, z: 0"})
    assert "The table is empty" in visit.view(120).error


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        ("a: x\nb: y * 4", "No song has company"),
        ("a: x, y\nb:", "Line 2"),
        ("a: x * 0, y", "from 1 to 99"),
        ("a: " + ", ".join(map(str, range(201))), "200 songs"),
        ("a: " + "x * 99, " * 31, "3,000 plays"),
        ("a: y, " + "x" * 81, "80 visible"),
    ],
)
def test_faulty_playlists_are_refused_by_cause(typed, cause):
    with pytest.raises(engine.InputError, match=cause):
        parse(typed)


def test_a_search_prefers_the_whole_title_and_overlooks_commas():
    songs = searchable(["Hello World — A", "Hello — B", "Hey, Soul Sister — Train"])
    found = [find(typed, songs) for typed in ("hello", "hey soul", "train", "jazz", " ")]
    assert found == ["Hello — B", *["Hey, Soul Sister — Train"] * 2, None, None]


def test_the_party_song_is_not_the_most_played_unless_the_playlists_say_so():
    party, picture = show("party")
    assert picture.captions[-1].startswith("Dancing Queen ranks first")
    assert "Baby Shark has the most plays, 30, but is number 12" in picture.captions[-1]
    assert show("party", 0)[0].web.ranking.scores == approx(party.web.ranking.scores)
    shark = party.web.index["Baby Shark"]
    assert show("party", 1)[0].web.ranks(shark)[0] <= 3
    assert "Dancing Queen" not in show("party", 2)[0].web.index
    assert "a plain count agrees" in show("party", playlists="a: x, y, z, y")[1].captions[-1]
    assert "share first place" in show("party", playlists="a: x, y, x")[1].captions[-1]


def test_songs_that_never_meet_sound_alike_until_they_are_dealt_at_random():
    held = np.zeros(3, int)
    for seed in SEEDS:
        (_, usual), (added, _), (dealt, _) = (
            show("sounds-like", tried, seed=seed) for tried in (None, 0, 1)
        )
        held += [
            "is Yesterday" in usual.captions[-1] and "never played near" in usual.captions[-1],
            added.stages.model.nearest("Roar")[0][0]
            in ("Stronger", "Titanium", "Eye of the Tiger"),
            dict(dealt.stages.model.nearest("Imagine", 12))["Yesterday"] < 0.95,
        ]
    assert (held >= 9).all()


def test_a_far_nearest_song_is_not_passed_off_as_alike():
    assert "means little" in show("sounds-like", search="Dancing Queen")[1].captions[-1]
    assert "means little" not in show("sounds-like")[1].captions[-1]


def test_a_song_without_company_is_explained():
    assert "is in no playlist" in show("sounds-like", search="Wonderwall")[1].captions[-1]
    alone = show("sounds-like", search="Creep", playlists=TOY + "\nAlone: Creep")
    assert "only ever played alone" in alone[1].captions[-1]


def test_the_history_decides_the_next_song_and_beats_counting():
    held = 0
    for seed in SEEDS:
        trained, picture = show("next", seed=seed)
        attention, counting, popularity = trained.exam.rates[-1]
        dancing = trained.models[-1].suggest(["September", "Hey Ya!", "Dancing Queen"], 1)
        held += (
            "one gets Eye of the Tiger and the other Hallelujah" in picture.captions[-1]
            and dancing[0][0] == "September"
            and attention > max(counting, popularity)
        )
    assert held >= 9
    assert "so both get" in show("next", window=1)[1].captions[-1]


def test_two_histories_with_one_suggestion_are_told_so_and_the_bars_are_named():
    caption = show("next", first="Imagine", second="Yesterday")[1].captions[-1]
    assert caption.startswith("Both listeners get Jolene") and f"“{WAYS['last']}” scores" in caption


def test_a_history_is_built_on_the_picture_without_training_again():
    visit = visiting("next", first="Wonderwall, Imagine, Jolene")
    trained, picture = seen(visit)
    assert "never met “Wonderwall”" in picture.captions[-1]
    cross = next(mark for mark in picture.panels[0].marks if mark.key == "drop0\nImagine")
    act(visit, "drop", *cross.style["click"].item)
    act(visit, "add", "first", "Hallelujah")
    assert act(visit, "add", "first", text="yester")[0] is trained
    assert visit.settings.first == "Wonderwall, Jolene, Hallelujah, yester"


def test_the_test_playlists_never_reach_the_training():
    lines = [f"{n}: a, b, {'c' if n % 5 else 'secret'}" for n in range(10)]
    trained, _ = show("next", playlists="\n".join(lines))
    assert "secret" not in trained.models[-1].labels and trained.exam.rates[-1, 0] == 50
    assert show("next", playlists="a: x, y")[1].panels[-1].title == "No test"


def test_on_the_radio_one_short_pass_beats_popularity(data):
    train, test = split(sources.radio_playlists())
    *_, (_, model) = train_sasrec(train, epochs=1, seed=0)
    exam = Exam.of(train, test, model).taken_by(model)
    assert (exam.k, exam.guesses) == (10, 14_412)
    assert exam.rates[-1, 1:] == approx([13.7, 4.9], abs=0.05) and exam.rates[-1, 0] > 12


@pytest.mark.parametrize("scene", ["sounds-like", "next"])
def test_the_songs_that_the_radio_opens_on_exist(scene, data):
    settings = visiting(scene, data="radio").settings
    first = next(step.snapshot for step in SCENES[scene].compute(settings) if step.snapshot)
    captions = SCENES[scene].draw(first, settings, None).captions
    assert captions[0].startswith(("Every song starts", "Untrained"))
