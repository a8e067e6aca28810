"""Order: how to stand for the words so far, from an average to causal attention."""

from ui.scene.contract import Chapter

from . import ladder, predict
from ._shared.sentences import HEWITT
from .batch import scene as batch

CHAPTER = Chapter(
    "order",
    "Order",
    core=[],
    deeper=[ladder.SCENE, batch.SCENE, predict.SCENE],
    accent="masks",
    reading=[HEWITT],
)
