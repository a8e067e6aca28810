"""What is said of each pull and push, and of each round."""

from engine.arrays import sigmoid
from engine.embedding import Move
from ui.scene.wording import number, short

from .moves import Run

LONG_PULL = 0.5  # a pull is long when the word gave its company no more than this


def move_caption(move: Move, step: float, first_of_its_kind: bool) -> str:
    word, other, guess = short(move.word), short(move.other), sigmoid(move.match)
    match, chance, miss = number(move.match, 2), number(guess, 2), number(abs(move.pull - guess), 2)
    moved = f"by the step times the miss, {step:g} × {miss}"
    if move.pull:
        kind = "A long pull" if guess <= LONG_PULL else "A short pull"
        meaning = (
            f", how far {word} lies along the arrow of {other},"
            if first_of_its_kind
            else f" of {word} with {other}"
        )
        return (
            f"{kind}. The match{meaning} is {match}. Squashed into a chance, that is {chance}. They"
            f" were seen together, so it should be 1: {word} moves along the arrow {moved}."
        )
    unseen = (
        "stands for a word picked at random, and not seen" if first_of_its_kind else "was not seen"
    )
    return (
        f"A push. “{other}” {unseen} with {word}. The match is {match}, a chance of {chance} that"
        f" should be 0, so {word} moves against that arrow {moved}."
    )


def run_captions(run: Run, opening: str, standing: list[str], ending: str) -> list[str]:
    """`standing` says how things stand in each frame; it is used once the single moves are over."""
    step = run.arguments["step"]
    singles = run.trails.moves[: run.singles]
    kinds = [move.pull for move in singles]
    captions = [opening]
    captions += [
        move_caption(move, step, kinds.index(move.pull) == i) for i, move in enumerate(singles)
    ]
    rounds = [f"Round {m.round}: {words}." for m, words in zip(run.moves, standing, strict=True)]
    captions += rounds[len(captions) :]
    return [*captions[:-1], ending]
