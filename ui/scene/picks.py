"""A mark carries its explanation: the arithmetic that a click on it opens."""

from collections.abc import Callable
from dataclasses import dataclass, field
from functools import partial
from numbers import Integral
from typing import TYPE_CHECKING, ParamSpec

if TYPE_CHECKING:
    from .picture import Working

P = ParamSpec("P")
Selection = tuple[str, ...]


@dataclass(frozen=True)
class Pick:
    selection: Selection  # links and talk files store it, so it must not change
    explain: Callable[[], "Working"] = field(compare=False)

    def named(self, *selection: str) -> "Pick":
        """The same explanation, for a mark that is selected under another name."""
        return Pick(selection, self.explain)


def explains(kind: str) -> Callable[[Callable[P, "Working"]], Callable[P, Pick]]:
    """Makes a function that gives arithmetic give a `Pick` instead, which runs it when clicked.

    The selection is `kind`, then each positional argument that is a string or a whole number.
    """

    def decorate(working: Callable[P, "Working"]) -> Callable[P, Pick]:
        def pick(*arguments: P.args, **keywords: P.kwargs) -> Pick:
            names = (str(each) for each in arguments if isinstance(each, str | Integral))
            return Pick((kind, *names), partial(working, *arguments, **keywords))

        return pick

    return decorate
