"""How soon Words `corpus` on Wikipedia shows sensible neighbours for "tea"."""

import time

from pages.words._shared import wikipedia
from pages.words.corpus import scene as corpus

DRINKS_AND_CROPS = {"coffee", "cocoa", "teas", "chocolate", "beer", "wine", "sugar", "rice", "milk"}
ENOUGH, NEAREST = 3, 8


def report() -> None:
    settings = corpus.Settings(data=wikipedia.ID)
    started, training, shown, sensible = time.perf_counter(), 0.0, None, ""
    for progress in corpus.compute(settings):
        now = time.perf_counter()
        if progress.doing != "Training" or not progress.snapshot:
            training = now
        elif progress.snapshot.model is not shown:
            shown = progress.snapshot.model
            nearest = [word for word, _ in shown.nearest("tea", NEAREST)]
            if not sensible and len(DRINKS_AND_CROPS.intersection(nearest)) >= ENOUGH:
                sensible = f"after {now - training:.1f} s of training: {', '.join(nearest)}"
    print(f"Words corpus on Wikispeedia (target: 20 s). Reading takes {training - started:.1f} s")
    print(f"  {ENOUGH} drinks or crops among tea's nearest {NEAREST}: {sensible or 'never'}")
    print(f"  finished after {now - training:.1f} s of training: {', '.join(nearest)}")
