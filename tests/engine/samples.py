"""Small invented files of playlists and messages."""

import io
import json
import zipfile

from openpyxl import Workbook


def zipped(files, method=zipfile.ZIP_DEFLATED):
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w") as archive:
        for name, content in files.items():
            archive.writestr(zipfile.ZipInfo(name), content, method)
    return packed.getvalue()


def workbook(text):
    book, saved = Workbook(), io.BytesIO()
    for line in text.splitlines():
        book.active.append(line.split(","))
    book.save(saved)
    return saved.getvalue()


def opened(content):
    return io.BytesIO(content.encode() if isinstance(content, str) else content)


SONG_ROWS = """\
playlist,title,artist
Gym,Uphill,The Pacers
Café,Déjà vu,Zoë
Gym,007,NA
Café,Uphill,Zoë
Gym,Uphill,The Pacers
"""
SONG_LINES = "Gym: Uphill, Last Lap, Slow Tide\nCafé: Slow Tide, Déjà vu\n"
M3U = """\
#EXTM3U
#EXTINF:201,Salt, Sand & Sea - Yes, Really - Live
music/one.mp3
#EXTINF:-1 group-title="Slow, late",Zoë - Déjà vu
C:\\Music\\two.mp3
C:\\Music\\03 - The Pacers - Uphill.flac
Last Lap.mp3
"""
EXPORTIFY = """\
"Track URI","Track Name","Artist URI(s)","Artist Name(s)","Album URI","Album Name",\
"Album Artist URI(s)","Album Artist Name(s)"
"spotify:track:1","Yes, Really","spotify:artist:1, spotify:artist:2","Salt\\, Sand & Sea, Zoë",\
"spotify:album:1","Shore","spotify:artist:9","Various"
"spotify:episode:2","A talk","spotify:show:1","A host",\
"spotify:show:1","A show","spotify:show:1","A host"
"spotify:track:3","Uphill","spotify:artist:3","The Pacers",\
"spotify:album:2","Laps","spotify:artist:9","Various"
"""
SPOTIFY = json.dumps(
    {
        "playlists": [
            {
                "name": "Café",
                "items": [
                    {"track": {"trackName": "Déjà vu", "artistName": "Zoë"}},
                    {"track": None, "episode": {"episodeName": "A talk"}},
                    {"track": {"trackName": "Uphill", "artistName": "The Pacers"}},
                ],
            },
            {"name": "Later", "items": []},
        ]
    },
    indent=1,
)

MESSAGE_ROWS = 'from,to,count\nAnn,"Bob, Zoë",2\nBob,007;NA,1\nAnn,Bob,3\n'
MBOX = """\
From ann@example.org Mon Jan  5 09:00:00 2026
From: =?utf-8?q?Lee=2C_Ann?= <Ann@Example.org>
To: "Ray, Bob" <bob@example.org>,
 =?iso-8859-1?b?Wm/r?= <zoe@example.org>
CC: dan@example.org, BOB@example.org
Subject: A secret
Message-ID: <1@example.org>

From here on it is a secret.
To: nobody@example.org

From bob@example.org Mon Jan  5 10:00:00 2026
From: bob@example.org
To: ann@example.org
Message-ID: <2@example.org>

>From me, thanks.
"""
SLACK = {
    "users.json": json.dumps(
        [
            {"id": "U1", "name": "ann", "real_name": "Ann Lee", "is_bot": False},
            {"id": "U2", "name": "bob", "real_name": "Bob Ray"},
            {"id": "U3", "name": "ann2", "real_name": "Ann Lee"},
            {"id": "U4", "name": "builds", "is_bot": True},
        ]
    ),
    "dms.json": json.dumps([{"id": "D1", "members": ["U2", "U3"]}]),
    "general/2026-01-06.json": json.dumps(
        [{"user": "U3", "text": "Yes <@U1>, and <@U9|guest>", "ts": "7.0", "thread_ts": "1.0"}]
    ),
    "general/2026-01-05.json": json.dumps(
        [
            {"user": "U1", "text": "A secret, <@U2|bob> <@U4>", "ts": "1.0", "thread_ts": "1.0"},
            {"user": "U2", "text": "Agreed", "ts": "2.0", "thread_ts": "1.0"},
            {"user": "U3", "text": "<@U3> has joined", "ts": "3.0", "subtype": "channel_join"},
            {"user": "U4", "text": "<@U1> it failed", "ts": "4.0"},
            {"text": "<@U1>", "ts": "5.0"},
            {"user": "U8", "text": "<@U2>", "ts": "6.0"},
        ]
    ),
    "D1/2026-01-05.json": json.dumps([{"user": "U2", "text": "Lunch?", "ts": "8.0"}]),
}
