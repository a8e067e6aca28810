"""Pictures of a fixed size, for the scenes that are not yet drawn with ui.draw."""
# ruff: noqa: ANN

from collections.abc import Sequence
from dataclasses import dataclass

from .scene import picture
from .scene.mark import Camera, Edit, Mark, Words
from .scene.picks import Selection
from .scene.picture import MOST_FRAMES, Button, Sum, Term, Working
from .scene.steps import Step, Steps

__all__ = ["MOST_FRAMES", "Button", "Camera", "Sum", "Term", "Working"]
STAGE_WIDTH, STAGE_HEIGHT, WORKING_WIDTH = 900, 350, 380


class Panel(picture.Panel):
    def __init__(
        self,
        key: str,
        width: float,
        marks: Sequence[Mark],
        title: Words = "",
        hint: Words = "",
        height: float = 350,
        camera: Camera | None = None,
        add: Edit | None = None,
    ) -> None:
        super().__init__(
            key, lambda _: [*marks, *filter(None, [camera])], title, hint, width, height, add
        )
        vars(self).update(key=key, marks=marks, camera=camera)


@dataclass(frozen=True)
class Part:
    words: str
    lit: bool = False
    pick: Selection = ()


class Picture(picture.Picture):
    def __init__(
        self,
        panels,
        captions,
        alt,
        steps="",
        seconds=1.0,
        working=None,
        receipt="",
        accent="",
        passage=(),
        labels="",
    ):  # type: ignore
        if not isinstance(steps, Steps):
            steps, labels = Steps(Step("", seconds=seconds)), steps
        super().__init__(panels, captions, alt, steps, labels, working, receipt, accent, passage)
