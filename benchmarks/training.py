"""How long each scene takes to train its toy, and to show and finish each real set."""

import time
from collections.abc import Iterator
from dataclasses import replace
from itertools import pairwise
from multiprocessing import get_context
from typing import Any

from pages import CHAPTERS
from ui.scene.contract import real_sets

SCENES = {f"{chapter.id} {scene.id}": scene for chapter in CHAPTERS for scene in chapter.scenes}


def run(name: str, changes: dict[str, Any]) -> tuple[float, float, float]:
    """Seconds to the first picture, to the last, and the longest wait for a word of progress."""
    scene = SCENES[name]
    settings, started = replace(scene.defaults, **changes), time.perf_counter()
    computed = scene.compute(settings)
    snapshots = (s.snapshot for s in computed) if isinstance(computed, Iterator) else [computed]
    first, times = 0.0, [started]
    for snapshot in snapshots:
        if snapshot is not None and not first:
            scene.draw(snapshot, settings, None)
            first = time.perf_counter() - started
        times.append(time.perf_counter())
    return first, times[-1] - started, max(b - a for a, b in pairwise(times))


def cold_and_warm(name: str) -> tuple[float, float]:
    cold = run(name, {})[1]
    # Another seed, so that nothing remembered from the first run can help.
    return cold, run(name, {"seed": 1} if hasattr(SCENES[name].defaults, "seed") else {})[1]


def report() -> None:
    # A new process for each, so that the first figure includes loading torch or the compiled loops.
    with get_context("spawn").Pool(1, maxtasksperchild=1) as pool:
        print("Seconds to train each toy: first in its process, and again (target: 3)")
        for name, scene in SCENES.items():
            if hasattr(scene.defaults, "seed"):
                print(f"  {name:20}" + "{:6.2f}{:6.2f}".format(*pool.apply(cold_and_warm, [name])))
        print("Real sets, in seconds: first picture (target: 10), finished, longest silence")
        for name, scene in SCENES.items():
            for changes in real_sets(scene) if not scene.offline else ():
                case = f"{name}, {' '.join(changes.values())}"
                print(
                    f"  {case:34}"
                    + "{:6.1f}{:7.1f}{:6.1f}".format(*pool.apply(run, [name, changes]))
                )
