"""Which panels share the stage in each step, and the room that each gets."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Screen:
    """The room that the stage has for its panels, in its own pixels."""

    width: int = 900
    height: int = 350
    builds: bool = False  # a panel appears only when a step has named it, as in a talk
