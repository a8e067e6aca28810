"""Causal self-attention twice over: one position at a time, and a padded batch all at once."""

from collections.abc import Sequence

import numpy as np

from ..arrays import Bools, Floats
from .attend import Attention, attention_pool, attention_scores


def pad(sentences: Sequence[Floats], *, in_front: bool) -> tuple[Floats, Bools]:
    """Sentences of (length, d) as one (B, T, d) block padded with zeros, and its real rows."""
    lengths = np.array([len(sentence) for sentence in sentences])
    real = np.arange(lengths.max()) < lengths[:, None]
    real = real[:, ::-1] if in_front else real
    block = np.zeros((*real.shape, sentences[0].shape[-1]))
    block[real] = np.concatenate(sentences)
    return block, real


def attention_mask(real: Bools, *, causal: bool = True, padding: bool = True) -> Bools:
    """The causal mask and the padding mask as one: True where a row may look at a column."""
    length = real.shape[-1]
    not_later = np.tri(length, dtype=bool) | (not causal)  # (T, T)
    not_padding = real[:, None, :] | (not padding)  # (B, 1, T)
    allowed: Bools = not_later & not_padding
    return allowed  # (B, T, T)


def looped_attention(x: Floats) -> Floats:
    """One sentence, (T, d). Each position in turn weighs the words up to it."""
    blends = np.empty_like(x)
    for i in range(len(x)):
        so_far = x[: i + 1]
        _, blends[i] = attention_pool(so_far @ x[i], so_far, np.ones(i + 1, bool))
    return blends


def batched_attention(x: Floats, allowed: Bools) -> Attention:
    """Every position of every sentence, (B, T, d): two matrix products and a softmax."""
    matches = attention_scores(x, x, 1.0)  # X·Xᵀ: (B, T, T)
    return Attention(matches, *attention_pool(matches, x, allowed))  # α, and α·X: (B, T, d)


def batched_wrong_axis(x: Floats, allowed: Bools) -> Attention:
    """A common slip, kept to show what it breaks: the softmax runs along the wrong axis."""
    matches = attention_scores(x, x, 1.0)
    transposed, _ = attention_pool(matches.mT, x, allowed.mT)
    return Attention(matches, transposed.mT, transposed.mT @ x)
