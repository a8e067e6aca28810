"""A loopback stand-in for the makers' servers, which can be told to misbehave."""

import hashlib
import threading
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import replace
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from unittest.mock import patch

from sources import CATALOGUE


class Mirror(ThreadingHTTPServer):
    def __init__(self) -> None:
        super().__init__(("127.0.0.1", 0), _Handler)
        self.files: dict[str, bytes] = {}  # any other name is a 404
        self.asked: list[str] = []
        self.cuts = False  # sends half of each file, then hangs up
        self.states_length = True
        self.flowing = threading.Event()  # cleared, each file stalls halfway
        self.flowing.set()

    def publish(self, name: str, *contents: bytes) -> None:
        """Serve these as the set's files. Where the catalogue has checksums, they become theirs."""
        data = CATALOGUE[name]
        pairs = list(zip(data.files, contents, strict=True))
        self.files |= {file.name: content for file, content in pairs}
        files = (replace(f, sha256=f.sha256 and hashlib.sha256(c).hexdigest()) for f, c in pairs)
        CATALOGUE[name] = replace(data, files=tuple(files))


class _Handler(BaseHTTPRequestHandler):
    server: Mirror

    def do_GET(self) -> None:
        self.server.asked.append(self.path[1:])
        content = self.server.files.get(self.path[1:])
        if content is None:
            self.send_error(404)
            return
        self.send_response(200)
        if self.server.states_length:
            self.send_header("Content-Length", str(len(content)))
        self.end_headers()
        with suppress(ConnectionError):  # the reader stopped it
            self.wfile.write(content[: len(content) // 2])
            self.server.flowing.wait(60)
            self.wfile.write(b"" if self.server.cuts else content[len(content) // 2 :])

    def log_message(self, format: str, *_: object) -> None:
        pass


def pointed_at(url: str) -> dict[str, object]:
    """The catalogue with every address on this server."""
    return {
        name: replace(data, files=tuple(replace(f, url=f"{url}/{f.name}") for f in data.files))
        for name, data in CATALOGUE.items()
    }


@contextmanager
def mirrored() -> Iterator[Mirror]:
    with Mirror() as mirror:
        threading.Thread(target=mirror.serve_forever, args=(0.01,), daemon=True).start()
        try:
            with patch.dict(CATALOGUE, pointed_at(f"http://127.0.0.1:{mirror.server_port}")):
                yield mirror
        finally:
            mirror.flowing.set()
            mirror.shutdown()
