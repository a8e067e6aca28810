"""The first fix: store a few masks for a word, and wear the closest."""

from collections.abc import Iterator
from typing import Any

import engine
from engine.embedding import context_vector, spherical_kmeans, train_word2vec
from ui.scene import (
    Beat,
    Names,
    Picture,
    Progress,
    Scene,
    Source,
    Steps,
    Tie,
    Try,
    keywords,
    read_typed,
    script,
    text_source,
)
from ui.scene.wording import short
from ui.views.ambiguous import READY, Ambiguous, read_word

from .captions import captions, receipt
from .corpus import corpus_for
from .panels import STEPS, panels
from .settings import LONGEST_SENTENCE, RUN, WORD, Settings
from .wardrobe import Wardrobe
from .wearing import wear


def compute(settings: Settings) -> Iterator[Progress[Wardrobe]]:
    toy, corpus = settings.toy, corpus_for(settings)
    reading = read_typed(corpus.text)
    uses = sum(toy.word in tokens and len(set(tokens)) > 1 for tokens in reading.tokens)
    masks = max(1, min(settings.masks, uses))
    steps = train_word2vec(reading.tokens, **corpus.training, seed=settings.seed, read_at=[1])
    for done, model in steps:
        wardrobe = None
        if done in (0, 1):
            senses = engine.find_senses(
                reading.tokens, toy.word, model, k=masks, seed=settings.seed
            )
            wardrobe = Wardrobe(toy, corpus, reading, senses, trained=done == 1)
        yield Progress(done, "Learning an embedding for each neighbour", wardrobe, draft=done < 1)


def draw(wardrobe: Wardrobe, settings: Settings, pinned: Wardrobe | None) -> Picture:
    senses, worn = wardrobe.senses, wear(wardrobe, settings.sentence)
    lines = captions(wardrobe, worn, settings.masks)
    rounds = [f"clustering, round {n}" for n in range(1, len(senses.history))]
    return Picture(
        panels(wardrobe, settings.sentence, worn, STEPS.over(len(lines)), pinned),
        lines if wardrobe.trained else [f"{lines[0]} Those are still being learned."],
        f"The uses of “{short(wardrobe.word)}”, sorted into masks. {lines[len(senses.history)]}",
        STEPS if wardrobe.trained else Steps(STEPS.steps[0]),
        ["the uses", *rounds, "the clusters", "a new sentence", "what next?"],
        receipt=receipt(wardrobe, worn),
    )


def heading(settings: Settings) -> str:
    word = read_word(settings.word)
    subject = "a word" if word == "bank" else f"“{short(word)}”"
    return f"Could {subject} store one embedding for each meaning?"


def other_sentence(settings: Settings) -> str:
    """The word's sentence that is not on show, the second meaning's first."""
    sentences = [each[:LONGEST_SENTENCE] for each in reversed(settings.toy.sentences)]
    return next((each for each in sentences if each and each != settings.sentence), "")


def next_word(settings: Settings) -> Ambiguous:
    words, word = list(READY), read_word(settings.word)
    return Ambiguous.of(words[(words.index(word) + 1) % len(words)] if word in READY else "bank")


def wear_label(settings: Settings) -> str:
    other = other_sentence(settings)
    return "Take a bank loan" if other == "I took a bank loan" else f"Try “{short(other, 36)}”"


def table(wardrobe: Wardrobe, _: Settings) -> dict[str, Any]:
    groups = wardrobe.senses.groups
    return {
        "sentence": [wardrobe.sentence(use) for use in range(len(groups))],
        "mask": (groups + 1).tolist(),
    }


def recipe(wardrobe: Wardrobe, settings: Settings) -> str:
    training = keywords(wardrobe.corpus.training)
    sorting = keywords({"k": len(wardrobe.senses.centres), "seed": settings.seed})
    return script(
        text_source(wardrobe.corpus.text),
        f"vectors = engine.word2vec(tokens{training}, seed={settings.seed})",
        f"senses = engine.find_senses(tokens, {wardrobe.word!r}, vectors{sorting})",
        "result = senses.groups + 1",
    )


SCENE = Scene(
    id="few",
    title="A few masks",
    question="Could a word store one embedding for each meaning?",
    lead=(
        "You wear a different face, or mask, at work and at home. Give a word the same freedom:"
        " cluster its uses by their context, store one embedding for each cluster, and wear the"
        " closest. We call each such embedding a mask. It is a metaphor, and not a Transformer’s"
        " causal or padding mask."
    ),
    heading=heading,
    defaults=Settings(),
    compute=compute,
    draw=draw,
    toys=[WORD],
    tries=[
        Try(
            wear_label, lambda s: {"sentence": other_sentence(s)}, lambda s: bool(other_sentence(s))
        ),
        Try("Now the word “run”", RUN, lambda s: s.as_it_came),
        Try("Would five masks do for “run”?", RUN | {"masks": 5}, lambda s: s.as_it_came),
        Try(
            lambda s: f"Now the word “{next_word(s).word}”",
            lambda s: {
                "word": next_word(s).word,
                "masks": 2,
                "sentence": next_word(s).sentences[0],
            },
            lambda s: s.as_it_came,
        ),
    ],
    beats=[
        Beat(
            "The uses of “bank” fall into two clusters: river and money.",
            "Each dot is one use of “bank”, placed by the words around it. Nobody labelled them,"
            " yet they cluster into river and money. Store one embedding for each cluster, and let"
            " a new sentence choose the nearer. We call each a mask, a face for one kind of"
            " company. It is not a causal or padding mask.",
            STEPS.play(until="new sentence"),
            guess="Nobody labels these uses of “bank”. Will they sort by meaning?",
        ),
        Beat(
            "But the meanings of “run” shade into each other.",
            "We run races, campaigns, offices and machines. The dashed uses could nearly as well"
            " wear another mask. No number of masks is right, and every border is arbitrary.",
            STEPS.play(until="sorted"),
            changes=RUN,
        ),
        Beat(
            "And to choose a stored mask, you must read the neighbours anyway.",
            "Look at how the new sentence chose its mask: by its neighbours. If we must read them"
            " anyway, why store masks at all? Build a vector from the neighbours, afresh for every"
            " sentence. That is a contextual embedding, and it is the step that leads to"
            " attention.",
            STEPS.play("new sentence"),
        ),
    ],
    names=Names(
        "These are **multi-prototype embeddings**, and finding them is **word sense induction**. A"
        " use is the mean of its neighbours’ word2vec vectors (centred, and scaled to length 1),"
        " weighted by **inverse document frequency**. The sorting is **spherical k-means**; the"
        " best of ten starts is shown.",
        r"\class{use}{u = \operatorname{unit}\Bigl(\sum_{j} \operatorname{idf}(x_j)\,x_j\Bigr)}"
        r" \qquad \class{centre}{\mu_m = \operatorname{unit}(\text{sum of its uses})}"
        r" \qquad \class{wear}{\text{wear } \operatorname{argmax}_{m}\; u \cdot \mu_m}",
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
        ties=[
            Tie(("uses", "new sentence", "what is left"), "use", "known =", "unit(np.sum"),
            Tie("sorting", "centre", "centres = np.where"),
            Tie(("sorting", "sorted"), "wear", ".argmax("),
            Tie(("new sentence", "what is left"), "wear"),
        ],
    ),
    table=table,
    recipe=recipe,
    left_over="Build the embedding afresh in each sentence. Which neighbours should count?",
)
