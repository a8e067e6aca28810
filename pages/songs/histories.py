"""A listening history, with lines to the songs that the model weighed and what it suggests."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from engine.arrays import Floats
from engine.errors import quoted
from engine.networks import SASRec, last_attention_scores, score_contributions
from ui.marks import Edit, Mark, Style, arrow, box, text
from ui.picture import Panel, Sum, Term, Working
from ui.pictures import Area, bars
from ui.scene.wording import listed, numbers, percent, product, short

from .lettering import paragraph
from .playlists import as_typed, read_history, title

WIDTH, MOST_SONGS, SUGGESTIONS = 335, 8, 4
SONGS = Area(8, 28, 212, 164)
ASKER = Area(278, 81, 326, 111)
THICKEST = 20
SIDES = {"first": "One listener", "second": "Another listener"}


@dataclass(frozen=True)
class History:
    """One history, as read by the model at each stage of its training."""

    side: str
    songs: list[str]
    entries: list[int]  # where each song is in what was typed
    unknown: list[str]
    weights: Floats  # (stages, songs)
    scores: Floats  # (stages, all songs)
    chances: Floats
    suggested: list[str]  # by the last stage
    is_lent: bool = False  # it is in no setting, so an edit has to carry all of it

    @classmethod
    def of(cls, side: str, typed: str, models: Sequence[SASRec]) -> "History":
        found, unknown = read_history(typed, models[-1].labels, MOST_SONGS)
        songs = list(found.values())
        if not songs:
            nothing = np.zeros((len(models), 0))
            return cls(side, [], [], unknown, nothing, nothing, nothing, [])
        readings = [model.read(songs) for model in models]
        return cls(
            side,
            songs,
            list(found),
            unknown,
            np.array([each.weights[-1] for each in readings]),
            np.array([each.scores[-1] for each in readings]),
            np.array([each.chances[-1] for each in readings]),
            [song for song, _ in models[-1].suggest(songs, SUGGESTIONS)],
        )

    @classmethod
    def lent(cls, side: str, songs: Sequence[str], models: Sequence[SASRec]) -> "History":
        return replace(cls.of(side, as_typed(songs), models), is_lent=True)

    def adding(self, *songs: str) -> Edit:
        if self.is_lent:
            return Edit("adopt", (self.side, *self.songs, *songs))
        return Edit("add", (self.side, *songs))

    def dropping(self, place: int) -> Edit:
        if self.is_lent:
            return Edit("adopt", (self.side, *self.songs[:place], *self.songs[place + 1 :]))
        return Edit("drop", (self.side, str(self.entries[place])))

    @property
    def remark(self) -> str:
        names = listed([quoted(short(name, 20)) for name in self.unknown], 2)
        return f"The model never met {names} in training, so it has no vector to weigh. " * bool(
            names
        )


def history_panel(history: History, model: SASRec, pinned: SASRec | None) -> Panel:
    side, more = history.side, Style(color="muted", tip="Add a song")
    add = text(
        "add",
        SONGS.left + 16,
        174,
        "+ add a song",
        size=14,
        **more | Style(write=(history.adding(), "")),
    )
    hint = "Click a suggestion to play it, or a number for its sum"
    if history.unknown:
        hint = f"Left out: {listed([quoted(short(name, 16)) for name in history.unknown], 2)}"
    if not history.songs:
        words = "There is no known song here, so there is nothing to weigh. Add one."
        return Panel(
            side, WIDTH, [*paragraph("empty", 8, 60, words, 300, 16, 3), add], SIDES[side], hint
        )
    suggested = history.suggested
    knows = pinned and set(history.songs) <= set(pinned.labels)
    old = dict(pinned.suggest(history.songs, len(pinned.labels))) if pinned and knows else {}
    chances = history.chances[:, [model.index[song] for song in suggested]]
    suggestions = bars(
        "next",
        Area(8, 216, WIDTH - 12, 216 + 28 * len(suggested)),
        [title(song) for song in suggested],
        chances,
        colors=["accent"] + ["muted"] * (len(suggested) - 1),
        picks=[("chance", side, song) for song in suggested],
        clicks=[history.adding(song) for song in suggested],
        ghosts=[old.get(song) for song in suggested],
        ranked=False,
        digits=2 if chances.max() > 0.2 else 3,
    )
    middle = (ASKER.left + ASKER.right) / 2
    marks = [
        *_weighed(history, model.window),
        add,
        box(
            "asker",
            ASKER.left,
            ASKER.top,
            ASKER.width,
            ASKER.height,
            text="next?",
            size=14,
            color="accent",
        ),
        arrow("onward", (middle, ASKER.bottom + 2), (middle, 192), width=2, color="accent"),
        text(
            "chances",
            ASKER.right,
            203,
            "The chance of coming next",
            size=14,
            bold=True,
            anchor="end",
        ),
        *suggestions,
    ]
    return Panel(side, WIDTH, marks, SIDES[side], hint)


def _weighed(history: History, window: int) -> list[Mark]:
    count, marks = len(history.songs), []
    pitch = min(36, SONGS.height / count)
    top, size = (SONGS.top + SONGS.bottom - pitch * count) / 2, min(16, pitch - 3)
    for place, song in enumerate(history.songs):
        y, weights = top + (place + 0.5) * pitch, history.weights[:, place]
        seen, key = count - place <= window, f"{place}\n{song}"
        drop = Style(color="muted", click=history.dropping(place), tip=f"Remove {song}")
        weigh = Style(color="ink" if seen else "muted", tip=song)
        if seen:
            weigh["pick"] = ("weight", history.side, str(place))
            ends = (SONGS.right + 4, y), (ASKER.left, (ASKER.top + ASKER.bottom) / 2)
            pale = weigh | Style(color="accent", opacity=0.55)
            marks.append(
                arrow(f"line{key}", *ends, width=THICKEST * weights, head=False, bend="s", **pale)
            )
        shares = [percent(weight) for weight in weights] if seen else "unseen"
        marks += [
            text(f"drop{key}", SONGS.left, y, "×", size=size, **drop),
            text(
                f"song{key}",
                SONGS.left + 16,
                y,
                title(song),
                size=size,
                bold=place == count - 1,
                fit=142,
                **weigh,
            ),
            text(f"weight{key}", SONGS.right, y, shares, size=min(size, 14), anchor="end", **weigh),
        ]
    return marks


def _softmax_sum(own: Floats, among: Floats, name: str, total: Floats) -> Sum:
    raised, totals = np.exp(own), np.exp(among).sum(axis=1)
    hows = [f"{a} ÷ {b}" for a, b in zip(numbers(raised, 2), numbers(totals, 2), strict=True)]
    return Sum([Term("e to that, over all", hows, raised / totals)], name, total)


def weight_working(history: History, models: Sequence[SASRec], place: int) -> Working | None:
    window, songs = models[-1].window, history.songs
    back = len(songs) - 1 - place
    if not 0 <= back < window:
        return None
    seen = songs[-window:]
    dots = np.array([last_attention_scores(model, seen) for model in models], float)[
        :, ::-1
    ]  # by how far back
    bonuses = np.array([model.block.recency[: len(seen)] for model in models], float)
    matches = dots + bonuses
    terms = [
        Term(f"its key · the query of {short(title(songs[-1]), 18)}", "", dots[:, back]),
        Term(f"for being {back} back" if back else "for being the last", "", bonuses[:, back]),
    ]
    return Working(
        f"The weight of {short(title(songs[place]))}",
        [
            Sum(terms, "its match", matches[:, back]),
            _softmax_sum(matches[:, back], matches, "its weight", history.weights[:, place]),
        ],
    )


def chance_working(history: History, models: Sequence[SASRec], song: str) -> Working | None:
    if song not in history.suggested:
        return None
    row, seen = models[-1].index[song], history.songs[-models[-1].window :]
    own, values = map(
        np.array, zip(*(score_contributions(m, seen, song) for m in models), strict=True)
    )
    weights = history.weights[:, -len(seen) :]
    terms = [
        Term(
            f"from {short(title(each), 18)}",
            [product(*pair, 2) for pair in zip(weight, value, strict=True)],
            weight * value,
        )
        for each, weight, value in zip(seen, weights.T, values.T, strict=True)
    ]
    terms += [
        Term("the last song’s own vector", "", own),
        Term("how well it is liked", "", [float(model.block.item_bias[row]) for model in models]),
    ]
    scores = history.scores
    return Working(
        f"The chance of {short(title(song))}",
        [
            Sum(terms, "its score", scores[:, row]),
            _softmax_sum(scores[:, row], scores, "its chance", history.chances[:, row]),
        ],
        "Each “from” is a song’s weight × how strongly it points to this song.",
    )
