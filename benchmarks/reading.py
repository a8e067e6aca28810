"""From the bytes of a long edge list to a ranking, and how quickly a hostile file is refused."""

import gzip
import io
import time
import zipfile
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

import numpy as np

import engine

from .measuring import afresh, peak_megabytes, timed

ROWS, PAIRS = 1_000_000, 5
FORMS = {  # a header, and the pattern of a row
    "names, CSV": ("source,target", "page_{0},page_{1}"),
    "names and weights, CSV": ("source,target,weight", "page_{0},page_{1},{2:.6f}"),
    "quoted names, CSV": ('"source","target"', '"page {0}","page {1}"'),
    "numbers, SNAP": ("# FromNodeId\tToNodeId", "{0}\t{1}"),
    "numbers and weights, spaces": ("% weighted", "{0} {1} {2:.2f}"),
}
PEER_FORM = "names and weights, CSV"

Work = Callable[[bytes], object]


@dataclass(frozen=True)
class Cost:
    seconds: float  # of the first call, which also loads libraries
    again: float
    megabytes: float

    def __str__(self) -> str:
        return f"{self.seconds:6.2f} s ({self.again:5.2f} s again) {self.megabytes:4.0f} MB"


def edge_list(form: str, rows: int) -> bytes:
    """Invented links among a tenth as many pages, a few of which get most of them."""
    header, row = FORMS[form]
    random, pages = np.random.default_rng(0), rows // 10
    sources, targets = random.integers(pages, size=rows), pages * random.random(rows) ** 3
    columns = sources.tolist(), targets.astype(int).tolist(), (9 * random.random(rows)).tolist()
    return "\n".join([header, *map(row.format, *columns)]).encode()


def ours() -> Work:
    return lambda data: engine.pagerank(engine.read_links(io.BytesIO(data), two_sided=None).company)


def peer() -> Work:
    import networkx
    import pandas  # type: ignore[import-untyped]

    def rank(data: bytes) -> object:
        frame = pandas.read_csv(io.BytesIO(data))
        graph = networkx.from_pandas_edgelist(frame, edge_attr=True, create_using=networkx.DiGraph)
        return networkx.pagerank(graph)

    return rank


def app() -> Work:
    from pages.pages.real import SCENE
    from ui.scene.settings import Upload
    from ui.session.scene_state import SceneState

    def upload(data: bytes) -> None:
        visit = SceneState(SCENE)
        visit.change({"file": Upload.of("links.csv", data)})
        while (view := visit.view()).progress:
            time.sleep(0.02)
        if view.error or not view.picture:
            raise RuntimeError(view.error)

    return upload


def refusal() -> Work:
    def refuse(data: bytes) -> str:
        try:
            engine.read_links(io.BytesIO(data))
        except engine.InputError as error:
            return str(error)
        raise RuntimeError("The file was not refused.")

    return refuse


def hostile_files() -> dict[str, bytes]:
    book = io.BytesIO()
    with (
        zipfile.ZipFile(book, "w", zipfile.ZIP_DEFLATED) as archive,
        archive.open("xl/worksheets/sheet1.xml", "w") as sheet,
    ):
        sheet.writelines([bytes(10_000_000)] * 25)
    laughs = "".join(f'<!ENTITY e{i + 1} "{f"&e{i};" * 10}">' for i in range(9))
    market = "%%MatrixMarket matrix coordinate pattern general\n1000000000 1000000000 1\n1 2"
    return {
        "gzip of 1 GB": gzip.compress(bytes(10_000_000)) * 100,
        "workbook of 250 MB": book.getvalue(),
        "XML entities": f'<!DOCTYPE graphml [<!ENTITY e0 "ha">{laughs}]><graphml>&e9;'.encode(),
        "Pajek, a billion nodes": b"*Vertices 1000000000\n*Arcs\n1 2",
        "Matrix Market, a billion nodes": market.encode(),
    }


def cost(prepare: Callable[[], Work], path: Path) -> Cost:
    work, data = prepare(), path.read_bytes()
    first, megabytes = timed(lambda: work(data))[0], peak_megabytes()
    return Cost(first, median(timed(lambda: work(data))[0] for _ in range(3)), megabytes)


def growth(prepare: Callable[[], Work], whole: bytes, tenth: bytes) -> float:
    """The median ratio of times, taken in turn so that the machine's own drift cancels."""
    work = prepare()
    work(tenth)
    return median(
        timed(lambda: work(whole))[0] / timed(lambda: work(tenth))[0] for _ in range(PAIRS)
    )


def measure(prepare: Callable[[], Work], data: bytes) -> Cost:
    """In a fresh process."""
    with TemporaryDirectory() as folder:
        path = Path(folder, "links")
        path.write_bytes(data)
        return afresh(cost, prepare, path)


def report() -> None:
    print(f"From the bytes of {ROWS:,} links to PageRank (target: 5 s and 1,000 MB),")
    print("and as a multiple of what a tenth as many take (target: 12)")
    runs = [(form, form, ours) for form in FORMS]
    runs += [("  pandas and networkx", PEER_FORM, peer), ("  upload to picture", PEER_FORM, app)]
    for title, form, prepare in sorted(runs, key=lambda run: run[1] == PEER_FORM):
        files = edge_list(form, ROWS), edge_list(form, ROWS // 10)
        whole, tenth = (measure(prepare, data) for data in files)
        slower, larger = afresh(growth, prepare, *files), whole.megabytes / tenth.megabytes
        print(f"  {title:32}{whole} {slower:5.1f}× the time {larger:4.1f}× the memory")
    print("Refusing a hostile file (target: 1 s)")
    for title, data in hostile_files().items():
        print(f"  {title:32}{measure(refusal, data)}")
