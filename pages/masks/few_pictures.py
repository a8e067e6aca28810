"""The map, the masks and the arithmetic of `few`."""

from collections import Counter

import numpy as np

from engine.arrays import Bools, Ints, pca_axes, unit
from engine.embedding import context_vector
from engine.readers import tokenize
from ui.marks import Mark, Selection, Style, arrow, box, circle, label, rule, text, thing_color, xy
from ui.picture import Panel, Sum, Term, Working
from ui.pictures import Area, bars, camera_on
from ui.scene.wording import number, short

from .wardrobe import Wardrobe, close_calls

MOST_DRAWN = 120
MAP_WIDTH, SIDE_WIDTH = 480, 420
COLORS = [thing_color(i) for i in (3, 1, 2, 0, 4, 5)]


def map_panel(
    wardrobe: Wardrobe, tokens: list[str], round_at: Ints, sorting: Bools, wearing: Bools
) -> Panel:
    senses = wardrobe.senses
    plane = pca_axes(senses.uses)
    described = context_vector(tokens, senses.clues)
    assert described is not None
    closest = (senses.uses @ senses.history.swapaxes(1, 2)).argmax(axis=2)  # (rounds, uses)
    # A mask is a direction. It is drawn at the mean of the uses that set it, which lies that way.
    members = closest[:-1, None] == np.arange(len(senses.centres))[:, None]
    sizes = members.sum(axis=2, keepdims=True)
    means = np.where(sizes > 0, members @ senses.uses / np.maximum(sizes, 1), senses.history[1:])
    centres = np.concatenate([senses.history[:1], means])[round_at] @ plane
    uses, new, groups = senses.uses[:MOST_DRAWN] @ plane, described @ plane, closest[round_at]
    torn, frames = close_calls(senses), np.arange(len(round_at))
    marks: list[Mark] = []
    for use, place in enumerate(uses):
        colors = ["muted", *(COLORS[mask] for mask in groups[1:, use])]
        style = Style(color=colors, pick=("use", str(use)))
        telling = wardrobe.telling(wardrobe.tokens(use), senses.uses[use], 1)[0]
        spoke = xy(centres[frames, groups[:, use]])
        marks += [
            rule(f"spoke{use}", xy(place), spoke, color=colors, opacity=0.3 * sorting),
            circle(
                f"use{use}",
                *xy(place),
                6,
                fill=0.15 if torn[use] else 0.75,
                width=1.5,
                **style | Style(dashed=bool(torn[use]), tip=wardrobe.sentence(use)),
            ),
            label(f"use name{use}", *xy(place), telling, gap=8, size=13.5, rank="spare", **style),
        ]
    for mask in range(centres.shape[1]):
        marks.append(
            circle(
                f"mask{mask}",
                *xy(centres[:, mask]),
                13,
                text=str(mask + 1),
                color=COLORS[mask],
                opacity=sorting,
                pick=("fit", str(mask)),
                tip=f"Mask {mask + 1}",
            )
        )
    best = int(senses.fits(tokens).argmax())
    style = Style(opacity=wearing, pick=("fit", str(best)))
    marks += [
        arrow("wears", xy(new), xy(centres[-1, best]), width=2, gaps=(9, 15), **style),
        circle("new", *xy(new), 8, **style | Style(tip="The new sentence")),
        label("new name", *xy(new), "new sentence", gap=11, angle=-np.pi / 2, bold=True, **style),
    ]
    camera = camera_on(
        Area(60, 54, MAP_WIDTH - 60, 304), np.vstack([uses, centres.reshape(-1, 2), new])
    )
    title = (
        f"{'Every use' if len(uses) == len(senses.uses) else f'The first {len(uses)} uses'} of"
        f" “{short(wardrobe.word)}”, named by a telling neighbour"
    )
    return Panel(
        "uses",
        MAP_WIDTH,
        marks,
        title,
        f"A flat projection of {len(plane)} dimensions. Click a dot for its sentence.",
        camera=camera,
    )


def mask_marks(wardrobe: Wardrobe, names: list[str], shown: Bools) -> list[Mark]:
    """Each mask with the sentences closest to it."""
    senses, marks = wardrobe.senses, []
    pitch = 156 / len(names)
    lines = int(np.clip((pitch - 8) // 19, 1, 4))
    for mask, centre in enumerate(senses.centres):
        top, members = 34 + mask * pitch, np.flatnonzero(senses.groups == mask)
        typical = members[np.argsort(-senses.uses[members] @ centre)][:lines]
        marks.append(
            box(
                f"badge{mask}",
                8,
                top,
                22,
                22,
                text=str(mask + 1),
                color=COLORS[mask],
                opacity=np.where(shown, 1, 0.35),
            )
        )
        marks += [
            text(
                f"typical{mask}-{row}",
                38,
                top + 11 + 19 * row,
                wardrobe.sentence(use),
                size=14.5,
                fit=SIDE_WIDTH - 46,
                opacity=shown,
                pick=("use", str(use)),
            )
            for row, use in enumerate(typical)
        ]
    return marks


def working(
    wardrobe: Wardrobe, tokens: list[str], names: list[str], selected: Selection
) -> Working | None:
    senses = wardrobe.senses
    if not selected or int(selected[1]) >= len(names if selected[0] == "fit" else senses.uses):
        return None
    mask, title = int(selected[1]), "The new sentence"
    if selected[0] == "use":
        use = int(selected[1])
        mask, title, tokens = (
            int(senses.groups[use]),
            short(wardrobe.sentence(use), 120),
            wardrobe.tokens(use),
        )
    counts = Counter(token for token in tokens if token in senses.clues)
    length = np.linalg.norm(sum(n * senses.clues[token] for token, n in counts.items())) or 1
    terms = []
    for token, n in counts.most_common():
        rarity, cosine = (
            n * np.linalg.norm(senses.clues[token]),
            unit(senses.clues[token]) @ senses.centres[mask],
        )
        terms.append(
            Term(
                token,
                f"{number(rarity, 2)} × {number(cosine, 2)} ÷ {number(length, 2)}",
                rarity * cosine / length,
            )
        )
    fits = senses.fits(tokens)
    others = ", ".join(
        f"{number(fit, 2)} with mask {m + 1}" for m, fit in enumerate(fits) if m != mask
    )
    return Working(
        title,
        [Sum(terms, f"cosine with mask {mask + 1}", fits[mask])],
        "Each neighbour’s rarity × its cosine with the mask ÷ the length of their sum."
        + f" It has {others}." * bool(others),
    )


def masks_panel(
    wardrobe: Wardrobe, sentence: str, settled: Bools, wearing: Bools, pinned: Wardrobe | None
) -> Panel:
    tokens, names = tokenize(sentence), wardrobe.names()
    fits = wardrobe.senses.fits(tokens)
    comparable = pinned and any(token in pinned.senses.clues for token in tokens)
    opacity = np.where(wearing, 1, 0.35)
    marks = [
        *mask_marks(wardrobe, names, settled),
        text(
            "new", 8, 208, f"“{sentence}”", size=16, bold=True, fit=SIDE_WIDTH - 16, opacity=opacity
        ),
        *bars(
            "fit",
            Area(8, 224, SIDE_WIDTH - 10, 328),
            names,
            fits * wearing[:, None],
            colors=COLORS,
            picks=[("fit", str(mask)) for mask in range(len(names))],
            top=1,
            ranked=False,
            digits=2,
            opacity=wearing,
        ),
    ]
    hint = "How alike the sentence and each mask are (their cosine)"
    if pinned and comparable:
        old = pinned.senses.fits(tokens)
        hint = (
            f"Pinned, for “{short(pinned.word, 12)}”, mask {old.argmax() + 1} fitted best, at"
            f" {number(old.max(), 2)}"
        )
    hints = np.where(wearing, hint, "").tolist()
    return Panel("masks", SIDE_WIDTH, marks, f"The masks of “{short(wardrobe.word)}”", hints)
