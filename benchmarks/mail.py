"""Reading a large mailbox of short messages, and refusing a zip that unpacks past the limit."""

import io
import mailbox
import random
import struct
import tempfile
import time
import zipfile
from collections import Counter
from collections.abc import Callable
from email.utils import getaddresses
from pathlib import Path

from engine import InputError, limits
from engine.readers.messages.read import read_messages

from .measuring import afresh, peak_megabytes

BOMB_BYTES = 1_000_000_000


def invented_mail(size: int, people: int = 5_000) -> bytes:
    """At most `size` bytes. Recipients are drawn at random, so headers hardly ever repeat."""
    dice, mail = random.Random(0), io.BytesIO()
    everyone = [f'"Person, No. {n}" <p{n}@example.org>' for n in range(people)]
    while True:
        sender, copied, *to = dice.choices(everyone, k=dice.randint(3, 5))
        message = (
            f"From - Mon Jan  5 09:00:00 2026\nFrom: {sender}\nTo: {', '.join(to)}\n"
            f"Cc: {copied}\nSubject: Lunch\nMessage-ID: <{mail.tell()}@example.org>\n\nAt one?\n\n"
        ).encode()
        if mail.tell() + len(message) > size:
            return mail.getvalue()
        mail.write(message)


def ours(path: Path) -> int:
    return int(read_messages(path).company.weights.sum())


def peer(path: Path) -> int:
    links = Counter[tuple[str, str]]()
    for message in mailbox.mbox(path):
        ((_, sender),) = getaddresses([message["from"]])
        named = getaddresses([message["to"], message["cc"]])
        links.update((sender, to) for to in {address for _, address in named} - {sender})
    return links.total()


def refuse(path: Path) -> int:
    try:
        read_messages(path)
    except InputError:
        return 0
    raise AssertionError(f"{path.name} was not refused")


def measure(read: Callable[[Path], int], path: Path) -> tuple[float, float, int]:
    """(seconds, megabytes above those of the imports, links)"""
    before, start = peak_megabytes(), time.perf_counter()
    links = read(path)
    return time.perf_counter() - start, peak_megabytes() - before, links


def bombs() -> dict[str, bytes]:
    packed, crowded = io.BytesIO(), io.BytesIO()
    with (
        zipfile.ZipFile(packed, "w", zipfile.ZIP_DEFLATED) as archive,
        archive.open("mail.mbox", "w") as file,
    ):
        file.write(invented_mail(1_000))
        for _ in range(BOMB_BYTES // 1_000_000):
            file.write(bytes(1_000_000))
    lying = bytearray(packed.getvalue())
    struct.pack_into("<I", lying, lying.rfind(b"PK\x01\x02") + 24, limits.UNPACKED_BYTES)
    with zipfile.ZipFile(crowded, "w") as archive:
        for n in range(200_000):
            archive.writestr(f"{n}.csv", b"")
    return {
        "1 GB, as stated": packed.getvalue(),
        "1 GB, stated as the limit": bytes(lying),
        "200,000 files": crowded.getvalue(),
    }


def report() -> None:
    with tempfile.TemporaryDirectory() as folder:
        path, runs = Path(folder) / "mail", []
        print("An mbox of short messages, each run in a fresh process (target: 100 MB in 20 s)")
        for name, read, size in (
            ("read_messages", ours, limits.FILE_BYTES // 10),
            ("read_messages", ours, limits.FILE_BYTES),
            ("mailbox.mbox", peer, limits.FILE_BYTES),
        ):
            path.write_bytes(invented_mail(size))
            runs.append(afresh(measure, read, path))
            print(
                "  {:14}{:4.0f} MB{:7.1f} s{:6.0f} MB of memory{:12,} links".format(
                    name, size / 1e6, *runs[-1]
                )
            )
        slower, larger = (runs[1][n] / runs[0][n] for n in (0, 1))
        print(
            f"  Ten times the mail: {slower:.1f} × the time, {larger:.1f} × the memory (target: 12)"
        )
        print("Refusing a zip (target: 1 s)")
        for name, data in bombs().items():
            path.write_bytes(data)
            print(f"  {name:28}{afresh(measure, refuse, path)[0]:5.2f} s")
