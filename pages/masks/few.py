"""The first fix: store a few masks for a word, and wear the closest."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

import numpy as np

import engine
from engine import InputError
from engine.arrays import Bools, Floats, Ints, unit, widest_plane
from engine.embedding import training
from engine.readers.text import TextReading, tokenize
from engine.senses import Senses, cluster, describe
from engine.stop_words import STOP_WORDS
from ui import settings as declare
from ui.marks import Mark, Selection, Style, arrow, box, circle, label, rule, text, thing_color, xy
from ui.picture import Panel, Picture, Sum, Term, Working
from ui.pictures import Area, bars, camera_on
from ui.sample_text import read_typed, typed_source
from ui.scene import Beat, Names, Progress, Scene, Source, Try
from ui.wording import counted, listed, number, short

from .sample import SAMPLE

TRAINING = {"dim": 16, "window": 8, "negatives": 5}
MOST_DRAWN = 120
CLOSE_CALL = 0.3  # a use whose two best masks are nearer than this in cosine could wear either
MAP_WIDTH, SIDE_WIDTH = 480, 420
COLORS = [thing_color(i) for i in (3, 1, 2, 0, 4, 5)]
HINGE = (
    "But how many masks, and which? To choose one we already had to read the neighbours. "
    "So why store any? Build the mask from the neighbours themselves."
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


@dataclass(frozen=True)
class Wardrobe:
    word: str
    reading: TextReading
    senses: Senses
    trained: bool

    def sentence(self, use: int) -> str:
        return self.reading.sentences[self.senses.sentences[use]]

    def tokens(self, use: int) -> list[str]:
        return self.reading.tokens[self.senses.sentences[use]]

    def telling(self, tokens: list[str], direction: Floats, most: int) -> list[str]:
        """The neighbours that add most along this direction; "the" and its like come last."""
        clues = self.senses.clues
        counts = Counter(token for token in tokens if token in clues)
        added = {token: n * float(clues[token] @ direction) for token, n in counts.items()}
        return sorted(added, key=lambda token: (token in STOP_WORDS, -added[token]))[:most]

    def names(self) -> list[str]:
        """Each mask by its number and the telling words of its uses."""
        names = []
        for mask, centre in enumerate(self.senses.centres):
            uses = np.flatnonzero(self.senses.groups == mask).tolist()
            words = self.telling([token for use in uses for token in self.tokens(use)], centre, 2)
            names.append(f"{mask + 1}: {', '.join(short(word, 14) for word in words) or 'unused'}")
        return names


def compute(settings: Settings) -> Iterator[Progress[Wardrobe]]:
    words = tokenize(settings.word)
    if len(words) != 1:
        raise InputError("Choose one word, like “bank” or “run”.")
    reading = read_typed(settings.sentences)
    for done, model in training(reading.tokens, **TRAINING, seed=settings.seed):
        wardrobe = None
        if done in (0, 1):
            senses = engine.find_senses(
                reading.tokens, words[0], model, k=settings.masks, seed=settings.seed
            )
            wardrobe = Wardrobe(words[0], reading, senses, trained=done == 1)
        yield Progress(done, "Learning a vector for each neighbour", wardrobe, draft=done < 1)


def draw(wardrobe: Wardrobe, settings: Settings, pinned: Wardrobe | None) -> Picture:
    senses, word, names = wardrobe.senses, short(wardrobe.word), wardrobe.names()
    tokens = tokenize(settings.sentence)
    fits = senses.fits(tokens)
    rounds = len(senses.history)
    # Frames: the uses; each round of sorting; the new sentence; the hinge.
    round_at = np.r_[0, np.arange(rounds), rounds - 1, rounds - 1]
    sorting, wearing = np.arange(len(round_at)) > 0, np.arange(len(round_at)) > rounds
    captions = [
        (
            f"“{word}” is used in {counted(len(senses.uses), 'sentence')}. Each dot is one use,"
            " placed by the average of its neighbours’ vectors."
        ),
        (
            f"Try {counted(settings.masks, 'mask')}, each starting on a use picked at random. Every"
            " use takes the colour of the closest."
        ),
        *(
            f"Round {n}: each mask moves to the middle of its uses, and they choose again."
            for n in range(1, rounds)
        ),
        wearing_caption(wardrobe, settings.sentence, fits, names),
        f"Here “{word}” wears mask {int(fits.argmax()) + 1}. {HINGE}",
    ]
    captions[rounds] = sorted_caption(senses, word)
    if not wardrobe.trained:
        captions = [f"{captions[0]} Those vectors are still being learned."]
    old = pinned and pinned.word == wardrobe.word and any(t in pinned.senses.clues for t in tokens)
    ghosts = (
        [*map(float, pinned.senses.fits(tokens)), *[None] * len(names)][: len(names)]
        if pinned and old
        else None
    )
    side = [
        *mask_marks(wardrobe, names, np.arange(len(round_at)) >= rounds),
        text(
            "new",
            8,
            208,
            f"“{settings.sentence}”",
            size=16,
            bold=True,
            fit=SIDE_WIDTH - 16,
            opacity=np.where(wearing, 1, 0.35),
        ),
        *bars(
            "fit",
            Area(8, 224, SIDE_WIDTH - 10, 328),
            names,
            fits * wearing[:, None],
            colors=COLORS,
            picks=[("fit", str(m)) for m in range(len(names))],
            ghosts=ghosts,
            top=1,
            ranked=False,
            digits=2,
            opacity=wearing,
        ),
    ]
    unknown = [
        f"“{short(token)}”"
        for token in dict.fromkeys(tokens)
        if token not in senses.clues and token != wardrobe.word
    ]
    return Picture(
        [
            map_panel(wardrobe, tokens, round_at, sorting, wearing),
            Panel(
                "masks",
                SIDE_WIDTH,
                side,
                f"The masks of “{word}”",
                [
                    "" if not w else "Cosine between the new sentence’s neighbours and each mask"
                    for w in wearing
                ],
            ),
        ],
        captions,
        f"The uses of “{word}”, sorted into {counted(settings.masks, 'mask')}."
        f" {sorted_caption(senses, word)}",
        steps=[
            "the uses",
            *(f"sorting, round {n}" for n in range(rounds)),
            "a new sentence",
            "what is left",
        ],
        seconds=np.r_[2.8, np.full(rounds - 1, 1.8), 4, 4.5, 1],
        working=working(wardrobe, tokens, names, settings.selected),
        receipt=" ".join(
            filter(
                None,
                [
                    "The text is invented." * (settings.sentences == SAMPLE),
                    f"Not in it, so left out: {listed(unknown, 6)}." * bool(unknown),
                ],
            )
        ),
    )


def close_calls(senses: Senses) -> Bools:
    fits = np.sort(senses.uses @ senses.centres.T, axis=1)
    return (
        fits[:, -1] - fits[:, -2] < CLOSE_CALL if fits.shape[1] > 1 else np.zeros(len(fits), bool)
    )


def sorted_caption(senses: Senses, word: str) -> str:
    if len(senses.centres) == 1:
        return (
            f"With one mask, all {len(senses.uses)} uses of “{word}” share one vector, as in"
            " word2vec."
        )
    sizes = listed(
        [str(size) for size in np.bincount(senses.groups, minlength=len(senses.centres))], 6
    )
    torn = int(close_calls(senses).sum())
    if not torn:
        return f"The uses sort cleanly into {sizes}. No use is a close call between two masks."
    return (
        f"The uses sort into {sizes}, but {torn} of them (dashed) could nearly as well wear another"
        " mask. Where meanings shade into each other, the borders are arbitrary."
    )


def wearing_caption(wardrobe: Wardrobe, sentence: str, fits: Floats, names: list[str]) -> str:
    best, *others = np.argsort(-fits)
    because = wardrobe.telling(tokenize(sentence), wardrobe.senses.centres[best], 1)[0]
    caption = (
        f"In the new sentence “{short(wardrobe.word)}” wears mask {names[best]}"
        f" ({number(fits[best], 2)}). Its most telling neighbour is “{short(because)}”."
    )
    if others and fits[best] - fits[others[0]] < CLOSE_CALL:
        caption += f" It is a close call with mask {others[0] + 1} ({number(fits[others[0]], 2)})."
    return caption


def map_panel(
    wardrobe: Wardrobe, tokens: list[str], round_at: Ints, sorting: Bools, wearing: Bools
) -> Panel:
    senses = wardrobe.senses
    plane, kept = widest_plane(senses.uses)
    described = describe(tokens, senses.clues)
    assert described is not None
    uses, centres, new = (
        senses.uses[:MOST_DRAWN] @ plane,
        senses.history[round_at] @ plane,
        described @ plane,
    )
    groups = (senses.uses @ senses.history[round_at].swapaxes(1, 2)).argmax(
        axis=2
    )  # (frames, uses)
    torn, frames = close_calls(senses), np.arange(len(round_at))
    marks: list[Mark] = []
    for use, place in enumerate(uses):
        colors = ["muted", *(COLORS[mask] for mask in groups[1:, use])]
        style = Style(color=colors, pick=("use", str(use)))
        telling = wardrobe.telling(wardrobe.tokens(use), senses.uses[use], 1)[0]
        spoke = xy(centres[frames, groups[:, use]])
        marks += [
            rule(f"spoke{use}", xy(place), spoke, color=colors, opacity=0.3 * sorting),
            circle(
                f"use{use}",
                *xy(place),
                6,
                fill=0.15 if torn[use] else 0.75,
                width=1.5,
                **style | Style(dashed=bool(torn[use]), tip=wardrobe.sentence(use)),
            ),
            label(f"use name{use}", *xy(place), telling, gap=8, size=13.5, rank="spare", **style),
        ]
    for mask in range(centres.shape[1]):
        marks.append(
            circle(
                f"mask{mask}",
                *xy(centres[:, mask]),
                13,
                text=str(mask + 1),
                color=COLORS[mask],
                opacity=sorting,
                pick=("fit", str(mask)),
                tip=f"Mask {mask + 1}",
            )
        )
    best = int(senses.fits(tokens).argmax())
    style = Style(opacity=wearing, pick=("fit", str(best)))
    marks += [
        arrow("wears", xy(new), xy(centres[-1, best]), width=2, gaps=(9, 15), **style),
        circle("new", *xy(new), 8, **style | Style(tip="The new sentence")),
        label("new name", *xy(new), "new sentence", gap=11, angle=-np.pi / 2, bold=True, **style),
    ]
    camera = camera_on(
        Area(60, 54, MAP_WIDTH - 60, 304), np.vstack([uses, centres.reshape(-1, 2), new])
    )
    title = (
        f"{'Every use' if len(uses) == len(senses.uses) else f'The first {len(uses)} uses'} of"
        f" “{short(wardrobe.word)}”, named by a telling neighbour"
    )
    return Panel(
        "uses",
        MAP_WIDTH,
        marks,
        title,
        f"A projection that keeps {kept:.0%} of the spread. Click a dot for its sentence.",
        camera=camera,
    )


def mask_marks(wardrobe: Wardrobe, names: list[str], shown: Bools) -> list[Mark]:
    """Each mask with the sentences closest to it."""
    senses, marks = wardrobe.senses, []
    pitch = 156 / len(names)
    lines = int(np.clip((pitch - 8) // 19, 1, 4))
    for mask, centre in enumerate(senses.centres):
        top, members = 34 + mask * pitch, np.flatnonzero(senses.groups == mask)
        typical = members[np.argsort(-senses.uses[members] @ centre)][:lines]
        marks.append(
            box(
                f"badge{mask}",
                8,
                top,
                22,
                22,
                text=str(mask + 1),
                color=COLORS[mask],
                opacity=np.where(shown, 1, 0.35),
            )
        )
        marks += [
            text(
                f"typical{mask}-{row}",
                38,
                top + 11 + 19 * row,
                wardrobe.sentence(use),
                size=14.5,
                fit=SIDE_WIDTH - 46,
                opacity=shown,
                pick=("use", str(use)),
            )
            for row, use in enumerate(typical)
        ]
    return marks


def working(
    wardrobe: Wardrobe, tokens: list[str], names: list[str], selected: Selection
) -> Working | None:
    senses = wardrobe.senses
    if not selected or int(selected[1]) >= len(names if selected[0] == "fit" else senses.uses):
        return None
    mask, title = int(selected[1]), "The new sentence"
    if selected[0] == "use":
        use = int(selected[1])
        mask, title, tokens = (
            int(senses.groups[use]),
            short(wardrobe.sentence(use), 120),
            wardrobe.tokens(use),
        )
    counts = Counter(token for token in tokens if token in senses.clues)
    length = np.linalg.norm(sum(n * senses.clues[token] for token, n in counts.items())) or 1
    terms = []
    for token, n in counts.most_common():
        rarity, cosine = (
            n * np.linalg.norm(senses.clues[token]),
            unit(senses.clues[token]) @ senses.centres[mask],
        )
        terms.append(
            Term(
                token,
                f"{number(rarity, 2)} × {number(cosine, 2)} ÷ {number(length, 2)}",
                rarity * cosine / length,
            )
        )
    fits = senses.fits(tokens)
    others = ", ".join(
        f"{number(fit, 2)} with mask {m + 1}" for m, fit in enumerate(fits) if m != mask
    )
    return Working(
        title,
        [Sum(terms, f"cosine with mask {mask + 1}", fits[mask])],
        "Each neighbour’s rarity × its cosine with the mask ÷ the length of their sum."
        + f" It has {others}." * bool(others),
    )


def table(wardrobe: Wardrobe, _: Settings) -> dict[str, Any]:
    groups = wardrobe.senses.groups
    return {
        "sentence": [wardrobe.sentence(use) for use in range(len(groups))],
        "mask": (groups + 1).tolist(),
    }


def recipe(wardrobe: Wardrobe, settings: Settings) -> str:
    options = "".join(f"{name}={value}, " for name, value in TRAINING.items())
    return (
        f"{typed_source(settings.sentences)}vectors = engine.word2vec(tokens,"
        f" {options}seed={settings.seed})\nsenses = engine.find_senses(tokens, {wardrobe.word!r},"
        f" vectors, k={settings.masks}, seed={settings.seed})\nresult = senses.groups + 1"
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
            "The uses of “bank” fall into two groups.",
            "Nobody labelled them.",
            (0, -2),
            guess="How many masks does “bank” need?",
        ),
        Beat(
            "The meanings of “run” shade into each other.",
            "No number of masks is right.",
            (0, -3),
            {"word": "run", "masks": 3, "sentence": "the staff run a fast campaign"},
        ),
        Beat(
            "Choosing a mask means reading the neighbours, so build it from them.",
            "This is the hinge of the whole talk.",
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
        [describe, cluster],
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
