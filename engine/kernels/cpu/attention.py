"""Attention on large float32 arrays. Six queries at a time go all the way, inside the cache."""

import math
from functools import cache

import numpy as np
from llvmlite.binding import get_host_cpu_features

from ...arrays import LANES, Bools, Floats, aligned
from .jit import compiled
from .simd import axpy, exp_shifted, load, maximum, prefetch, reduce_max, reduce_sum, store, zeros

ROWS = 6
MASKED, LARGEST = -1e37, 1e36
Shape = tuple[int, ...]


@cache
def piece_shape() -> Shape:
    """Six pieces must fit in the registers: four cache lines each with AVX-512, or else one."""
    return (0,) * (4 if get_host_cpu_features().get("avx512f") else 1)


@compiled
def matmul_rows(left: Floats, strips: Floats, product: Floats, shape: Shape) -> None:
    """product = left @ right for six rows, with the columns of `right` cut into `strips`."""
    for strip in range(len(strips)):
        right = strips[strip]
        a = b = c = d = e = f = zeros(shape)
        for n in range(len(right)):
            piece = load(right, n, shape)
            a, b = axpy(a, left[0, n], piece), axpy(b, left[1, n], piece)
            c, d = axpy(c, left[2, n], piece), axpy(d, left[3, n], piece)
            e, f = axpy(e, left[4, n], piece), axpy(f, left[5, n], piece)
        for row, sums in enumerate((a, b, c, d, e, f)):
            store(product, row * len(strips) + strip, sums)


@compiled
def softmax(row: Floats, shape: Shape, next_matches: Floats, next_weights: Floats) -> None:
    """In place. Meanwhile it fetches the cold memory that the next row will be written to."""
    pieces = len(row) // (len(shape) * LANES)
    tops, sums = load(row, 0, shape), zeros(shape)
    for piece in range(1, pieces):
        tops = maximum(tops, load(row, piece, shape))
    top = reduce_max(tops)
    for piece in range(pieces):
        prefetch(next_matches, piece, shape)
        prefetch(next_weights, piece, shape)
        powers = exp_shifted(load(row, piece, shape), top)
        store(row, piece, powers)
        sums = axpy(sums, np.float32(1), powers)
    share = np.float32(1) / reduce_sum(sums) if top > -LARGEST else np.float32(0)
    for piece in range(pieces):
        store(row, piece, axpy(zeros(shape), share, load(row, piece, shape)))


@compiled
def attend_one(
    queries: Floats,
    key_strips: Floats,
    value_strips: Floats,
    allowed: Bools | None,
    shape: Shape,
    scratch: tuple[Floats, Floats, Floats],
    found: tuple[Floats, Floats, Floats],
) -> None:
    """Fills `found`, which is the matches, weights and output of one table."""
    (query_rows, block, blends), (matches, weights, output) = scratch, found
    keys = matches.shape[1]
    for first in range(0, len(queries), ROWS):
        rows = min(ROWS, len(queries) - first)
        for i in range(rows):
            for d in range(queries.shape[1]):
                query_rows[i, d] = queries[first + i, d]
        matmul_rows(query_rows, key_strips, block, shape)
        for i in range(rows):
            row, own_matches, own_weights = block[i], matches[first + i], weights[first + i]
            for j in range(keys):
                own_matches[j] = row[j]
            if allowed is not None:
                for j in range(keys):
                    row[j] = row[j] if allowed[first + i, j] else np.float32(MASKED)
            row[keys:] = MASKED
            softmax(row, shape, matches[first + i + 1 :], weights[first + i + 1 :])
            for j in range(keys):
                own_weights[j] = row[j]
        matmul_rows(block, value_strips, blends, shape)
        for i in range(rows):
            for d in range(output.shape[1]):
                output[first + i, d] = blends[i, d]


def attend(
    queries: Floats, keys: Floats, values: Floats, allowed: Bools, scale: float
) -> tuple[Floats, Floats, Floats] | None:
    """(matches, weights, output), or None for what only the reference handles."""
    batch = np.broadcast_shapes(queries.shape[:-2], keys.shape[:-2])
    size = (*batch, queries.shape[-2], keys.shape[-2])
    longest = [max(1.0, float(a.max(initial=0)), -float(a.min(initial=0))) for a in (queries, keys)]
    if math.prod(longest) * queries.shape[-1] * max(1, abs(scale)) >= LARGEST:
        return None
    if np.broadcast_shapes(size, allowed.shape, (*values.shape[:-2], 1, 1)) != size:
        return None
    q, k, v = (np.broadcast_to(each, batch + each.shape[-2:]) for each in (queries, keys, values))
    mask = None if allowed.all() else np.broadcast_to(allowed, size)
    matches, weights = aligned((2, *size), np.float32)
    output = aligned((*size[:-1], values.shape[-1]), np.float32)

    shape = piece_shape()
    width = len(shape) * LANES
    key_strips, value_strips = (
        _aligned_zeros(math.ceil(columns / width), rows, width)
        for rows, columns in (k.shape[:-3:-1], v.shape[-2:])
    )
    widths = (q.shape[-1], len(key_strips) * width, len(value_strips) * width)
    query_rows, block, blends = (_aligned_zeros(ROWS, each) for each in widths)
    for one in np.ndindex(batch):
        pack_strips(k[one].T, np.float32(scale), key_strips)
        pack_strips(v[one], np.float32(1), value_strips)
        open_ = None if mask is None else mask[one].copy()
        found = matches[one], weights[one], output[one]
        attend_one(
            q[one], key_strips, value_strips, open_, shape, (query_rows, block, blends), found
        )
    return matches, weights, output


@compiled
def pack_strips(table: Floats, times: np.float32, strips: Floats) -> None:
    width = strips.shape[2]
    for strip in range(len(strips)):
        for row in range(len(table)):
            source, target = table[row, strip * width : (strip + 1) * width], strips[strip, row]
            for column in range(len(source)):
                target[column] = times * source[column]


def _aligned_zeros(*shape: int) -> Floats:
    scratch = aligned(shape, np.float32)
    scratch[:] = 0
    return scratch
