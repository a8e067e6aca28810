"""Five ways for a ranking to go wrong, and the mend for each."""

import numpy as np

from engine.arrays import Floats
from engine.ranking import power_step
from ui.draw import place_nodes
from ui.scene import Beat, Changes, Names, Picture, Scene, Source, Step, Steps, Try
from ui.views import ranking

from .._shared.toy_web import round_panels
from .captions import STORIES
from .stuffing import draw_stuffing
from .webs import MENDS, TRAPS, Settings, Trap, compute

STEPS = Steps(
    Step("start", ("Web", "Scores", "Rounds")),
    Step("rounds", ("Web", "Scores", "Rounds"), frames=None),
    Step("end", ("Scores", "Web", "Rounds")),
)
FARM_RADII = (82, 104)  # in the units of stored places
CLEARANCE = 45


def draw(trap: Trap, settings: Settings, pinned: Trap | None) -> Picture:
    run, own, old = trap.run, trap.own.rows, pinned.run if pinned else None
    places = page_places(trap, settings)
    if trap.mentions is not None:
        return draw_stuffing(run, trap.mentions, places, settings, old)
    picks = {name: ranking.page_pick(run, name, editable=name in own) for name in run.names}
    opening, watch, ending = STORIES[settings.trap](trap, settings)
    seconds = np.maximum(run.seconds()[1:] * 0.6, 0.3 if run.ranking.settled else 0.7)
    return Picture(
        round_panels(run, places, picks, old, own),
        [opening, *(f"Round {n}: {watch[n]}" for n in range(1, len(watch) - 1)), ending],
        f"{TRAPS[settings.trap]}: score flows round a web, beside a bar for each page. {ending}",
        STEPS.paced(np.r_[3, seconds]),
        run.labels(),
    )


def page_places(trap: Trap, settings: Settings) -> Floats:
    """A farm's pages stand in an arc beside the cheat, or if that is taken, in any free room."""
    own, web, area = trap.own.rows, trap.run.company, ranking.GRAPH_AREA
    places, farmed = ranking.node_places(trap.own, settings), len(web.rows) - len(own)
    if not farmed:
        return places
    turns = (np.arange(farmed) - (farmed - 1) / 2) * np.pi / 7
    arc = places[own.index(settings.cheat)] + np.c_[np.cos(turns), np.sin(turns)] * FARM_RADII
    inside = (arc >= area.at(0, 0)).all() and (arc <= area.at(1, 1)).all()
    if inside and np.linalg.norm(arc[:, None] - places, axis=2).min() > CLEARANCE:
        return np.vstack([places, arc])
    return place_nodes(web.rows, web.weights.toarray(), dict(zip(own, places, strict=True)), area)


def next_trap(settings: Settings) -> Changes:
    order = list(TRAPS)
    return {"trap": order[(order.index(settings.trap) + 1) % len(order)]}


SCENE = Scene(
    id="traps",
    title="Traps",
    question="Why links, and why the jump?",
    lead=(
        "Readers look at only the first few results, so a ranking is worth cheating, and some webs"
        " break one by accident. Each of PageRank’s rules is there because of a trap. Spring one,"
        " then mend it."
    ),
    defaults=Settings(),
    compute=compute,
    draw=draw,
    actions=ranking.graph_actions("cheat", "trusted", "first"),
    tries=[
        Try("Switch the mend on", lambda settings: {MENDS[settings.trap]: True}),
        Try("Spring the next trap", next_trap),
    ],
    beats=[
        Beat(
            "A shop can win by stuffing its text, but that never moves its PageRank.",
            "The shop sells watches, and writes “tea” on its page again and again. A search that"
            " trusts the text soon puts it first. Its PageRank does not move, because that comes"
            " from links that others write.",
            guess="Can a watch shop win a search for tea?",
        ),
        Beat(
            "A closed pair hoards all the score.",
            "Links have faults of their own. D and E link only to each other, so score goes in and"
            " none comes out. In the end they have it all, however good the other pages are.",
            changes={"trap": "pair"},
        ),
        Beat(
            "The jump lets some of it out.",
            "Now the reader sometimes gets bored, and jumps to any page. The pair still does well."
            " But the other pages keep some score, and can be ranked again.",
            changes={"trap": "pair", "jump": True},
        ),
        Beat(
            "A dead end leaks the score away.",
            "No link leads out of D, so whatever reaches it is lost. Watch the total under the bars"
            " drain to nothing. The mend is to treat a dead end as a jump.",
            changes={"trap": "leak"},
        ),
        Beat(
            "A cycle never settles.",
            "All the score starts on one page of a ring. It goes round and round, so the leader"
            " depends on when you stop. The jump mends this too, by spreading a little each round.",
            changes={"trap": "cycle"},
        ),
        Beat(
            "Links can be faked as well.",
            "The shop’s owner makes empty pages that link to the shop. Each gets a share of the"
            " jump for free, and hands it on. Jumping only to trusted pages helps, but then someone"
            " must choose whom to trust.",
            changes={"trap": "farm"},
        ),
    ],
    names=Names(
        "These are **keyword stuffing**, a **rank sink** (or spider trap), a **dangling node**, a "
        "**periodic** chain and a **link farm**. With damping below 1 the scores always settle, "
        "and to the same values from any start. Jumping only to trusted pages is **TrustRank**.",
        r"r \leftarrow \underbrace{d\,P^{\top} r}_{\text{links}} + \underbrace{d \cdot"
        r" r_{\text{dead ends}}\,v}_{\text{no leak}} + \underbrace{(1 - d)\,v}_{\text{the jump}}",
        [power_step],
        [
            ranking.BRIN_AND_PAGE,
            Source(
                "Gyöngyi, Garcia-Molina and Pedersen, *Combating Web Spam with TrustRank* (2004)"
            ),
        ],
    ),
    table=lambda trap, _: ranking.scores_table(trap.run),
    recipe=lambda trap, _: ranking.pagerank_recipe(trap.run),
    left_over="Mended or not, a rank cannot say which pages are alike.",
)
