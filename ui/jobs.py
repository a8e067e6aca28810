"""The one pool that runs every visitor's long work."""

import os
import threading
import time
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from typing import Any

from .scene import Progress

TURN = 0.2  # seconds
ABANDONED_AFTER = 75.0  # seconds unwatched; a hidden tab may ask only once a minute

# One core is left for the toys. A job keeps to one core, so torch, loaded later, must as well.
os.environ.setdefault("OMP_NUM_THREADS", "1")
_POOL = ThreadPoolExecutor(max(1, (os.cpu_count() or 2) - 1), thread_name_prefix="job")


class Job:
    """Runs through a compute's steps, keeping the latest. It stops when nobody is watching."""

    def __init__(self, steps: Iterator[Progress[Any]]) -> None:
        self.progress: Progress[Any] = Progress(0, "Waiting for a turn")
        self.finished = False
        self.stopped = False
        self._error: Exception | None = None
        self._ended = threading.Event()
        self._watched = time.monotonic()
        _POOL.submit(self._take_turn, steps)

    @property
    def abandoned(self) -> bool:
        return self._ended.is_set() and not (self.stopped or self.finished or self._error)

    def watch(self, seconds: float = 0) -> None:
        """Keep the work going, and wait this long for its end. Raises what the work raised."""
        self._watched = time.monotonic()
        if self._ended.wait(seconds) and self._error:
            raise self._error

    def stop(self) -> None:
        self.stopped = not self.finished

    def _take_turn(self, steps: Iterator[Progress[Any]]) -> None:
        """Work a little, then go to the back of the queue: a book must not hold up a toy."""
        deadline = time.monotonic() + TURN
        try:
            while self._wanted() and time.monotonic() < deadline:
                self._keep(next(steps, None))
            if self._wanted():
                _POOL.submit(self._take_turn, steps)
                return
        except Exception as error:
            self._error = error
        self._ended.set()

    def _keep(self, step: Progress[Any] | None) -> None:
        if self.stopped:
            return
        if step is None:
            self.finished = True
        else:
            carried = replace(self.progress, done=step.done, doing=step.doing)
            self.progress = carried if step.snapshot is None else step

    def _wanted(self) -> bool:
        watched = time.monotonic() - self._watched < ABANDONED_AFTER
        return watched and not self.stopped and not self.finished
