"""The first trap: ranking by a page's own words, beside ranking by links."""

from dataclasses import replace
from typing import TYPE_CHECKING

import numpy as np

from engine import InputError
from engine.arrays import Floats
from engine.readers import tokenize
from ui.picture import Panel, Picture, Sum, Term, Working
from ui.pictures import Area, bars, graph
from ui.scene.typed_lines import named_lines
from ui.scene.wording import counted, listed, number, short
from ui.views.ranking import MOST_NODES
from ui.views.ranking import Rounds, web_panel

if TYPE_CHECKING:
    from .traps import Settings

MOST_STEPS = 12


def mentions(pages: list[str], words: str, word: str) -> Floats:
    """How often each page says the word. A page with no line of its own says nothing."""
    wanted = tokenize(word)
    if len(wanted) != 1:
        raise InputError("Search for one word, like “tea”.")
    said = {
        name: tokenize(rest)
        for _, name, rest in named_lines(words, "cafe: we serve tea", MOST_NODES)
    }
    return np.array([said.get(page, []).count(wanted[0]) for page in pages], float)


def draw_stuffing(
    run: Rounds, said: Floats, places: Floats, settings: "Settings", pinned: Rounds | None
) -> Picture:
    names, colors, word = run.names, page_colors(run.names), short(settings.word.strip())
    cheat = names.index(settings.cheat)
    added = np.unique(np.linspace(0, settings.repeats, MOST_STEPS + 1).round())
    stuffed = added[:, None] * (np.arange(len(names)) == cheat)  # (frames, pages)
    counts, scores = said + stuffed, run.scores[-1:]
    used = (
        scores if settings.by_links else counts / np.maximum(counts.sum(axis=1, keepdims=True), 1)
    )
    weights = run.company.weights.toarray()
    notes = [[f"×{count:g}" for count in column] for column in counts.T]
    by_words = bars(
        "words",
        Area(8, 40, 240, 322),
        names,
        counts,
        colors=colors,
        picks=[("words", name) for name in names],
        digits=0,
        opacity=0.45 if settings.by_links else 1,
    )
    by_links = bars(
        "score",
        Area(8, 40, 246, 322),
        names,
        scores,
        colors=colors,
        picks=[("node", name) for name in names],
        ghosts=[pinned.final(name) for name in names] if pinned else None,
        opacity=1 if settings.by_links else 0.45,
    )
    in_use = ["Not used", "The search uses this order"]
    captions = [
        f"The page {short(settings.cheat)} says “{word}” {counted(int(row[cheat]), 'time')}. "
        + (
            f"Now links decide, and the top result is {_top(names, scores[0])}. Nothing that "
            if settings.by_links
            else (
                f"Pages’ own words decide, so the top result is {_top(names, row)}. Yet nothing"
                " that "
            )
        )
        + f"{short(settings.cheat)} writes moves its PageRank from {number(scores[0, cheat])}."
        for row in counts
    ]
    if settings.selected[:1] == ("words",) and settings.selected[1] in names:
        page = names.index(settings.selected[1])
        terms = [Term("in its text", "", said[page]), Term("stuffed in", "", stuffed[:, page])]
        working: Working | None = Working(
            f"“{word}” on {short(names[page])}", [Sum(terms, "mentions", counts[:, page])]
        )
    else:
        working = round_working(replace(run, shown=run.shown[-1:]), settings.selected, names)
    return Picture(
        [
            web_panel(
                graph(names, weights, places, used, colors=colors, notes=notes, editable=names),
                f"An invented web, searched for “{word}”",
            ),
            Panel("own words", 255, by_words, "Ranked by own words", in_use[not settings.by_links]),
            Panel("links", 255, by_links, "Ranked by links", in_use[settings.by_links]),
        ],
        captions,
        f"A page is stuffed with a word. {captions[-1]}",
        steps=[f"{count:g} added" for count in added],
        seconds=np.r_[2.5, np.full(len(added) - 1, 0.45)],
        working=working,
    )


def _top(names: list[str], values: Floats) -> str:
    best = [name for name, value in zip(names, values, strict=True) if value > values.max() - 1e-9]
    return f"a tie of {listed(best)}" if len(best) > 1 else short(best[0])
