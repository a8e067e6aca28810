"""What people liked: films that they rated, and songs that they played."""

from collections import Counter

from .opening import member, opened, rows


def filmtrust_ratings() -> list[tuple[str, str, float]]:
    """(person, film, rating from 0.5 to 4). Of a pair that is rated twice, the later stands."""
    with opened("filmtrust") as (path, _):
        latest = {(person, film): float(stars) for person, film, stars in rows(path.read_text())}
    return [(*pair, stars) for pair, stars in latest.items()]


def filmtrust_trust() -> list[tuple[str, str]]:
    """(who trusts, who is trusted)"""
    with opened("filmtrust") as (_, path):
        return [(person, trusted) for person, trusted, _ in rows(path.read_text())]


def radio_playlists() -> list[list[str]]:
    """The training playlists of `yes_small`, as lists of "Title — Artist".

    The makers list a few songs under two numbers; the second gets "(2)" after its title.
    """
    with opened("radio") as (archive,):
        names, seen = {}, Counter[tuple[str, str]]()
        for number, title, artist in rows(member(archive, "yes_small/song_hash.txt"), "\t"):
            seen[title, artist] += 1
            again = f" ({seen[title, artist]})" if seen[title, artist] > 1 else ""
            title, artist = ("Untitled", "Unknown") if title == "-" else (title, artist)
            names[number] = f"{title}{again} — {artist}".replace("\\/", "/")
        listed = rows(member(archive, "yes_small/train.txt"))[2:]  # after the ids and the counts
        return [[names[number] for number in playlist] for playlist in listed]
