"""Who is like whom? Skip-gram with negative sampling (Mikolov et al., 2013)."""

import math
from collections.abc import Callable, Iterable, Iterator, Sequence
from concurrent import futures
from contextlib import ExitStack
from functools import partial
from itertools import pairwise

import numpy as np

from .. import devices
from ..arrays import LANES, Floats, Ints, Label, padded
from ..errors import check_number, check_whole
from ..vocabulary import Corpus, index_tokens, prune_vocabulary, sentence_lists
from ..watching import watched
from .vectors import Vectors

INITIAL_RATE = 0.025
SMALL_TEXT = 20_000  # tokens; below this, dropping rare or common words leaves too little
LARGE_TEXT = 500_000
FEWEST_REPORTS = 100
TOKENS_PER_REPORT, PLAIN_TOKENS_PER_REPORT = 200_000, 5_000
TOKENS_PER_CALL = 50_000  # of a toy's reports, when its model is not read between them
TUNED_TOKENS = 1_000_000  # read over all passes; fewer would not repay compiling for each width
TUNED_WIDTH = 512
GPU_TOKENS, GPU_VOCABULARY = 20_000_000, 10_000


def word2vec(
    sentences: Iterable[Iterable[Label]] | Corpus,
    *,
    dim: int = 100,
    window: int = 5,
    negatives: int = 5,
    epochs: int | None = None,
    min_count: int | None = None,
    subsample: float | None = None,
    seed: int = 0,
    threads: int = 1,
    device: str = "auto",
    watch: Callable[[float, Floats], bool | None] | None = None,
) -> Vectors:
    """Give each word a vector that predicts its neighbours.

    `epochs`, `min_count` and `subsample` follow the size of the text unless given, so that three
    sentences train as well as a book. `watch(done, vectors)` gets the share done, from 0 to 1,
    and a copy of the vectors; returning True stops the training. One thread and a seed repeat a
    run exactly on the CPU. More threads, or a GPU, do not.

    >>> text = [s.split() for s in ("i drank tea today", "i drank coffee today", "fix the engine")]
    >>> word2vec(text).nearest("tea", 1)[0][0]
    'coffee'
    """
    steps = train_word2vec(
        sentences,
        dim=dim,
        window=window,
        negatives=negatives,
        epochs=epochs,
        min_count=min_count,
        subsample=subsample,
        seed=seed,
        threads=threads,
        device=device,
        read_at=None if watch else [1],
    )
    model = watched(steps, (lambda done, now: watch(done, now.vectors.copy())) if watch else None)
    return model.copy()  # without the tuned loop's padding


def train_word2vec(
    sentences: Iterable[Iterable[Label]] | Corpus,
    *,
    dim: int,
    window: int,
    negatives: int,
    seed: int,
    epochs: int | None = None,
    min_count: int | None = None,
    subsample: float | None = None,
    threads: int = 1,
    device: str = "auto",
    read_at: Sequence[float] | None = None,
) -> Iterator[tuple[float, Vectors]]:
    """Yield (share done, model) from the untrained start to the end. The model changes in place.

    A caller that reads the model only on reaching certain shares lists them in `read_at`. Between
    those the vectors stay on a GPU, and a short text yields less often. The vectors are the same.
    """
    text = sentences if isinstance(sentences, Corpus) else index_tokens(sentence_lists(sentences))
    size = len(text.tokens)
    epochs = default_epochs(size) if epochs is None else epochs
    min_count = default_min_count(size) if min_count is None else min_count
    subsample = (0 if size < SMALL_TEXT else 1e-3) if subsample is None else subsample
    check_whole("dim", dim, 1, 10_000)
    check_whole("window", window, 1, 10_000)
    check_whole("negatives", negatives, 0, 1_000)
    check_whole("epochs", epochs, 1, 1_000_000)
    check_whole("min_count", min_count, 0)
    check_number("subsample", subsample, 0)
    check_whole("seed", seed, 0)
    check_whole("threads", threads, 1, 256)

    corpus = prune_vocabulary(text, min_count)
    del text
    reading = epochs * len(corpus.tokens)
    device = device_for(device, reading, len(corpus.labels))
    rng = np.random.default_rng(seed)
    words = (rng.random((len(corpus.labels), dim), np.float32) - 0.5) / dim
    tables = words, np.zeros_like(words)
    plain = device == "cpu" and not devices.compiles()
    tuned = device == "cpu" and not plain and reading >= TUNED_TOKENS and dim <= TUNED_WIDTH
    if tuned:
        tables = padded(words), padded(tables[1])
    model = Vectors(corpus.labels, tables[0][:, :dim], tables[1][:, :dim], device=device)
    yield 0.0, model

    order = rng.permutation(len(corpus.bounds) - 1)  # a text sorted by topic would be forgotten
    visits = epochs * len(order)
    noise = noise_table(corpus)
    if tuned:
        rng.shuffle(noise)
    drawn_from = (corpus.tokens, corpus.bounds, order, corpus.keep(subsample), noise)
    options = (int(window), int(negatives), INITIAL_RATE, int(visits))
    stretch = PLAIN_TOKENS_PER_REPORT if plain else TOKENS_PER_REPORT
    reports = even_spans(0, visits, max(FEWEST_REPORTS, reading // stretch))

    def is_read(first: int, last: int) -> bool:
        due = read_at is None or any(first / visits < share <= last / visits for share in read_at)
        return due or last == visits

    if device != "cpu":
        from ..kernels.gpu.skipgram import Trainer

        with devices.turn(device):
            trainer = Trainer(tables, drawn_from, options, devices.in_torch(device))
        for first, last in reports:
            with devices.turn(device):
                trainer.train(first, last, int(rng.integers(2**62)))
                if is_read(first, last):
                    trainer.fetch()
            yield last / visits, model
        return

    if read_at is not None and threads == 1 and not (plain or tuned):
        from ..kernels.cpu.skipgram import train_spans

        # After each call this thread waits for the GIL, in a full room for longer than it trained.
        cuts = [0]
        for first, last in reports:
            cuts.append(last)
            if is_read(first, last) or reading * (last - cuts[0]) >= TOKENS_PER_CALL * visits:
                draws = rng.integers(2**62, size=len(cuts) - 1)
                train_spans(*tables, *drawn_from, *options, np.array(cuts), draws)
                cuts = [last]
                yield last / visits, model
        return

    train = partial(_loop(tables, tuned), *drawn_from, *options)
    threads = 1 if plain else threads
    with ExitStack() as stack:
        spread = (
            stack.enter_context(futures.ThreadPoolExecutor(threads)).map if threads > 1 else map
        )
        for first, last in reports:
            firsts, lasts = zip(*even_spans(first, last, threads), strict=True)
            seeds = rng.integers(2**62, size=len(firsts)).tolist()
            list(spread(train, firsts, lasts, seeds))
            yield last / visits, model


def device_for(device: str, tokens_read: int, vocabulary: int) -> str:
    """A batch is no larger than twice the vocabulary, so a small one cannot fill a GPU."""
    return devices.choose(device, large=tokens_read >= GPU_TOKENS and vocabulary >= GPU_VOCABULARY)


def _loop(tables: tuple[Floats, Floats], tuned: bool) -> Callable[..., None]:
    if not devices.compiles():
        from ..kernels.plain.skipgram import train_sentences

        return partial(train_sentences, *tables)
    from ..kernels.cpu import skipgram, skipgram_tuned

    if not tuned:
        return partial(skipgram.train_sentences, *tables)
    return partial(skipgram_tuned.train_sentences, *tables, (0,) * (tables[0].shape[1] // LANES))


def default_epochs(tokens: int) -> int:
    """Five for a million tokens or more; a shorter text is read more often."""
    return min(1000, max(5, round(5 * math.sqrt(1e6 / max(tokens, 1)))))


def default_min_count(tokens: int) -> int:
    return 1 if tokens < SMALL_TEXT else 3 if tokens < LARGE_TEXT else 5


def noise_table(corpus: Corpus) -> Ints:
    """Each word repeated in proportion to its chance, so that a draw is one look-up."""
    slots = min(2**24, max(2**16, 100 * len(corpus.labels)))
    edges = corpus.noise().cumsum()[:-1]
    return np.searchsorted(edges, (np.arange(slots) + 0.5) / slots).astype(np.int32)


def even_spans(first: int, last: int, parts: int) -> list[tuple[int, int]]:
    cuts = (int(first + n * ((last - first) / parts)) for n in range(parts))
    return list(pairwise(dict.fromkeys([*cuts, last])))
