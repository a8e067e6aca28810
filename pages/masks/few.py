"""The first fix: store a few masks for a word, and wear the closest."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

import numpy as np

import engine
from engine import InputError
from engine.embedding import context_vector, spherical_kmeans, train_word2vec
from engine.readers import STOP_WORDS, tokenize
from ui.picture import Picture
from ui.scene import settings as declare
from ui.scene.contract import Beat, Names, Progress, Scene, Source, Try
from ui.scene.recipes import keywords, script, text_source
from ui.scene.sample_text import read_typed
from ui.scene.wording import counted, listed, number, short

from .few_pictures import COLORS, map_panel, masks_panel, working
from .sample import SAMPLE
from .wardrobe import CLOSE_CALL, Wardrobe, close_calls

TRAINING: dict[str, Any] = {"dim": 16, "window": 8, "negatives": 5}
POOR_FIT = 0.15
HINGE = (
    "How many masks, then, and which? To choose one we had to read the neighbours anyway. So build"
    " the mask from them."
)


@dataclass(frozen=True)
class Settings(declare.Settings):
    sentence: str = declare.typed("A new sentence", "I sat on the river bank", most=200, view=True)
    masks: int = declare.slider("Masks", 2, 1, len(COLORS))
    word: str = declare.typed("The word", "bank", most=60)
    seed: int = declare.random_seed()
    sentences: str = declare.typed(
        "The text it learns from", SAMPLE, lines=8, most=200_000, folded=True
    )


def compute(settings: Settings) -> Iterator[Progress[Wardrobe]]:
    words = tokenize(settings.word)
    if len(words) != 1:
        raise InputError("Choose one word, like “bank” or “run”.")
    reading = read_typed(settings.sentences)
    for done, model in train_word2vec(reading.tokens, **TRAINING, seed=settings.seed):
        wardrobe = None
        if done in (0, 1):
            senses = engine.find_senses(
                reading.tokens, words[0], model, k=settings.masks, seed=settings.seed
            )
            wardrobe = Wardrobe(words[0], reading, senses, trained=done == 1)
        yield Progress(done, "Learning a vector for each neighbour", wardrobe, draft=done < 1)


def draw(wardrobe: Wardrobe, settings: Settings, pinned: Wardrobe | None) -> Picture:
    senses, tokens = wardrobe.senses, tokenize(settings.sentence)
    rounds = len(senses.history)
    # Frames: the uses; each round of sorting; the new sentence; the hinge.
    round_at = np.r_[0, np.arange(rounds), rounds - 1, rounds - 1]
    frames = np.arange(len(round_at))
    lines = captions(wardrobe, tokens)
    unknown = [
        f"“{short(token)}”"
        for token in dict.fromkeys(tokens)
        if token not in senses.clues and token != wardrobe.word
    ]
    invented = "The text is invented. " * (settings.sentences == SAMPLE)
    return Picture(
        [
            map_panel(wardrobe, tokens, round_at, sorting=frames > 0, wearing=frames > rounds),
            masks_panel(wardrobe, settings.sentence, frames >= rounds, frames > rounds, pinned),
        ],
        lines if wardrobe.trained else [f"{lines[0]} Those vectors are still being learned."],
        f"The uses of “{short(wardrobe.word)}”, sorted into masks. {lines[rounds]}",
        steps=[
            "the uses",
            *(f"sorting, round {n}" for n in range(rounds)),
            "a new sentence",
            "what is left",
        ],
        seconds=np.r_[4, np.full(rounds - 1, 2.5), 4, 4.5, 1],
        working=working(wardrobe, tokens, wardrobe.names(), settings.selected),
        receipt=invented + f"Not in the text, so left out: {listed(unknown, 6)}." * bool(unknown),
    )


def captions(wardrobe: Wardrobe, tokens: list[str]) -> list[str]:
    senses, word = wardrobe.senses, f"“{short(wardrobe.word)}”"
    masks, uses, torn = len(senses.centres), len(senses.uses), int(close_calls(senses).sum())
    sizes = listed([str(size) for size in np.bincount(senses.groups, minlength=masks)], 6)
    shaded = f"{torn} of the {uses} uses (dashed) could nearly as well wear another mask."
    if masks == 1:
        outcome = f"With one mask, every use of {word} shares one place, as in word2vec."
    elif torn:
        outcome = (
            f"They sort into {sizes}, but {shaded} Where meanings shade into each other, borders"
            " are arbitrary."
        )
    else:
        outcome = f"The uses sort cleanly into {sizes}. No use is a close call between two masks."
    sorting = [
        (
            f"Try {counted(masks, 'mask')}, each starting on a use picked at random. Every use"
            " takes the colour of the closest."
        ),
        *(
            f"Round {n}: each mask moves to the middle of its uses, and they choose again."
            for n in range(1, len(senses.history))
        ),
    ]
    choice, reason = wearing(wardrobe, tokens)
    return [
        (
            f"{word} is used in {counted(uses, 'sentence')}. Each dot is one use, placed at the"
            " average of its neighbours’ word2vec places, with rare neighbours counting more."
        ),
        *sorting[:-1],
        outcome,
        f"{choice} {reason}",
        " ".join([choice, *[f"But {shaded}"] * bool(torn), HINGE]),
    ]


def wearing(wardrobe: Wardrobe, tokens: list[str]) -> tuple[str, str]:
    """Which mask the new sentence gets, and why."""
    fits, word = wardrobe.senses.fits(tokens), f"“{short(wardrobe.word)}”"
    best, *others = np.argsort(-fits)
    (because,) = wardrobe.telling(tokens, wardrobe.senses.centres[best], 1)
    if wardrobe.word not in tokens:
        return (
            f"The new sentence lacks {word}.",
            f"Among those words it would wear mask {best + 1}.",
        )
    if fits[best] < POOR_FIT or because in STOP_WORDS:
        return (
            "The new sentence gives little hint.",
            f"Mask {best + 1} is the closest, at {number(fits[best], 2)}.",
        )
    close = others and fits[best] - fits[others[0]] < CLOSE_CALL
    return (
        f"Here {word} wears mask {best + 1}.",
        f"Its most telling neighbour in the new sentence is “{short(because)}”."
        + (f" It is a close call with mask {others[0] + 1}." if close else ""),
    )


def table(wardrobe: Wardrobe, _: Settings) -> dict[str, Any]:
    groups = wardrobe.senses.groups
    return {
        "sentence": [wardrobe.sentence(use) for use in range(len(groups))],
        "mask": (groups + 1).tolist(),
    }


def recipe(wardrobe: Wardrobe, settings: Settings) -> str:
    sorting = keywords({"k": settings.masks, "seed": settings.seed})
    return script(
        text_source(settings.sentences),
        f"vectors = engine.word2vec(tokens{keywords(TRAINING)}, seed={settings.seed})",
        f"senses = engine.find_senses(tokens, {wardrobe.word!r}, vectors{sorting})",
        "result = senses.groups + 1",
    )


SCENE = Scene(
    id="few",
    title="A few masks",
    question="Could a word keep a few masks?",
    lead=(
        "You are not quite the same person at work and at home. The first fix gives a word the same"
        " freedom: sort its uses by their neighbours, store one vector, a mask, for each group, and"
        " wear the closest."
    ),
    defaults=Settings(),
    compute=compute,
    draw=draw,
    tries=[
        Try("Take a bank loan", {"word": "bank", "sentence": "I took a bank loan"}),
        Try(
            "Now the word “run”",
            {"word": "run", "masks": 3, "sentence": "the staff run a fast campaign"},
        ),
        Try(
            "Would five masks do for “run”?",
            {"word": "run", "masks": 5, "sentence": "the staff run a fast campaign"},
        ),
    ],
    beats=[
        Beat(
            "The uses of “bank” sort themselves into two groups: river and money.",
            "Each dot is one use of “bank”, placed by the words around it. Nobody labelled them,"
            " yet they sort into river and money. Store a mask for each group, and let a new"
            " sentence choose the nearer.",
            (0, -2),
            guess="Nobody labels these uses of “bank”. Will they sort by meaning?",
        ),
        Beat(
            "But the meanings of “run” shade into each other.",
            "We run races, campaigns, offices and machines. The dashed uses could nearly as well"
            " wear another mask. No number of masks is right, and every border is arbitrary.",
            (0, -3),
            changes={"word": "run", "masks": 3, "sentence": "the staff run a fast campaign"},
        ),
        Beat(
            "And to choose a stored mask, you must read the neighbours anyway.",
            "Look at how the new sentence chose its mask: by its neighbours. If we must read them"
            " anyway, why store masks at all? Build one from the neighbours, to measure, for every"
            " sentence. This is the step that leads to attention.",
            (-2, -1),
        ),
    ],
    names=Names(
        "These are **multi-prototype embeddings**, and finding them is **word sense induction**. A"
        " use is the mean of its neighbours’ word2vec vectors (centred, and scaled to length 1),"
        " weighted by **inverse document frequency**. The sorting is **spherical k-means**; the"
        " best of ten starts is shown.",
        r"u = \operatorname{unit}\Bigl(\sum_{j} \operatorname{idf}(x_j)\,x_j\Bigr) \qquad"
        r" \text{wear } \arg\max_{m}\; u \cdot \mu_m",
        [context_vector, spherical_kmeans],
        [
            Source(
                "Reisinger and Mooney, *Multi-Prototype Vector-Space Models of Word Meaning* (2010)"
            ),
            Source(
                "Huang, Socher, Manning and Ng, *Improving Word Representations via Global Context"
                " and Multiple Word Prototypes* (2012)"
            ),
        ],
    ),
    table=table,
    recipe=recipe,
    left_over="A mask made to measure, for every sentence. What goes into it?",
)
