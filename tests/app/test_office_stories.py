"""The office's three stories come out of its data, and their captions follow an edit."""

import re
from collections import deque
from dataclasses import replace

import networkx
import numpy as np
import pytest
from pytest import approx

import engine
import sources
from pages.office import alike, job, matters
from pages.office.cast import MESSAGES, WEEKS
from pages.office.job_captions import MASKED, PAGERANK, RANKED
from pages.office.messages import read_messages
from pages.office.stand_ins import walk_from, whose_day
from ui.scene.recipes import links_of
from ui.session.scene_state import SceneState

SEEDS = range(10)
SALES = {"Dwight", "Andy", "Jim", "Phyllis", "Karen"}
COMMITTEE = {"Angela", "Phyllis", "Pam"}


def result(module, **changes):
    settings = replace(module.SCENE.defaults, **changes)
    return deque(module.compute(settings), 1)[0].snapshot


def visiting(module, **changes):
    visit = SceneState(module.SCENE)
    visit.change(changes)
    return visit


def captions(module, **changes):
    view = visiting(module, **changes).view(120)
    assert not view.error
    return view.picture.captions


def gesture(visit, action, *item, text="", x=0):
    visit.receive({"kind": "edit", "action": action, "item": item, "text": text, "x": x})
    return visit.view(120)


def scores(asked):
    return dict(zip(asked.web.company.rows, asked.web.ranking.scores, strict=True))


@pytest.mark.parametrize("seed", SEEDS)
def test_the_question_goes_from_kevin_to_oscar_and_the_tally_closes_in(seed):
    walk = result(matters, seed=seed).walk
    assert walk.ends(1) == ("Kevin", "Oscar") and not walk.surf.jumped[1]
    assert walk.gaps[-1] < 0.015 and walk.web.rows[walk.shares[-1].argmax()] == "Pam"


def test_the_first_hop_follows_the_table():
    edited = MESSAGES.replace("Kevin -> Oscar", "Kevin -> Jim")
    assert "Kevin → Jim" in captions(matters, messages=edited)[1]


def test_hops_use_real_messages_in_their_proportions():
    walk = result(matters, hops=30_000).walk
    path, followed = walk.surf.path, ~walk.surf.jumped[1:]
    hops = np.zeros(walk.web.weights.shape)
    np.add.at(hops, (path[:-1][followed], path[1:][followed]), 1)
    shares = walk.web.shares().toarray()
    assert not hops[shares == 0].any()
    assert hops / np.maximum(hops.sum(axis=1, keepdims=True), 1) == approx(shares, abs=0.05)
    assert 1 - followed[shares.any(axis=1)[path[:-1]]].mean() == approx(0.15, abs=0.01)


@pytest.mark.parametrize("away", ["", "Pam"])
def test_the_scores_agree_with_networkx(away):
    graph = networkx.DiGraph()
    graph.add_weighted_edges_from(links_of(read_messages(MESSAGES)))
    graph.remove_nodes_from([away])
    expected = networkx.pagerank(graph, tol=1e-14, max_iter=1000)
    assert scores(result(matters, away=away)) == approx(expected, abs=1e-8)


def test_pam_is_far_ahead_and_the_count_orders_some_people_differently():
    asked = result(matters)
    first, second = sorted(scores(asked).items(), key=lambda each: -each[1])[:2]
    assert first[0] == "Pam" and first[1] > 2 * second[1]
    assert asked.web.ranks(asked.web.index["Michael"]) == (2, 5)
    assert "Michael gets fewer messages than Dwight, 8 to 24" in captions(matters)[-1]


def test_a_flood_of_messages_moves_the_count_but_not_the_ranking():
    flooded = result(matters, messages=MESSAGES.replace("Oscar * 9", "Oscar * 99"))
    assert scores(flooded) == approx(scores(result(matters)))
    assert flooded.web.ranks(flooded.web.index["Oscar"])[1] == 1


@pytest.mark.parametrize(
    ("tried", "said"),
    [(1, "Oscar now gets 106 messages, not 16, yet no score moved"), (2, "Kevin rose most")],
)
def test_matters_says_what_an_edit_did(tried, said):
    visit = visiting(matters)
    visit.try_this(matters.SCENE.tries[tried])
    verdict = visit.view(120).picture.captions[-1]
    assert said in verdict and "PageRank (the ticks)" in verdict


def test_someone_is_taken_out_and_put_back_by_a_click():
    visit = visiting(matters)
    assert "routes through Dwight" in gesture(visit, "take_out", "Pam").picture.captions[-1]
    assert "Pam (0." in gesture(visit, "take_out", "Pam").picture.captions[-1]


def test_the_table_is_edited_on_the_stage():
    visit = visiting(matters)
    gesture(visit, "hire", text="Toby Flenderson")
    gesture(visit, "type", "Pam", "Toby Flenderson", text="99")
    gesture(visit, "slide", "Kevin", "Oscar", x=-4)
    cells = {link[:2]: link[2] for link in links_of(visit.shown[0].web.company)}
    assert cells["Pam", "Toby Flenderson"] == 99 and ("Kevin", "Oscar") not in cells
    assert "Kevin messages nobody" in visit.view().picture.captions[1]
    kept = visit.settings
    assert "not a count" in gesture(visit, "type", "Pam", "Jim", text="lots").error
    assert "12 desks" in gesture(visit, "hire", text="Creed").error
    assert visit.settings == kept


@pytest.mark.parametrize(
    ("changes", "said"),
    [
        ({"dropped": 1.0}, "count for nothing"),
        ({"messages": "a -> b\nb -> a"}, "a and b share the lead"),
        ({"messages": "a -> b\nb -> a\nc -> a", "dropped": 0.0}, "never settle"),
        ({"messages": "a -> b", "away": "b"}, "Without b"),
        ({"hops": 100}, "The tally is still"),
    ],
)
def test_matters_says_when_the_moral_is_spoilt(changes, said):
    assert said in captions(matters, **changes)[-1]


@pytest.mark.parametrize(
    ("module", "changes", "said"),
    [
        (matters, {"away": "Toby"}, "Nobody here is called “Toby”"),
        (matters, {"messages": "a -> b", "away": "a, B"}, "everyone out"),
        (matters, {"messages": "a -> b * 0.5"}, "whole number"),
        (alike, {"calendar": False, "documents": False, "chat": False}, "Switch one on"),
        (alike, {"weeks": "Pam: art"}, "two people"),
        (alike, {"weeks": "a: x; y; z; w\nb: x"}, "at most three"),
        (job, {"weeks": "a: b\nb: x"}, "both a person and an activity"),
        (job, {"weeks": "a: 1, 2, 3, 4, 5, 6, 7, 8, 9\nb: x"}, "room for 8"),
        (job, {"descriptions": "sales calls"}, "a name and a colon"),
    ],
)
def test_bad_input_is_refused_by_its_cause(module, changes, said):
    assert said in visiting(module, **changes).view(120).error


def test_people_can_be_taken_out_of_the_real_office(data):
    visit = visiting(matters, data="email")
    assert visit.view(120).picture.captions[-1].startswith("160 (dept 36) is number 1")
    picture = visit.view(120).picture
    said = [*picture.captions, *(f"{panel.title} {panel.hint}" for panel in picture.panels)]
    assert not {"it", "its"} & set(" ".join(said).lower().split())
    assert "Without 160" in gesture(visit, "take_out", "160 (dept 36)").picture.captions[-1]
    assert visit.settings.away == "160" and len(visit.shown[0].web.order) == 1004
    names = {"engine": engine, "sources": sources}
    exec(matters.recipe(*visit.shown), names)
    assert names["result"] == approx(visit.shown[0].web.ranking.scores)


@pytest.mark.parametrize("seed", SEEDS)
def test_dwight_and_andy_meet_though_no_walk_joins_them(seed):
    trained = result(alike, seed=seed)
    cosines = trained.cosines("Dwight")
    assert next(iter(cosines)) == "Andy" and cosines["Andy"] > 0.9 > 0.5 > cosines["Angela"]
    names, places = list(trained.weeks), trained.stages.maps[-1]
    apart = np.linalg.norm(places - places[names.index("Dwight")], axis=1)
    assert names[apart.argsort()[1]] == "Andy"
    day = whose_day(trained, ["sales calls", "quota sheet"])
    assert set(day.answer.words[:2]) == {"Dwight", "Andy"}
    web, walk = walk_from(trained.office, "Dwight", seed)
    assert set(web.rows) - {web.rows[i] for i in walk.path} == {"Andy", "Karen", "Josh"}


def test_a_walk_that_meets_a_dead_end_starts_again_and_never_jumps_elsewhere():
    web, walk = walk_from(read_messages(MESSAGES), "Andy", 0)
    assert {web.rows[i] for i in walk.path} == {"Andy", "Karen", "Josh"}
    assert {web.rows[i] for i in walk.path[walk.jumped]} == {"Andy"}


@pytest.mark.parametrize(
    ("changes", "said"),
    [
        ({}, "No chain of messages joins them"),
        ({"messages": MESSAGES + "\nJim -> Karen"}, "A chain of 3 messages joins them"),
        ({"messages": MESSAGES + "\nKaren -> Jim"}, "only the other way"),
        ({"weeks": "Dwight: beets\nAndy: singing"}, "share no activity"),
        ({"weeks": WEEKS.replace("Andy:", "Ryan:")}, "Dwight and Ryan end up together"),
    ],
)
def test_alike_follows_an_edit(changes, said):
    assert said in captions(alike, **changes)[-1]


def test_a_record_that_is_switched_off_is_not_read():
    visit = visiting(alike)
    view = gesture(visit, "switch", "documents")
    assert "quota sheet" not in visit.shown[0].stages.model.labels
    assert any("No week here has “quota sheet”" in line for line in view.picture.captions)
    lonely = visiting(alike, weeks="Dwight: x\nAndy: x\nKevin: ; ; y", chat=False)
    assert "not on the map: Kevin" in lonely.view(120).picture.receipt


def test_a_hidden_name_opens_the_number_on_its_bar_and_may_fit_nobody():
    assert "need not add up to 1" in " ".join(captions(alike))
    assert "Nobody fits" in " ".join(captions(alike, day="beet farm and accounts"))
    visit = visiting(alike, selected=("answer", "Andy"))
    opened = visit.view(120).picture.working.sums[-1].total[-1]
    day = whose_day(visit.shown[0], ["sales calls", "quota sheet"])
    assert opened == approx(dict(day.answer.leaders[-1])["Andy"], abs=1e-5)


def test_reading_only_the_chat_asks_about_something_in_it():
    visit = visiting(alike)
    visit.try_this(alike.SCENE.tries[0])
    picture = visit.view(120).picture
    assert "unknown" not in [mark.key for mark in picture.panels[0].marks]
    assert "Jim" in picture.captions[-1] and "Kevin" in picture.captions[-1]


def test_an_activity_is_changed_on_the_stage():
    visit = visiting(alike)
    gesture(visit, "activity", "Dwight", "quota sheet", text="Accounts, judo")
    week = visit.shown[0].weeks["Dwight"]
    assert week["accounts"] == week["judo"] == "documents" and "quota sheet" not in week


@pytest.mark.parametrize("seed", SEEDS)
def test_each_question_finds_its_people_and_dwight_wears_two_masks(seed):
    weighed = result(job, seed=seed)
    client, party = ([weighed.names[i] for i in np.argsort(-each)] for each in weighed.scores.T)
    assert set(client[:5]) == SALES and "Dwight" in client[:2]
    assert set(party[:4]) == COMMITTEE | {"Dwight"}
    assert weighed.heaviest("Dwight", 0)[0] in ("sales calls", "client lunch")
    assert weighed.heaviest("Dwight", 1)[0] == "birthday banner"
    dwight = weighed.names.index("Dwight")
    assert (weighed.plain[:, 1] > weighed.plain[dwight, 1]).sum() >= 6
    assert {weighed.names[i] for i in np.argsort(-weighed.plain[:, 1])[:4]} - set(party[:4])
    assert weighed.scores[dwight, 1] > weighed.plain[dwight, 1] + 0.4
    assert "Kevin" in weighed.misfits(0) and "Dwight" not in weighed.misfits(0) + weighed.misfits(1)


def test_the_weighing_is_a_softmax_over_each_week_alone():
    weighed = result(job)
    office = weighed.office
    query = office.meaning(["plan", "office", "party"])
    for row, week in enumerate(office.weeks.values()):
        matches = np.array([office.meaning(office.words[activity]) @ query for activity in week])
        raised = np.exp(job.SCENE.defaults.sharpness * matches)
        assert weighed.scores[row, 1] == approx(np.average(matches, weights=raised))
        assert weighed.plain[row, 1] == approx(matches.mean())


def test_job_asks_which_tool_fits_before_it_says():
    lines = captions(job)
    assert "Which of the three tools" in lines[0] and "attention" not in " ".join(lines[:-1])
    assert "two masks" in lines[-1] and "attention" in lines[-1]
    assert "one vector buries Dwight at #7" in lines[-1]


def test_attention_is_not_praised_where_it_changes_nothing():
    twins = "Dwight: sales calls, birthday banner\nJim: sales calls, birthday banner"
    for changes in ({"sharpness": 0.5}, {"weeks": twins}):
        verdict = captions(job, **changes)[-1]
        assert "one vector does about as well" in verdict and "attention" not in verdict


def test_pagerank_names_only_someone_who_is_there():
    assert "says Pam" in captions(job)[PAGERANK]
    assert "says Dwight" in captions(job, weeks=WEEKS.replace("Pam:", "Erin:"))[PAGERANK]
    assert "no messages" in captions(job, weeks="Ann: accounts\nBob: karate")[PAGERANK]


@pytest.mark.parametrize("changes", [{"sharpness": 1.0}, {"second": "Who can cook?"}])
def test_a_pin_keeps_its_own_questions_and_sharpness(changes):
    visit = visiting(job)
    visit.view(120)
    usual = visit.shown[0].scores
    visit.toggle_pin()

    visit.change(changes)
    marks = {mark.key: mark for mark in visit.view(120).picture.panels[1].marks}
    ghosts = [mark for key, mark in marks.items() if re.fullmatch("(?s)rank1.*/pin", key)]
    lengths = np.array([ghost.tracks["x2"] - ghost.tracks["x"] for ghost in ghosts]).ravel()
    assert lengths / lengths.max() == approx(usual[:, 1] / usual[:, 1].max())
    assert visit.shown[0].scores != approx(usual, abs=0.05)


def test_job_names_unknown_words_and_weeks_in_which_nothing_fits():
    lines = captions(job, first="Who can check my receipts?", second="Who can feed the alpacas?")
    assert "does not know “alpacas”" in lines[MASKED[1]] and "beet farm" in lines[MASKED[1]]
    assert "Dwight" in lines[RANKED[0]].partition("Nothing fits")[2]
    assert "Nothing in Dwight’s week fits the first question" in lines[-1]
    assert all(name in lines[-1].partition("ask")[2] for name in ("Angela", "Kevin", "Oscar"))
    assert "ranks nobody" in captions(job, first="Who can juggle?")[-1]
    assert "the one vector" in captions(job, sharpness=0.0)[-1]


def test_a_new_description_teaches_it_a_word():
    visit = visiting(job, second="Who can juggle?")
    view = gesture(visit, "describe", "beet farm", text="juggle beets")
    assert "beet farm for job 2" in view.picture.captions[-1]
