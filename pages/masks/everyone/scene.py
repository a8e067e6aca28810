"""Self-attention: every word weighs every word at once, in several heads."""

from dataclasses import dataclass
from typing import Any

import numpy as np

import engine
from engine import InputError
from engine.arrays import Floats
from engine.attention import attention_pool, attention_scores, multi_head_attention
from engine.readers import tokenize
from ui.scene import Beat, Changes, Gesture, Names, Picture, Scene, Try, script
from ui.scene import settings as declare
from ui.scene.wording import counted, listed, short

from .._shared.papers import VASWANI
from .captions import captions
from .panels import panels
from .showing import STEPS, Showing
from .toy import (
    FEATURES,
    HEADS,
    LARGEST,
    MOST_WORDS,
    Round,
    features_of,
    random_toy,
    read_feature,
    read_features,
    read_heads,
)

KINDS = {"hand": "Set by hand, 2 dimensions a head", "random": "Random, 64 dimensions a head"}


def by_hand(settings: "Settings") -> bool:
    return settings.kind == "hand"


@dataclass(frozen=True)
class Settings(declare.Settings):
    sentence: str = declare.typed("Sentence", "I sat on the river bank", most=300)
    kind: str = declare.choice("Vectors and maps", "hand", KINDS)
    scaled: bool = declare.switch("Divide by √d", True)
    heads: str = declare.typed(
        "Heads",
        HEADS,
        lines=3,
        when=by_hand,
        help=(
            "A head a line, with two wishes. The features are river, money, thing, action and"
            " person."
        ),
    )
    features: str = declare.typed(
        "Your own words",
        "",
        lines=2,
        most=10_000,
        when=by_hand,
        folded=True,
        help="`heron: 1.5 0 1 0 0` gives its river, money, thing, action and person.",
    )
    seed: int = declare.random_seed(when=lambda s: not by_hand(s))
    head: str = declare.typed("Head", "0", most=1, view=True, hidden=True)


def compute(settings: Settings) -> Round:
    words, unknown = tokenize(settings.sentence), []
    if not 2 <= len(words) <= MOST_WORDS:
        raise InputError(
            f"That is {counted(len(words), 'word')}, and there is room for 2 to {MOST_WORDS}."
        )
    if by_hand(settings):
        given = read_features(settings.features)
        known = {word: given.get(word) or features_of(word) for word in words}
        unknown = [word for word in known if not known[word]]
        x: Floats = np.array([known[word] or [0.0] * len(FEATURES) for word in words])
        names, maps = read_heads(settings.heads)
    else:
        x, names, maps = random_toy(words, settings.seed)
    scales = [maps[0].shape[-1] ** -0.5, 1.0][:: 1 if settings.scaled else -1]
    heads, other = (engine.self_attention(x, *maps, scale=scale) for scale in scales)
    return Round(words, unknown, names, by_hand(settings), x, maps, scales[0], heads, other)


def draw(weighed: Round, settings: Settings, pinned: Round | None) -> Picture:
    heads = {str(head): head for head in range(len(weighed.names))}
    showing = Showing(weighed, heads.get(settings.head, 0), settings.selected)
    lines, unknown = captions(showing), listed([f"“{short(word)}”" for word in weighed.unknown])
    *first, _, last = (step.name for step in STEPS.steps)
    receipt = f"No features are known for {unknown}. Type some into the grey cells."
    return Picture(
        panels(showing, pinned),
        lines,
        f"{counted(len(weighed.words), 'word')} weigh each other, shown as vectors, a table of"
        f" weights and lines. {lines[-1]}",
        STEPS,
        [*first, *(f"head {head + 1}" for head in showing.others), last],
        receipt=receipt if unknown else "",
    )


def set_feature(settings: Settings, gesture: Gesture, value: float) -> Changes:
    (word, d), given = gesture.item, read_features(settings.features)
    given[word] = given.get(word) or features_of(word) or [0.0] * len(FEATURES)
    given[word][int(d)] = value
    lines = (f"{each}: {' '.join(f'{round(v, 3):g}' for v in row)}" for each, row in given.items())
    return {"features": "\n".join(lines)}


def recipe(weighed: Round, settings: Settings) -> str:
    def written(array: Floats) -> Any:
        return array.round(9).tolist()

    if weighed.by_hand:
        given = [
            f"words = {written(weighed.x)}",
            f"maps = {[written(each) for each in weighed.maps]}",
        ]
    else:
        given = [
            "import zlib\n\nimport numpy as np\n",
            f"seeds = [[{settings.seed}, zlib.crc32(word.encode())] for word in {weighed.words!r}]",
            "words = [np.random.default_rng(seed).normal(size=64) for seed in seeds]",
            f"*maps, mix = np.random.default_rng({settings.seed}).normal(size=(4, 2, 64, 64)) / 8",
            "maps.append(mix.reshape(128, 64))",
        ]
    scale = "" if settings.scaled else ", scale=1"
    return script(*given, f"result = engine.self_attention(words, *maps{scale}).weights.ravel()")


def table(weighed: Round, _: Settings) -> dict[str, Any]:
    head, asker, other = np.indices(weighed.heads.weights.shape).reshape(3, -1)
    return {
        "head": (head + 1).tolist(),
        "from": [weighed.words[i] for i in asker],
        "to": [weighed.words[j] for j in other],
        "weight": weighed.heads.weights.ravel().tolist(),
    }


SCENE = Scene(
    id="everyone",
    title="Every word asks",
    question="What if every word asks?",
    lead=(
        "Give every word a query, and let them all weigh each other at the same time. One query can"
        " seek only one thing, so do it several times over, side by side. That is the heart of a"
        " Transformer."
    ),
    defaults=Settings(),
    compute=compute,
    draw=draw,
    actions={
        "type": lambda s, gesture: set_feature(s, gesture, read_feature(gesture.text)),
        "slide": lambda s, gesture: set_feature(
            s, gesture, min(LARGEST, max(-LARGEST, round(gesture.x, 1)))
        ),
    },
    tries=[
        Try(
            "She took a loan at the bank",
            {"sentence": "She took a loan at the bank", "kind": "hand", "scaled": True},
        ),
        Try(
            "Add a head: where did it happen?",
            lambda s: {
                "kind": "hand",
                "heads": f"{HEADS}\nwhere: action seeks river, action seeks money",
                "head": "2",
            },
        ),
        Try("Why √d? Leave it out, in 64 dimensions", {"kind": "random", "scaled": False}),
    ],
    beats=[
        Beat(
            "Each word gets a query, a key and a value.",
            "So far only “bank” has asked, and now every word will. Three small matrices turn each"
            " word’s row into three vectors. The query is what it seeks, the key is what it is"
            " found by, and the value is what it gives.",
            STEPS.play(until="values"),
        ),
        Beat(
            "One product matches every pair at once, and “bank” listens to “river”.",
            "Each cell is one word’s query against another’s key. Softmax turns each row into"
            " weights, and each word blends the values by its row. No word waits for another, which"
            " is why a Transformer can train all positions at once.",
            STEPS.play("values", "blend"),
            guess="Apart from itself, which word will “bank” listen to?",
        ),
        Beat(
            "Another head seeks something else.",
            "One set of matrices is a head, and asks one kind of question. In the second head, “I”"
            " looks for what it did. These are set by hand; real heads are learned, and less tidy.",
            STEPS.play("blend"),
        ),
        Beat(
            "Without √d, long vectors make softmax hear one word.",
            "These vectors are long and random, so their matches are large. Softmax then gives"
            " nearly all the weight to one word, and there is little left to learn from. Dividing"
            " by the square root of the length keeps the weights soft.",
            STEPS.play("match", "softmax"),
            changes={"kind": "random", "scaled": False},
        ),
    ],
    names=Names(
        "This is **multi-head self-attention**, and each head is **scaled dot-product attention**"
        " on **queries** Q, **keys** K and **values** V. A dot product of d random terms has a"
        " spread of √d, hence the division. In the hand-set heads a value copies its key, to keep"
        " the numbers plain; the random ones have three different matrices. A Transformer adds the"
        " result to each word’s own vector, passes it through a small network, and repeats.",
        r"\text{head}_h = \operatorname{softmax}\!\Bigl(\frac{Q_h K_h^{\top}}{\sqrt{d}}\Bigr) V_h"
        r" \qquad Q_h = X W^Q_h,\ K_h = X W^K_h,\ V_h = X W^V_h \qquad Y = [\text{head}_1 \| \cdots"
        r" \| \text{head}_H]\, W^O",
        [multi_head_attention, attention_scores, attention_pool],
        [VASWANI],
    ),
    table=table,
    recipe=recipe,
    left_over="Nothing here was trained. What was attention first invented for?",
    see_also=("See it learn to translate", "translate"),
)
