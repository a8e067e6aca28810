"""The Office: what each of the three tools says about a person."""

from ui.scene.contract import Chapter

from . import alike, job, matters

CHAPTER = Chapter("office", "Office", core=[matters.SCENE, alike.SCENE, job.SCENE])
