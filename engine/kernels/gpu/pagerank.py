"""`ranking.power_step`, round after round."""

import torch
from scipy.sparse import csr_array

from ...arrays import Bools, Floats
from .. import gpu

FLOAT32_STILL = 1e-5  # a smaller change is lost in rounding


def pass_rounds(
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
    scores, portions, stranded, landing = (
        torch.tensor(each, dtype=real, device=device) for each in (start, links.data, dead, restart)
    )
    exact = real == torch.float64
    still = tolerance if exact else max(tolerance, FLOAT32_STILL)
    kept, rounds, stopped = [], 0, False
    while rounds < max_rounds and not stopped:
        jumping = damping * (scores @ stranded) + 1 - damping
        carried = scores.index_select(0, sources) * portions
        after = (jumping * landing).index_add_(0, targets, carried, alpha=damping)
        stopped = bool((after - scores).abs().sum() < still)
        scores, rounds = after, rounds + 1
        if keep_rounds:
            kept.append(scores)
    history = torch.stack(kept or [scores]).cpu().numpy().astype(float)
    return list(history), rounds, stopped and still == tolerance
