"""How word2vec's result is shown, for any table: its stages, a question's answers, and the map."""

from .answer_chart import answer_bars, answer_panel
from .answers import ANSWERS, Answer, Question, nearest_to
from .stages import Stages
from .vector_map import MAPPED, map_panel
from .working import answer_pick, answer_working, dot_terms

__all__ = [
    "ANSWERS",
    "MAPPED",
    "Answer",
    "Question",
    "Stages",
    "answer_bars",
    "answer_panel",
    "answer_pick",
    "answer_working",
    "dot_terms",
    "map_panel",
    "nearest_to",
]
