"""The vectors, wherever they come from, and their layout."""

from collections.abc import Generator, Iterator
from dataclasses import dataclass
from functools import cached_property

import numpy as np

import engine
import sources
from engine.arrays import Floats, unit
from engine.embedding import Vectors, index_tokens, map_layout, train_word2vec
from engine.readers import stop_words_among
from ui.draw import Atlas
from ui.scene import Progress, Upload, read_file
from ui.scene.wording import counted, credit
from ui.views.ranking import plain

from .._shared import wikipedia
from .._shared.training import Training
from .settings import MODEL, USUAL, Settings

FEWEST, MOST = 4, 25_000  # words; an analogy takes three, and its answer is a fourth
WIDTH = 100  # of a map, in its own units
SHOWN_EVERY = 0.1  # of the layout's work


@dataclass(frozen=True, eq=False)
class Space:
    labels: list[str]
    units: Floats
    receipt: str
    recipe: str  # sets `model`

    @cached_property
    def rows(self) -> dict[str, int]:
        return {label: row for row, label in enumerate(self.labels)}

    @cached_property
    def plain_rows(self) -> dict[str, int]:
        """Without case or accents. Of words that then agree, the commonest."""
        return {plain(label): row for label, row in reversed(self.rows.items())}

    @cached_property
    def by_interest(self) -> list[int]:
        """The rows, with "the" and its like last."""
        small = stop_words_among(self.labels)
        dull = [len(word) < 2 or word.lower() in small or word == "</s>" for word in self.labels]
        return sorted(range(len(dull)), key=dull.__getitem__)

    def atlas(self, places: Floats) -> Atlas:
        return Atlas([self.labels[row] for row in self.by_interest], places[self.by_interest])


@dataclass(frozen=True, eq=False)
class Mapped:
    space: Space
    places: Floats
    settled: bool

    @cached_property
    def atlas(self) -> Atlas:
        return self.space.atlas(self.places)


_PUBLIC: dict[str, Mapped] = {}  # the sample's map and the model's are the same for every visitor


def compute(settings: Settings) -> Iterator[Progress[Mapped]]:
    yield Progress(0, "Reading")
    source, training = settings.source, Training.of(settings)
    public = not settings.vectors and (source == MODEL or training == USUAL)
    if public and source in _PUBLIC:
        yield Progress(1, "Laying out the map", _PUBLIC[source])
        return
    if settings.vectors:
        space = uploaded(settings.vectors)
    else:
        space = pretrained() if source == MODEL else (yield from trained(training))
    for step in lay_out(space):
        if public and step.snapshot and step.snapshot.settled:
            _PUBLIC[source] = step.snapshot
        yield step


def lay_out(space: Space) -> Iterator[Progress[Mapped]]:
    doing, due, mapped, drawn = f"Laying out {len(space.labels):,} words", 0.0, None, None
    for done, places in map_layout(space.units):
        if places is not drawn and (done >= due or done == 1):
            scaled = places * (WIDTH / max(float(np.ptp(places, axis=0).max()), 1e-6))
            mapped = Mapped(space, scaled - scaled.mean(axis=0), done == 1)
            due, drawn = done + SHOWN_EVERY, places
        yield Progress(done, doing, mapped)


def space_of(model: Vectors, about: str, recipe: str) -> Space:
    count, dim = model.vectors.shape
    if count < FEWEST:
        raise engine.InputError(f"A map needs at least {FEWEST} different words. Add some more.")
    cut = f" Only the first {MOST:,} are mapped and searched." if count > MOST else ""
    receipt = f"{about} {count:,} embeddings of {dim:,} dimensions.{cut}"
    return Space(model.labels[:MOST], unit(model.vectors[:MOST]), receipt, recipe)


def uploaded(file: Upload) -> Space:
    model = read_file(engine.read_vectors, file)
    return space_of(model, "From your upload:", f"model = engine.read_vectors({file.name!r})")


def pretrained() -> Space:
    return space_of(
        Vectors.from_table(*sources.word_vectors(MODEL)),
        f"{credit(MODEL)} The whole words in its input table, centred on their mean:",
        f"model = engine.Vectors.from_table(*sources.word_vectors({MODEL!r}))",
    )


def trained(training: Training) -> Generator[Progress[Mapped], None, Space]:
    if training.text is None:
        pages = wikipedia.Text()
        for read in pages.read():
            yield Progress(min(1, read / wikipedia.PAGES), f"Reading page {read:,}")
        text, about = pages.so_far(), f"{credit(wikipedia.ID)} {counted(read, 'page')}"
    else:
        sentences, about, _ = training.read()
        text = index_tokens(sentences)
    options = training.options(text)
    steps = train_word2vec(text, **options, read_at=[1])
    _, model = next(steps)
    for done, _ in steps:
        yield Progress(done, "Training")
    return space_of(model, f"{about}, from which word2vec learned", training.recipe(options))
