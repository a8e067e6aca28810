"""Three questions for any table of company: who matters, who is alike, who fits here.

The names in `__all__` are the library, and stay compatible. Submodules are internal.
"""

from .asking import ask
from .attention import attend
from .company import Company
from .embedding import word2vec
from .errors import InputError
from .following import who_to_follow
from .graph_learning import graph_attention
from .heads import self_attention
from .invented import invented_language
from .predicting import next_in_sequence
from .prefix_training import language_model
from .query_learning import learn_query
from .racing import race
from .ranking import pagerank
from .rating import graphrec
from .readers.anything import read
from .readers.layout import ColumnsError
from .readers.links import read_links
from .readers.messages import read_messages
from .readers.playlists import read_playlists
from .readers.text import read_text
from .senses import find_senses
from .summaries import textrank
from .surfing import surf
from .toy_vectors import pull_and_push, train_both_tables
from .translating import learn_to_translate
from .walks import deepwalk, random_walks

__all__ = [
    "ColumnsError",
    "Company",
    "InputError",
    "ask",
    "attend",
    "deepwalk",
    "find_senses",
    "graph_attention",
    "graphrec",
    "invented_language",
    "language_model",
    "learn_query",
    "learn_to_translate",
    "next_in_sequence",
    "pagerank",
    "pull_and_push",
    "race",
    "random_walks",
    "read",
    "read_links",
    "read_messages",
    "read_playlists",
    "read_text",
    "self_attention",
    "surf",
    "textrank",
    "train_both_tables",
    "who_to_follow",
    "word2vec",
]
