"""What a scene's `draw` returns: panels of marks, a caption a frame, and opened arithmetic."""

from collections.abc import Sequence
from dataclasses import dataclass

from .marks import Edit, Mark, Selection, Track, Words

STAGE_WIDTH = 900  # panels' widths add up to this; the stage scales them to the window
STAGE_HEIGHT = 350
WORKING_WIDTH = 380
MOST_FRAMES = 120


@dataclass(frozen=True)
class Camera:
    """Puts the plane's origin at pixel (x, y), with y pointing up and equal axes."""

    x: Track
    y: Track
    scale: Track  # pixels a unit


@dataclass(frozen=True)
class Panel:
    key: str
    width: float
    marks: Sequence[Mark]
    title: Words = ""
    hint: Words = ""  # small print along the bottom: how to touch it, or how to read it
    height: float = STAGE_HEIGHT
    camera: Camera | None = None
    add: Edit | None = None  # a double-click on empty space reports the place


@dataclass(frozen=True)
class Term:
    """A term is left out of the frames in which its label is empty."""

    label: Words
    how: Words
    value: Track


@dataclass(frozen=True)
class Sum:
    """Terms that add up to `total` in every frame. The total comes from the engine."""

    terms: Sequence[Term]
    label: Words
    total: Track


@dataclass(frozen=True)
class Button:
    label: str
    edit: Edit
    asks: str | None = None  # if set, opens a box holding this text first


@dataclass(frozen=True)
class Working:
    """The arithmetic behind the selected mark."""

    title: Words
    sums: Sequence[Sum] = ()
    note: Words = ""
    panel: Panel | None = None
    buttons: Sequence[Button] = ()


@dataclass(frozen=True)
class Part:
    """A stretch of running text."""

    words: str
    lit: bool = False
    pick: Selection = ()


@dataclass(frozen=True)
class Picture:
    panels: Sequence[Panel]
    captions: Sequence[str]  # one for each frame
    alt: str
    steps: Words = ""  # the name of each frame, beside the scrubber
    seconds: Track = 1.0  # how long each frame takes to arrive and be read
    working: Working | None = None
    receipt: str = ""  # where the data came from, and what was left out
    accent: str = ""  # where a scene turns from one tool to another
    passage: Sequence[Part] = ()  # text that is too long for a panel, under the transport

    @property
    def frames(self) -> int:
        return len(self.captions)
