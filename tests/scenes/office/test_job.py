"""Each question finds its people, and the captions say when it does not."""

import re
from dataclasses import replace

import numpy as np
import pytest
from pytest import approx

from pages.office._shared.cast import WEEKS
from pages.office.job import scene as job
from pages.office.job.meanings import weigh_weeks
from pages.office.job.steps import RANKED, STEPS, WEIGHED
from ui.draw.layout import draw_panel, explain

from .visits import SEEDS, captions, gesture, result, visiting

SALES = {"Dwight", "Andy", "Jim", "Phyllis", "Karen"}
COMMITTEE = {"Angela", "Phyllis", "Pam"}
UNSEEN = range(100, 105)  # the score was chosen on SEEDS alone


def frame(step):
    return STEPS.hold(step)[0]


@pytest.mark.slow
@pytest.mark.parametrize("seed", [*SEEDS, *UNSEEN])
def test_the_banner_answers_for_dwight_but_the_committee_plans_the_party(seed):
    weighed = result(job, seed=seed)
    client, party = ([weighed.names[i] for i in np.argsort(-each)] for each in weighed.scores.T)
    assert set(client[:5]) == SALES and "Dwight" in client[:2]
    assert weighed.heaviest("Dwight", 0)[0] in ("sales calls", "client lunch")
    activity, weight = weighed.heaviest("Dwight", 1)
    assert activity == "birthday banner" and weight > 0.9
    assert set(party[:3]) == COMMITTEE and party[3] == "Dwight"
    third, dwight = np.sort(weighed.scores[:, 1])[::-1][2:4]
    assert dwight < 0.85 * third
    assert {weighed.names[i] for i in np.argsort(-weighed.plain[:, 1])[:4]} - set(party[:4])
    assert "Kevin" in weighed.misfits(0) and "Dwight" not in weighed.misfits(0) + weighed.misfits(1)


def test_an_activity_counts_for_its_share_of_the_week():
    activities = np.array([[[1, 0]] + [[-1, 0]] * 5, [[1, 0]] * 3 + [[-1, 0]] * 3, [[1, 0]] * 6])
    real = np.arange(6) < np.array([[6], [6], [2]])
    _, scores = weigh_weeks(np.array([[1.0, 0]]), activities.astype(float), real, 5)
    assert scores.ravel() == approx([1 / 6, 1 / 2, 1], abs=1e-4)


def test_the_weighing_is_a_softmax_over_each_week_alone():
    weighed = result(job)
    office = weighed.office
    query = office.meaning(["plan", "office", "party"])
    for row, week in enumerate(office.weeks.values()):
        matches = np.array([office.meaning(office.words[activity]) @ query for activity in week])
        raised = np.exp(job.SCENE.defaults.sharpness * matches)
        assert weighed.weights[row, 1, : len(week)] == approx(raised / raised.sum())
        assert weighed.scores[row, 1] == approx(raised.mean() / np.exp(weighed.sharpness))
        assert weighed.plain[row, 1] == approx(matches.mean())


def test_job_asks_which_tool_fits_before_it_says():
    lines = captions(job)
    assert "Which of the three tools" in lines[0] and "attention" not in " ".join(lines[:3]).lower()
    assert "birthday banner, and ranks #4" in lines[-1] and "Attention fits" in lines[-1]
    assert "Phyllis rises from the baseline’s #6" in lines[-1]


def test_attention_is_not_praised_where_it_changes_nothing():
    twins = "Dwight: sales calls, birthday banner\nJim: sales calls, birthday banner"
    for changes in ({"sharpness": 0.5}, {"weeks": twins}):
        verdict = captions(job, **changes)[-1]
        assert "one vector does about as well" in verdict and "Attention" not in verdict


def test_pagerank_names_only_someone_who_is_there():
    assert "names Pam" in captions(job)[frame("PageRank?")]
    assert "names Dwight" in captions(job, weeks=WEEKS.replace("Pam:", "Erin:"))[frame("PageRank?")]
    assert "no messages" in captions(job, weeks="Ann: accounts\nBob: karate")[frame("PageRank?")]


@pytest.mark.parametrize("changes", [{"sharpness": 1.0}, {"second": "Who can cook?"}])
def test_a_pin_keeps_its_own_questions_and_sharpness(changes):
    visit = visiting(job)
    visit.view(120)
    usual = visit.shown[0].scores
    visit.toggle_pin()

    visit.change(changes)
    panel = next(each for each in visit.view(120).picture.panels if each.name == "Job 2")
    marks = {mark.key: mark for mark in draw_panel(panel, 340, 360).marks}
    ghosts = [mark for key, mark in marks.items() if re.fullmatch("(?s)bars.*/pin", key)]
    order = np.argsort(-visit.shown[0].plain[:, 1])
    lengths = np.array([ghost.tracks["x2"] - ghost.tracks["x"] for ghost in ghosts]).ravel()
    assert lengths / lengths.max() == approx(usual[order, 1] / usual[:, 1].max())
    assert visit.shown[0].scores != approx(usual, abs=0.05)


def test_job_names_unknown_words_and_weeks_in_which_nothing_fits():
    lines = captions(job, first="Who can check my receipts?", second="Who can feed the alpacas?")
    assert (
        "does not know “alpacas”" in lines[frame(WEIGHED[1])]
        and "beet farm" in lines[frame(WEIGHED[1])]
    )
    assert "Dwight" in lines[frame(RANKED[0])].partition("Nothing fits")[2]
    assert "Nothing in Dwight’s week fits the first question" in lines[-1]
    assert all(name in lines[-1].partition("ask")[2] for name in ("Angela", "Kevin", "Oscar"))
    assert "ranks nobody" in captions(job, first="Who can juggle?")[-1]
    assert "the plain average" in captions(job, sharpness=0.0)[-1]


def test_a_new_description_teaches_it_a_word():
    visit = visiting(job, second="Who can juggle?")
    view = gesture(visit, "describe", "beet farm", text="juggle beets")
    assert "job 2 with beet farm" in view.picture.captions[-1]


@pytest.mark.parametrize(
    ("changes", "said"),
    [
        ({"weeks": "a: b\nb: x"}, "both a person and an activity"),
        ({"weeks": "a: 1, 2, 3, 4, 5, 6, 7, 8, 9\nb: x"}, "room for 8"),
        ({"descriptions": "sales calls"}, "a name and a colon"),
    ],
)
def test_bad_input_is_refused_by_its_cause(changes, said):
    assert said in visiting(job, **changes).view(120).error


def test_the_sum_behind_a_weight_fails_if_the_engine_weighs_wrongly():
    weighed = result(job)
    wrong = replace(weighed, weights=weighed.weights / 2)
    for each, adds_up in ((weighed, True), (wrong, False)):
        picture = job.draw(each, job.SCENE.defaults, None)
        (opened,) = explain(picture, ("weight", "0", "sales calls")).sums
        assert np.allclose(sum(term.value for term in opened.terms), opened.total) == adds_up


def test_a_new_question_keeps_the_model_and_a_new_seed_or_week_does_not():
    usual = result(job)
    asked = result(job, first="Who knows the warehouse?", sharpness=2.0)
    assert asked.office.model is usual.office.model and asked.scores != approx(usual.scores)
    for other in (result(job, seed=1), result(job, weeks=WEEKS + "\nZed: karate")):
        assert not np.array_equal(other.office.model.vectors, usual.office.model.vectors)
