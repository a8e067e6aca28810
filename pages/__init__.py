"""The chapters, in reading order."""

from . import masks, office, order, pages, saying, songs, swap, words, yours

CHAPTERS = [
    each.CHAPTER for each in (saying, pages, words, masks, swap, office, songs, order, yours)
]
