"""Downloads that the host has asked for. The data is public, so all visitors share it."""

import threading
from dataclasses import dataclass

import sources
from sources import BadSentence, look_up

from ..scene.contract import Progress
from .connection import Connection

ASK_THE_HOST = "Ask the host to download it. Only their computer can."
UNDER_WAY = "The host is downloading it now."
HOSTS_FAULT = "The host’s computer cannot open this. Ask the host to try it, and see why."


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


def start(name: str, connection: Connection) -> None:
    if not connection.is_host():
        return
    with _starting:
        if name not in _latest or not _latest[name].running:
            _latest[name] = Download(name)


def stop(name: str, connection: Connection) -> None:
    if name in _latest and connection.is_host():
        _latest[name].stopped = True


def explain(error: Exception, connection: Connection) -> str:
    """An error as this visitor may read it. Those about the host's files name their paths."""
    about_files = isinstance(error, sources.DataError) and not isinstance(error, BadSentence)
    return HOSTS_FAULT if about_files and not connection.is_host() else str(error)


def offer(name: str, connection: Connection) -> Offer:
    data, download = look_up(name), _latest.get(name)
    progress = download.progress if download and download.running else None
    error = download.error if download else ""
    facts = {
        "Size": f"About {data.size}, from {data.host}",
        "Credit": data.credit,
        "Terms": data.terms,
    }
    if not connection.is_host():  # neither the folder nor the error, which names it
        if data.missing:
            facts["Not here"] = UNDER_WAY if progress else ASK_THE_HOST
        return Offer(data.title, data.about, facts, "Look again", "", None)
    facts["Kept in"] = data.kept_in
    button = "Try again" if error else f"Download {data.size}"
    return Offer(data.title, data.about, facts, button, error, progress)
