"""PageRank is not a count of plays."""

from pytest import approx

from tests.scenes.songs.visits import show


def test_the_party_song_is_not_the_most_played_unless_the_playlists_say_so():
    party, picture = show("party")
    assert picture.captions[-1].startswith("Dancing Queen ranks first")
    assert "Baby Shark has the most plays, 30, but is number 12" in picture.captions[-1]
    assert show("party", 0)[0].web.ranking.scores == approx(party.web.ranking.scores)
    shark = party.web.index["Baby Shark"]
    assert show("party", 1)[0].web.ranks(shark)[0] <= 3
    assert "Dancing Queen" not in show("party", 2)[0].web.index
    assert "a plain count agrees" in show("party", playlists="a: x, y, z, y")[1].captions[-1]
    assert "share first place" in show("party", playlists="a: x, y, x")[1].captions[-1]
