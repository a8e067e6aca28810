"""How much input the readers take. docs/input.md states the same figures."""

from .errors import InputError

FILE_BYTES = 100_000_000
UNPACKED_BYTES = 200_000_000
THINGS = 1_000_000
LINKS = 5_000_000
LINES = 15_000_000
CELLS = 50_000_000
TOKENS = 20_000_000


def check_limit(count: int, limit: int, what: str) -> None:
    if count > limit:
        raise InputError(f"That is more than the limit of {limit:,} {what}. Use a smaller part.")
