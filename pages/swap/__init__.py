"""Swap: any tool on any table."""

from ui.scene import Chapter, Source

from . import deepwalk, follow, gat, textrank

CHAPTER = Chapter(
    "swap",
    "Swap",
    core=[deepwalk.SCENE],
    deeper=[textrank.SCENE, gat.SCENE, follow.SCENE],
    reading=[Source("Perozzi, Al-Rfou and Skiena, *DeepWalk* (2014)")],
)
