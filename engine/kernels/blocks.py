"""Attention on large arrays, a block of queries at a time, so that each stays in the cache."""

import numpy as np

from ..arrays import Bools, Floats, aligned

BLOCK = 131_072  # matches
SMALLEST = 4_096  # for a smaller table, the loop would cost more than the cache saves
SAFE_MATCH = 40  # e to this power, summed over any row, is well within a float32


def attend_in_blocks(
    queries: Floats, keys: Floats, values: Floats, allowed: Bools, scale: float
) -> tuple[Floats, Floats, Floats] | None:
    """(matches, weights, output), or None for what only the reference handles."""
    batch, kind = np.broadcast_shapes(queries.shape[:-2], keys.shape[:-2]), queries.dtype
    shape = (*batch, queries.shape[-2], keys.shape[-2])
    widened = np.broadcast_shapes(shape, allowed.shape, (*values.shape[:-2], 1, 1))
    if (
        shape[-2] * shape[-1] < SMALLEST
        or widened != shape
        or not kind == keys.dtype == values.dtype
    ):
        return None
    q, k, v = (np.broadcast_to(a, batch + a.shape[-2:]) for a in (queries * scale, keys, values))
    mask = None if allowed.all() else np.broadcast_to(allowed, shape)
    # No match exceeds the longest query times the longest key.
    longest = (np.einsum("...d,...d", each, each).max() for each in (queries, keys))
    bound = abs(scale) * float(np.sqrt(np.prod([*longest], dtype=float)))
    if not bound < np.sqrt(np.finfo(kind).max):
        return None
    matches, weights = aligned((2, *shape), kind)  # one allocation is reused more readily than two
    output = aligned((*shape[:-1], values.shape[-1]), kind)
    ones, height = np.ones(shape[-1], kind), max(1, BLOCK // shape[-1])
    for one in np.ndindex(batch):
        for top in range(0, shape[-2], height):
            rows = (*one, slice(top, top + height))
            block, raised = np.matmul(q[rows], k[one].T, out=matches[rows]), weights[rows]
            if bound > SAFE_MATCH and max(block.max(), -block.min()) > SAFE_MATCH:
                block = block if mask is None else np.where(mask[rows], block, -np.inf)
                highest = block.max(axis=1, keepdims=True, initial=np.finfo(kind).min)
                block = np.subtract(block, highest, out=raised)
            np.exp(block, out=raised)
            if mask is not None:
                raised *= mask[rows]
            totals = raised @ ones
            raised *= (1 / np.where(totals > 0, totals, 1))[:, None]
            np.matmul(raised, v[one], out=output[rows])
    return matches, weights, output
