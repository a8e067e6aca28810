"""People, passed around: whom should one person follow?"""

from dataclasses import dataclass

import numpy as np

from engine.arrays import Floats
from engine.ranking import salsa_round
from ui.marks import Edit, Selection
from ui.picture import Button, Picture, Sum, Term, Working
from ui.scene import settings as declare
from ui.scene.contract import Beat, Names, Scene, Source, Try
from ui.scene.recipes import script, web_source
from ui.scene.retiming import retimed
from ui.scene.settings import Points
from ui.scene.wording import counted, listed, number, numbers, short
from ui.views.ranking import (
    GraphSettings,
    graph_actions,
    links_setting,
    node_choices,
    node_places,
    places_setting,
    read_toy,
    relink,
)

from .follow_pictures import CIRCLE, Advice, salsa_panel, suggestions_panel, walk_panel

FOLLOWS = """Ana -> Ben, Cleo
Ben -> Ana, Cleo, Dev
Cleo -> Ben, Dev
Dev -> Cleo, Eli, Star
Eli -> Dev, Star
Finn -> Star, Gus, Hana
Gus -> Star, Hana
Hana -> Star, Ivy
Ivy -> Star, Hana
Star"""
PLACES = {
    "Ana": (44, 112), "Ben": (130, 84), "Cleo": (70, 240), "Dev": (170, 216), "Eli": (214, 116),
    "Finn": (270, 72), "Gus": (344, 84), "Hana": (348, 196), "Ivy": (330, 286), "Star": (256, 236),
}  # fmt: skip


@dataclass(frozen=True)
class Settings(GraphSettings):
    person: str = declare.choice("Suggest for", "Ana", node_choices)
    circle: int = declare.slider("Size of the circle of trust", 4, 1, 8)
    restart: float = declare.slider("In the back and forth, the share sent home", 0.3, 0, 0.9, 0.05)
    links: str = links_setting(FOLLOWS, folded=True)
    places: Points = places_setting(PLACES)


def compute(settings: Settings) -> Advice:
    web = read_toy(settings.links)
    return Advice.of(web, settings.person, circle=settings.circle, restart=settings.restart)


def draw(advice: Advice, settings: Settings, pinned: Advice | None) -> Picture:
    lines = captions(advice)
    salsa = [
        f"{'back' if n % 2 else 'out'}, round {n // 2 + 1}" for n in range(len(lines) - CIRCLE - 2)
    ]
    walk = [f"walk, round {n}" for n in range(1, CIRCLE - 1)]
    return Picture(
        [
            walk_panel(advice, node_places(advice.walk.company, settings)),
            salsa_panel(advice),
            suggestions_panel(advice, pinned),
        ],
        lines,
        f"A web of follows, the circle that {short(advice.person)} trusts, and whom that circle"
        f" follows. {lines[-1]}",
        steps=["the start", *walk, "walk settled", "the circle", *salsa, "suggestions"],
        seconds=np.r_[2.5, 2.5, [1.2] * (CIRCLE - 3), 3, 4, 3.5, 3.5, [1.2] * (len(salsa) - 2), 1],
        working=working(advice, settings.selected),
        receipt="The people are invented. An arrow runs from a follower to the one followed.",
    )


def captions(advice: Advice) -> list[str]:
    found, me = advice.found, short(advice.person, 16)
    trust = advice.walk.ranking.scores
    unreached = [name for name, score in zip(advice.walk.names, trust, strict=True) if not score]
    others = [name for name, _ in found.circle if name != advice.person]
    walk = [
        (
            f"All the score starts on {me}. This is PageRank, except that the bored surfer always"
            f" jumps back to {me}."
        ),
        *(
            f"Round {n}: the score moves along the follows, and 15% of it jumps back to {me}."
            for n in range(1, CIRCLE - 1)
        ),
        f"Settled. The score now measures closeness to {me}."
        + f" No chain of follows leads to {listed(unreached, 3)}." * bool(unreached),
        (
            f"The circle of trust is {listed([me, *others], 5)}{' alone' * (not others)}. Line them"
            " up on the left, with everyone they follow on the right."
        ),
    ]
    if not found.follows.rows:
        walk[-1] = f"{me} follows nobody, so the walk goes nowhere and there is no circle to ask."
        return [*walk, *walk[-1:] * (advice.frames - len(walk) - 1), verdict(advice)]
    returns = f", and {advice.restart:.0%} is sent home to {me}" * (advice.restart > 0)
    out = "Out: each on the left splits their score among those they follow."
    back = f"Back: each on the right splits it among their followers{returns}."
    salsa = [f"{out} It starts with {me} alone.", f"{back} So those with {me}’s taste gain a say."]
    salsa += [back if n % 2 else out for n in range(2, advice.frames - len(walk) - 1)]
    return [*walk, *salsa, verdict(advice)]


def verdict(advice: Advice) -> str:
    found, me = advice.found, short(advice.person, 16)
    if not found.suggestions:
        return f"There is nobody to suggest: {me} already follows everyone who has a follower."
    (best, score), popular = found.suggestions[0], advice.most_followed[0]
    if found.by_popularity:
        why = f"Nobody in the circle both shares a follow with {me} and follows someone new"
        why = why if found.follows.rows else f"{me} follows nobody"
        return (
            f"{why}, so this falls back on popularity: nobody left has more followers than"
            f" {short(best)}."
        )
    through = listed([short(hub, 12) for hub, _ in found.through(best)], 3)
    followers = counted(advice.followers(popular), "follower")
    if advice.followers(best) == advice.followers(popular):
        contrast = "Popularity alone would agree."
    else:
        contrast = f"Popularity alone would say {short(popular, 16)}, who has {followers}."
    counting = " With nothing sent home, it only counts followers in the circle." * (
        advice.restart == 0
    )
    tied = [name for name, each in found.suggestions[1:] if each > score - 1e-9]
    tie = f" That ties with {listed(tied, 2)}." * bool(tied)
    return (
        f"Suggest {short(best, 16)} ({number(score, 2)}), who comes through {through}.{tie}"
        f" {contrast}{counting}"
    )


def working(advice: Advice, selected: Selection) -> Working | None:
    kind, name = selected[:2] or ("", "")
    follows, everyone = advice.found.follows, advice.walk.names
    if kind in ("node", "link"):
        sums = round_working(advice.shown_walk, selected, everyone, prefix="")
        if sums is None:
            return None
        choose = [Button("Suggest for them", Edit("person", (name,)))] * (kind == "node")
        sums = retimed(sums, advice.walk_at)
        return Working(sums.title, sums.sums, sums.note, buttons=[*choose, *sums.buttons])
    if kind == "popular" and name in everyone:
        count, total = advice.followers(name), advice.walk.company.weights.nnz
        term = Term("their followers", f"{count} ÷ {total}", count / total)
        return Working(short(name), [Sum([term], "share of all follows", count / total)])
    if kind == "authority" and name in follows.columns:
        return authority_working(advice, follows.columns.index(name))
    if kind == "hub" and name in follows.rows:
        return hub_working(advice, follows.rows.index(name))
    return None


def gifts(names: list[str], scores: Floats, shares: Floats, kept: float = 1) -> list[Term]:
    """What each of `names` passes on, given their scores (frames, names)."""
    factor = f"{kept:.2g} × " * (kept < 1)
    return [
        Term(
            f"from {short(name)}",
            [f"{factor}{v} × {number(share, 2)}" for v in numbers(had)],
            kept * had * share,
        )
        for name, had, share in zip(names, scores.T, shares, strict=True)
        if share
    ]


def authority_working(advice: Advice, j: int) -> Working:
    follows = advice.found.follows
    terms = gifts(follows.rows, advice.givers, advice.forward[:, j])
    return Working(
        f"{short(follows.columns[j])}, as followed",
        [Sum(terms, "their score", advice.authorities[:, j])],
        "Each follower’s score × this follow’s share of all that they follow.",
    )


def hub_working(advice: Advice, i: int) -> Working:
    follows, begun = advice.found.follows, advice.hub_round > 0
    terms = gifts(follows.columns, advice.returners, advice.back[:, i], 1 - advice.restart)
    if follows.rows[i] == advice.person:
        labels = np.where(begun, "sent home", "given to begin with").tolist()
        terms.append(Term(labels, "", np.where(begun, advice.restart, 1)))
    return Working(
        f"{short(follows.rows[i])}, as a follower",
        [Sum(terms, "their say", advice.hubs[:, i])],
        "Each one followed splits their score among their followers in the circle.",
    )


SCENE = Scene(
    id="follow",
    title="Who to Follow",
    question="Whom should one person follow?",
    lead=(
        "Give PageRank a table of people, and let the surfer always jump back to one of them. Those"
        " who score most are that person’s circle of trust. Then ask whom the circle follows."
    ),
    accent="pages",
    defaults=Settings(),
    compute=compute,
    draw=draw,
    actions=graph_actions("person"),
    tries=[
        Try("Let Ana follow Dev", relink(add=(("Ana", "Dev"),))),
        Try("Send nothing home", {"restart": 0.0}),
        Try("Ask for Star, who follows nobody", {"person": "Star"}),
    ],
    beats=[
        Beat(
            "A walk that keeps coming home finds a circle of trust.",
            "This is PageRank with one change: the bored surfer always jumps back to Ana. So the"
            " score stays near her, and the ranking is hers alone. The people at the top are her"
            " circle of trust, which is shaded.",
            (0, CIRCLE),
        ),
        Beat(
            "The suggestion is Dev, whom Ana’s circle follows, and not the popular Star.",
            "The circle stands on the left, and everyone they follow on the right. Score goes back"
            " and forth between the two sides until it settles. Popularity would give everyone the"
            " same answer. This suggestion comes with a reason: the people it came through.",
            (CIRCLE, -1),
            guess="Star has the most followers. Is Star the best suggestion for Ana?",
        ),
    ],
    names=Names(
        "This is Twitter’s **Who to Follow**. The walk is **personalised PageRank**. The back and"
        " forth is **SALSA**, on a **bipartite** graph with **hubs** on the left and"
        " **authorities** on the right. The share sent home is the **restart**; without it an"
        " authority’s score is only its in-degree. Nobody already followed is suggested.",
        r"a_j = \sum_{i \to j} \frac{h_i}{\text{out}_i} \qquad h_i = 0.3\,[i = \text{you}] + 0.7"
        r" \sum_{i \to j} \frac{a_j}{\text{in}_j}",
        [salsa_round],
        [Source("Pankaj Gupta and others, *WTF: The Who to Follow Service at Twitter* (2013)")],
    ),
    table=lambda advice, _: {
        "suggestion": [name for name, _ in advice.found.suggestions],
        "score": [score for _, score in advice.found.suggestions],
    },
    recipe=lambda advice, s: script(
        web_source(advice.walk.company),
        f"found = engine.who_to_follow(web, {s.person!r}, circle={s.circle}, restart={s.restart})",
        "result = [score for name, score in found.suggestions]",
    ),
    left_over="Here every follow counts alike. But some friends’ taste is nearer yours.",
    see_also=("Weigh the friends", "graphrec"),
)
