"""The chapters, in reading order."""

from . import masks, pages, saying, swap, words

CHAPTERS = [saying.CHAPTER, pages.CHAPTER, words.CHAPTER, masks.CHAPTER, swap.CHAPTER]
