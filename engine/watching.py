"""Running a job's steps for a caller who may watch them, and stop them."""

from collections.abc import Callable, Iterable
from typing import TypeVar

Result = TypeVar("Result")


def watched(
    steps: Iterable[tuple[float, Result]], watch: Callable[[float, Result], bool | None] | None
) -> Result:
    """The last result, or the one at which `watch` returns True. It is not shown the start."""
    for done, result in steps:
        if watch and done > 0 and watch(done, result):
            break
    return result
