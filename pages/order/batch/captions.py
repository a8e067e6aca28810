"""What `batch` says at each step, whichever rules are switched off."""

import numpy as np

from ui.scene.wording import counted, number, percent, short

from .._shared.sentences import written
from .stack import DIM, Stack, timing


def captions(stack: Stack, b: int) -> list[str]:
    return [
        *opening_captions(stack, b),
        *shape_captions(stack),
        *rule_captions(stack, b),
        verdict(stack),
    ]


def opening_captions(stack: Stack, b: int) -> list[str]:
    names = [f"“{short(written(word), 16)}”" for word in stack.sentences[b]]
    if len(names) == 1:
        return [
            f"{names[0]} has no earlier word to look at, so it keeps the whole share. Follow a"
            " longer sentence."
        ] * 2
    shares = stack.alone(b).weights[1, -1]
    most, least = shares[:-1].argmax(), shares[:-1].argmin()
    other = f", {names[least]} {percent(shares[least])}" if most != least else ""
    other += f" and itself {percent(shares[-1])}"
    return [
        (
            f"On the ladder, every word so far got an equal share: {names[-1]} gives each"
            f" {percent(1 / len(names))}, however little it has to do with it."
        ),
        (
            f"Instead, set each share by how alike the two vectors are. Now {names[-1]} gives"
            f" {names[most]} {percent(shares[most])}{other}. That is attention. Next, do it for"
            " many sentences at once."
        ),
    ]


def shape_captions(stack: Stack) -> list[str]:
    gaps = int((~stack.real).sum())
    filled = (
        f"Fill the gaps with {counted(gaps, 'row')} of zeros, the padding, and they stack"
        if gaps
        else "No sentence is shorter than another, so with no padding they stack"
    )
    return [
        f"Each word is {DIM} numbers, so a sentence is a matrix with a row for each word. "
        + ("These have different heights, so they will not stack." if gaps else "Stack them next."),
        f"{filled} into one block, H, of shape (B, T, d) = {stack.h.shape}.",
        (
            f"H·W multiplies all {stack.real.size} rows by the same W in one go. No row mixes with"
            f" another, and the shape stays {stack.x.shape}. Call the result X."
        ),
        (
            "X·Xᵀ takes the dot product of every row with every row, within each sentence: all"
            f" {stack.allowed.size} matches at once. Here are those of one sentence."
        ),
    ]


def rule_captions(stack: Stack, b: int) -> list[str]:
    rules, real, weights = stack.rules, stack.real[b], stack.together.weights[b]
    causal = (
        "Each row will be used to guess the next word, so it must not see later ones. The causal"
        " mask adds −∞ above the diagonal."
        if rules.causal
        else (
            "The causal mask is off, so nothing is hidden. Each row can see later words, even the"
            " one that it is meant to guess."
        )
    )
    if real.all():
        padding = "This sentence has no padding, so the padding mask has nothing to hide here."
    elif rules.causal and not rules.in_front:
        padding = (
            "This padding comes last, so the causal mask already hides it from every real word."
            " Here they have no need of the padding mask."
        )
    elif rules.padding:
        padding = (
            "Padding is not a word, yet its match of 0 would earn a share, since e⁰ = 1. The"
            " padding mask adds −∞ down its column."
        )
    else:
        padding = (
            "The padding mask is off. Padding keeps its match of 0, and e⁰ = 1, so it will take a"
            " share as if it were a word."
        )
    totals, lost = weights[real].sum(axis=1), weights[real][:, ~real].sum(axis=1).max()
    if not rules.along_rows:
        softmax = (
            "Down the columns, the softmax makes each word’s column add up to 1. The words’ rows"
            f" add up to between {number(totals.min(), 2)} and {number(totals.max(), 2)}. The shape"
            " is right, so nothing complains."
        )
    else:
        softmax = (
            "Raise e to each match, and divide by the row’s total. Each word’s shares add up to 1,"
            " and −∞ becomes 0."
        )
        if lost:
            softmax += f" But up to {percent(lost)} of a word’s shares goes to padding."
    wrong = int(stack.wrong[b].sum())
    blend = "Each row of α·X is that word’s blend: its shares times the rows of X. "
    blend += (
        f"With the switches as they are, that comes out wrong for {wrong} of these"
        f" {counted(real.sum(), 'word')}."
        if wrong
        else "Two products and a softmax have done every word of every sentence."
    )
    return [causal, padding, softmax, blend]


def verdict(stack: Stack) -> str:
    rules, words = stack.rules, counted(stack.real.sum(), "word")
    if not stack.wrong.any():
        timed = timing()
        spared = (
            ""
            if rules.causal and rules.padding and rules.along_rows
            else ", even with these switches"
        )
        return (
            "A loop that takes one position at a time gets the same numbers for the batch’s"
            f" {words}{spared}. On {timed.words:,} words, it took"
            f" {number(timed.loop / timed.batch, 0)} times as long as the batch."
        )
    leaks = stack.together.weights * stack.real[:, :, None]
    faults = {
        "words see later words": not rules.causal and np.triu(leaks * stack.real[:, None], 1).any(),
        "padding takes a share": (leaks * ~stack.real[:, None]).any(),
        "rows no longer add up to 1, and later words leak in": not rules.along_rows,
    }
    causes = "; ".join(fault for fault, found in faults.items() if found)
    return (
        f"The batch now disagrees with the one-position loop on {stack.wrong.sum()} of {words}:"
        f" {causes}."
    )
