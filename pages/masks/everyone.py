"""Self-attention: every word weighs every word at once, in several heads."""

from dataclasses import dataclass
from typing import Any

import numpy as np

import engine
from engine import InputError
from engine.arrays import Floats
from engine.attention import attention_pool, attention_scores, multi_head_attention
from engine.readers import tokenize
from ui.picture import Picture, Sum, Term, Working
from ui.scene import settings as declare
from ui.scene.contract import Beat, Gesture, Names, Scene, Source, Try
from ui.scene.recipes import script
from ui.scene.settings import Changes
from ui.scene.wording import counted, listed, number, percent, point, product, short
from ui.views.softmax import match_sum, softmax_sum

from .everyone_pictures import (
    BLEND,
    MATCH,
    SOFTMAX,
    VALUES,
    Showing,
    lines_panel,
    table_panel,
    vectors_panel,
)
from .everyone_toy import (
    FEATURES,
    HEADS,
    LARGEST,
    Round,
    features_of,
    keenest,
    random_toy,
    read_feature,
    read_features,
    read_heads,
)

MOST_WORDS = 9
KINDS = {"hand": "Set by hand, 2 dimensions a head", "random": "Random, 64 dimensions a head"}
VASWANI = Source("Ashish Vaswani and others, *Attention Is All You Need* (2017)")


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
    heads = [str(head) for head in range(len(weighed.names))]
    showing = Showing(
        weighed, int(settings.head) if settings.head in heads else 0, settings.selected
    )
    lines = captions(showing)
    unknown = listed([f"“{short(word)}”" for word in weighed.unknown])
    others = [f"head {head + 1}" for head in showing.head_at[BLEND + 1 : -1]]
    return Picture(
        [vectors_panel(showing), table_panel(showing, pinned), lines_panel(showing)],
        lines,
        f"{counted(len(weighed.words), 'word')} weigh each other, shown as vectors, a table of"
        f" weights and lines. {lines[-1]}",
        steps=[
            "the words",
            "queries",
            "keys",
            "values",
            "match",
            "scale",
            "softmax",
            "blend",
            *others,
            "all heads",
        ],
        seconds=4.5,
        working=working(showing),
        receipt=f"No features are known for {unknown}. Type some into the grey cells."
        * bool(unknown),
    )


def favourite(weighed: Round, head: int, asker: int) -> str:
    weights, words = weighed.heads.weights[head, asker], weighed.written
    if np.ptp(weights) < 1e-9:
        return f"“{short(words[asker], 12)}” weighs every word alike"
    best = [f"“{short(words[j], 12)}”" for j in np.flatnonzero(weights > weights.max() - 1e-9)]
    return (
        f"“{short(words[asker], 12)}” gives {listed(best, 2)}"
        f" {number(weights.max(), 2)}{' each' * (len(best) > 1)}"
    )


def captions(showing: Showing) -> list[str]:
    weighed, head, asker = showing.round, showing.head, showing.asker
    word, count = f"“{short(weighed.written[asker], 12)}”", len(weighed.words)
    cut = "" if weighed.size == 2 else " and so on"

    def of(vectors: Floats) -> str:
        return point(vectors[head, asker, :2], 1) + cut

    tops = [float(each.weights.max(axis=2).mean()) for each in (weighed.heads, weighed.other_scale)]
    divided, undivided = map(percent, tops if weighed.scale != 1 else tops[::-1])
    effect = (
        f"A row’s top weight averages {divided} when divided by √{weighed.size}, and {undivided}"
        " when not."
    )
    idle = not weighed.heads.queries[head].any(axis=1).all()
    others = [
        f"Head {other + 1} does all this with maps of its own, so it can seek something else. Here"
        f" {favourite(weighed, other, keenest(weighed, other))}."
        for other in showing.head_at[BLEND + 1 : -1]
    ]
    compared = dict.fromkeys([head, *showing.head_at[BLEND + 1 : -1].tolist()][:2])
    together = "; ".join(
        f"in head {h + 1}, {favourite(weighed, h, asker if h == head else keenest(weighed, h))}"
        for h in compared
    )
    ending = f"Every word has asked at once: {together}." if weighed.by_hand else effect
    if not weighed.by_hand and weighed.scale == 1 and tops[0] > max(0.8, tops[1]):
        ending += " A long sum of products is large, and softmax then hears one word only."
    mixed = (
        "The heads’ blends, side by side, make each word’s new mask."
        if others
        else "Its blend is each word’s new mask."
    )
    return [
        (
            f"So far only one word asked. Now all {count} will. Each starts as a row of numbers,"
            " the same in any sentence."
        ),
        (
            "Multiply every row by one small matrix, and each word has a query: what it seeks."
            f" That of {word} is {of(weighed.heads.queries)}."
        ),
        (
            "A second matrix gives each word a key: what it can be found by. That need not be what"
            f" it seeks. The key of {word} is {of(weighed.heads.keys)}."
        ),
        (
            "A third gives its value: what it hands over to whoever picks it. In a real model, all"
            " three matrices are learned."
        ),
        (
            f"Match every query with every key: {count} × {count} dot products, in one matrix"
            " product. No word waits for another."
        ),
        (
            f"{'Divide by' if weighed.scale != 1 else 'This skips dividing by'} √d, where d counts"
            f" a key’s dimensions. {effect}"
        ),
        (
            "Softmax along each row: raise e, then divide by the total. Now"
            f" {favourite(weighed, head, asker)}. Each cell is one line on the"
            f" right.{' A query of zero gets the plain average.' * idle}"
        ),
        (
            f"Each word blends the values by its own row of weights. For {word} that gives"
            f" {of(weighed.heads.blends)}."
        ),
        *others,
        f"{ending} {mixed * weighed.by_hand}".strip(),
    ]


def working(showing: Showing) -> Working | None:
    if not showing.rows:
        return None
    weighed, at, (kind, *_, column) = showing.round, showing.head_at, showing.selected
    heads, words, (i, *others) = weighed.heads, weighed.written, showing.rows
    name, suffixes = f"“{short(words[i], 14)}”", [f", in head {head + 1}" for head in at]
    matches, weights = heads.matches[at, i], heads.weights[at, i]
    if kind == "weight":
        (j,) = others
        sums = [
            match_sum(heads.queries[at, i], heads.keys[at, j], weighed.scale, matches[:, j]),
            softmax_sum(words, matches, weights, j, 3),
        ]
        return Working([f"{name} weighs “{short(words[j], 14)}”{each}" for each in suffixes], sums)
    if kind == "word":
        new = point(heads.output[i, : len(FEATURES)], 1)
        note = (
            "With the heads’ blends side by side and mixed, its new mask"
            f" {'is' if weighed.by_hand else 'begins'} {new}."
        )
        return Working(
            [f"What {name} weighs{each}" for each in suffixes],
            [softmax_sum(words, matches, weights, int(weights[-1].argmax()), 9)],
            note,
        )
    d = int(column)
    if kind == "blend":
        labels, factors, total = (
            [f"from “{short(word, 14)}”" for word in words],
            (weights, heads.values[at, :, d]),
            heads.blends[at, i, d],
        )
        note = "Each word’s weight × its value."
    else:
        which = ("query", "key", "value").index(kind)
        labels = (
            list(FEATURES)
            if weighed.by_hand
            else [f"dimension {n + 1}" for n in range(weighed.size)]
        )
        factors = np.tile(weighed.x[i], (len(at), 1)), weighed.maps[which][at, :, d]
        total, note = (
            (heads.queries, heads.keys, heads.values)[which][at, i, d],
            "The word’s row × one column of the matrix, which all words share.",
        )
    terms = [
        Term(label, [product(*pair, 2) for pair in zip(a, b, strict=True)], a * b)
        for label, a, b in zip(labels[:MOST_WORDS], factors[0].T, factors[1].T, strict=False)
    ]
    if len(labels) > MOST_WORDS:
        terms.append(
            Term(
                f"the other {len(labels) - MOST_WORDS}",
                "",
                (factors[0] * factors[1])[:, MOST_WORDS:].sum(axis=1),
            )
        )
    return Working(
        [f"The {kind} of {name}{each}" for each in suffixes],
        [Sum(terms, f"dimension {d + 1}", total)],
        note,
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
            (0, VALUES),
        ),
        Beat(
            "One product matches every pair at once, and “bank” listens to “river”.",
            "Each cell is one word’s query against another’s key. Softmax turns each row into"
            " weights, and each word blends the values by its row. No word waits for another, which"
            " is why a Transformer can train all positions at once.",
            (VALUES, BLEND),
            guess="Apart from itself, which word will “bank” listen to?",
        ),
        Beat(
            "Another head seeks something else.",
            "One set of matrices is a head, and asks one kind of question. In the second head, “I”"
            " looks for what it did. These are set by hand; real heads are learned, and less tidy.",
            (BLEND, -1),
        ),
        Beat(
            "Without √d, long vectors make softmax hear one word.",
            "These vectors are long and random, so their matches are large. Softmax then gives"
            " nearly all the weight to one word, and there is little left to learn from. Dividing"
            " by the square root of the length keeps the weights soft.",
            (MATCH, SOFTMAX),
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
