"""Public data sets and models: fetched on request, and read as plain lists and arrays.

The names in `__all__` stay compatible. Nothing here imports `engine`, so that it works both in a
clone and installed.
"""

from .catalogue import CATALOGUE, DataError
from .downloading import download
from .graphs import blogcatalog, cora, email_departments, email_links
from .models import MODELS
from .pretrained import run_model
from .tastes import filmtrust_ratings, filmtrust_trust, radio_playlists
from .wikispeedia import wikispeedia_links, wikispeedia_subjects, wikispeedia_texts

__all__ = [
    "CATALOGUE",
    "MODELS",
    "DataError",
    "blogcatalog",
    "cora",
    "download",
    "email_departments",
    "email_links",
    "filmtrust_ratings",
    "filmtrust_trust",
    "radio_playlists",
    "run_model",
    "wikispeedia_links",
    "wikispeedia_subjects",
    "wikispeedia_texts",
]
