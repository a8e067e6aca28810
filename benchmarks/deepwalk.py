"""DeepWalk and node2vec on BlogCatalog, walks and training, beside PecanPy with gensim."""

import json
import os
import subprocess
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory
from typing import Any

import numpy as np
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import f1_score
from sklearn.multiclass import OneVsRestClassifier

import engine
import sources
from engine.arrays import Floats

from .measuring import afresh, megabytes_now, peak_megabytes, timed, times_as_fast

RUNS = int(os.environ.get("RUNS", 3))
SPLITS = 10
PEER = Path(os.environ.get("PECANPY", Path(__file__).parents[1] / ".venv-pecanpy/bin/python"))
USUAL = dict(dim=128, walks=10, length=80, window=10, threads=2)  # node2vec's, and PecanPy's

Run = tuple[float, float, Floats]  # seconds, megabytes, and each blogger's vector


def f1_scores(features: Any, labelled: float, splits: int = SPLITS) -> Floats:
    """Mean Micro-F1 and Macro-F1 in %. As in the paper, a blogger gets their top k true count."""
    groups, rng, scores = sources.blogcatalog().groups.toarray() > 0, np.random.default_rng(0), []
    for _ in range(splits):
        known, hidden = np.split(rng.permutation(len(groups)), [int(labelled * len(groups))])
        model = OneVsRestClassifier(LogisticRegression(max_iter=500))
        chances = model.fit(features[known], groups[known]).predict_proba(features[hidden])
        guessed = (-chances).argsort(axis=1).argsort(axis=1) < groups[hidden].sum(axis=1)[:, None]
        scores.append([f1_score(groups[hidden], guessed, average=a) for a in ("micro", "macro")])
    means: Floats = 100 * np.mean(scores, axis=0)
    return means


def bloggers() -> engine.Company:
    data = sources.blogcatalog()
    links = np.vstack([data.links, data.links[:, ::-1]]).tolist()
    return engine.Company.from_links(links, range(data.groups.shape[0]))


def ours(options: dict[str, Any]) -> Run:
    web, options = bloggers(), options | dict(epochs=1, subsample=1e-3, device="cpu")
    brief: dict[str, Any] = options | dict(walks=3, length=40, window=1)
    engine.deepwalk(web, **brief)  # loads the loops
    before = megabytes_now()
    seconds, model = timed(lambda: engine.deepwalk(web, **options))
    return seconds, peak_megabytes() - before, model.vectors[np.argsort(model.labels)]


def pecanpy(options: dict[str, Any]) -> Run:
    with TemporaryDirectory() as folder:
        links, vectors = Path(folder, "links.tsv"), Path(folder, "vectors.npy")
        np.savetxt(links, sources.blogcatalog().links, "%d", "\t")
        script = Path(__file__).with_name("pecanpy_peer.py")
        threads = {"NUMBA_NUM_THREADS": str(options["threads"]), "OPENBLAS_NUM_THREADS": "1"}
        command = [*map(str, (PEER, script, links, vectors)), json.dumps(options)]
        printed = subprocess.check_output(command, env=os.environ | threads)
        seconds, megabytes = json.loads(printed)
        return seconds, megabytes, np.load(vectors)


def report() -> None:
    if not PEER.exists():
        print("deepwalk needs PecanPy's environment, which `make bench` builds.")
        return
    print(f"BlogCatalog, {USUAL}: medians (target: 3× at the same F1)")
    for title, leaning in (("DeepWalk", 1), ("node2vec", 0.25)):
        options = [USUAL | dict(p=leaning, q=leaning, seed=seed) for seed in range(RUNS)]
        own, theirs = zip(*((afresh(ours, each), pecanpy(each)) for each in options), strict=True)
        for name, runs in (("ours", own), ("PecanPy", theirs)):
            seconds, megabytes, vectors = zip(*runs, strict=True)
            micro, macro = np.median([f1_scores(each, 0.5, 3) for each in vectors], axis=0)
            print(
                f"  {title} {name:8}{median(seconds):6.1f} s{median(megabytes):5.0f} MB more"
                f"  F1 with half labelled: Micro {micro:.1f}, Macro {macro:.1f}"
            )
        print(f"  {times_as_fast([r[0] for r in own], [r[0] for r in theirs])}", flush=True)
