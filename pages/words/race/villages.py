"""An invented text with a real text's shape: a few common words, and a long tail of rare names."""

from itertools import cycle, product

STARTS = (
    "ash oak elm birch alder hazel thorn fern moss reed rush broom heath barley rye oat flax clover"
    " stone flint chalk clay sand iron salt black white red green grey north south east west high"
    " long broad cold fair hart hare otter crow swan hawk wolf ox lamb mill bell"
)
ENDS = (
    "ford ton ham bury by wick worth field wood ley mere pool brook burn bridge well dale combe"
    " den don hill ridge cliff moor marsh mead stead stow thorpe gate haven mouth holme hurst shaw"
    " croft cote church minster market"
)
MOST_VILLAGES = len(STARTS.split()) * len(ENDS.split())
REPEATS = 16


def with_villages(sentences: list[list[str]], count: int) -> list[list[str]]:
    """The sentences over and over, and a thousand more that name this many made-up villages."""
    names = cycle([start + end for end, start in product(ENDS.split(), STARTS.split())][:count])
    roads = [f"one road joins {next(names)} to {next(names)}".split() for _ in range(1_000)]
    return sentences * REPEATS + roads
