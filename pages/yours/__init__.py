"""Yours: the reader's own file, and all three questions."""

from ui.scene.contract import Chapter

from . import ask

CHAPTER = Chapter("yours", "Yours", core=[ask.SCENE])
