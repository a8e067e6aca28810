"""The chapters, in reading order."""

from . import masks, office, pages, saying, songs, swap, words

CHAPTERS = [each.CHAPTER for each in (saying, pages, words, masks, swap, office, songs)]
