"""Joins the stills that the stage drew into a GIF. One is in memory at a time, none on disk."""

import io
import struct
from collections.abc import Iterator

from PIL import GifImagePlugin, Image, ImageChops

from engine import InputError

LARGEST_FILM = 60_000_000  # bytes
MOST_STILLS = 400
MOST_PIXELS = 2_000_000
HEADER = struct.Struct(">II")  # before each PNG: its length, and how many milliseconds it stays


def as_gif(film: bytes) -> bytes:
    """Each still stores only the rectangle that changed, with a palette of its own."""
    parts: list[bytes] = []
    earlier = None
    for still, milliseconds in _stills(film):
        if earlier is None:
            box = (0, 0, *still.size)
            parts += GifImagePlugin.getheader(_indexed(still), info={"loop": 0})[0]
        elif still.size == earlier.size:
            box = ImageChops.difference(still, earlier).getbbox() or (0, 0, 1, 1)
        else:
            raise InputError("The stills of an animation must all be the same size.")
        parts += GifImagePlugin.getdata(
            _indexed(still.crop(box)), box[:2], duration=milliseconds, include_color_table=True
        )
        earlier = still
    if earlier is None:
        raise InputError("The animation has no stills.")
    return b"".join([*parts, b";"])


def _indexed(still: Image.Image) -> Image.Image:
    # Median cut keeps a large flat colour exact, so the paper does not flicker between stills.
    return still.quantize(255, Image.Quantize.MEDIANCUT, dither=Image.Dither.NONE)


def _stills(film: bytes) -> Iterator[tuple[Image.Image, int]]:
    source = io.BytesIO(film)
    for _ in range(MOST_STILLS):
        if not (header := source.read(HEADER.size)):
            return
        try:
            length, milliseconds = HEADER.unpack(header)
            still = Image.open(io.BytesIO(source.read(length)), formats=["PNG"])
            colours = still.convert("RGB") if still.width * still.height <= MOST_PIXELS else None
        except (struct.error, OSError, SyntaxError, ValueError, Image.DecompressionBombError) as e:
            raise InputError("A still of the animation is damaged.") from e
        if colours is None:
            raise InputError(f"A still has at most {MOST_PIXELS:,} pixels.")
        yield colours, min(milliseconds, 60_000)
    if source.read(1):
        raise InputError(f"An animation has at most {MOST_STILLS} stills.")
