"""Fetching a data set whole, or not at all."""

import gzip
import zlib
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory

from .catalogue import DataError, DataSet, File, data_folder
from .models import Model, fetch_model
from .opening import look_up

TIMEOUT = 20  # seconds of silence
CHUNK = 2**15

Watch = Callable[[float], bool | None]


def download(name: str, *, watch: Watch | None = None) -> None:
    """Fetch what is missing of a set in CATALOGUE, or of a model in MODELS, from its makers.

    `watch(done)` gets the share done, from 0 to 1, and stops the download by returning True.
    One that fails or is stopped leaves nothing behind.
    """
    wanted = look_up(name)

    def report(done: float) -> None:
        if watch and watch(done):
            raise _Stopped

    with suppress(_Stopped):
        if isinstance(wanted, Model) and wanted.missing:
            fetch_model(wanted, report)
        elif isinstance(wanted, DataSet) and wanted.missing:
            _fetch_set(wanted, report)


def _fetch_set(data: DataSet, report: Callable[[float], None]) -> None:
    files, folder = data.missing, data_folder()
    new_folders = [each for each in (folder, *folder.parents) if not each.exists()]
    try:
        folder.mkdir(parents=True, exist_ok=True)
        with TemporaryDirectory(dir=folder, prefix=".partial-") as partial:
            arrived = [_fetch(file, files, Path(partial), report) for file in files]
            for path, file in zip(arrived, files, strict=True):
                file.path.parent.mkdir(exist_ok=True)
                path.replace(file.path)
    except (OSError, EOFError, ValueError, zlib.error) as error:
        raise DataError(
            f"{data.title} could not be downloaded: {_cause(error, data.host)}. {data.by_hand()}"
        ) from error
    finally:
        for each in new_folders:
            with suppress(OSError):  # it is not empty
                each.rmdir()


class _Stopped(BaseException):
    """Not an Exception, so that no HTTP client takes it for a fault and tries again."""


@dataclass
class _Meter:
    """What pooch takes for a progress bar."""

    report: Callable[[float], None]
    expected: int
    total: int = 0  # set by pooch, if the server says
    received: int = 0

    def update(self, size: int) -> None:
        self.received += size
        self.report(min(1, self.received / (self.total or self.expected)))

    def reset(self) -> None:
        """pooch calls this once the file has arrived."""
        self.received = self.total or self.expected

    def close(self) -> None:
        pass


def _fetch(file: File, among: list[File], folder: Path, report: Callable[[float], None]) -> Path:
    import pooch

    before = sum(each.size for each in among[: among.index(file)])

    total = sum(each.size for each in among)
    path = folder / file.path.name
    meter = _Meter(lambda share: report((before + share * file.size) / total), file.size)
    pooch.HTTPDownloader(meter, CHUNK, timeout=TIMEOUT)(file.url, str(path), None)
    if file.sha256 and pooch.file_hash(str(path)) != file.sha256:
        raise ValueError("what arrived does not match its checksum")
    if path.suffix == ".gz":  # gzip has a checksum of its own, which shows a cut or a login page
        with gzip.open(path) as unpacked:
            while unpacked.read(2**20):
                pass
    return path


def _cause(error: Exception, host: str) -> str:
    from requests import exceptions

    if isinstance(error, exceptions.HTTPError) and error.response is not None:
        return f"{host} answered {error.response.status_code}"
    if isinstance(error, exceptions.ConnectionError | exceptions.Timeout):
        return f"{host} could not be reached, or fell silent"
    if isinstance(error, exceptions.RequestException | EOFError):
        return "it was cut short"
    if isinstance(error, gzip.BadGzipFile | zlib.error):
        return "what arrived is not the archive"
    if isinstance(error, OSError):
        return f"{data_folder()} cannot be written to ({error.strerror}); set COMPANY_DATA"
    return str(error)
