"""Opening a data set's files, with one message for a set that is absent and one for damage."""

import tarfile
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from .catalogue import CATALOGUE, DataError, DataSet
from .models import MODELS, Model


def look_up(name: str) -> DataSet | Model:
    known: dict[str, DataSet | Model] = {**CATALOGUE, **MODELS}
    if name not in known:
        raise DataError(f"There is nothing called “{name}”. Choose from {', '.join(known)}.")
    return known[name]


class NotDownloaded(DataError):
    def __init__(self, name: str) -> None:
        self.name = name
        data = look_up(name)
        super().__init__(f"{data.title} is not here yet: call download({name!r}). {data.by_hand()}")


@contextmanager
def opened(name: str) -> Iterator[list[Path]]:
    """The set's files. Whatever goes wrong in reading them is reported as damage."""
    data = CATALOGUE[name]
    if data.missing:
        raise NotDownloaded(name)
    paths = [file.path for file in data.files]
    try:
        yield paths
    except (OSError, EOFError, LookupError, ValueError, tarfile.TarError, zlib.error) as error:
        more = " and the files that came with it" if len(paths) > 1 else ""
        raise DataError(
            f"{data.title} cannot be read: {str(error).splitlines()[0][:100]}. "
            f"Delete {paths[0]}{more}, and download it again."
        ) from error


def members(path: Path, ending: str) -> Iterator[tuple[str, str]]:
    """(name, text) of the archive's files whose names end so. Nothing is unpacked to disk."""
    with tarfile.open(path, "r|gz") as archive:
        for member in archive:
            name = member.name.rpartition("/")[2]
            wanted = member.isfile() and member.name.endswith(ending) and not name.startswith("._")
            if wanted and (file := archive.extractfile(member)):
                yield name, file.read().decode(errors="replace")


def member(path: Path, ending: str) -> str:
    for _, text in members(path, ending):
        return text
    raise ValueError(f"it holds no {ending}")


def rows(text: str, separator: str | None = None) -> list[list[str]]:
    lines = (line for line in text.splitlines() if line.strip() and not line.startswith("#"))
    if not (found := [line.split(separator) for line in lines]):
        raise ValueError("a file is empty")
    return found
