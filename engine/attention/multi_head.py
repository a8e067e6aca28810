"""Every word weighs every word, in several heads at once (Vaswani et al., 2017)."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from ..arrays import Floats
from ..errors import InputError, finite_array
from .attend import attend


@dataclass(frozen=True, eq=False)
class Heads:
    queries: Floats  # (heads, words, size)
    keys: Floats
    values: Floats
    matches: Floats  # (heads, words, words), scaled
    weights: Floats
    blends: Floats  # (heads, words, size)
    output: Floats  # (words, width)


def multi_head_attention(
    x: Floats, maps: tuple[Floats, ...], scale: float, allowed: ArrayLike | None, device: str
) -> Heads:
    to_query, to_key, to_value, to_output = maps
    queries, keys, values = x @ to_query, x @ to_key, x @ to_value  # (heads, words, size)
    each = attend(queries, keys, values, scale=scale, allowed=allowed, device=device)
    output = np.hstack(list(each.output)) @ to_output  # the heads side by side, then mixed
    return Heads(queries, keys, values, each.matches, each.weights, each.output, output)


def self_attention(
    words: ArrayLike,
    to_query: ArrayLike,
    to_key: ArrayLike,
    to_value: ArrayLike,
    to_output: ArrayLike,
    *,
    scale: float | None = None,
    allowed: ArrayLike | None = None,
    device: str = "auto",
) -> Heads:
    """Multi-head attention of one sentence, `words` (n, width), on itself.

    The three maps are (heads, width, size), and `to_output` is (heads × size, any width). `scale`
    is 1/√size unless given, and `allowed` is as for `attend`.

    >>> same = [np.eye(2)]
    >>> self_attention([[2, 0], [0, 2]], [np.zeros((2, 2))], same, same, np.eye(2)).output.tolist()
    [[1.0, 1.0], [1.0, 1.0]]
    """
    names = ("words", "to_query", "to_key", "to_value", "to_output")
    x, *maps = map(finite_array, names, (words, to_query, to_key, to_value, to_output))
    query, key, value, output = (each.shape for each in maps)
    ranks = (x.ndim, len(query), len(value), len(output)) == (2, 3, 3, 2)
    if not (
        ranks
        and all(query)
        and query == key
        and query[:2] == value[:2] == (query[0], x.shape[1])
        and output[0] == value[0] * value[2]
    ):
        shapes = ", ".join(f"{n} {each.shape}" for n, each in zip(names, (x, *maps), strict=True))
        raise InputError(
            "Give words as (n, width), three maps as (heads, width, size), and to_output as"
            f" (heads × size, any width); got {shapes}."
        )
    scale = query[2] ** -0.5 if scale is None else scale
    return multi_head_attention(x, tuple(maps), scale, allowed, device)


def attention_rollout(weights: Floats) -> Floats:
    """How much of each input has reached each word, layer by layer (Abnar and Zuidema, 2020)."""
    reached = [np.eye(weights.shape[-1])]
    for layer in weights.mean(axis=1):  # (layers, heads, n, n), with the heads averaged
        reached.append((layer + reached[0]) / 2 @ reached[-1])  # half stays: the residual
    return np.array(reached)  # (layers + 1, n, n)
