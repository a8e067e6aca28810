"""Downloads that a reader has asked for. The data is public, so all visitors share them."""

import threading
from dataclasses import dataclass

import sources
from sources.opening import look_up

from .scene import Progress


class Download:
    """Runs in a thread of its own: waiting on a network must not take a turn in the job pool."""

    def __init__(self, name: str) -> None:
        self.progress: Progress[None] = Progress(0, f"Downloading {look_up(name).title}")
        self.error = ""
        self.stopped = False
        self.thread = threading.Thread(target=self._run, args=(name,), name="download")
        self.thread.start()

    @property
    def running(self) -> bool:
        return self.thread.is_alive() and not self.stopped

    def _run(self, name: str) -> None:
        try:
            sources.download(name, watch=self._watch)
        except sources.DataError as error:
            self.error = "" if self.stopped else str(error)

    def _watch(self, done: float) -> bool:
        self.progress = Progress(done, self.progress.doing)
        # Stopping at exit, rather than being cut off as a daemon, lets it clear up.
        return self.stopped or not threading.main_thread().is_alive()


@dataclass(frozen=True)
class Offer:
    """What a reader is told before deciding, and how the download stands."""

    title: str
    about: str
    facts: dict[str, str]
    button: str
    error: str
    progress: Progress[None] | None


_latest: dict[str, Download] = {}
_starting = threading.Lock()


def start(name: str) -> None:
    with _starting:
        if name not in _latest or not _latest[name].running:
            _latest[name] = Download(name)


def stop(name: str) -> None:
    if name in _latest:
        _latest[name].stopped = True


def offer(name: str) -> Offer:
    data, download = look_up(name), _latest.get(name)
    progress = download.progress if download and download.running else None
    error = download.error if download else ""
    facts = {
        "Size": f"About {data.size}, from {data.host}",
        "Credit": data.credit,
        "Terms": data.terms,
        "Kept in": data.kept_in,
    }
    button = "Try again" if error else f"Download {data.size}"
    return Offer(data.title, data.about, facts, button, error, progress)
