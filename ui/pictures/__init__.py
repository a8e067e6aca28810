"""Pictures that many scenes use. Each is a function from numbers to marks."""

from .area import Area
from .bars import bars
from .curves import curves
from .fading import faded
from .graph import graph, place_nodes
from .matrix import matrix
from .plane import axes, camera_on, dot, ghost_dot, vector
from .sentence import sentence_rows, spectrum, word_boxes

__all__ = [
    "Area",
    "axes",
    "bars",
    "camera_on",
    "curves",
    "dot",
    "faded",
    "ghost_dot",
    "graph",
    "matrix",
    "place_nodes",
    "sentence_rows",
    "spectrum",
    "vector",
    "word_boxes",
]
