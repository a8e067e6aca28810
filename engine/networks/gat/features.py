"""A sparse table of features, and its product with a layer's weights."""

from collections.abc import Callable
from functools import partial
from typing import Any

import numpy as np
import torch
from scipy.sparse import csr_array
from torch import Tensor

from ..learner import to_device


class Features:
    """Cell c says that `node[c]` has `values[c]` of the word `word[c]`."""

    def __init__(self, table: csr_array, device: str) -> None:
        self.table, self.by_scipy = table, device == "cpu"
        self.values = to_device(table.data, device)
        self.node, self.word = to_device(np.array(table.tocoo().coords, np.int64), device)

    def with_dropout(
        self, dropout: Callable[[Tensor], Tensor], heads: int
    ) -> Callable[[Tensor], Tensor]:
        """W ↦ h·W, where each head loses its own cells, as in the code of GAT's authors.

        Dropping a zero changes nothing, so the mask covers only the other cells.
        """
        usual = self.values.expand(heads, -1)
        kept = dropout(usual)  # (heads, cells)
        if not self.by_scipy:
            return partial(self._gathered, kept)
        cells, shape = (self.table.indices, self.table.indptr), self.table.shape
        tables = (
            [self.table] if kept is usual else [csr_array((v, *cells), shape) for v in kept.numpy()]
        )
        return partial(_SparseProduct.apply, tables)

    def _gathered(self, kept: Tensor, w: Tensor) -> Tensor:
        """With no sparse tensor, which not every device has."""
        terms = w.view(len(w), len(kept), -1).index_select(0, self.word) * kept.T[..., None]
        sums = w.new_zeros(self.table.shape[0], w.shape[1])
        return sums.index_add(0, self.node, terms.flatten(1))


class _SparseProduct(torch.autograd.Function):
    """Each table times its share of W's columns by SciPy, whose backward copies no transpose."""

    @staticmethod
    def forward(context: Any, tables: list[csr_array], w: Tensor) -> Tensor:
        context.tables = tables
        return _per_head_product(tables, w.detach())

    @staticmethod
    def backward(context: Any, gradient: Tensor) -> tuple[None, Tensor]:
        return None, _per_head_product([table.T for table in context.tables], gradient)


def _per_head_product(tables: list[Any], dense: Tensor) -> Tensor:
    shares = zip(tables, np.hsplit(dense.numpy(), len(tables)), strict=True)
    return torch.from_numpy(np.hstack([table @ share for table, share in shares]))
