"""`attention.match` and `weigh_and_blend`."""

import numpy as np
import torch

from ...arrays import Bools, Floats
from ...networks.weighing import weigh_and_blend
from .. import on_torch


def attend(
    queries: Floats, keys: Floats, values: Floats, allowed: Bools, scale: float, device: str
) -> tuple[Floats, Floats, Floats]:
    """(matches, weights, output), in the inputs' type."""
    given = np.result_type(queries, keys, values)
    real = torch.float32 if given == np.float32 else on_torch.widest_float(device)
    q, k, v = (
        torch.tensor(np.ascontiguousarray(each), dtype=real, device=device)
        for each in (queries, keys, values)
    )
    matches = scale * (q @ k.mT)
    mask = torch.tensor(allowed.copy(), device=device)
    found = [each.cpu().numpy() for each in (matches, *weigh_and_blend(matches, v, mask))]
    a, b, c = (each.astype(given, copy=False) for each in found)
    return a, b, c
