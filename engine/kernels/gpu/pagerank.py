"""`ranking.power_step`, round after round."""

import torch
from scipy.sparse import csr_array

from ...arrays import Bools, Floats
from .. import gpu

FLOAT32_TOLERANCE = 1e-5  # a smaller change is lost in rounding


def power_iteration(
    start: Floats,
    shares: csr_array,
    dead: Bools,
    restart: Floats,
    damping: float,
    tolerance: float,
    max_rounds: int,
    keep_rounds: bool,
    device: str,
) -> tuple[list[Floats], int, bool]:
    """(the scores after each round or only the last, rounds, settled).

    Without float64 it stops early, unsettled, and leaves the last digits to the CPU.
    """
    real = gpu.widest_float(device)
    links = shares.tocoo()
    sources, targets = (
        torch.tensor(ends, dtype=torch.int32, device=device) for ends in links.coords
    )
    scores, portions, dangling, teleport = (
        torch.tensor(each, dtype=real, device=device) for each in (start, links.data, dead, restart)
    )
    exact = real == torch.float64
    threshold = tolerance if exact else max(tolerance, FLOAT32_TOLERANCE)
    kept, rounds, stopped = [], 0, False
    while rounds < max_rounds and not stopped:
        jumping = damping * (scores @ dangling) + 1 - damping
        carried = scores.index_select(0, sources) * portions
        after = (jumping * teleport).index_add_(0, targets, carried, alpha=damping)
        stopped = bool((after - scores).abs().sum() < threshold)
        scores, rounds = after, rounds + 1
        if keep_rounds:
            kept.append(scores)
    history = torch.stack(kept or [scores]).cpu().numpy().astype(float)
    return list(history), rounds, stopped and threshold == tolerance
