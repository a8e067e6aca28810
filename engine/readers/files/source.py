"""From a path or an open file to bytes, and from bytes to text."""

import gzip
import io
import os
import re
import zlib
from typing import IO

from ... import limits
from ...errors import InputError, check_limit, quoted

Source = str | os.PathLike[str] | IO[bytes]

ZIP, GZIP = b"PK\x03\x04", b"\x1f\x8b"
OPENING_BYTES = 65_536

# An XML file may name its code page. Latin-1 is left to be read as Windows-1252, which holds it.
_DECLARED = re.compile(
    rb"""(?i)<\?xml[^>]*encoding=["'](iso-8859-(?:[2-9]|1[3-6])|windows-125[013-8]|koi8-[ru]"""
    rb"""|shift_jis|euc-(?:jp|kr)|gbk|gb2312|gb18030|big5)["']"""
)
_CONTROL = [chr(code) for code in (*range(0x09), *range(0x0E, 0x1A))]


def load(source: Source, name: str | None) -> tuple[bytes, str]:
    """The file's bytes, gunzipped if need be, and its name in lower case."""
    if isinstance(source, str | os.PathLike):
        try:
            with open(source, "rb") as file:
                data = file.read(limits.FILE_BYTES + 1)
        except (OSError, ValueError) as error:
            reason = getattr(error, "strerror", None) or error
            raise InputError(f"Cannot open {quoted(source)}: {reason}. Check the path.") from None
        name = name or os.fspath(source)
    elif hasattr(source, "read") and not isinstance(source, io.TextIOBase):
        data = source.read(limits.FILE_BYTES + 1)
        name = name or str(getattr(source, "name", ""))
    else:
        raise InputError("Give a path or a binary file, such as io.BytesIO(text.encode()).")
    check_limit(len(data), limits.FILE_BYTES, "bytes in a file")
    return _gunzip(data) if data.startswith(GZIP) else data, name.lower().removesuffix(".gz")


def decode(data: bytes) -> tuple[str, str]:
    """The text, with \\n for every line end and no byte-order mark, and its encoding's name."""
    encoding = _encoding(data)
    text = data.decode(encoding, errors="replace").lstrip("\ufeff").rstrip("\x1a")
    if data.startswith((ZIP, b"%PDF-", b"{\\rtf")) or any(mark in text for mark in _CONTROL):
        raise InputError("This file is not plain text. Save it as .txt or .csv and try again.")
    return text.replace("\r\n", "\n").replace("\r", "\n"), encoding


def opening(data: bytes) -> bytes:
    """The start of a file, gunzipped if need be, cut where it can still be decoded."""
    start = _gunzip(data, OPENING_BYTES) if data.startswith(GZIP) else data[:OPENING_BYTES]
    if len(start) < OPENING_BYTES or b"\0" in start:
        return start
    return start.rpartition(b"\n")[0] or start.rstrip(bytes(range(128, 256)))


def _gunzip(data: bytes, most: int | None = None) -> bytes:
    try:
        unpacked = gzip.GzipFile(fileobj=io.BytesIO(data)).read(most or limits.UNPACKED_BYTES + 1)
    except (OSError, EOFError, zlib.error):
        raise InputError("This gzip file is damaged or cut short. Make it again.") from None
    check_limit(len(unpacked), limits.UNPACKED_BYTES, "unpacked bytes")
    return unpacked


def _encoding(data: bytes) -> str:
    try:
        if "\0" not in data.decode("utf-8"):
            return "utf-8"
    except UnicodeDecodeError:
        if declared := _DECLARED.match(data):
            return declared[1].decode().lower()
    from charset_normalizer import from_bytes

    matches = from_bytes(data)
    best = matches.best()
    # A few accented names fit a dozen code pages; Windows-1252 is the one spreadsheets write.
    western = any("cp1252" in match.could_be_from_charset for match in matches)
    if best and (best.bom or b"\0" in data or (best.coherence > 0 and not western)):
        return best.encoding.replace("_", "-")
    return "cp1252"
