"""DeepWalk's test: how well do a few bloggers' vectors and groups predict everyone else's?"""

import warnings
from collections.abc import Sequence

import numpy as np
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import f1_score
from sklearn.model_selection import KFold
from sklearn.multiclass import OneVsRestClassifier

import sources
from engine.arrays import Floats, Ints

SPLITS, FOLDS = 10, 3


def f1_scores(
    vectors: Floats, labelled: float, splits: int = SPLITS, c_from: Sequence[float] = (1.0,)
) -> Floats:
    """Mean Micro-F1 and Macro-F1 in %. Each split picks its C by folds of its labelled part."""
    groups, rng, scores = sources.blogcatalog().groups.toarray() > 0, np.random.default_rng(0), []

    def score(c: float, known: Ints, hidden: Ints) -> list[float]:
        with warnings.catch_warnings():
            warnings.filterwarnings("ignore", "Label not")  # a small group with nobody labelled
            model = OneVsRestClassifier(LogisticRegression(C=c, max_iter=500))
            chances = model.fit(vectors[known], groups[known]).predict_proba(vectors[hidden])
        # As in the paper, a blogger is given as many groups as they really have.
        guessed = (-chances).argsort(axis=1).argsort(axis=1) < groups[hidden].sum(axis=1)[:, None]
        return [
            f1_score(groups[hidden], guessed, average=average, zero_division=0)
            for average in ("micro", "macro")
        ]

    def best_c(known: Ints) -> float:
        folds = [(known[most], known[rest]) for most, rest in KFold(FOLDS).split(known)]
        return max(c_from, key=lambda c: sum(score(c, *fold)[0] for fold in folds))

    for _ in range(splits):
        known, hidden = np.split(rng.permutation(len(groups)), [int(labelled * len(groups))])
        scores.append(score(best_c(known) if len(c_from) > 1 else c_from[0], known, hidden))
    means: Floats = 100 * np.mean(scores, axis=0)
    return means
