"""Runs in PecanPy's own environment: LINKS.tsv VECTORS.npy OPTIONS-AS-JSON. Prints its cost."""

import json
import sys
from typing import Any

import numpy as np
from measuring import megabytes_now, peak_megabytes, timed
from pecanpy import pecanpy


def main(links: str, saved: str, options: dict[str, Any]) -> None:
    """In the mode that PecanPy recommends for each case."""
    leans = (options["p"], options["q"]) != (1, 1)
    mode = pecanpy.SparseOTF if leans else pecanpy.FirstOrderUnweighted
    graph = mode(p=options["p"], q=options["q"], workers=options["threads"])
    graph.read_edg(links, weighted=False, directed=False)
    # It compiles anew for every call, so a call with nothing to do is timed and taken off.
    graph.simulate_walks(1, 1)
    compiling, _ = timed(lambda: graph.simulate_walks(1, 1))
    before = megabytes_now()
    shape = (options[name] for name in ("dim", "walks", "length", "window"))
    dim, walks, length, window = shape
    seconds, vectors = timed(lambda: graph.embed(dim, walks, length - 1, window, epochs=1))
    np.save(saved, vectors[np.argsort(np.array(graph.nodes, int))])
    json.dump([seconds - compiling, peak_megabytes() - before], sys.stdout)


if __name__ == "__main__":
    main(sys.argv[1], sys.argv[2], json.loads(sys.argv[3]))
