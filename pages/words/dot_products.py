"""A dot product as arithmetic: its largest terms, and the rest together."""

import numpy as np

from engine.arrays import Floats
from ui.picture import Term
from ui.scene.wording import product


def dot_terms(a: Floats, b: Floats, shown: int) -> list[Term]:
    """`a` and `b` are (frames, dimensions). The last frame chooses which terms are written out."""
    parts = a * b
    largest = np.argsort(-np.abs(parts[-1]))
    terms = [
        Term(f"dimension {d + 1}", list(map(product, a[:, d], b[:, d])), parts[:, d])
        for d in largest[:shown]
    ]
    if len(rest := largest[shown:]):
        terms.append(Term(f"the other {len(rest)}", "", parts[:, rest].sum(axis=1)))
    return terms
