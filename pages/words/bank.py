"""One vector for two meanings ends halfway between them."""

from dataclasses import dataclass
from functools import partial

import numpy as np

from engine import InputError
from engine.arrays import Floats, unit
from engine.embedding import logistic_step
from ui.draw import Drawing, NumberLine, Room, bars, rule, thing_color, xy
from ui.scene import Beat, Names, Panel, Picture, Points, Scene, Sum, Term, Try, Working, explains
from ui.scene.wording import number, numbers, point, short

from ._shared import moves
from ._shared.cosines import cosine
from ._shared.move_captions import run_captions
from ._shared.move_panels import SIDE_WIDTH, move_panels, steps_of
from ._shared.moves import MoveSettings, Run, keeps_setting, vectors_setting
from ._shared.papers import MIKOLOV

STEPS = steps_of("Lean")
TWO_LIVES = "bank: river, loan; not engine"
HALFWAY = 0.1  # the difference of cosines that still counts as the middle
RAY = 12  # the length of the dashed line along each meaning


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
    tips, words = [run.company[name] for name in meanings(run)], run.places.swapaxes(0, 1)
    return np.array([[cosine(word, tip) for tip in tips] for word in words]).transpose(2, 0, 1)


def draw(run: Run, _: Settings, pinned: Run | None) -> Picture:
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
    rays = [rule((0, 0), xy(RAY * way), dashed=True, color="muted") for way in directions(run)]
    hint = "Cosines, and which meaning wins"
    side = Panel("Lean", partial(leaning, run, toward), f"What {word} is like", hint, SIDE_WIDTH)
    panels = [*move_panels(run, pinned, rays), side]
    alt = f"{word} is pulled two ways on a plane. {captions[-1]}"
    return Picture(panels, captions, alt, steps_of("Lean", run.singles), run.labels())


def directions(run: Run) -> Floats:
    return unit(np.array([run.company[name] for name in meanings(run)], float))


def leaning(run: Run, toward: Floats, room: Room) -> Drawing:
    above, below = room.rows("2fr", "3fr")
    names, picks = meanings(run), [lean(run, toward, word) for word in run.words]
    color, likeness = thing_color(0), toward[:, 0]
    yield from bars(above, names, likeness, color, picks[:1] * 2, top=1, ranked=False, digits=2)
    leans = toward[..., 1] - toward[..., 0]
    widest = max(1, np.abs(leans).max())
    yield from (line := NumberLine(below, -widest, widest, ends=[(name, "ink") for name in names]))
    for i, word in enumerate(run.words):
        yield from line.marker(leans[:, i], short(word, 12), color=thing_color(i), pick=picks[i])


@explains("lean")
def lean(run: Run, toward: Floats, word: str) -> Working:
    """The terms are worked from the word's place, and the total from the engine's cosines."""
    (first, second), i = map(short, meanings(run)), run.words.index(word)
    a, b = directions(run) @ unit(run.places[:, i]).T
    terms = [Term(f"cosine to {second}", "", b), Term(f"less cosine to {first}", numbers(a), -a)]
    return Working(
        f"The lean of {short(word)}",
        [Sum(terms, f"toward {second}", toward[:, i, 1] - toward[:, i, 0])],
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
            STEPS.play(until="move 3"),
            guess="“Bank” is seen with river and with loan. Which will it follow?",
        ),
        Beat(
            "One vector for two meanings ends halfway, and suits neither.",
            "Let the training run, and neither side wins. “Bank” ends on the diagonal, as like"
            " river as it is like loan. That place is fixed before any sentence is read. So neither"
            " sentence gets the bank that it meant.",
            STEPS.play("move 3"),
        ),
        Beat(
            "People act differently in different company. Could a word?",
            "You wear one face at work and another with old friends: call each a mask. We could"
            " store a few masks for every word, one for each meaning. That leaves two questions."
            " How many masks does a word need, and which should it wear in this sentence?",
            STEPS.hold("rounds"),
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
