"""Training a `LanguageModel`, and the least loss that its sentences allow."""

import math
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import chain

import numpy as np

from .arrays import Floats
from .batching import may_look
from .company import Label
from .errors import InputError, check_device, check_whole, quoted
from .limits import check_limit
from .networks import require_torch
from .prefix_model import END, KINDS, LanguageModel, stacked
from .vocabulary import token_lists

STEPS, STEPS_PER_REPORT, SENTENCES_PER_STEP = 200, 10, 32
MOST_LABELS, MOST_WORDS, MOST_SENTENCES = 10_000, 128, 100_000


def language_model(
    sentences: Iterable[Iterable[Label]],
    *,
    kind: str = "attention",
    causal: bool = True,
    steps: int = STEPS,
    seed: int = 0,
    device: str = "auto",
    watch: Callable[[float, LanguageModel], bool | None] | None = None,
) -> LanguageModel:
    """Learn to guess each next word as softmax(U·h), h standing for the words so far. Needs torch.

    `kind` says how h is made. "average" is the mean of the words' vectors; "positions" adds a
    vector for each place; "linear" then maps each sum, and "nonlinear" puts it through ReLU.
    "attention" weighs the sums with four heads. `causal=False` lets training see later words.
    `watch(done, model)` gets the share done, from 0 to 1; returning True stops the training.

    >>> model = language_model([["dog", "bit", "man", "yawn"], ["man", "bit", "dog", "news"]])
    >>> model.sample(prefix=["man", "bit", "dog"])
    [['man', 'bit', 'dog', 'news']]
    """
    check_device(device)
    for done, model in training(sentences, kind=kind, causal=causal, steps=steps, seed=seed):
        if watch and done > 0 and watch(done, model):
            break
    return model


def training(
    sentences: Iterable[Iterable[Label]], *, kind: str, causal: bool, seed: int, steps: int = STEPS
) -> Iterator[tuple[float, LanguageModel]]:
    """Yield (share done, model) from the untrained start to the end. Each model is a copy."""
    if kind not in KINDS:
        raise InputError(f"kind must be one of {', '.join(KINDS)}, not {quoted(kind)}.")
    check_whole("steps", steps, 1, 1_000_000)
    check_whole("seed", seed, 0, 2**63 - 1)
    labels, numbered = _prepared(token_lists(sentences))
    tokens, real = stacked(numbered)

    require_torch()
    from .networks.prefix import PrefixNetwork

    network = PrefixNetwork(kind, len(labels), tokens.shape[1], int(seed))
    rng = np.random.default_rng(seed)
    for step in range(steps):
        if step % STEPS_PER_REPORT == 0:
            yield step / steps, LanguageModel(labels, kind, causal, network.copy())
        rows = rng.choice(len(tokens), min(len(tokens), SENTENCES_PER_STEP), replace=False)
        allowed = may_look(real[rows], causal=causal)
        network.learn(tokens[rows], real[rows], allowed, step / steps)
    yield 1.0, LanguageModel(labels, kind, causal, network.copy())


def least_surprises(sentences: Sequence[Sequence[Label]]) -> Floats:
    """The total surprise at each place, for a guesser who knows these sentences by heart.

    No model that sees only the words so far can have less.
    """
    following: defaultdict[tuple[Label, ...], Counter[Label]] = defaultdict(Counter)
    for sentence in sentences:
        for place, word in enumerate([*sentence, END]):
            following[tuple(sentence[:place])][word] += 1
    totals = np.zeros(max(map(len, sentences)) + 1)
    for so_far, counts in following.items():
        totals[len(so_far)] += sum(n * math.log(counts.total() / n) for n in counts.values())
    return totals


def _prepared(lists: Sequence[Sequence[Label]]) -> tuple[list[Label], list[list[int]]]:
    check_limit(len(lists), MOST_SENTENCES, "sentences")
    try:
        words = dict.fromkeys(chain.from_iterable(lists))
    except TypeError:
        raise InputError("Each word must be a name or a number, not a list.") from None
    if not words:
        raise InputError("There are no words to learn from. Add a few sentences.")
    if END in words:
        raise InputError(f"{quoted(END)} is kept for the end of a sentence. Leave it out.")
    check_limit(len(words), MOST_LABELS, "different words")
    check_limit(max(map(len, lists)), MOST_WORDS, "words in a sentence")
    index = {word: i for i, word in enumerate(words, 1)}
    return [END, *words], [[index[word] for word in sentence] for sentence in lists if sentence]
