"""Songs that fill the same gaps end up close, and the captions say when that means little."""

import numpy as np
import pytest

from pages.songs._shared.playlists import TOY
from tests.scenes.songs.visits import SEEDS, show


@pytest.mark.slow
def test_songs_that_never_meet_sound_alike_until_they_are_dealt_at_random():
    held = np.zeros(3, int)
    for seed in SEEDS:
        (_, usual), (added, _), (dealt, _) = (
            show("sounds-like", tried, seed=seed) for tried in (None, 0, 1)
        )
        held += [
            "is Yesterday" in usual.captions[-1] and "never played near" in usual.captions[-1],
            added.stages.model.nearest("Roar")[0][0]
            in ("Stronger", "Titanium", "Eye of the Tiger"),
            dict(dealt.stages.model.nearest("Imagine", 12))["Yesterday"] < 0.95,
        ]
    assert (held >= 9).all()


def test_a_far_nearest_song_is_not_passed_off_as_alike():
    assert "means little" in show("sounds-like", search="Dancing Queen")[1].captions[-1]
    assert "means little" not in show("sounds-like")[1].captions[-1]


def test_a_song_without_company_is_explained():
    assert "is in no playlist" in show("sounds-like", search="Wonderwall")[1].captions[-1]
    alone = show("sounds-like", search="Creep", playlists=TOY + "\nAlone: Creep")
    assert "only ever played alone" in alone[1].captions[-1]
