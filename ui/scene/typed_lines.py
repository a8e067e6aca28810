"""Settings typed as `name: something`, a line each."""

from collections.abc import Iterator

from engine import InputError
from engine.errors import quoted


def named_lines(typed: str, example: str, most: int) -> Iterator[tuple[int, str, str]]:
    """(line number, name, the rest) for each line that is not empty. Names are distinct."""
    seen: set[str] = set()
    for number, line in enumerate(typed.splitlines(), 1):
        if not line.strip():
            continue
        name, colon, rest = (part.strip() for part in line.partition(":"))
        if not (name and colon):
            raise InputError(
                f"Line {number}, {quoted(line)}, needs a name and a colon, like “{example}”."
            )
        if name in seen:
            raise InputError(f"Line {number} repeats {quoted(name)}. Give each name one line.")
        seen.add(name)
        if len(seen) > most:
            raise InputError(f"This picture has room for {most} lines. Remove some.")
        yield number, name, rest
    if not seen:
        raise InputError(f"There is nothing to draw. Write a line like “{example}”.")


def comma_list(typed: str) -> list[str]:
    return [part.strip() for part in typed.split(",") if part.strip()]
