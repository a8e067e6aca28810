"""The words around the lessons and labs, which the app and the static site have in common."""

TITLE = "Company You Keep"
DATA_PAGE, GLOSSARY_PAGE, TALKS_PAGE = "data", "glossary", "talks"
CREDIT = (
    "The argument follows the essay *From PageRank to word2vec to Attention* and John Hewitt’s "
    "notes for Columbia’s COMS 4705."
)
DATA_LINK = "Real data, and whose it is"
NAMES_FOLD = "**Now the names:** the terms, the formula, the code that ran, the numbers"
TALKS_TITLE = "Give a talk"
TALKS_LEAD = (
    "An arrow key or a clicker moves on, N shows your notes, and ? lists the keys. Everything runs"
    " offline, and the pictures ahead are worked out while you speak."
)
