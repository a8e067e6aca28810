"""Damage, and zips past the limits, give a result or an InputError and nothing else."""

import gzip
import json
import struct
import tracemalloc
import zipfile
from contextlib import suppress

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from engine import InputError, limits, read_text
from engine.readers.files import archive
from engine.readers.messages import read as messages
from engine.readers.playlists import read as playlists
from tests.engine import samples
from tests.engine.samples import opened, zipped

ZIP_READERS = [playlists.read_playlists, messages.read_messages]
TEXTS = [
    *(samples.SONG_ROWS, samples.SONG_LINES, samples.M3U, samples.EXPORTIFY, samples.SPOTIFY),
    *(samples.MESSAGE_ROWS, samples.MBOX, "# Tea\n\nDr. Zoë *drank* it, e.g. [so](x).Then left."),
]
FILES = [
    *(text.encode() for text in TEXTS),
    samples.SONG_ROWS.encode("utf-16"),
    gzip.compress(samples.MBOX.encode(), mtime=0),
    zipped(samples.SLACK),
    zipped({"a.m3u": samples.M3U, "b.mbox": samples.MBOX}, zipfile.ZIP_STORED),
]
SCRAPS = st.binary(max_size=3) | st.sampled_from([bytes([c]) for c in b'\n\r\t ,;:"<>()[]{}#@\\'])
KEYS = "playlists items track trackName name id members user text ts thread_ts user_profile"
JSON = st.recursive(
    st.sampled_from([None, True, 1, "", "U1", "<@U2>", "\ud800"]),
    lambda inner: (
        st.lists(inner, max_size=3)
        | st.dictionaries(st.sampled_from(KEYS.split()), inner, max_size=4)
    ),
    max_leaves=8,
)


def seeded(examples):
    return settings(max_examples=examples, derandomize=True, deadline=None, database=None)


@st.composite
def damaged(draw):
    data = bytearray(draw(st.sampled_from(FILES)))
    places = st.integers(0, len(data))
    for at, length, scrap in draw(
        st.lists(st.tuples(places, st.integers(0, 3), SCRAPS), max_size=5)
    ):
        data[at : at + length] = scrap
    lines = bytes(data[: draw(st.none() | places)]).splitlines(True)
    return b"".join(draw(st.just(lines) | st.permutations(lines)))


def read_every_way(data, name=""):
    with suppress(InputError):
        reading = playlists.read_playlists(opened(data), name=name)
        assert len(reading.names) == len(reading.playlists)
        assert all(song.encode() for songs in reading.playlists for song in songs)
    with suppress(InputError):
        people = messages.read_messages(opened(data), name=name).company.rows
        assert len({person.encode() for person in people}) > 1
    with suppress(InputError):
        assert all(read_text(opened(data), name=name).tokens)
    assert {playlists.recognises(data, name), messages.recognises(data, name)} <= {True, False}


@pytest.mark.slow
@seeded(250)
@given(damaged(), st.sampled_from(["", "a.md"]))
def test_truncated_and_scrambled_files(data, name):
    read_every_way(data, name)


@pytest.mark.slow
@seeded(60)
@given(JSON, st.sampled_from(list(samples.SLACK)))
def test_exports_of_another_shape(value, name):
    read_every_way(zipped(samples.SLACK | {name: json.dumps([value])}))
    read_every_way(json.dumps({"playlists": [value, {"items": [value]}]}).encode())


@pytest.mark.parametrize("read", ZIP_READERS)
@pytest.mark.parametrize(
    "files",
    [
        {"a.csv": "a" * 600, "b.csv": "b" * 600},
        {"a.zip": zipped({"a.csv": "a" * 600}), "b.csv.gz": gzip.compress(b"b" * 600)},
    ],
    ids=["side by side", "nested"],
)
def test_the_files_of_a_zip_share_one_limit(monkeypatch, read, files):
    monkeypatch.setattr(limits, "UNPACKED_BYTES", 1_000)
    with pytest.raises(InputError, match="limit of 1,000 unpacked bytes"):
        read(opened(zipped(files)))


@pytest.mark.parametrize("read", ZIP_READERS)
def test_a_header_that_lies_is_refused_without_unpacking(read):
    data = bytearray(zipped({"a.csv": b"a,b\n" * 2_000_000}))
    struct.pack_into("<I", data, data.rfind(b"PK\x01\x02") + 24, 100)
    tracemalloc.start()
    try:
        with pytest.raises(InputError, match="more than it states"):
            read(opened(bytes(data)))
        _, peak = tracemalloc.get_traced_memory()
    finally:
        tracemalloc.stop()
    assert peak < 1_000_000


@pytest.mark.parametrize("read", ZIP_READERS)
def test_other_zips_that_are_refused(monkeypatch, read):
    locked = bytearray(zipped({"a.csv": "a,b"}))
    locked[locked.rfind(b"PK\x01\x02") + 8] |= 1
    monkeypatch.setattr(archive, "MOST_FILES", 3)
    for data, message in [
        (bytes(locked), "password"),
        (zipped({"a.csv": "a,b"}, zipfile.ZIP_BZIP2), "unusual way"),
        (zipped(dict.fromkeys("abcd", "")), "limit of 3 files"),
    ]:
        with pytest.raises(InputError, match=message):
            read(opened(data))
