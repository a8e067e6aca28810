"""Swap: any tool on any table."""

from ui.scene import Chapter, Source

from . import deepwalk, textrank
from .follow import scene as follow
from .gat import scene as gat
from .graphrec import scene as graphrec
from .grid import scene as grid

CHAPTER = Chapter(
    "swap",
    "Swap",
    core=[grid.SCENE],
    deeper=[deepwalk.SCENE, textrank.SCENE, gat.SCENE, follow.SCENE, graphrec.SCENE],
    reading=[Source("Perozzi, Al-Rfou and Skiena, *DeepWalk* (2014)")],
)
