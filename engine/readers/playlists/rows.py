"""Playlists in a table: a row for each song, Exportify's CSV, or a line for each playlist."""

import re
from collections import Counter, defaultdict
from itertools import pairwise

from ... import limits
from ...edges.columns import SAMPLE_LINES, Row
from ...errors import InputError, check_limit
from ..files.normalize import plain_letters
from ..files.source import decode
from ..tables.headers import TITLE_ROWS, Columns, Layout, Roles, table_top
from ..tables.rows import Table, text_table
from .formats import Lists, song

ROLES = Roles(
    {
        "playlist": ("(?:play)?list(?:name|title)?", "playlistid|pid"),
        "title": ("(?:track|song)(?:name|title)|title|song|titel|titre|t[ií]tulo", "track", "name"),
        "artist": ("(?:track)?artists?(?:names?)?", "performer|singer|band|artist[ae]|interpret"),
    },
    needed=("title",),
    what="songs",
    advice=(
        "Give the columns by name or number: playlist, title and, if there is one, the artist. "
        "Or write a playlist on each line, like: Gym: Stronger, Titanium"
    ),
)
SHARE_THAT_MOVES = 0.2  # of the names, found in more than one column: then all of them are songs

_ITEM_URI = re.compile(r"spotify:(?:track|local|episode):")
_NAMED = re.compile(r"([^:\t]{1,80}): ")
_SPACED_NAME = re.compile(r"([^:]{1,80}):\t")  # in a table that was split at its spaces
_ID = re.compile(r"\w|[^\s\d_]*[\d_]\S*")


def holds_songs(table: Table) -> bool:
    """Clear evidence: Spotify's addresses, or a header that names the title and more."""
    top, found = ROLES.header(table.rows)
    if "title" not in found:
        return _uri_column(table.rows) is not None
    return "artist" in found or any("playlist" in cell.casefold() for cell in table.rows[top][1])


def song_table(data: bytes) -> Table:
    table = ROLES.table(data)
    if table.separator == " " and _are_named(table.rows):  # most playlists may be of one song
        text, encoding = decode(data)
        return text_table(plain_letters(text), encoding, ",") if "," in text else table
    return table


def read_table(table: Table, columns: Columns | None) -> Lists:
    found, rows = Lists(table.format, skipped=Counter(table.skipped)), table.rows
    # An empty Exportify playlist is a header alone, in any language.
    if not rows or (len(rows) == 1 and sum("URI" in cell for cell in rows[0][1]) > 1):
        found.named.append(("", []))
        return found
    uris = _uri_column(rows)
    layout = _exportify(rows, uris) if uris is not None and columns is None else None
    layout = layout or ROLES.layout(rows, columns) or _without_header(table)
    if layout is None:
        _read_lines(table, found)
    elif uris is None:
        _read_rows(table, layout, found)
        found.notes += layout.notes(table)
    else:
        found.format = "Exportify CSV"
        _read_rows(table, Layout(layout.at | {"uri": uris}, layout.top, layout.header), found)
    return found


def _uri_column(rows: list[Row]) -> int | None:
    for _, cells in rows[:TITLE_ROWS]:
        at = [i for i, cell in enumerate(cells) if _ITEM_URI.match(cell)]
        if len(at) == 1 and len(cells) > 1:
            return at[0]
    return None


def _exportify(rows: list[Row], uris: int) -> Layout | None:
    """Its headers come in many languages, but each name follows its Spotify address."""
    top, named = ROLES.header(rows)
    if named.keys() >= {"title", "artist"} and len(named["title"] + named["artist"]) == 2:
        return None
    top = next(n for n, (_, cells) in enumerate(rows) if any(map(_ITEM_URI.match, cells)))
    sample = [cells for _, cells in rows[top : top + SAMPLE_LINES]]
    artists = [
        i for cells in sample for i, c in enumerate(cells) if c.startswith("spotify:artist:")
    ]
    # Local files have no address for their artist, but the column is still there.
    only_local = not any(cell.startswith("spotify:track:") for cells in sample for cell in cells)
    if not artists and not only_local:
        return None
    at = {"title": uris + 1, "artist": min(artists, default=uris + 2) + 1}
    header = rows[top - 1][1] if top else None
    if any(cell.startswith("spotify:") for i in at.values() for cell in sample[0][i : i + 1]):
        raise ROLES.cannot_tell(header or sample[0])
    return Layout(at, top, header)


def _without_header(table: Table) -> Layout | None:
    """Rows of playlist, title and artist; None if each line is a playlist."""
    top = table_top(table.rows)
    sample = [cells for _, cells in table.rows[top : top + SAMPLE_LINES]]
    widths = Counter(map(len, sample))
    ((width, count),) = widths.most_common(1)
    if table.separator == " " or width < 2 or _are_named(table.rows) or _songs_move(sample):
        return None
    runs = sum(row[0] == following[0] for row, following in pairwise(sample))
    if 3 * runs < len(sample) - 1 or not runs:
        if count == len(sample) > 1 and width == 2:  # title and artist, or playlists of two
            raise ROLES.cannot_tell(sample[0])
        return None
    if max(widths) > 3 and count < 0.9 * len(sample):
        return None
    # A first row that stands alone may be a header in words that are not known here.
    if max(widths) > 3 or all(row[0] != sample[0][0] for row in sample[1:]):
        raise ROLES.cannot_tell(sample[0])
    return Layout(dict(zip(ROLES.patterns, range(max(widths)), strict=False)), top)


def _songs_move(sample: list[list[str]]) -> bool:
    places = defaultdict(set)
    for cells in sample:
        for place, cell in enumerate(cells):
            if cell and (place == 0 or cell != cells[0]):  # an album has its title track
                places[cell].add(place)
    return sum(len(each) > 1 for each in places.values()) > SHARE_THAT_MOVES * len(places)


def _read_rows(table: Table, layout: Layout, found: Lists) -> None:
    playlists: dict[str, list[str]] = {}
    name = ""
    for _, row in layout.records(table, found.skipped):
        artist = row.get("artist", "")
        if row.get("uri", "").startswith("spotify:episode:"):
            found.skipped["podcasts and other non-songs"] += 1
        elif not row["title"]:
            found.skipped["rows with no title"] += 1
        else:
            artist = artist.replace("\\,", ",") if "uri" in row else artist
            playlists.setdefault(row.get("playlist") or name, []).append(song(row["title"], artist))
            if name and not row.get("playlist"):
                found.notes[:] = ["A row with no playlist belongs to the one above."]
        name = row.get("playlist") or name
    if twins := len(playlists) - len(set(map(str.casefold, playlists))):
        found.notes.append(f"Playlists kept apart that differ only in letter case: {twins:,}.")
    found.named += playlists.items() or [("", [])]


def _are_named(rows: list[Row]) -> bool:
    """Whether most lines begin with a name of their own and a colon."""
    lines = ["\t".join(cells) for _, cells in rows[:SAMPLE_LINES]]
    spaced = all(" " not in line for line in lines)
    names = {m[1] for line in lines if (m := (_SPACED_NAME if spaced else _NAMED).match(line))}
    return 2 * len(names) > len(lines)


def _read_lines(table: Table, found: Lists) -> None:
    rows = table.rows
    sample = [cells for _, cells in rows[:SAMPLE_LINES]]
    ids = all(_ID.fullmatch(cell) for cells in sample for cell in cells if not cell.endswith(":"))
    if table.separator == " " and not ids:  # a title has spaces of its own
        rows = [(number, [" ".join(cells)]) for number, cells in rows]
        found.format = found.format.replace("Table split at spaces", "Text")
    named = _are_named(rows)
    if not named and all(len(cells) == 1 for _, cells in rows):
        found.named.append(("", [song(cells[0]) for _, cells in rows]))
        found.notes.append("Each line is read as a song, and the file as one playlist.")
        return
    top = table_top(rows) if max(map(len, sample)) > 2 else 0
    if named:
        top = next((n for n, (_, cells) in enumerate(rows) if ":" in cells[0]), 0)
    found.skipped["title lines"] += top
    plays = 0
    for number, (first, *rest) in rows[top:]:
        name, colon, opening = first.partition(":")
        if named and not colon:
            raise InputError(f"Line {number} has no name. Write it like: Gym: Stronger, Titanium")
        entries = filter(None, [opening.strip() if named else first, *rest])
        songs: list[str] = []
        for entry in entries:
            songs += _played(entry)
            check_limit(plays + len(songs), limits.LINKS, "plays")
        plays += len(songs)
        found.named.append((song(name) if named else f"Line {number}", songs))
    found.notes.append("Each line is read as a playlist.")


def _played(entry: str) -> list[str]:
    """“Stronger * 3” is played three times, as in the app."""
    repeated = re.fullmatch(r"(.+) \* ([1-9][0-9]?)", entry)
    return [song(repeated[1])] * int(repeated[2]) if repeated else [song(entry)]
