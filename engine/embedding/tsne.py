"""A flat map of many-dimensional vectors that keeps neighbours together.

It is t-SNE (van der Maaten and Hinton, 2008), cut down to run in a few steps from the last map,
so that the map can follow vectors as they train.
"""

import numpy as np

from ..arrays import Floats, pca_axes, unit

NEIGHBOURS = 6  # the distance to this neighbour sets what counts as near
STEP = 0.6
MOMENTUM = 0.7


def tsne_layout(vectors: Floats, start: Floats | None = None, steps: int = 60) -> Floats:
    """(n, 2) places, centred, moved on from `start` or from the PCA projection."""
    units = unit(vectors).astype(np.float32)
    if start is None:
        start = 3 * (units - units.mean(axis=0)) @ pca_axes(units)
    p = affinities(units, units)
    np.fill_diagonal(p, 0)
    p = (p + p.T) / max(2 * float(p.sum()), 1e-30)
    places = start.astype(np.float32)
    velocity = np.zeros_like(places)
    for _ in range(steps):
        squares = (places**2).sum(axis=1)
        kernel = 1 / (1 + np.maximum(squares[:, None] + squares - 2 * places @ places.T, 0))
        np.fill_diagonal(kernel, 0)
        pull = (p - kernel / max(float(kernel.sum()), 1e-30)) * kernel
        force = pull @ places - pull.sum(axis=1, keepdims=True) * places
        velocity = MOMENTUM * velocity + STEP * len(places) * force
        places = places + velocity
    centred: Floats = places - places.mean(axis=0)
    return centred


def separate_points(places: Floats, share: float = 0.055, steps: int = 12) -> Floats:
    """Ease apart places that are closer than this share of the map's width."""
    room = share * float(np.ptp(places, axis=0).max())
    for _ in range(steps):
        apart = places[:, None] - places  # (n, n, 2)
        lengths = np.maximum(np.linalg.norm(apart, axis=2, keepdims=True), 1e-9)
        places = places + 0.3 * (apart / lengths * np.maximum(room - lengths, 0)).sum(axis=1)
    return places


def interpolate_layout(vectors: Floats, mapped: Floats, places: Floats) -> Floats:
    """Places for vectors that are not on the map: amid their nearest ones that are."""
    weights = affinities(unit(vectors), unit(mapped)) ** 4
    among: Floats = weights @ places / weights.sum(axis=1, keepdims=True)
    return among


def affinities(units: Floats, others: Floats) -> Floats:
    """(n, m) weights that fall away with distance, at a pace that suits each row."""
    distances = 1 - units @ others.T
    ordered = np.sort(distances, axis=1)
    nearest = ordered[:, [min(1, len(others) - 1)]]
    bandwidth = ordered[:, [min(NEIGHBOURS, len(others) - 1)]] - nearest
    weights: Floats = np.exp(
        -1.5 * np.maximum(distances - nearest, 0) / np.maximum(bandwidth, 0.05)
    )
    return weights
