"""Every scene, for the tests that cover them all."""

from collections import deque
from dataclasses import replace
from functools import lru_cache
from inspect import isgeneratorfunction

import pytest

import pages
from ui.scene import Chapter

from .running import documented_scene

CHAPTERS = [*pages.CHAPTERS, Chapter("docs", "Docs", [documented_scene()])]


def remembering(scene):
    """The scene, training once for each of its settings however many tests ask."""
    if not isgeneratorfunction(scene.compute):
        return scene

    @lru_cache(16)
    def last_result(settings):
        return deque((step for step in scene.compute(settings) if step.snapshot is not None), 1)

    def compute(settings):
        yield from last_result(settings)

    return replace(scene, compute=compute)


ORIGINALS = {f"{chapter.id}-{scene.id}": scene for chapter in CHAPTERS for scene in chapter.scenes}
SCENES = {name: remembering(scene) for name, scene in ORIGINALS.items()}
# A scene's tests run together and in one process, where its training is remembered.
every_scene = pytest.mark.parametrize(
    "scene",
    [pytest.param(s, id=name, marks=pytest.mark.xdist_group(name)) for name, s in SCENES.items()],
)
