"""One vector for two meanings ends halfway between them."""

from dataclasses import dataclass

import numpy as np

from engine import InputError
from engine.arrays import Floats, unit
from engine.embedding import logistic_step
from ui.marks import Mark, circle, label, rule, text, thing_color
from ui.picture import Panel, Picture, Sum, Term, Working
from ui.pictures import spectrum
from ui.scene.contract import Beat, Names, Scene, Try
from ui.scene.settings import Points
from ui.scene.wording import number, numbers, point, short

from . import moves
from .move_pictures import (
    SIDE_WIDTH,
    move_working,
    plane_panel,
    run_captions,
    squash_marks,
    squash_titles,
)
from .moves import MIKOLOV, MoveSettings, Run, keeps_setting, vectors_setting

TWO_LIVES = "bank: river, loan; not engine"
HALFWAY = 0.1  # the difference of cosines that still counts as the middle
LEFT, RIGHT, LINE = 66, 290, 280


@dataclass(frozen=True)
class Settings(MoveSettings):
    keeps: str = keeps_setting(TWO_LIVES)
    starts: Points = vectors_setting("Starts", dict.fromkeys(("bank", "shore", "lender"), (0, 0)))
    company: Points = vectors_setting(
        "Company", {"river": (1, 0), "loan": (0, 1), "engine": (-1, -1)}
    )


def meanings(run: Run) -> list[str]:
    """The first two different words of company."""
    return list(dict.fromkeys(name for kept in run.keeps.values() for name in kept))[:2]


def compute(settings: Settings) -> Run:
    run = moves.compute(settings)
    if len(meanings(run)) < 2:
        raise InputError(f"Two meanings need two kinds of company, like “{TWO_LIVES}”.")
    return run


def cosines(run: Run) -> Floats:
    """(frames, words, 2): how much each word points toward each meaning."""
    return unit(run.places) @ unit(np.array([run.company[name] for name in meanings(run)])).T


def draw(run: Run, settings: Settings, pinned: Run | None) -> Picture:
    toward, word = cosines(run), short(run.words[0])
    first, second = map(short, meanings(run))
    standing = [
        f"{word} is at {point(place)}. Its likeness to {first} is {number(a, 2)}, and to {second}"
        f" {number(b, 2)}"
        for place, (a, b) in zip(run.places[:, 0], toward[:, 0], strict=True)
    ]
    sides = [
        "is halfway" if abs(b - a) <= HALFWAY else f"leans to {second if b > a else first}"
        for a, b in toward[-1]
    ]
    others = [
        f"{short(other, 12)} {side}" for other, side in zip(run.words[1:3], sides[1:], strict=False)
    ]
    outcome = f"It {sides[0]}" + (
        f", while {' and '.join(others)}." if others else ", whichever sentence it is in."
    )
    captions = run_captions(
        run,
        f"“{word}” starts at {point(run.places[0, 0])}. Each kind of company will pull it its own"
        " way.",
        standing,
        f"In the end {standing[-1]}. {outcome}",
    )
    rays = [
        rule(
            f"ray{i}",
            (0, 0),
            tuple(12 * unit(np.array(run.company[name]))),
            width=1.1,
            dashed=True,
            color="muted",
        )
        for i, name in enumerate(meanings(run))
    ]
    side = Panel(
        "side", SIDE_WIDTH, [*squash_marks(run), *lean_marks(run, toward)], squash_titles(run)
    )
    return Picture(
        [plane_panel(run, pinned, rays), side],
        captions,
        f"{word} is pulled two ways on a plane. {captions[-1]}",
        steps=run.steps(),
        seconds=run.seconds(),
        working=lean_working(run, toward, settings) or move_working(run, settings.selected),
    )


def lean_marks(run: Run, toward: Floats) -> list[Mark]:
    leans = toward[..., 1] - toward[..., 0]
    widest = max(1, np.abs(leans).max())
    xs = np.interp(leans, (-widest, widest), (LEFT, RIGHT))
    marks = [
        text("lean title", 8, 200, "Which meaning it points to", size=16, bold=True),
        *spectrum("lean", LEFT, RIGHT, LINE, [(name, "ink") for name in meanings(run)]),
    ]
    for i, word in enumerate(run.words):
        color, pick = thing_color(i), ("lean", word)
        marks += [
            circle(
                f"lean\n{word}",
                xs[:, i],
                LINE,
                8,
                color=color,
                pick=pick,
                tip=f"The lean of {word}",
            ),
            label(
                f"lean name\n{word}",
                xs[:, i],
                LINE,
                word,
                gap=11,
                angle=-np.pi / 2,
                size=16,
                bold=True,
                color=color,
                pick=pick,
            ),
        ]
    return marks


def lean_working(run: Run, toward: Floats, settings: Settings) -> Working | None:
    if settings.selected[:1] != ("lean",) or settings.selected[1] not in run.words:
        return None
    word, (first, second) = settings.selected[1], map(short, meanings(run))
    a, b = toward[:, run.words.index(word)].T
    terms = [Term(f"cosine to {second}", "", b), Term(f"less cosine to {first}", numbers(a), -a)]
    return Working(
        f"The lean of {short(word)}",
        [Sum(terms, f"toward {second}", b - a)],
        "The cosine is the likeness of two directions. A lean of zero is halfway.",
    )


SCENE = Scene(
    id="bank",
    title="Two meanings",
    question="Where does “bank” go?",
    lead=(
        "“I sat on the river bank.” “I took a bank loan.” The same rule, on a word that keeps two"
        " kinds of company. It gets one place, fixed before any sentence is read."
    ),
    defaults=Settings(),
    compute=compute,
    draw=draw,
    tries=[
        Try(
            "Add two words with one meaning each",
            {"keeps": f"{TWO_LIVES}\nshore: river; not engine\nlender: loan; not engine"},
        ),
        Try(
            "Read mostly about rivers",
            {"keeps": "bank: river, river, river, river, river, river, loan; not engine"},
        ),
    ],
    beats=[
        Beat(
            "“Bank” follows both: river pulls it one way, and loan another.",
            "The rule is the same, but this word leads two lives. We sit on a river bank, and we"
            " take a bank loan. The first sentence pulls it along the arrow of river, and the"
            " second along the arrow of loan. Both pull on the same point.",
            (0, 3),
            guess="“Bank” is seen with river and with loan. Which will it follow?",
        ),
        Beat(
            "One vector for two meanings ends halfway, and suits neither.",
            "Let the training run, and neither side wins. “Bank” ends on the diagonal, as like"
            " river as it is like loan. That place is fixed before any sentence is read. So neither"
            " sentence gets the bank that it meant.",
            (3, -1),
        ),
        Beat(
            "People act differently in different company. Could a word?",
            "You wear one face at work and another with old friends: call each a mask. We could"
            " store a few masks for every word, one for each meaning. That leaves two questions."
            " How many masks does a word need, and which should it wear in this sentence?",
            (-1, -1),
        ),
    ],
    names=Names(
        "A word with several meanings is **polysemous**. word2vec gives it one **static"
        " embedding**, a mixture of all its uses. The next chapter’s vectors are **contextual**.",
        r"w_{\text{bank}} = w_{\text{start}} + a\,c_{\text{river}} + b\,c_{\text{loan}} -"
        r" k\,c_{\text{engine}}",
        [logistic_step],
        [MIKOLOV],
    ),
    table=lambda run, _: run.table(),
    recipe=lambda run, _: run.recipe(),
    left_over="People act differently in different company. Could a word?",
)
