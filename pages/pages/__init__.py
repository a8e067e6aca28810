"""Pages, 1998: who matters?"""

from ui.scene.contract import Chapter, Door
from ui.views.ranking import BRIN_AND_PAGE

from . import real, settle, surfer, traps

CHAPTER = Chapter(
    "pages",
    "Pages",
    core=[settle.SCENE],
    deeper=[traps.SCENE, surfer.SCENE, real.SCENE],
    accent="pages",
    door=Door("Who matters?", "Pass it around until it settles: PageRank", settle.preview),
    reading=[BRIN_AND_PAGE],
)
