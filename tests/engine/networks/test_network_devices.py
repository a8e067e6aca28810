"""The five networks train on a chosen device. A pretended GPU holds them to a real one's rules."""

import numpy as np
import pytest
import torch
from pytest import approx
from torch import Tensor
from torch.overrides import TorchFunctionMode
from torch.utils._pytree import tree_leaves, tree_map

import engine
import sources
from engine import InputError, devices
from engine.networks import learner
from engine.networks.gat import features
from engine.networks.gat import network as gat
from engine.networks.gat import train as gat_train
from engine.networks.graphrec import network as graphrec
from engine.networks.graphrec import train as graphrec_train
from engine.networks.graphrec.ratings import RatingTable
from engine.networks.language_model import network as language_model
from engine.networks.sasrec import network as sasrec
from engine.networks.sasrec import train as sasrec_train

GPU = torch.device("mps")
STEPS = 20
DICE = np.random.default_rng(0)
LISTS = DICE.integers(12, size=(400, 6)).tolist()
WEB = engine.Company.from_links([each[:2] for each in LISTS[:30]], range(12))
WORDS = DICE.random((12, 5)) * (DICE.random((12, 5)) < 0.6)
RATINGS = [(i, j, (i * j) % 5 + 1) for i in range(6) for j in range(6) if (i + j) % 3]


def classify(device, **options):
    result = engine.graph_attention(
        WEB, WORDS, {0: 0, 1: 1}, epochs=STEPS, device=device, **options
    )
    return result, result.scores


def rate(device, steps=10):
    model = engine.graphrec(RATINGS, [(0, 1), (2, 1), (2, 3)], steps=steps, device=device)
    return model, model.predict(2, 4).parts


def go_on(device):
    model = engine.next_in_sequence(LISTS, epochs=5, device=device)
    return model, model.read([1, 2]).chances


def translate(device):
    pairs = [(each[:n], each[:n][::-1]) for each in LISTS[:20] for n in (2, 3)]
    model = engine.learn_to_translate(pairs, steps=STEPS, device=device)
    return model, model.write([LISTS[0][:3]], 3).chances


def write(device, **options):
    model = engine.language_model([*LISTS, [1]], steps=STEPS, device=device, **options)
    return model, model.guess([1]).chances


JOBS = {
    "gat": classify,
    "gatv2": lambda device: classify(device, scoring="gatv2"),
    "one head": lambda device: classify(device, layers=1, dropout=0),
    "graphrec": rate,
    "next": go_on,
    "translate": translate,
    "attention": write,
    "rung": lambda device: write(device, kind="linear"),
}
WITH_NO_LATER_DICE = ("one head", "translate", "attention", "rung")
REAL_GPUS = [
    pytest.param(name, marks=pytest.mark.skipif(not devices._present(name), reason=f"no {name}"))
    for name in ("cuda", "mps")
]


class Misplaced(AssertionError):
    pass


class PretendedGpu(TorchFunctionMode):
    """Works on the CPU, but marks what would be on the GPU, and counts the steps that wait."""

    READS = ("cpu", "item", "tolist", "nonzero", "__bool__", "__int__", "__float__", "__index__")

    def __init__(self):
        super().__init__()
        self.steps, self.waiting = 0, set()

    def __torch_function__(self, call, types, args=(), kwargs=None):
        name, given = call.__name__, tree_leaves((args, kwargs))
        tensors = [each for each in given if isinstance(each, Tensor | torch.Generator)]
        there = [each for each in tensors if hasattr(each, "on_gpu")]
        sent = any(map(names_the_gpu, given))
        if there and name in ("numpy", "__array__"):
            raise Misplaced("NumPy cannot read a GPU")
        if (there or sent) and name != "to" and len(there) < len(tensors):
            raise Misplaced(f"{name} mixes devices")
        picks = name == "__getitem__" and any(each.dtype == torch.bool for each in there[1:])
        if picks or (there and name in self.READS) or (sent and name == "to"):
            self.waiting.add(self.steps)
        self.steps += name == "_fused_adam_"

        args, kwargs = tree_map(lambda x: "cpu" if names_the_gpu(x) else x, (args, kwargs or {}))
        result = call(*args, **kwargs)
        if name in ("to", "cpu"):
            result = result.clone()
        for each in tree_leaves(result) if (there or sent) and name != "cpu" else ():
            if isinstance(each, Tensor):
                each.on_gpu = True
                if each.dtype == torch.float64:
                    raise Misplaced(f"{name} gives float64")
        return result


def names_the_gpu(value):
    return isinstance(value, str | torch.device) and str(value) == GPU.type


class PretendedGenerator(torch.Generator):
    def __new__(cls, device="cpu"):
        generator = super().__new__(cls)
        if names_the_gpu(device):
            generator.on_gpu = True
        return generator


@pytest.fixture
def found_gpu(monkeypatch):
    monkeypatch.setattr(devices, "likely_gpus", lambda: (GPU.type,))
    monkeypatch.setattr(devices, "_present", names_the_gpu)


@pytest.fixture
def gpu(found_gpu, monkeypatch):
    monkeypatch.setattr(torch, "Generator", PretendedGenerator)
    with PretendedGpu() as pretended:
        yield pretended


@pytest.mark.slow
@pytest.mark.parametrize("job", JOBS)
def test_all_stays_on_the_gpu_and_most_steps_do_not_wait_for_it(job, gpu):
    # GraphRec reports fifteen times, however short its training.
    result, numbers = rate(GPU.type, 2 * STEPS) if job == "graphrec" else JOBS[job](GPU.type)
    assert result.device == GPU.type and type(numbers) is np.ndarray
    assert gpu.steps >= STEPS and len(gpu.waiting) <= gpu.steps / 2


@pytest.mark.parametrize(
    ("module", "job"),
    [
        (features, "gat"),
        (gat, "gat"),
        (graphrec, "graphrec"),
        (sasrec, "next"),
        (language_model, "rung"),
        (learner, "translate"),
    ],
)
def test_a_tensor_left_behind_is_caught(module, job, gpu, monkeypatch):
    put = learner.to_device
    monkeypatch.setattr(module, "to_device", lambda array, _: put(array, "cpu"))
    with pytest.raises(Misplaced, match="mixes devices"):
        JOBS[job](GPU.type)


def test_float64_a_direct_read_and_a_wait_in_every_step_are_caught(gpu, monkeypatch):
    with pytest.raises(Misplaced, match="float64"):
        learner.to_device([0.5], GPU.type).double()
    with pytest.raises(Misplaced, match="NumPy"):
        learner.to_device([0.5], GPU.type).numpy()
    monkeypatch.setattr(graphrec.GraphRec, "loss_by_masking", graphrec.GraphRec.loss_by_picking)
    network = graphrec.GraphRec(RatingTable.of(RATINGS, []), 4, True, 0, GPU.type)
    for _ in range(3):
        network.step(0.01)
    assert gpu.waiting == {0, 1, 2}


@pytest.mark.parametrize("device", ["torch-cpu", *REAL_GPUS])
@pytest.mark.parametrize("job", JOBS)
def test_each_device_agrees_with_the_cpu(job, device):
    before = torch.get_rng_state()
    (_, wanted), (result, numbers) = JOBS[job]("cpu"), JOBS[job](device)
    assert result.device == device and numbers.shape == wanted.shape and np.isfinite(numbers).all()
    if device == "torch-cpu" or job in WITH_NO_LATER_DICE:
        assert numbers == approx(wanted, abs=0.01)
    assert torch.equal(torch.get_rng_state(), before)


@pytest.mark.parametrize("job", JOBS)
def test_a_toy_stays_on_the_cpu_and_an_absent_gpu_is_refused(job, found_gpu):
    with pytest.raises(InputError, match="no “cuda” device"):
        JOBS[job]("cuda")
    assert JOBS[job]("auto")[0].device == "cpu"


@pytest.mark.slow
def test_real_data_takes_the_gpu(data, gpu):
    cora = sources.cora()
    web = engine.Company.from_links([], range(len(cora.classes)))
    starts = (
        gat_train.train_gat(web, cora.features, {0: 0, 1: 1}),
        graphrec_train.train_graphrec(sources.filmtrust_ratings(), []),
        sasrec_train.train_sasrec(sources.radio_playlists(), seed=0),
    )
    assert [next(each)[1].device for each in starts] == [GPU.type] * 3


@pytest.mark.parametrize("device", ["cuda", "mps", "torch-cpu", "abacus"])
def test_the_race_refuses_all_but_the_cpu_by_name(device):
    with pytest.raises(InputError, match=device):
        engine.race(LISTS, device=device)
