"""DeepWalk and node2vec on BlogCatalog, walks and training, beside PecanPy with gensim."""

import json
import os
import subprocess
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory
from typing import Any

import numpy as np

import engine
import sources
from engine.arrays import Floats

from .blog_groups import f1_scores
from .measuring import afresh, megabytes_now, peak_megabytes, timed, times_as_fast

RUNS = int(os.environ.get("RUNS", 3))
PEER = Path(os.environ.get("PECANPY", Path(__file__).parents[1] / ".venv-pecanpy/bin/python"))
USUAL = dict(dim=128, walks=10, length=80, window=10, threads=2)  # node2vec's, and PecanPy's

Run = tuple[float, float, Floats]  # seconds, megabytes, and each blogger's vector


def bloggers() -> engine.Company:
    data = sources.blogcatalog()
    links = np.vstack([data.links, data.links[:, ::-1]]).tolist()
    return engine.Company.from_links(links, range(data.groups.shape[0]))


def ours(options: dict[str, Any]) -> Run:
    web, options = bloggers(), {"epochs": 1, "subsample": 1e-3, "device": "cpu", **options}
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
