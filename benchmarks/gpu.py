"""Each torch kernel beside the CPU's, on any GPU that is here."""

import os
from functools import partial
from typing import Any

import numpy as np

import engine
from engine import devices
from pages.words._shared import wikipedia

from . import deepwalk, pagerank, skipgram
from .measuring import timed


def report() -> None:
    device = os.environ.get("DEVICE") or devices.choose("auto", large=True)
    if device == "cpu":
        print("There is no GPU here. DEVICE=torch-cpu runs its kernels on the CPU, slowly.")
        return
    table = pagerank.skewed()
    names = list(range(table.shape[0]))
    tokens = [paragraph for page in wikipedia.pages() for paragraph in page]
    jobs: dict[str, Any] = {
        "PageRank, 10M links": partial(engine.pagerank, engine.Company(names, names, table)),
        "node2vec's walks": partial(engine.random_walks, deepwalk.bloggers(), length=80, q=0.25),
        "attention": partial(
            engine.attend, *np.random.default_rng(0).random((3, 8, 2048, 64), "f4")
        ),
    }
    print(f"Seconds on the CPU and on {device}, with the transfers")
    for title, job in jobs.items():
        cpu, gpu = (
            min(timed(partial(job, device=d))[0] for _ in range(2)) for d in ("cpu", device)
        )
        print(f"  {title:22}{cpu:7.2f}{gpu:7.2f}  {cpu / gpu:.1f}×", flush=True)
    for where in ("cpu", device):
        seconds, vectors = timed(partial(skipgram.ours, tokens, 1, 0, where))
        wordsim, analogies = skipgram.scores(vectors)
        print(
            f"  skip-gram on {where}: {seconds:.0f} s, WordSim {wordsim:.3f}, analogies"
            f" {analogies:.1f}%"
        )
