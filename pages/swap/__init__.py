"""Swap: any tool on any table."""

from ui.scene.contract import Chapter, Source

from . import deepwalk, follow, gat, grid, textrank
from .graphrec import scene as graphrec

CHAPTER = Chapter(
    "swap",
    "Swap",
    core=[grid.SCENE],
    deeper=[deepwalk.SCENE, textrank.SCENE, gat.SCENE, follow.SCENE, graphrec.SCENE],
    reading=[Source("Perozzi, Al-Rfou and Skiena, *DeepWalk* (2014)")],
)
