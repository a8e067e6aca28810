"""One way to compile a kernel."""

from collections.abc import Callable
from contextlib import suppress
from typing import Any, TypeVar, cast

from ...devices import compiles

Kernel = TypeVar("Kernel", bound=Callable[..., Any])


def compiled(function: Kernel) -> Kernel:
    """Compile on first call, without the GIL, so that visitors' threads run side by side."""
    if not compiles():
        return function  # scenes still quote its source
    from numba import njit

    from .cache import ForgivingCache

    # This package loads as `engine` and as `company_you_keep.engine`. Numba names its cache files
    # by __qualname__, and one written under the other name crashes on load.
    function.__qualname__ = f"{function.__module__}.{function.__qualname__}"
    kernel: Any = njit(function, nogil=True, fastmath=True, forceinline=True)
    with suppress(RuntimeError, OSError):  # no folder is writable
        kernel._cache = ForgivingCache(function)  # where `cache=True` would put Numba's own
    return cast(Kernel, kernel)
