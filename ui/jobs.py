"""The one pool that runs every visitor's long work."""

import os
import threading
import time
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor, wait
from typing import Any

from .scene import Progress

ABANDONED_AFTER = 75.0  # seconds unwatched; a hidden tab may ask only once a minute

# One core is left for the toys.
_POOL = ThreadPoolExecutor(max(1, (os.cpu_count() or 2) - 1), thread_name_prefix="job")


class Job:
    """Runs through a compute's steps, keeping the latest. It stops when nobody is watching."""

    def __init__(self, steps: Iterator[Progress[Any]]) -> None:
        self.progress: Progress[Any] = Progress(0, "Waiting for a turn")
        self.finished = False
        self.stopped = False
        self._watched = time.monotonic()
        self._future = _POOL.submit(self._run, steps)

    @property
    def busy(self) -> bool:
        return not self.stopped and not self._future.done()

    @property
    def abandoned(self) -> bool:
        ended = self._future.done() and self._future.exception() is None
        return ended and not self.stopped and not self.finished

    def watch(self, seconds: float = 0) -> None:
        """Keep the work going, and wait this long for its end. Raises what the work raised."""
        self._watched = time.monotonic()
        if wait([self._future], seconds).done:
            self._future.result()

    def stop(self) -> None:
        self.stopped = self.busy or self.stopped

    def _run(self, steps: Iterator[Progress[Any]]) -> None:
        while self._wanted():
            step = next(steps, None)
            if step is None:
                self.finished = True
            elif not self.stopped:
                snapshot = self.progress.snapshot if step.snapshot is None else step.snapshot
                self.progress = Progress(step.done, step.doing, snapshot)

    def _wanted(self) -> bool:
        watched = time.monotonic() - self._watched < ABANDONED_AFTER
        server_is_up = threading.main_thread().is_alive()
        return watched and server_is_up and not self.stopped and not self.finished
