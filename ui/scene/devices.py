"""The engine's devices in a reader's words: which to offer, and where a job ran."""

from importlib.util import find_spec

from engine.networks import likely_gpus

LABELS = {
    "auto": "Automatic",
    "cpu": "CPU",
    "cuda": "GPU (CUDA)",
    "mps": "GPU (Apple)",
    "torch-cpu": "torch on the CPU",
}
PLACES = {
    "cpu": "On the CPU.",
    "cuda": "On the GPU (CUDA).",
    "mps": "On the GPU (Apple).",
    "torch-cpu": "On the CPU, with the GPU’s code.",
}


def offered() -> dict[str, str]:
    """Those that make sense on this computer."""
    names = ["auto", "cpu", *likely_gpus(), *(["torch-cpu"] if find_spec("torch") else [])]
    return {name: LABELS[name] for name in names}


def ran_on(device: str, receipt: str = "") -> str:
    """The receipt, ending with the device that the engine chose. That is never "auto"."""
    return f"{receipt} {PLACES[device]}".lstrip()


def device_keyword(device: str) -> str:
    """The last argument of a call in a recipe."""
    return "" if device == "auto" else f", device={device!r}"
