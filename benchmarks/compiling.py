"""What the first call of each compiled loop costs: after installing, and in each later process."""

import os
from tempfile import TemporaryDirectory

import numpy as np

import engine

from .measuring import afresh, timed


def first_call(tool: str) -> float:
    """Seconds beyond a second call, on a job just large enough for the tuned loop."""
    web = engine.Company.from_links(
        np.random.default_rng(0).integers(5000, size=(110_000, 2)).tolist()
    )
    text = [list(range(1000))] * 1000
    work = {
        "PageRank": lambda: engine.pagerank(web),
        "skip-gram": lambda: engine.word2vec(text, window=1, negatives=1, epochs=1),
        "attention": lambda: engine.attend(*np.ones((3, 1000, 8), np.float32)),
        "walks": lambda: engine.random_walks(web, walks=1, length=3, p=2),
    }[tool]
    return timed(work)[0] - timed(work)[0]


def report() -> None:
    print("The first call, with importing Numba")
    for tool in ("PageRank", "skip-gram", "attention", "walks"):
        with TemporaryDirectory() as empty:
            os.environ["NUMBA_CACHE_DIR"] = empty
            cold, cached = afresh(first_call, tool), afresh(first_call, tool)
            del os.environ["NUMBA_CACHE_DIR"]
        print(f"  {tool:10}{cold:4.1f} s to compile, then {cached:.1f} s in each process")
