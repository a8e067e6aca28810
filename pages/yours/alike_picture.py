"""Who is like whom: the map, and each neighbour with the company shared and the runs that agree."""

import numpy as np

from engine.answers import Neighbour
from engine.arrays import unit
from engine.embedding import Vectors
from ui.marks import Edit, Mark, Style, box, circle, text
from ui.picture import Panel, Picture
from ui.scene.wording import counted, listed, number, numbers, short
from ui.views.embedding import Answer, answer_working, map_panel, nearest_to

from .choices import Settings
from .study import Asked, Study

MOST_NEIGHBOURS = 5
WIDTH, LEFT, RIGHT = 400, 8, 300
PITCH = 57


def neighbours_shown(model: Vectors) -> int:
    """Among a handful of things, every run would agree on the nearest five."""
    return min(MOST_NEIGHBOURS, max(1, (len(model.labels) - 1) // 3))


def placed(asked: Asked) -> tuple[str, str]:
    """The selection, or if it has no vector a thing that has; and a remark that says so."""
    assert asked.study.stages
    labels = asked.study.stages.model.labels
    if asked.name in labels:
        return asked.name, asked.remark
    why = "has no company" if asked.name in asked.study.answers.alone else "is too rare"
    return labels[0], f"“{short(asked.name, 18)}” {why}, so it has no place. "


def draw_alike(asked: Asked, settings: Settings, pinned: Study | None) -> Picture:
    study, stages = asked.study, asked.study.stages
    assert stages
    (name, remark), noun = placed(asked), study.nouns[0]
    stage_at = np.arange(len(stages.models))
    answer = Answer.of(stages.models, nearest_to(name, remark))
    k = neighbours_shown(stages.model)
    found = study.answers.alike(name, k) if study.finished else []
    captions = [
        f"{remark}Training, {done:.0%} done. Each {noun} is pulled toward its company, and pushed"
        " from random company."
        for done in stages.done
    ]
    captions[0] = f"{remark}Every {noun} starts at a random place."
    if study.finished:
        captions[-1] = remark + _verdict(study, name, found)
    marks = [
        mark
        for line, other in enumerate(answer.words[:k])
        for mark in _neighbour_marks(study, answer, line, other, found, pinned)
    ]
    hint = f"Bars: cosine. Rings: {study.answers.runs - 1} more runs, from other seeds"
    return Picture(
        [
            map_panel(stages, stage_at, answer, width=900 - WIDTH, noun=noun),
            Panel("answers", WIDTH, marks, answer.question.title, hint if found else "Cosine"),
        ],
        captions,
        f"A map forms from the table, beside the neighbours of {short(name)}. {captions[-1]}",
        steps=[f"{done:.0%} trained" for done in stages.done],
        seconds=np.where(stage_at == 0, 1.2, 0.2),
        working=answer_working(answer, stages.models, stage_at, settings.selected),
    )


def _neighbour_marks(
    study: Study,
    answer: Answer,
    line: int,
    other: str,
    found: list[Neighbour],
    pinned: Study | None,
) -> list[Mark]:
    (name,), y, cosines = answer.question.about, 42 + PITCH * line, answer.scores[:, line]
    at_the_end = np.arange(len(cosines)) == len(cosines) - 1
    shared = study.answers.shared(name, other)
    sharing = f"Both: {listed(shared, 3)}" if shared else "They share no company"
    opens = Style(pick=("answer", other), color="words", tip=f"The cosine of {other}")
    asks = Style(click=Edit("ask_about", (other,)), tip=f"Ask about {other}")
    written = numbers(cosines, 2)
    before = _cosine(pinned.stages.model, name, other) if pinned and pinned.stages else None
    if before is not None:
        written = [f"{each} (was {number(before, 2)})" for each in written]
    length = (RIGHT - LEFT) * np.maximum(cosines, 0)
    marks = [
        text(f"near{line}/name", LEFT, y, other, size=16, bold=True, fit=265, **asks),
        text(f"near{line}/value", WIDTH - 8, y, written, anchor="end", **opens),
        box(f"near{line}/bar", LEFT, y + 11, length, 9, fill=0.85, **opens),
        text(f"near{line}/shared", LEFT, y + 31, sharing, size=13, color="muted", fit=WIDTH - 20),
    ]
    if line >= len(found):
        return marks
    for run, model in enumerate(study.answers.trained[1:]):
        x = LEFT + (RIGHT - LEFT) * max(0, _cosine(model, name, other) or 0)
        marks.append(
            circle(f"near{line}/run{run}", x, y + 15.5, 3.2, fill=0, width=1.2, opacity=at_the_end)
        )
    agreeing, runs = found[line].agreeing, study.answers.runs
    style = Style(color="muted" if 2 * agreeing > runs else "warn", opacity=at_the_end)
    words = f"{agreeing} of {runs} runs"
    return [
        *marks,
        text(f"near{line}/runs", WIDTH - 8, y + 16, words, size=13, anchor="end", **style),
    ]


def _cosine(model: Vectors, one: str, other: str) -> float | None:
    if one not in model.labels or other not in model.labels:
        return None
    first, second = unit(model.vectors[[model.labels.index(one), model.labels.index(other)]])
    return float(first @ second)


def _verdict(study: Study, name: str, found: list[Neighbour]) -> str:
    if not found:
        return f"Nothing else has a place, so nothing can be like “{short(name)}”."
    best, runs = found[0], study.answers.runs
    nearest = (
        f"Nearest to “{short(name, 18)}” is “{short(best.label, 18)}” ({number(best.cosine, 2)})"
    )
    known = study.answers.ties[[study.answers.index[name]]].nnz
    if known < 2:
        return f"{nearest}, but it has one neighbour to go on. That is too thin for an answer."
    if not best.shared:
        return f"{nearest}, but they share no company. Do not rely on it."
    steady = sum(2 * each.agreeing > runs for each in found)
    sharing = f"{nearest}: they have {counted(len(best.shared), 'neighbour')} in common."
    if 2 * steady <= len(found):
        return f"{sharing} But other seeds give other neighbours, so do not rely on the order."
    among = "It comes" if len(found) == 1 else f"{steady} of these {len(found)} come"
    among = f"All {steady} come" if steady == len(found) > 1 else among
    return f"{sharing} {among} back in most of {runs} runs from different seeds."
