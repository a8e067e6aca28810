"""The sum behind each cell of `batch`."""

from collections.abc import Iterable

import numpy as np

from engine import attend
from engine.arrays import Floats
from ui.marks import Selection
from ui.picture import Sum, Term, Working
from ui.scene.wording import number, numbers, product, short

from .batch_stack import DIM, TIMED_RUNS, Stack, W, timing
from .common import written

NUMBERS = [f"number {k + 1}" for k in range(DIM)]


def batch_working(stack: Stack, b: int, selected: Selection) -> Working | None:
    kind, *item = selected or ("",)
    names, n = [short(name, 14) for name in stack.names(b)], stack.length
    x, together = stack.x[b], stack.together
    match kind, [int(each) for each in item]:
        case "share", [i, j] if i < len(stack.sentences[b]):
            return _share(stack, b, i, j)
        case "word", [s, i] if s < len(stack.real) and i < n:
            h = stack.h[s, i]
            note = "These numbers are invented." if stack.real[s, i] else "Padding is all zeros."
            title = f"The vector of “{short(stack.names(s)[i])}”"
            return Working(title, [_dot(NUMBERS, h, h, "its match with itself", h @ h)], note)
        case "mapped", [s, i, j] if s < len(stack.real) and i < n:
            title = f"Row “{short(stack.names(s)[i])}” × W’s column {j + 1}"
            total = _dot(NUMBERS, stack.h[s, i], W[:, j], "in X", stack.x[s, i, j])
            return Working(title, [total], "Every word of every sentence meets the same W.")
        case "match", [i, j] if max(i, j) < n:
            total = _dot(NUMBERS, x[i], x[j], "their match", together.matches[b, i, j])
            return Working(
                f"Row “{names[i]}” × column “{names[j]}”", [total], _hidden(stack, b, i, j)
            )
        case "weight", [i, j] if max(i, j) < n:
            return _weight(stack, b, i, j, names)
        case "total", [i] if i < n:
            row = together.weights[b, i]
            terms = [Term(name, "", weight) for name, weight in zip(names, row, strict=True)]
            return Working(
                f"All the shares that “{names[i]}” gives", [Sum(terms, "total", row.sum())]
            )
        case "blend", [i, j] if i < n:
            total = _dot(
                names, together.weights[b, i], x[:, j], "the blend", together.output[b, i, j]
            )
            note = f"The loop gets {number(stack.one_by_one[b, i, j])}." * bool(stack.real[b, i])
            return Working(f"Row “{names[i]}” × X’s column {j + 1}", [total], note)
        case "looped", [i, j] if i < n and stack.real[b, i]:
            so_far = np.flatnonzero(stack.real[b, : i + 1])
            weights = attend(x[[i]], x[so_far], x[so_far]).weights[0]
            total = _dot(
                [names[k] for k in so_far],
                weights,
                x[so_far, j],
                "the blend",
                stack.one_by_one[b, i, j],
            )
            return Working(f"“{names[i]}” alone: share × {NUMBERS[j]} of each word so far", [total])
        case "time", [way]:
            return _time(way)
    return None


def _dot(names: Iterable[str], row: Floats, column: Floats, label: str, total: float) -> Sum:
    parts = zip(names, row, column, strict=True)
    digits = 1 if np.allclose(row, row.round(1)) else 3  # only shares need more
    return Sum([Term(name, product(a, b, digits), a * b) for name, a, b in parts], label, total)


def _hidden(stack: Stack, b: int, i: int, j: int) -> str:
    if stack.allowed[b, i, j]:
        return ""
    if stack.rules.causal and j > i:
        return "This column comes later, so the causal mask adds −∞, and its share is 0."
    return "This column is padding, so the padding mask adds −∞, and its share is 0."


def _share(stack: Stack, b: int, i: int, j: int) -> Working:
    """Two frames: every match is zero in the first."""
    alone, names = stack.alone(b), [short(written(word), 14) for word in stack.sentences[b]]
    matches = alone.matches[:, i, : i + 1]
    raised = np.exp(matches)
    totals = raised.sum(axis=1)
    terms = [
        Term(names[k], [f"e^{m}" for m in numbers(matches[:, k], 2)], raised[:, k])
        for k in range(i + 1)
    ]
    titles = [
        f"“{names[i]}” gives “{names[j]}” {number(part, 2)} ÷ {number(total, 2)} = {number(share)}"
        for part, total, share in zip(raised[:, j], totals, alone.weights[:, i, j], strict=True)
    ]
    notes = [
        "Equal shares are what comes of setting every match to 0.",
        "Each match is the dot product of two words’ vectors.",
    ]
    return Working(titles, [Sum(terms, "total to divide by", totals)], notes)


def _weight(stack: Stack, b: int, i: int, j: int, names: list[str]) -> Working:
    along = np.s_[b, i] if stack.rules.along_rows else np.s_[b, :, j]
    matches, allowed = stack.together.matches[along], stack.allowed[along]
    raised = np.exp(matches) * allowed
    terms = [
        Term(name, f"e^{number(match, 2) if seen else '−∞'}", value)
        for name, match, seen, value in zip(names, matches, allowed, raised, strict=True)
    ]
    own, total = raised[j if stack.rules.along_rows else i], raised.sum()
    division = f"{number(own, 2)} ÷ {number(total, 2)} = {number(stack.together.weights[b, i, j])}"
    return Working(
        f"“{names[i]}” gives “{names[j]}” {division if total else 'nothing'}",
        [Sum(terms, f"the {'row' if stack.rules.along_rows else 'column'}’s total", total)],
        _hidden(stack, b, i, j),
    )


def _time(way: int) -> Working:
    timed = timing()
    name, total = (("loop", timed.loop), ("batch", timed.batch))[way]
    each = f"{timed.words:,} × {number(total / timed.words, 5)}"
    agreement = (
        f"differ by {timed.difference:.0e} at most".replace("e-", "e−")
        if timed.difference
        else "are the same"
    )
    return Working(
        f"The {name}: words × milliseconds a word",
        [Sum([Term("words", each, total)], "milliseconds", total)],
        f"The best of {TIMED_RUNS} runs, with both the causal mask and the padding mask. The two"
        f" sets of numbers {agreement}. Much of the loop’s time goes on starting each small step"
        " from Python.",
    )
