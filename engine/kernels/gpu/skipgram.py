"""Skip-gram with thousands of pairs to a step. `embedding.toy.sgns_step` is one of them."""

import numpy as np
import torch
from torch import Tensor

from ...arrays import Floats, Ints

MAX_UPDATES_PER_ROW = 24  # steps that one row may take in a batch
PAIRS_A_DRAW = 2_000_000
SMALLEST_BATCH, NUMBERS_A_BATCH = 64, 40_000_000


def sgns_batch(words: Tensor, company: Tensor, centres: Tensor, rows: Tensor, rate: float) -> None:
    """words[centres[i]] is pulled to company[rows[i, 0]], and pushed from rows[i, 1:]."""
    word, others = words[centres], company[rows]  # (pairs, dim), (pairs, 1 + negatives, dim)
    steps = -(others * word[:, None]).sum(dim=2).sigmoid()
    steps[:, 0] += 1
    steps[:, 1:] *= rows[:, 1:] != rows[:, :1]
    steps *= rate
    moves = (steps[..., None] * others).sum(dim=1)
    words.index_add_(0, centres, moves * _clip_factor(centres, len(words))[:, None])
    pushes = (steps * _clip_factor(rows, len(company)))[..., None] * word[:, None]
    company.index_add_(0, rows.flatten(), pushes.flatten(0, 1))


def _clip_factor(rows: Tensor, size: int) -> Tensor:
    """A common word's many steps all start from one place. Added up, they would overshoot."""
    ones = torch.ones(rows.numel(), device=rows.device)
    times = ones.new_zeros(size).index_add_(0, rows.flatten(), ones)
    return (MAX_UPDATES_PER_ROW / times[rows]).clamp(max=1)


class Trainer:
    """Holds the text and both tables on the device."""

    def __init__(
        self,
        tables: tuple[Floats, Floats],
        text: tuple[Ints, Ints, Ints, Floats, Ints],
        options: tuple[int, int, float, int],
        device: str,
    ) -> None:
        tokens, bounds, order, keep, noise = text
        self.tables, self.device = tables, device
        window, self.negatives, self.initial_rate, self.visits = options
        lengths = np.diff(bounds)[order]
        self.window, self.reach = window, min(window, int(lengths.max()) - 1)
        self.starts = np.r_[0, lengths.cumsum()]  # of each sentence, in the order of reading
        sentence = np.repeat(np.arange(len(order), dtype=np.int32), lengths)
        read = tokens[np.arange(len(tokens)) + (bounds[order] - self.starts[:-1])[sentence]]
        self.words, self.company, self.tokens, self.sentence, self.keep, self.noise = (
            torch.tensor(each, device=device)
            for each in (*tables, read, sentence, keep.astype(np.float32), noise)
        )
        most = NUMBERS_A_BATCH // ((self.negatives + 1) * self.words.shape[1])
        self.batch = max(1, min(most, max(SMALLEST_BATCH, 2 * len(self.words))))

    def train(self, first: int, last: int, seed: int) -> None:
        """Make visits `first` to `last`, going round the sentences."""
        rng = torch.Generator(self.device).manual_seed(seed)
        start, end = self._position(first), self._position(last)
        stride = max(1, PAIRS_A_DRAW // (2 * self.reach))
        for at in range(start, end, stride):
            centres, neighbours = self._pairs(at, min(end, at + stride), rng)
            rate = self.initial_rate * max(1e-4, 1 - at / self._position(self.visits))
            for centre, neighbour in zip(
                torch.split(centres, self.batch), torch.split(neighbours, self.batch), strict=True
            ):
                size = (len(centre), self.negatives)
                drawn = torch.randint(len(self.noise), size, generator=rng, device=self.device)
                rows = torch.cat([neighbour[:, None], self.noise[drawn]], dim=1)
                sgns_batch(self.words, self.company, centre, rows, rate)

    def fetch(self) -> None:
        for table, trained in zip(self.tables, (self.words, self.company), strict=True):
            table[:] = trained.cpu().numpy()

    def _position(self, visit: int) -> int:
        passes, sentence = divmod(visit, len(self.starts) - 1)
        return passes * len(self.tokens) + int(self.starts[sentence])

    def _pairs(self, start: int, end: int, rng: torch.Generator) -> tuple[Tensor, Tensor]:
        """The (word, neighbour) pairs of a stretch of reading, shuffled."""
        position = torch.arange(start, end, device=self.device)
        passes, at = position // len(self.tokens), position % len(self.tokens)
        chance = torch.rand(len(at), generator=rng, device=self.device)
        kept = chance < self.keep[self.tokens[at]]
        tokens, visit = self.tokens[at][kept], (self.sentence[at] + passes * len(self.starts))[kept]
        radius = 1 + torch.randint(self.window, (len(tokens), 1), generator=rng, device=self.device)
        gaps = torch.arange(-self.reach, self.reach + 1, device=self.device)
        beside = torch.arange(len(tokens), device=self.device)[:, None] + gaps
        inside = beside.clamp(0, len(tokens) - 1)
        near = (beside == inside) & (gaps != 0) & (gaps.abs() <= radius)
        centre, gap = (near & (visit[inside] == visit[:, None])).nonzero().T
        shuffled = torch.randperm(len(centre), generator=rng, device=self.device)
        return tokens[centre[shuffled]], tokens[inside[centre, gap][shuffled]]
