"""Products of vectors on the plane: the engine's cosine, and the terms to check it against."""

import numpy as np
from numpy.typing import ArrayLike

from engine.arrays import Floats
from engine.embedding import Vectors
from ui.scene import Term
from ui.scene.wording import product


def cosine(first: Floats, second: ArrayLike) -> Floats:
    """For each frame of `first` (frames, 2), as a trained model would give it."""
    pairs = np.stack(np.broadcast_arrays(first, second), axis=1)
    return np.array([Vectors([0, 1], pair, pair).nearest(0)[0][1] for pair in pairs])


def axis_terms(first: Floats, second: Floats) -> list[Term]:
    """A dot product, written out. Both are (frames, 2)."""
    return [
        Term(name, list(map(product, a, b)), a * b)
        for name, a, b in zip(("across", "up"), first.T, second.T, strict=True)
    ]
