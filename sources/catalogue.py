"""Which data sets there are, whose they are, and where they are kept."""

import os
from dataclasses import dataclass
from pathlib import Path
from urllib.parse import urlsplit


class DataError(ValueError):
    """A data set is absent or damaged, or could not be fetched. The message says what to do."""


@dataclass(frozen=True)
class File:
    name: str  # within the data folder
    url: str
    size: int  # in bytes, roughly
    sha256: str | None = None

    @property
    def path(self) -> Path:
        return data_folder() / self.name


@dataclass(frozen=True)
class DataSet:
    title: str
    about: str
    credit: str
    terms: str
    files: tuple[File, ...]

    @property
    def missing(self) -> list[File]:
        return [file for file in self.files if not file.path.is_file()]

    @property
    def size(self) -> str:
        size = sum(file.size for file in self.files)
        return f"{size / 1e6:.2g} MB" if size >= 1e6 else f"{round(size / 1e3, -1):.0f} kB"

    @property
    def host(self) -> str:
        return urlsplit(self.files[0].url).netloc

    @property
    def kept_in(self) -> str:
        return str(data_folder())

    def by_hand(self) -> str:
        first, *others = self.missing or self.files
        rest = f", and likewise {', '.join(file.path.name for file in others)}" if others else ""
        return f"To add it by hand, save {first.url} as {first.path}{rest}."


def data_folder() -> Path:
    if named := os.environ.get("COMPANY_DATA"):
        return Path(named).expanduser().absolute()
    from platformdirs import user_cache_path

    return user_cache_path("company-you-keep", appauthor=False)


_SNAP = "https://snap.stanford.edu/data/"
_GITHUB = "https://raw.githubusercontent.com/"
_PLANETOID = _GITHUB + "kimiyoung/planetoid/af6abf468a772cc055bec88c52e4d6f51b7c37e3/data/"
_DEEPWALK = _GITHUB + "phanein/deepwalk/6e6dff245e4692e9bea47e9017c1034e51afbf29/example_graphs/"
_LIBREC = _GITHUB + "guoguibing/librec/296082c072ce7d973ebfccde793e59062d8a3add/data/"
_WEST = "West and Leskovec 2012; West, Pineau and Precup 2009"
_NO_LICENCE = "Its makers state no licence. Cite them if you use it."
_CORA_PARTS = {
    "allx": (257_305, "9419ba2f26f5c35243db64aba110e0f35a04851609e0dc5433450676ca6b8543"),
    "ally": (47_959, "2b998f5cc7fedc86e7f97ca2498f47a1ffc1462c29e2d578b23bf3f62b6e7d71"),
    "graph": (59_847, "58f13302f39dde8852dad6fe6d15b89b077b6d7f837626bce671ef80344b383d"),
    "test.index": (5_000, "297ce89af2b51a6a194181c7dbe1796c6a1cf9cd9349a88383b1b1e227867875"),
    "tx": (148_025, "b9afbaa4a400df991f6f02ef677e1e44da55ffc04801fd02f9e673987829226a"),
    "ty": (28_135, "41f5ac76596a1699cc33f53084a2419e92961c42bb75f36fc38e616d348532ad"),
}


def _at(base: str, name: str, size: int, sha256: str | None = None) -> File:
    return File(name, base + name.rpartition("/")[2], size, sha256)


CATALOGUE = {
    "wikispeedia": DataSet(
        "Wikispeedia’s links",
        "Some 4,600 Wikipedia pages, the 120,000 links between them, and their subjects.",
        _WEST,
        _NO_LICENCE,
        (
            _at(
                _SNAP + "wikispeedia/",
                "wikispeedia_paths-and-graph.tar.gz",
                9_500_000,
                "97697096f5d2dcb77aa69e3992305c6c561de89edb9fb10b5ad9feaf8ba534d5",
            ),
        ),
    ),
    "wikispeedia-text": DataSet(
        "Wikispeedia’s text",
        "The text of the same pages: about 14 million words.",
        "Wikipedia’s contributors, by way of West and others",
        "The GNU Free Documentation License.",
        (
            _at(
                _SNAP + "wikispeedia/",
                "wikispeedia_articles_plaintext.tar.gz",
                35_000_000,
                "8e43d12822d05746a59f7de8987ffd6eafa57d248303d1c02cfe85b519359dc1",
            ),
        ),
    ),
    "email": DataSet(
        "email-Eu-core",
        "Who mailed whom among 1,005 people, known by number, in 42 departments.",
        "SNAP, Stanford University",
        _NO_LICENCE,
        (
            _at(_SNAP, "email-Eu-core.txt.gz", 82_000),
            _at(_SNAP, "email-Eu-core-department-labels.txt.gz", 2_700),
        ),
    ),
    "radio": DataSet(
        "Cornell’s radio playlists",
        "What radio stations in the United States played in 2010 and 2011: 3,168 songs.",
        "Chen, Moore, Turnbull and Joachims 2012",
        "For commercial use, ask Yes.com and Last.fm.",
        (_at("https://www.cs.cornell.edu/~shuochen/lme/", "dataset.tar.gz", 15_000_000),),
    ),
    "cora": DataSet(
        "Cora",
        "2,708 papers on seven subjects, the words in each, and 5,278 citations between them.",
        "Split by Yang, Cohen and Salakhutdinov 2016",
        _NO_LICENCE,
        tuple(
            _at(_PLANETOID, f"cora/ind.cora.{part}", *rest) for part, rest in _CORA_PARTS.items()
        ),
    ),
    "blogcatalog": DataSet(
        "BlogCatalog",
        "10,312 bloggers, 333,983 friendships, and the 39 groups that they joined.",
        "Tang and Liu 2009",
        _NO_LICENCE,
        (
            _at(
                _DEEPWALK,
                "blogcatalog.mat",
                1_255_783,
                "d4f4fb89ce1ccd4b7e2a183386c000773cc9362cc61f1be5b246a6d9c259da8f",
            ),
        ),
    ),
    "filmtrust": DataSet(
        "FilmTrust",
        "35,497 ratings of films, and 1,853 links of trust between the people who gave them.",
        "Guo, Zhang and Yorke-Smith 2013",
        _NO_LICENCE,
        (
            _at(
                _LIBREC + "test/datamodeltest/",
                "filmtrust/ratings.txt",
                411_942,
                "75a95a82e1a532df8719b7f48667cfba8f6471513657ed4b6c405f85352a1930",
            ),
            _at(
                _LIBREC + "filmtrust/trust/",
                "filmtrust/trust.txt",
                21_464,
                "8e2013750bb0fe3f4fd9810185420423a744f8b20f7888b73e10cab3b3479fde",
            ),
        ),
    ),
}
