"""The circle closes: a head's rows add up to 1, so it is a link table, and PageRank runs on it."""

from dataclasses import replace

import numpy as np
from scipy.sparse import csr_array

from engine import Company
from engine.arrays import Floats, Ints, argsort_descending
from engine.attention import attention_rollout
from ui.marks import Selection
from ui.picture import Panel, Picture, Sum, Term, Working
from ui.pictures import Area, bars
from ui.scene.retiming import retimed
from ui.scene.wording import listed, number, numbers, short
from ui.views.ranking import large_web
from ui.views.ranking import Web

from .real_heads import head_panel, weight_working
from .real_reading import Focus, called

DAMPING, ROWS, MOST_TERMS = 0.85, 8, 6


def rank(focus: Focus) -> Web:
    pieces = focus.sentence.pieces
    # A repeated piece is another page, so it gets its position in its name.
    names = [
        f"{piece} ({i + 1})" if pieces.count(piece) > 1 else piece for i, piece in enumerate(pieces)
    ]
    table = csr_array(focus.sentence.reading.weights[focus.head].astype(float))
    return Web.of(Company(names, names, table), "", DAMPING, noun="piece")


def draw_ranking(focus: Focus, selected: Selection, pinned: Focus | None) -> Picture:
    web, reading = rank(focus), focus.sentence.reading
    reached = attention_rollout(reading.weights.astype(float))
    rounds, names = len(web.scores), web.company.rows
    frame = np.arange(rounds + len(reached) - 1)
    round_at, layer_at = frame.clip(max=rounds - 1), (frame - rounds + 1).clip(0)
    old = rank(pinned) if pinned else None
    ghosts = dict(zip(old.company.rows, old.ranking.scores.tolist(), strict=True)) if old else {}
    asker = short(names[focus.asker], 12)
    lines = captions(focus, web, reached[:, focus.asker])
    return Picture(
        [
            head_panel(
                focus,
                reading.weights[focus.head][None],
                f"{called(focus.head).capitalize()}, as links",
                420,
                None,
            ),
            ranking_panel(
                "node",
                names,
                web.scores[round_at],
                "pages",
                ghosts,
                "PageRank on this head",
                "Whom the much-weighed weigh",
            ),
            ranking_panel(
                "reach",
                names,
                reached[layer_at, focus.asker],
                "masks",
                {},
                f"Rollout: what is in “{asker}”",
                "All layers, heads averaged",
            ),
        ],
        lines,
        f"PageRank on one attention head, and rollout through all. {lines[-1]}",
        steps=[
            "the start",
            *(f"round {n}" for n in range(1, rounds - 1)),
            "settled",
            *(f"rollout, layer {n}" for n in range(1, len(reached))),
        ],
        seconds=np.r_[
            5, np.maximum(0.3, 1.5 * 0.7 ** np.arange(rounds - 2)), 5, [1.3] * (len(reached) - 1)
        ],
        working=working(focus, web, reached, selected, round_at, layer_at),
    )


def ranking_panel(
    kind: str,
    names: list[str],
    scores: Floats,
    color: str,
    ghosts: dict[str, float],
    title: str,
    hint: str,
) -> Panel:
    best = argsort_descending(scores[-1])[:ROWS]
    shown = [names[i] for i in best]
    marks = bars(
        kind,
        Area(8, 34, 232, 326),
        shown,
        scores[:, best],
        colors=[color] * len(best),
        picks=[(kind, str(i)) for i in best],
        ghosts=[ghosts.get(name) for name in shown],
        rescale=True,
        top=float(scores[-1].max()),
        digits=2,
    )
    return Panel(kind, 240, marks, title, hint)


def captions(focus: Focus, web: Web, reached: Floats) -> list[str]:
    names = [f"“{short(name, 14)}”" for name in web.company.rows]

    def leaders(scores: Floats) -> str:
        return listed(
            [f"{names[i]} ({number(scores[i], 2)})" for i in argsort_descending(scores)[:2]]
        )

    def why(*winners: int) -> str:
        if focus.sentence.reading.causal and 0 in winners:
            return " Under a causal mask every link points back, so weight drains to the start."
        marker = focus.sentence.markers[list(winners)].any()
        return " Heads with nothing to seek often rest on a marker." * bool(marker)

    first, rolled = int(web.order[0]), int(reached[-1].argmax())
    lines = [
        (
            "Each piece shares out a weight of 1 among the others, just as a page shares its score"
            " among its links. So a head is a web, and PageRank can run on it."
        ),
        *(
            f"Round {n}: each piece passes its score along its attention. In the lead are"
            f" {leaders(scores)}."
            for n, scores in enumerate(web.scores[1:-1], 1)
        ),
        f"Settled, on {leaders(web.scores[-1])}.{why(first)}",
        *(
            f"Rollout follows the links down through the layers instead. After layer {n},"
            f" the largest parts of {names[focus.asker]} are {leaders(row)}."
            for n, row in enumerate(reached[1:], 1)
        ),
    ]
    lines[-1] = (
        f"PageRank puts {names[first]} first, and rollout {names[rolled]}.{why(first, rolled)}"
        " Both describe where weight goes; neither explains an answer."
    )
    return lines


def working(
    focus: Focus, web: Web, reached: Floats, selected: Selection, round_at: Ints, layer_at: Ints
) -> Working | None:
    if selected[:1] == ("weight",):
        return weight_working(focus, [focus.head], selected)
    names, asker = web.company.rows, focus.asker
    if selected[:1] not in (("node",), ("reach",)) or selected[1] not in map(
        str, range(len(names))
    ):
        return None
    source = int(selected[1])
    if selected[0] == "node":
        sums = large_web.working(web, ("node", names[source]))
        return sums and retimed(
            replace(sums, note="A gift is damping × the giver’s score × its attention weight."),
            round_at,
        )
    itself = np.eye(len(names))[asker]
    shares = np.vstack(
        [
            itself,
            (focus.sentence.reading.weights[:, :, asker].astype(float).mean(axis=1) + itself) / 2,
        ]
    )[layer_at]
    held = reached[(layer_at - 1).clip(0), :, source]
    order = argsort_descending((shares * held)[-1])
    terms = [
        Term(
            f"by way of {short(names[i], 14)}",
            [f"{a} × {b}" for a, b in zip(numbers(shares[:, i]), numbers(held[:, i]), strict=True)],
            shares[:, i] * held[:, i],
        )
        for i in order[:MOST_TERMS]
    ]
    if len(rest := order[MOST_TERMS:]):
        terms.append(Term(f"by way of {len(rest)} more", "", (shares * held)[:, rest].sum(axis=1)))
    return Working(
        f"How much of “{short(names[source], 14)}” is in “{short(names[asker], 14)}”",
        [Sum(terms, "its share", reached[layer_at, asker, source])],
        "This layer’s weight on a piece × that piece’s share one layer down. Half of each piece"
        " stays as it was.",
    )
