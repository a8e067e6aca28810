"""Yours: the reader's own file, and all three questions."""

from ui.scene import Chapter

from . import ask

CHAPTER = Chapter("yours", "Yours", core=[ask.SCENE])
