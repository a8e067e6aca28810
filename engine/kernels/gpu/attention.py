"""`attention.attention_scores` and `attention_pool`."""

import numpy as np
import torch

from ...arrays import Bools, Floats
from .. import gpu
from .pooling import attention_pool


def attend(
    queries: Floats, keys: Floats, values: Floats, allowed: Bools, scale: float, device: str
) -> tuple[Floats, Floats, Floats]:
    """(matches, weights, output), in the inputs' type."""
    given = np.result_type(queries, keys, values)
    real = torch.float32 if given == np.float32 else gpu.widest_float(device)
    q, k, v = (
        torch.tensor(np.ascontiguousarray(each), dtype=real, device=device)
        for each in (queries, keys, values)
    )
    matches = scale * (q @ k.mT)
    mask = torch.tensor(allowed.copy(), device=device)
    found = [each.cpu().numpy() for each in (matches, *attention_pool(matches, v, mask))]
    a, b, c = (each.astype(given, copy=False) for each in found)
    return a, b, c
