"""GraphRec on FilmTrust, beside the plain guesses."""

import time
from statistics import mean

import engine
import sources
from engine.networks.graphrec.baselines import baseline_errors, split_ratings
from engine.networks.graphrec.model import root_mean_square
from engine.networks.torch_check import require_torch

SEEDS = 3


def report(seeds: int = SEEDS) -> None:
    train, validation, test = split_ratings(sources.filmtrust_ratings())
    trust = sources.filmtrust_trust()
    print(
        f"FilmTrust: {len(train):,} to train, {len(validation):,} to choose by, {len(test):,} to"
        " test"
    )
    baselines = baseline_errors(train, validation, test)
    for name, misses in zip(("global mean", "mean + biases"), baselines, strict=True):
        _print_row(name, [root_mean_square(misses)])

    require_torch()  # so that its import is not timed
    clock, processor = time.perf_counter(), time.process_time()
    models = [engine.graphrec(train, trust, validation=validation, seed=s) for s in range(seeds)]
    clock, processor = time.perf_counter() - clock, time.process_time() - processor
    _print_row("GraphRec", [model.rmse(test) for model in models])
    _print_row("friends switched off", [model.rmse(test, friends=False) for model in models])
    friendless = (engine.graphrec(train, validation=validation, seed=s) for s in range(seeds))
    _print_row("trained with no friends", [model.rmse(test) for model in friendless])
    print(
        f"  One training takes {clock / seeds:.1f} s ({processor / seeds:.1f} s of processor time)"
    )


def _print_row(name: str, errors: list[float]) -> None:
    each = f" (by seed: {', '.join(f'{error:.4f}' for error in errors)})" * (len(errors) > 1)
    print(f"  {name:<24} test RMSE {mean(errors):.4f}{each}")
