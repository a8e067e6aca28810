"""The four tools' loops in torch, for a GPU. Arrays go to the device once, and NumPy comes back."""

import torch


def widest_float(device: str) -> torch.dtype:
    return torch.float32 if device == "mps" else torch.float64
