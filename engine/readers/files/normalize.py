"""One spelling for each name that a file holds."""

import re
import unicodedata


def plain_letters(text: str) -> str:
    """One spelling for names that look the same: accents composed, and ordinary spaces."""
    return unicodedata.normalize("NFC", text).replace("\xa0", " ")


def tidy(name: str) -> str:
    """On one line, and safe to print: JSON and mail headers can hold half a character."""
    whole = name.encode(errors="replace").decode()
    return " ".join(re.sub(r"[\x00-\x1f\x7f]", " ", plain_letters(whole)).split())
