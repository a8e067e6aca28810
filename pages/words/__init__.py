"""Words, 2013: who is like whom?"""

from ui.scene.contract import Chapter, Door, Source

from . import bank, collapse, corpus, meet, race, table

CHAPTER = Chapter(
    "words",
    "Words",
    core=[meet.SCENE, bank.SCENE],
    deeper=[collapse.SCENE, corpus.SCENE, table.SCENE, race.SCENE],
    accent="words",
    door=Door("Who is like whom?", "Predict the company: word2vec", meet.preview),
    reading=[
        Source(
            "Jay Alammar, *The Illustrated Word2vec*",
            "https://jalammar.github.io/illustrated-word2vec/",
        )
    ],
)
