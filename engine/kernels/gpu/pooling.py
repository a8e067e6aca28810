"""The torch twin of `attention.attention_pool`: the one step that every network here shares."""

from collections.abc import Callable

import torch
from torch import Tensor


def attention_pool(matches: Tensor, values: Tensor, allowed: Tensor) -> tuple[Tensor, Tensor]:
    """Softmax over the allowed matches of each row, then the weighted sum of the values."""
    lowest = torch.finfo(matches.dtype).min
    weights = matches.masked_fill(~allowed, lowest).softmax(dim=-1) * allowed  # none allowed: zero
    return weights, weights @ values  # (..., queries, keys), (..., queries, value size)


def sparse_attention_pool(
    matches: Tensor,
    values: Tensor,
    query_index: Tensor,
    query_count: int,
    dropout: Callable[[Tensor], Tensor] | None = None,
) -> tuple[Tensor, Tensor]:
    """The same step where few pairs are allowed, so they are listed, each with its query.

    `matches` is (pairs, ...) and `values` (pairs, ..., size). `dropout` acts on the weights.
    """
    rows = query_index.view(-1, *[1] * (matches.ndim - 1)).expand_as(matches)
    empty = matches.new_zeros(query_count, *matches.shape[1:])
    top = empty.scatter_reduce(0, rows, matches.detach(), "amax", include_self=False)
    exps = (matches - top.index_select(0, query_index)).exp()
    weights = exps / empty.index_add(0, query_index, exps).index_select(0, query_index)
    shares = (dropout(weights) if dropout else weights)[..., None] * values
    return weights, values.new_zeros(query_count, *shares.shape[1:]).index_add(
        0, query_index, shares
    )
