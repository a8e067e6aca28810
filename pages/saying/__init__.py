"""Home: the saying, taken at its word."""

from ui.scene.contract import Chapter

from . import table

CHAPTER = Chapter("saying", "Saying", core=[table.SCENE])
