"""PageRank on which song follows which, beside a plain count of plays."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

import numpy as np

from engine.ranking import power_step
from ui.marks import Edit, Mark, Selection, Style, box, rule, text
from ui.picture import Picture, Sum, Term, Working
from ui.scene import settings as declare
from ui.scene.contract import Beat, Names, Progress, Scene, Try
from ui.scene.recipes import script
from ui.scene.settings import Changes, Upload
from ui.scene.wording import counted, number, numbers, short
from ui.views.ranking import MOST_ROUNDS, Web, digits
from ui.views.ranking import FOCUS_ACTIONS, ROWS, FocusSettings, draw_ranking
from ui.views.ranking import BRIN_AND_PAGE

from .lettering import one_stop
from .playlists import (
    CORNELL,
    MOST_SONGS,
    ON_THE_TOY,
    THIN,
    Playlists,
    columns_setting,
    data_setting,
    file_setting,
    lists_source,
    on_toy,
    playlists_setting,
    read_playlists,
    title,
    with_file,
    with_playlists,
    without_song,
)

UNFOCUSED = {"search": "", "focus": ""}
PLAYS_ZERO, SCORES_ZERO = 140, 282  # the bars grow outward from the names
PLAYS_ROOM, SCORES_ROOM, THICKNESS = 72, 70, 14
MOST_TERMS = 6


@dataclass(frozen=True)
class Settings(FocusSettings):
    data: str = data_setting({"toy": UNFOCUSED, "radio": UNFOCUSED})
    playlists: str = playlists_setting()
    file: Upload | None = file_setting()
    columns: str = columns_setting()
    repeats: bool = declare.switch(
        "A song on repeat links to itself", False, when=lambda s: on_toy(s) or s.file is not None
    )
    damping: float = declare.slider("Damping", 0.85, 0, 0.99, 0.01, folded=True)

    def changed(self, changes: Changes) -> declare.Settings:
        return super().changed(with_file(self, changes, UNFOCUSED))


@dataclass(frozen=True)
class Party:
    playlists: Playlists
    web: Web


def compute(settings: Settings) -> Iterator[Progress[Party]]:
    yield Progress(0.05, "Reading the playlists")
    playlists = read_playlists(settings)
    yield Progress(0.4, "Writing the table")
    table, plays = playlists.table(settings.repeats), np.array([*playlists.plays.values()])
    yield Progress(0.8, "Passing the score around")
    web = Web.of(table, "", settings.damping, noun="song", count_noun="play", counts=plays)
    yield Progress(1, "Done", Party(playlists, web))


def draw(party: Party, settings: Settings, pinned: Party | None) -> Picture:
    web, about_plays = party.web, settings.selected[:1] == ("plays",)
    picture = draw_ranking(
        web,
        settings,
        pinned.web if pinned else None,
        listing=plays_beside_scores,
        written=title,
        ending=lambda song: one_stop(verdict(party, song)) + f" {THIN}" * party.playlists.is_thin,
    )
    opening = "The songs start in order of plays, each with an equal share of the score."
    rounds = [
        f"Round {n}: every song passes its score to the songs that are played after it."
        for n in range(1, picture.frames - 1)
    ]
    return replace(
        picture,
        captions=[opening, *rounds, picture.captions[-1]],
        working=plays_working(party, settings.selected) if about_plays else picture.working,
        receipt=party.playlists.receipt,
    )


def plays_beside_scores(web: Web, songs: list[int], focus: int, pinned: Web | None) -> list[Mark]:
    songs = sorted(songs, key=lambda song: -web.counts[song])
    scores, names = web.scores[:, songs], web.company.rows
    places = np.argsort(-scores.round(12), axis=1, kind="stable").argsort(axis=1)
    old = dict(zip(pinned.company.rows, pinned.ranking.scores, strict=True)) if pinned else {}
    per_score = SCORES_ROOM / max(scores.max(), *(old.get(names[song], 0) for song in songs))
    per_play, grey = PLAYS_ROOM / web.counts[songs].max(), Style(color="muted")
    marks = [
        text("plays", PLAYS_ZERO, 40, "Plays", size=14, bold=True, anchor="end", **grey),
        text("scores", SCORES_ZERO, 40, "PageRank", size=14, bold=True, color="accent"),
    ]
    for n, song in enumerate(songs):
        name, (rank, play_rank) = names[song], web.ranks(song)
        y = LIST.top + (places[:, n] + 0.5) * LIST.height / ROWS
        left, right = web.counts[song] * per_play, scores[:, n] * per_score
        plays, score = grey | Style(pick=("plays", name)), Style(pick=("node", name))
        named = Style(click=Edit("focus", (name,)), tip=name)
        named["color"] = "accent" if song == focus else "ink"
        top, middle, room = (
            y - THICKNESS / 2,
            (PLAYS_ZERO + SCORES_ZERO) / 2,
            SCORES_ZERO - PLAYS_ZERO - 8,
        )
        printed = numbers(scores[:, n], min(4, digits(web)) + (scores.max() < 0.001))
        settled = np.arange(len(scores)) == len(scores) - 1
        marks += [
            text(
                f"song\n{name}",
                middle,
                y,
                title(name),
                size=14,
                anchor="middle",
                bold=song == focus,
                fit=room,
                **named,
            ),
            box(
                f"plays\n{name}",
                PLAYS_ZERO,
                top,
                -left,
                THICKNESS,
                fill=0.95 if play_rank == 1 else 0.4,
                **plays | Style(tip=f"The plays of {name}"),
            ),
            text(
                f"count\n{name}",
                PLAYS_ZERO - left - 4,
                y,
                f"{web.counts[song]:,}",
                size=13,
                anchor="end",
                **plays,
            ),
            text(f"play rank\n{name}", 2, y, f"#{play_rank}", size=12, bold=play_rank == 1, **grey),
            box(
                f"score\n{name}",
                SCORES_ZERO,
                top,
                right,
                THICKNESS,
                fill=0.85,
                **score | Style(color="accent", tip=f"The PageRank of {name}"),
            ),
            text(f"value\n{name}", SCORES_ZERO + right + 4, y, printed, size=13, **score),
            text(
                f"rank\n{name}",
                434,
                y,
                f"#{rank}",
                size=12,
                anchor="end",
                bold=rank == 1,
                color="accent",
                opacity=settled,
            ),
        ]
        if name in old:
            ends = (SCORES_ZERO, y + 10), (SCORES_ZERO + old[name] * per_score, y + 10)
            marks.append(rule(f"pin\n{name}", *ends, width=2, dashed=True))
    return marks


def verdict(party: Party, song: int) -> str:
    web, most_played = party.web, int(party.web.counts.argmax())
    if web.damping == 0:
        return "With a damping of 0 no score follows the playlists, so every song gets the same."

    def named(row: int) -> str:
        return short(title(web.company.rows[row]))

    rank, play_rank = web.ranks(song)
    before = counted(int((web.gifts(song)[0] != song).sum()), "other song")
    if rank > 1:
        return (
            f"{named(song)} is number {play_rank:,} by its {counted(web.counts[song], 'play')}, and"
            f" number {rank:,} by PageRank, with {number(web.ranking.scores[song], digits(web))}."
            f" It comes after {before}."
        )
    if (equals := sum(web.ranks(int(each))[0] == 1 for each in web.order[:MOST_SONGS])) > 1:
        return f"{equals} songs share first place, so these playlists do not single one out."
    lists = sum(web.company.rows[song] in each for each in party.playlists.played)
    winner = (
        f"{named(song)} ranks first: it comes after {before}, and is on {lists:,} of"
        f" {counted(len(party.playlists.played), 'playlist')}."
    )
    if play_rank == 1:
        return f"{winner} No song has more plays, so here a plain count agrees."
    return (
        f"{winner} {named(most_played)} has the most plays, {web.counts[most_played]:,}, but is"
        f" number {web.ranks(most_played)[0]:,} by PageRank."
    )


def plays_working(party: Party, selected: Selection) -> Working | None:
    song, playlists = selected[1], party.playlists
    if song not in playlists.plays:
        return None
    counts = [(each.count(song), n) for n, each in enumerate(playlists.played) if song in each]
    counts.sort(key=lambda pair: -pair[0])
    terms = [
        Term(
            f"in {short(playlists.names[n]) if playlists.names else f'playlist {n + 1:,}'}",
            "",
            count,
        )
        for count, n in counts[:MOST_TERMS]
    ]
    if rest := counts[MOST_TERMS:]:
        terms.append(Term(f"in {len(rest):,} more", "", sum(count for count, _ in rest)))
    return Working(short(song, 40), [Sum(terms, "plays", playlists.plays[song])])


SCENE = Scene(
    id="party",
    title="The party",
    question="Which song belongs on everyone’s list?",
    lead=(
        "Counting plays rewards whoever presses repeat. So treat each song as a link to the one"
        " played after it, and pass score along the links. A song matters if songs that matter lead"
        " to it."
    ),
    defaults=Settings(),
    compute=compute,
    draw=draw,
    actions=FOCUS_ACTIONS,
    accent="pages",
    tries=[
        Try(
            "Play Baby Shark 99 more times",
            lambda s: (
                ON_THE_TOY | {"playlists": with_playlists(s.playlists, "Bedtime: Baby Shark * 99")}
            ),
        ),
        Try("Let repeats count as links", ON_THE_TOY | {"repeats": True}),
        Try(
            "Ban Dancing Queen",
            lambda s: ON_THE_TOY | {"playlists": without_song(s.playlists, "Dancing Queen")},
        ),
    ],
    beats=[
        Beat(
            "The most played song comes last. The one that every list leads to comes first.",
            "Each song links to the one played next. Two of these invented playlists have Baby"
            " Shark on repeat, so it has the most plays, but little else leads to it. Dancing Queen"
            " comes after songs of every taste, and rises to the top.",
            guess="Baby Shark has the most plays. Where will PageRank put it?",
        )
    ],
    names=Names(
        "This is **PageRank** on the **transition matrix** of the playlists: the share of time that"
        " a listener would spend on each song, if they mostly played what others played next. Where"
        " nobody presses repeat, as on the radio, it stays close to the **play count**.",
        r"r_i = d \sum_{j \to i} P_{ji}\, r_j + \frac{d \cdot r_{\text{dead ends}} + 1 - d}{N}",
        [power_step],
        [BRIN_AND_PAGE, CORNELL],
    ),
    table=lambda party, _: {
        "song": [party.web.company.rows[song] for song in party.web.order],
        "plays": party.web.counts[party.web.order].tolist(),
        "score": party.web.ranking.scores[party.web.order].tolist(),
    },
    recipe=lambda party, s: script(
        lists_source(party.playlists, s.repeats),
        "links = [pair for songs in playlists for pair in zip(songs, songs[1:])]",
        "web = engine.Company.from_links(links, [song for songs in playlists for song in songs])",
        f"ranking = engine.pagerank(web, damping={s.damping}, max_rounds={MOST_ROUNDS})",
        "result = sorted(ranking.scores, reverse=True)",
    ),
    left_over="One song for everybody says nothing about which songs are alike.",
    see_also=("Find what a song sounds like", "sounds-like"),
)
