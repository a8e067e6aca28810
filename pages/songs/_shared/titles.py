"""Songs' titles: as captions write them, and as a reader types them."""

import re
from collections.abc import Iterable, Mapping, Sequence

from engine import InputError
from ui.scene import comma_list


def title(song: str) -> str:
    """Without the artist and the guests, which the radio's names end with."""
    return re.split(r" \(w/| — ", song)[0] or song


def one_stop(caption: str) -> str:
    """A sentence that ends on a title such as “Hey Ya!” needs no full stop as well."""
    return re.sub(r"(?<=[!?])\.(?= |$)", "", caption)


def searchable(songs: Iterable[str]) -> dict[str, str]:
    return {song: _plain(song) for song in songs}


def find(typed: str, songs: Mapping[str, str]) -> str | None:
    """The song of that name, or else of that title, or else the first that holds all its words."""
    wanted = _plain(typed)
    found = list(songs) if wanted else []
    for word in wanted.split():
        found = [song for song in found if word in songs[song]]

    def doubts(song: str) -> tuple[bool, ...]:
        return song != typed, songs[song] != wanted, _plain(title(song)) != wanted

    return min(found, key=doubts, default=None)


def _plain(name: str) -> str:
    return name.casefold().replace(",", "").replace("’", "'").strip()


def as_typed(songs: Iterable[str]) -> str:
    """Commas part the songs, so a name's own are dropped. `find` overlooks them."""
    return ", ".join(song.replace(",", "") for song in songs)


def read_history(typed: str, songs: Sequence[str], most: int) -> tuple[dict[int, str], list[str]]:
    """(the songs found, by their place in the text; what was typed for the rest)"""
    entries = comma_list(typed)
    if len(entries) > most:
        raise InputError(f"A history has room for {most} songs here. Remove the oldest.")
    names = searchable(songs)
    found = {n: song for n, entry in enumerate(entries) if (song := find(entry, names))}
    return found, [entry for n, entry in enumerate(entries) if n not in found]
