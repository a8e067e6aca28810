"""`attend`, with its weights, beside torch's matmul and softmax. Both have one thread."""

from statistics import median
from typing import Any

import numpy as np
import torch

import engine

from .measuring import timed, times_as_fast

SHAPE, RUNS = (8, 512, 64), 101


def report() -> None:
    arrays = np.random.default_rng(0).normal(size=(3, *SHAPE)).astype(np.float32)
    (q, k, v), scale = torch.from_numpy(arrays), SHAPE[-1] ** -0.5

    def ours() -> np.ndarray:
        return engine.attend(*arrays, scale=scale, device="cpu").output

    def peer() -> Any:
        return (((q * scale) @ k.mT).softmax(dim=-1) @ v).numpy()

    difference = np.abs(ours() - peer()).max()  # also loads the compiled loop
    own, theirs = zip(*((timed(ours)[0], timed(peer)[0]) for _ in range(RUNS)), strict=True)
    print(f"Attention on {SHAPE} float32; the outputs differ by {difference:.0e}")
    print(f"  attend {1e3 * median(own):.1f} ms, torch {1e3 * median(theirs):.1f} ms")
    print(f"  {times_as_fast(own, theirs)}; target 1×")
