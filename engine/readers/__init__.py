"""Users' files in; a table or sentences out, with a receipt."""

from ..edges.header_words import likeliest_pair
from ..stop_words import STOP_WORDS
from .detect import Reading
from .files.source import decode
from .graphs.arrows import write_arrows
from .text.read import TextReading, tokenize

__all__ = [
    "STOP_WORDS",
    "Reading",
    "TextReading",
    "decode",
    "likeliest_pair",
    "tokenize",
    "write_arrows",
]
