"""How much input the readers take. docs/input.md states the same figures."""

FILE_BYTES = 100_000_000
UNPACKED_BYTES = 200_000_000
THINGS = 1_000_000
LINKS = 5_000_000
LINES = 15_000_000
CELLS = 50_000_000
TOKENS = 20_000_000
