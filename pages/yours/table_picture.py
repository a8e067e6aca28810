"""What was read: the file's columns and their parts, and a corner of the table."""

import numpy as np

from engine.arrays import Floats, Ints
from ui.marks import Edit, Mark, Selection, Style, box, circle, text
from ui.picture import STAGE_HEIGHT, Panel, Picture, Sum, Term, Working
from ui.pictures import Area, matrix
from ui.pictures.area import wrap
from ui.scene.wording import counted, listed, plural, short

from .choices import Settings, as_typed
from .study import Asked, Study, size_of

ROWS, COLUMNS, MOST_CANDIDATES, MOST_TERMS = 9, 13, 7, 8
WIDTH = 290
GRID = Area(132, 88, 590, 326)
ROLES = ("thing", "company", "strength")
SEEN_AS = {
    "links": ("Links between like things", "A row’s company is what it links to."),
    "pairs": ("A two-sided table", "A row’s company is the {others} that it is listed with."),
    "messages": ("Messages", "A person’s company is whom they write to."),
    "playlists": ("Playlists", "A song’s company is what is played next."),
    "text": ("Text", "A word’s company is the words within two places of it."),
}


def draw_table(asked: Asked, settings: Settings, pinned: Study | None) -> Picture:
    study, (noun, other) = asked.study, asked.study.nouns
    rows, columns = _corner(study, asked.row)
    cells = study.company.weights[rows][:, columns].toarray()
    names = [study.company.rows[i] for i in rows]
    others = [study.company.columns[j] for j in columns]
    written = np.tri(len(rows) + 1, len(rows), -1)[..., None] * cells  # a row more in each frame
    marks = matrix(
        "table",
        Area(GRID.left, GRID.top, GRID.right, GRID.top + GRID.height * len(rows) / ROWS),
        names,
        others,
        written,
        row_colors=["pages" if row == asked.row else "muted" for row in rows],
        touch=lambda i, _: Style(pick=("row", names[i])),
        touch_row=lambda i: Style(click=Edit("focus", (names[i],)), tip=f"Ask about {names[i]}"),
        shades=np.sqrt(written / (cells.max() or 1)),
        size=14,
        slant_room=60,
        zeros=False,
        write=_cell,
    )
    whole = cells.shape == study.company.weights.shape
    captions = [f"{asked.remark}The file has {size_of(study)}. Each {noun} gets a row."]
    captions += [asked.remark + _company_of(study, row) for row in rows]
    captions[-1] = asked.remark + _verdict(study)
    title = f"Rows are {plural(noun)}; columns are "
    title += plural(other) if study.company.two_sided else "their company"
    hint = (
        "Click a name to ask about it" if whole else "A corner of it. Click a name to ask about it"
    )
    return Picture(
        [_file_panel(study, settings, pinned), Panel("table", 900 - WIDTH, marks, title, hint)],
        captions,
        f"A table of {size_of(study)}. {captions[-1]}",
        steps=["empty", *(f"row {n + 1} of {len(rows)}" for n in range(len(rows)))],
        seconds=[1.2, 1.6, *[0.35] * (len(rows) - 1)],
        working=_working(study, settings.selected),
    )


def _corner(study: Study, row: int) -> tuple[list[int], Ints]:
    """The selected row and the leaders, under its company and then their commonest."""
    rows = list(dict.fromkeys([row, *study.web.order[:ROWS].tolist()]))[:ROWS]
    cells = study.company.weights[rows].tocoo()
    width = len(study.company.columns)
    wanted = np.bincount(cells.col, 1 + ROWS * (cells.row == 0), width)
    return rows, np.argsort(-wanted, kind="stable")[:COLUMNS]


def _cell(value: float) -> str:
    return f"{value:.3g}" if 0.01 <= value < 1e3 else f"{value:.0e}".replace("e+0", "e")


def _row(study: Study, row: int) -> tuple[list[str], Floats]:
    cells = study.company.weights[[row]]
    order = np.argsort(-cells.data, kind="stable")
    return [study.company.columns[j] for j in cells.indices[order]], cells.data[order]


def _company_of(study: Study, row: int) -> str:
    name, (others, _) = short(study.company.rows[row]), _row(study, row)
    return (
        f"“{name}” keeps the company of {listed(others)}."
        if others
        else f"“{name}” has an empty row."
    )


def _verdict(study: Study) -> str:
    if study.unsure:
        return (
            "Which columns hold the things, and their company? The file does not say, so these two"
            " are a guess. Choose among the dots."
        )
    company = study.company
    filled = company.weights.nnz / (len(company.rows) * len(company.columns))
    share = f"{filled:.0%}" if filled >= 0.01 else "under 1%"
    state = (
        "It is thin, so read the answers with care."
        if study.answers.doubts
        else ("If the rows and columns are the ones you meant, put the three questions to it.")
    )
    if not company.two_sided and all(
        map(str.isdecimal, company.rows[:50] + list(study.reading.columns))
    ):
        state = (
            "If the two columns number different things, such as people and films, read them as two"
            " kinds."
        )
    return f"The table has {size_of(study)}, and {share} of its cells are filled. {state}"


def _file_panel(study: Study, settings: Settings, pinned: Study | None) -> Panel:
    reading = study.reading
    kind, company = SEEN_AS[reading.kind]
    turned = settings.swap and reading.kind not in ("pairs", "text")
    company = "Its links are turned round." if turned else company
    marks = [text("kind", 8, 42, kind, size=19, bold=True, color="pages", fit=WIDTH - 20)]
    lines = wrap(company.format(others=plural(study.nouns[1])), WIDTH + 10, 15, 2)
    marks += [text(f"about{n}", 8, 66 + 19 * n, s, fit=WIDTH - 20) for n, s in enumerate(lines)]
    marks += _column_marks(study, settings.first_column, settings.swap)
    fixes = [("Swap rows and columns", Edit("flip", ()))] * (reading.kind != "text")
    if reading.kind in ("links", "pairs"):
        other = {"links": "pairs", "pairs": "links"}[reading.kind]
        words = "Read as two kinds of thing" if other == "pairs" else "Read as one kind of thing"
        fixes.append((words, Edit("kind", (other,))))
    y = 124 + (30 + 19 * min(MOST_CANDIDATES, len(reading.candidates))) * bool(reading.candidates)
    for words, edit in fixes:
        style = Style(click=edit, tip=words, color="muted")
        marks.append(
            box(
                f"fix\n{edit.action}",
                8,
                y - 6,
                210,
                22,
                fill=0,
                width=1,
                text=words,
                size=13,
                **style,
            )
        )
        y += 26
    if pinned:
        marks.append(
            text("pinned", 8, y + 3, f"Pinned: {size_of(pinned)}", size=13, fit=WIDTH - 20)
        )
    # No taller than its content, which on a phone stands above the table.
    return Panel("file", WIDTH, marks, "How it was read", height=min(STAGE_HEIGHT, y + 16))


def _column_marks(study: Study, first: int, swapped: bool) -> list[Mark]:
    """A dot for each part that each of the file's columns can play."""
    used, candidates = list(study.reading.columns), list(study.reading.candidates)
    if not candidates:
        return []
    order = (1, 0, 2) if swapped else (0, 1, 2)  # the first column read is then the company
    xs, roles = [(140, 193, 250)[n] for n in order], [ROLES[n] for n in order]
    marks = [
        text(f"heading {role}", x, 114, role, size=13, anchor="middle", color="muted")
        for x, role in zip(xs, roles, strict=True)
    ]
    others, room = [name for name in candidates if name not in used], MOST_CANDIDATES - len(used)
    first = first if first < len(others) else 0
    shown = [*used, *others[first : first + room]]
    if len(others) > room:
        turn = Style(click=Edit("turn", (str(first + room),)), tip="More columns", color="pages")
        marks.append(text("more", 8, 114, "More columns →", size=13, bold=True, **turn))
    for line, name in enumerate(dict.fromkeys(each for each in candidates if each in shown)):
        y = 135 + 19 * line
        words = f"column {name}" if name.isdecimal() else name
        marks.append(text(f"column{line}", 8, y, words, size=14, fit=112, bold=name in used))
        for role, x in enumerate(xs):
            chosen, wanted = used[role : role + 1] == [name], _with_role(used, name, role)
            style = Style(color="pages" if chosen else "muted", opacity=1 if wanted else 0.25)
            if wanted and wanted != used:
                style |= Style(click=Edit("columns", (as_typed(wanted),)))
                style["tip"] = f"{words} is {'not ' * chosen}the {roles[role]}"
            marks.append(circle(f"role{line} {role}", x, y, 6, fill=chosen, width=1.3, **style))
    return marks


def _with_role(used: list[str], name: str, role: int) -> list[str] | None:
    """The columns after a click on this dot. The two that must be chosen trade places."""
    if role == 2:
        return None if name in used[:2] else used[:2] + [name] * (used[2:] != [name])
    pair = used[:2]
    if name in pair:
        pair[pair.index(name)] = pair[role]
    pair[role] = name
    return pair + [each for each in used[2:] if each != name]


def _working(study: Study, selected: Selection) -> Working | None:
    if selected[:1] != ("row",) or selected[1] not in study.answers.index:
        return None
    row = study.answers.index[selected[1]]
    others, strengths = _row(study, row)
    terms = [Term(short(n), "", v) for n, v in zip(others[:MOST_TERMS], strengths, strict=False)]
    if len(others) > MOST_TERMS:
        terms.append(Term(f"{len(others) - MOST_TERMS:,} more", "", strengths[MOST_TERMS:].sum()))
    total = float(study.company.weights[[row]].sum())
    return Working(
        f"The row of {short(selected[1], 30)}",
        [Sum(terms or [Term("no company", "", 0)], counted(len(others), "cell"), total)],
        "Repeated lines of the file add up in one cell.",
    )
