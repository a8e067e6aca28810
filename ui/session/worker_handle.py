"""The server's end of one worker process: it starts it, gives it a job, and hears its reports."""

import logging
import os
import subprocess
import sys
import threading
import time
import weakref
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from pathlib import Path
from queue import SimpleQueue
from typing import IO, Any

from ..scene.settings import Upload
from . import parcels
from .jobs import Job, Visitor, WorkLost

ROOT = Path(__file__).parents[2]
GRACE = 0.5  # seconds for stopped work to reach a yield, which saves its warm worker
DIED = "The process that did this work ended before it had finished. Your settings are kept."

log = logging.getLogger(__name__)


def most_memory() -> int:
    """Of one worker, in bytes."""
    return int(os.environ.get("COMPANY_WORKER_MB") or 4000) * 10**6


def _too_large() -> WorkLost:
    return WorkLost(
        f"This needs more than the {most_memory() // 10**6:,} MB of memory that one job may have."
        " Use a smaller part of the data, or smaller settings."
    )


class Worker:
    """Two threads wait on its pipes, so no method waits. `changed` is called when a job ends."""

    def __init__(self, changed: Callable[[], None]) -> None:
        self.job: Job | None = None
        self.last_kind: object = None
        self.idle_since = time.monotonic()
        self.stop_by: float | None = None  # set while its job is being stopped
        self.gone = False  # or going: it takes no more work
        self.pid = 0  # once it has started; on Windows, not that of the launcher
        self._changed = changed
        self._uploads: dict[int, weakref.ref[Upload]] = {}  # those that it holds, by their ids
        self._visitor = 0  # the id of the latest
        self._orders = SimpleQueue[Callable[[], bytes] | None]()
        self._process: subprocess.Popen[bytes] | None = None
        self._lock = threading.Lock()
        self._asked = False
        self._snapshot: Any = None  # the last that it sent, whose parts the next may name
        self._why: Exception = WorkLost(DIED)
        self.thread = threading.Thread(target=self._live, name="worker", daemon=True)
        self.thread.start()

    def holds(self, upload: Upload) -> bool:
        return id(upload) in self._uploads and self._uploads[id(upload)]() is upload

    def is_free_for(self, visitor: Visitor) -> bool:
        """It holds no other visitor's file."""
        return not self._uploads or self._visitor == id(visitor)

    @property
    def holds_a_dropped_file(self) -> bool:
        return any(upload() is None for upload in self._uploads.values())

    def take(self, job: Job) -> None:
        assert job.call
        uploads = {id(upload): upload for upload in job.call.uploads}
        known = {key: key for key, upload in uploads.items() if self.holds(upload)}
        self._uploads = {key: weakref.ref(upload) for key, upload in uploads.items()}
        self._visitor = id(job.visitor)
        with self._lock:
            self.job, self.last_kind, self.stop_by, self._asked = job, job.kind, None, False
            self._orders.put(partial(parcels.pack, (uploads, job.call, job.notes), known))
        if self.gone:  # it died just now
            self._end_job(self._why)

    def ask_for_a_snapshot(self) -> None:
        if not self._asked:
            self._asked = True
            self._orders.put(lambda: b"show")

    def stop(self) -> None:
        """At the next yield, or else by force when it is told again after `GRACE`."""
        if self.stop_by is None:
            self.stop_by = time.monotonic() + GRACE
            self._orders.put(lambda: b"stop")
        elif time.monotonic() > self.stop_by:
            self.kill()

    def keep_within_memory(self) -> None:
        """Measured from outside, which works on every system and inside any native call."""
        import psutil

        with suppress(psutil.Error):
            held = psutil.Process(self.pid).memory_info().rss if self.pid else 0
            if held > most_memory() / (1 if self.job else 2):  # the next job must have room
                self.kill(_too_large())

    def kill(self, why: Exception | None = None) -> None:
        self.gone, self._why = True, why or self._why
        if self._process:
            self._process.kill()

    def _live(self) -> None:
        """This thread starts the process, since Linux ends it when that thread ends."""
        try:
            with _start() as process:
                self._process = process
                assert process.stdin and process.stdout
                threading.Thread(target=self._write, args=[process.stdin], daemon=True).start()
                try:
                    reports = parcels.arriving(process.stdout)
                    self.pid = 0 if self.gone else int(next(reports, 0))
                    for report in reports if self.pid else ():
                        self._hear(report)
                        del report  # or a large one would stay until the next
                finally:
                    self.kill()
        except BrokenPipeError:
            pass  # an order was on its way
        except Exception:
            log.exception("A worker failed")
        self.gone = True
        self._orders.put(None)
        self._end_job(self._why)

    def _write(self, pipe: IO[bytes]) -> None:
        while order := self._orders.get():
            try:
                parcel = order()
            except Exception as error:
                self.kill(error)
                return
            with suppress(OSError, ValueError):  # it has died, as `_live` finds too
                parcels.send(pipe, parcel)
            del order, parcel  # they hold the upload

    def _hear(self, report: bytes) -> None:
        job = self.job
        assert job and job.call
        inputs = job.call.inputs

        def find(name: tuple[str, Any]) -> Any:
            source, at = name
            return inputs[at] if source == "given" else parcels.part_at(self._snapshot, at)

        kind, step, notes, error, job.spent = parcels.unpack(report, find)
        vars(job.notes).update(vars(notes))
        if step and step.snapshot is not None:
            self._snapshot, self._asked = step.snapshot, False
        if step:
            job.advance(step)
        if isinstance(error, MemoryError):
            self.kill(_too_large())
        elif kind == "end":
            self._end_job(error)

    def _end_job(self, error: Exception | None) -> None:
        with self._lock:
            job, stopped = self.job, self.stop_by is not None
            self.idle_since, self._snapshot, self.job = time.monotonic(), None, None
        if job:
            if not stopped:
                job.conclude(error)
            job.end()
        self._changed()


def _start() -> "subprocess.Popen[bytes]":
    """Not with multiprocessing, whose child would import the server's main script."""
    paths = os.pathsep.join(filter(None, [str(ROOT), os.environ.get("PYTHONPATH")]))
    niceness = int(os.environ.get("COMPANY_WORKER_NICE") or 10)
    process = subprocess.Popen(
        [sys.executable, "-P", "-m", "ui.session.worker"],
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        env=os.environ | {"PYTHONPATH": paths},
        creationflags=getattr(subprocess, "BELOW_NORMAL_PRIORITY_CLASS", 0) if niceness else 0,
    )
    if sys.platform != "win32":
        with suppress(OSError):
            os.setpriority(os.PRIO_PROCESS, process.pid, os.nice(0) + niceness)
            if niceness and sys.platform == "linux":  # niceness alone makes a waking thread wait
                os.sched_setscheduler(process.pid, os.SCHED_IDLE, os.sched_param(0))
    return process
