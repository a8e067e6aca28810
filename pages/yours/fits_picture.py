"""Who fits here: a context is chosen, and its query weighs every thing."""

from dataclasses import dataclass

import numpy as np

from engine.answers import attend_to_context
from engine.arrays import Floats, argsort_descending
from engine.embedding import Vectors
from ui.marks import Edit, Mark, Selection, Style, arrow, box, text
from ui.picture import Panel, Picture, Sum, Term, Working
from ui.pictures import Area, bars
from ui.scene.wording import counted, listed, number, percent, plural, short
from ui.views.softmax import softmax_sum

from .choices import Settings, as_typed, names_in
from .study import Asked, Study

MOST_CHOSEN, USUALLY_CHOSEN, OFFERED, RANKED = 6, 2, 11, 8
WIDTH, CHIP, RANK_ROOM = 420, 170, 26
BARS = Area(0, 36, 470, 324)
STANDS_OUT = 1.5  # times an equal share


@dataclass(frozen=True)
class Context:
    chosen: list[str]
    offered: list[str]
    remark: str


def context_of(original: Study, asked: Asked, settings: Settings) -> Context:
    """What was typed or clicked; until then, the selection's strongest company."""
    study = asked.study
    assert study.stages
    model, columns = study.stages.model, study.company.columns
    usable = model.company_labels or model.labels
    known = set(usable)
    own = study.answers.ties[[asked.row]]
    nearby = [columns[j] for j in own.indices[np.argsort(-own.data, kind="stable")][:50]]
    nearby = [name for name in nearby if name in known]
    whole = settings.context.strip()
    typed = [whole] if whole in original.company.columns else names_in(whole)[:20]
    found = {each: original.column_named(each) for each in typed}
    chosen = list(dict.fromkeys(columns[j] for j in found.values() if j is not None))
    lost = [each for each, j in found.items() if j is None or columns[j] not in known]
    chosen = [name for name in chosen if name in known]
    remark = (
        f"Not found, or too rare: {listed(lost, 2)}. " if lost and not settings.disguised else ""
    )
    remark += f"The first {MOST_CHOSEN} count. " * (len(chosen) > MOST_CHOSEN)
    # In a table of like things the context is left out of the ranking, so leave something to rank.
    most = MOST_CHOSEN if model.company_labels else min(MOST_CHOSEN, len(usable) - 1)
    chosen = (chosen or (nearby or usable)[:USUALLY_CHOSEN])[:most]
    usual = list(dict.fromkeys([*nearby[:5], *usable[:OFFERED]]))[:OFFERED]
    spare = [name for name in usual if name not in chosen][: OFFERED - len(chosen)]
    offered = [name for name in dict.fromkeys([*usual, *chosen]) if name in chosen + spare]
    return Context(chosen, offered, asked.remark + remark)


def draw_fits(asked: Asked, context: Context, settings: Settings, pinned: Study | None) -> Picture:
    study, chosen = asked.study, context.chosen
    assert study.stages
    model, noun = study.stages.model, study.nouns[0]
    steps = [attend_to_context(model, chosen[:count]) for count in range(len(chosen) + 1)]
    weights = np.array([step.weights[0] for step in steps])  # (frames, things)
    top = [int(i) for i in argsort_descending(weights[-1])[:RANKED] if weights[-1, i] > 0]
    names = [model.labels[i] for i in top]
    area = Area(BARS.left, BARS.top, BARS.right, BARS.top + BARS.height * len(top) / RANKED)
    ranking = bars(
        "fit",
        area,
        names,
        weights[:, top],
        colors=["masks"] * len(top),
        picks=[("fit", name) for name in names],
        ghosts=_pinned_weights(pinned, names),
        ranked=False,
        digits=3 if weights[-1].max() > 0.02 else 5,
    )
    matches = model.company_vectors[model.company_rows(chosen)] @ model.vectors[top].T
    captions = [f"With no context, all {counted(len(model.labels), noun)} weigh the same."]
    captions += [_standing(study, chosen[: n + 1], weights[n + 1]) for n in range(len(chosen))]
    captions = [context.remark + each for each in captions]
    lines = [_lines(context, n, row) for n, row in enumerate(matches)]
    panels = [
        Panel(
            "context",
            WIDTH,
            [*(mark for each in lines for mark in each), *_chips(context), *_ranks(len(top))],
            "The context",
            "Click to add or remove. A thick line is a good match",
        ),
        Panel(
            "weights",
            900 - WIDTH,
            ranking,
            f"The {plural(noun)} that fit it",
            "Each one’s share of all the weight",
        ),
    ]
    return Picture(
        panels,
        captions,
        f"A context of {listed(chosen)} weighs the {plural(noun)}. {captions[-1]}",
        steps=["no context", *(f"with {short(name, 14)}" for name in chosen)],
        seconds=[1.2, *[2] * len(chosen)],
        working=_working(
            model, chosen, np.array([s.matches[0] for s in steps]), weights, settings.selected
        ),
    )


def _chip_y(context: Context, name: str) -> float:
    return 47 + 26.5 * context.offered.index(name)


def _rank_y(rank: int) -> float:
    return BARS.top + (rank + 0.5) * BARS.height / RANKED


def _ranks(count: int) -> list[Mark]:
    """The lines end at these, since on a phone the bars are below them and not beside."""
    x = WIDTH - RANK_ROOM + 4
    return [
        text(f"rank{n}", x, _rank_y(n), f"#{n + 1}", size=13, color="muted") for n in range(count)
    ]


def _chips(context: Context) -> list[Mark]:
    marks, frames = [], np.arange(len(context.chosen) + 1)
    for name in context.offered:
        chosen = name in context.chosen
        after = [each for each in context.chosen if each != name] + [name] * (not chosen)
        style = Style(color="masks" if chosen else "muted")
        style |= Style(tip=f"{'Remove' if chosen else 'Add'} {name}")
        style |= Style(click=Edit("context", (as_typed(after[-MOST_CHOSEN:]),)))
        fill = np.where(frames > context.chosen.index(name), 1, 0.15) if chosen else 0
        y = _chip_y(context, name) - 11
        words = f"{'✓' if chosen else '+'} {name}"
        marks.append(
            box(f"chip\n{name}", 8, y, CHIP, 22, fill=fill, width=1, text=words, size=14, **style)
        )
    return marks


def _lines(context: Context, position: int, matches: Floats) -> list[Mark]:
    name, frames = context.chosen[position], np.arange(len(context.chosen) + 1)
    strength = np.exp(matches - matches.max())
    return [
        arrow(
            f"match\n{name}\n{rank}",
            (8 + CHIP, _chip_y(context, name)),
            (WIDTH - RANK_ROOM, _rank_y(rank)),
            width=0.5 + 6 * float(each),
            head=False,
            bend="s",
            color="masks",
            opacity=0.4 * (frames > position),
        )
        for rank, each in enumerate(strength)
    ]


def _pinned_weights(pinned: Study | None, names: list[str]) -> list[float | None]:
    """What the pinned result gives these things, in the context that was pinned with it."""
    if not pinned or not pinned.stages or not pinned.context:
        return []
    model = pinned.stages.model
    weights = dict(
        zip(model.labels, attend_to_context(model, pinned.context).weights[0], strict=True)
    )
    return [weights.get(name) for name in names]


def _standing(study: Study, chosen: list[str], weights: Floats) -> str:
    assert study.stages
    best, labels = argsort_descending(weights), study.stages.model.labels
    times = weights[best[0]] * np.count_nonzero(weights)
    given = f"Given {listed([short(name, 16) for name in chosen], 3)}"
    if times < STANDS_OUT:
        return f"{given}, nothing stands out: the weights are nearly equal, so there is no answer."
    name = labels[best[0]]
    kept = {
        study.company.columns[j] for j in study.answers.ties[[study.answers.index[name]]].indices
    }
    seen = sum(each in kept for each in chosen)
    amount = "none" if not seen else "all" if seen == len(chosen) else f"{seen}"
    return (
        f"{given}, “{short(name, 18)}” fits best, with {percent(weights[best[0]])} of the weight:"
        f" {number(times, 1)} times an equal share. The file has it beside {amount} of that"
        " context."
    )


def _working(
    model: Vectors, chosen: list[str], matches: Floats, weights: Floats, selected: Selection
) -> Working | None:
    if selected[:1] != ("fit",) or selected[1] not in model.labels:
        return None
    row, counts = model.labels.index(selected[1]), np.arange(len(chosen) + 1)
    each = model.company_vectors[model.company_rows(chosen)].astype(float) @ model.vectors[row]
    terms = [
        Term(
            [f"with {short(name, 16)}" if count > n else "" for count in counts],
            [f"{number(match, 2)} ÷ {count}" for count in counts],
            match * (counts > n) / np.maximum(counts, 1),
        )
        for n, (name, match) in enumerate(zip(chosen, each, strict=True))
    ]
    allowed = np.where(weights > 0, matches, -np.inf)
    return Working(
        short(selected[1], 36),
        [
            Sum(terms, "its match", matches[:, row]),
            softmax_sum(model.labels, allowed, weights, row, most=3),
        ],
    )
