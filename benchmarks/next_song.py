"""Held-out Hit@10 for the next song on the radio playlists, by four ways of guessing."""

import time

import engine
import sources
from engine.arrays import Floats, unit
from engine.networks.sasrec.sequences import PackedRows, hit_rate_at_k
from pages.songs.next.exam import Exam, split


def report(seed: int = 0) -> None:
    train, test = split(sources.radio_playlists())
    started = time.process_time()
    model = engine.next_in_sequence(train, seed=seed)
    attention_seconds = time.process_time() - started

    started = time.process_time()
    item2vec = engine.word2vec(train, dim=32, window=5, min_count=1, seed=seed)
    item2vec_seconds = time.process_time() - started
    row_of = {song: row for row, song in enumerate(item2vec.labels)}
    vectors = unit(item2vec.vectors[[row_of[song] for song in model.labels]])

    def by_cosine(rows: PackedRows) -> Floats:
        cosines: Floats = vectors[rows.items[rows.guessed]] @ vectors.T
        return cosines

    exam = Exam.of(train, test, model).taken_by(model)
    attention, last_song, popularity = exam.rates[-1]
    nearest = 100 * hit_rate_at_k(by_cosine, exam.rows, exam.k) / exam.guesses
    print(
        f"Next song, Hit@{exam.k}: {exam.guesses:,} guesses in {len(test):,} held-out playlists,"
        f" among {len(model.labels):,} songs"
    )
    print(f"  popularity               {popularity:4.1f}%")
    print(f"  nearest item2vec vector  {nearest:4.1f}%   {item2vec_seconds:.0f} s of CPU")
    print(f"  what followed last       {last_song:4.1f}%")
    print(f"  attention                {attention:4.1f}%   {attention_seconds:.0f} s of CPU")
