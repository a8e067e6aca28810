"""Order: how to stand for the words so far, from an average to causal attention."""

from ui.scene.contract import Chapter

from . import batch, ladder, predict
from .common import HEWITT

CHAPTER = Chapter(
    "order",
    "Order",
    core=[],
    deeper=[ladder.SCENE, batch.SCENE, predict.SCENE],
    accent="masks",
    reading=[HEWITT],
)
