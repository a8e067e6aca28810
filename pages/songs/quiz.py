"""The reader picks a tool for a question, and sees what each of the three would have answered."""

import numpy as np

from ui.marks import Edit, Mark, Selection, Style, box, circle, text
from ui.picture import Panel, Picture, Sum, Term, Working
from ui.pictures import Area
from ui.scene.wording import counted, listed, short

from .lettering import button, one_stop, paragraph
from .playlists import Playlists
from .questions import QUESTIONS
from .three_tools import STEPS, TOOLS, Answers
from .tool_cards import SKETCH_FRAMES, answer_marks, card_working, heading, sketch

ASKING_WIDTH, CARD_WIDTH = 300, 200
SAMPLES, MOST_TERMS = 3, 10


def read_guesses(written: str) -> dict[str, str]:
    """From "1=rank 3=fit": the tool chosen for each question so far."""
    pairs = (each.partition("=")[::2] for each in written.split())
    return {number: tool for number, tool in pairs if number in QUESTIONS and tool in TOOLS}


def write_guesses(guesses: dict[str, str]) -> str:
    return " ".join(f"{number}={tool}" for number, tool in guesses.items())


def draw_quiz(
    lists: Playlists,
    answers: Answers,
    pinned: Answers | None,
    number: str,
    guesses: dict[str, str],
    selected: Selection,
) -> Picture:
    question, guess = QUESTIONS[number], guesses.get(number)
    given = answers.given
    asked = question.words.format(given=listed(given), last=short(given[-1]))
    step_at = np.arange(STEPS)
    cards = [
        _answered(id, answers, pinned, guess, question.tool) if guess else _offered(id)
        for id in TOOLS
    ]
    if guess:
        captions = ["All three tools now run on the same table."] * (STEPS - 1)
        captions.append(one_stop(verdict(answers, number, guess)))
    else:
        captions = [
            f"The {question.noun}s are already a table. What kind of question is this? Click the"
            " tool that you would use."
        ] * SKETCH_FRAMES
    working = card_working(answers, dict.fromkeys(TOOLS, step_at), selected) if guess else None
    return Picture(
        [_asking(lists, asked, number, guesses), *cards],
        captions,
        f"{asked} {captions[-1]}",
        steps=["working"] * (STEPS - 1) + ["the answers"] if guess else "your choice",
        seconds=0.4 if guess else 0.9,
        working=working or _pairs_working(lists, selected),
        receipt=f"Invented {question.noun}s." if question.lists else lists.receipt,
    )


def _offered(id: str) -> Panel:
    choose, color = Edit("guess", (id,)), TOOLS[id].color
    card = box("card", 6, 4, CARD_WIDTH - 12, 323, fill=0.03, width=1, color=color, click=choose)
    head = heading(id, CARD_WIDTH, lit=False, click=choose)
    prompt = text("choose", CARD_WIDTH / 2, 310, "Choose", bold=True, anchor="middle", color=color)
    return Panel(id, CARD_WIDTH, [card, *head, *sketch(id, CARD_WIDTH), prompt])


def _answered(id: str, answers: Answers, pinned: Answers | None, guess: str, right: str) -> Panel:
    tool, chosen = TOOLS[id], id == guess
    if id == right:
        words = "✓ Your choice" if chosen else "✓ The one for this"
    else:
        words = "✗ Your choice" if chosen else "Another question"
    look = Style(color=tool.color if id == right else "ink" if chosen else "muted")
    marks = [
        *heading(id, CARD_WIDTH, lit=id == right, click=None if chosen else Edit("guess", (id,))),
        *answer_marks(id, answers, np.arange(STEPS), pinned, width=CARD_WIDTH, bottom=298),
        text("mark", 8, 313, words, size=16, bold=chosen or id == right, **look),
    ]
    return Panel(id, CARD_WIDTH, marks, hint=f"{tool.measure}. Click for the sum.")


def _asking(lists: Playlists, asked: str, number: str, guesses: dict[str, str]) -> Panel:
    question, room = QUESTIONS[number], ASKING_WIDTH - 26
    pairs = counted(sum(len(each) - 1 for each in lists.lists), "pair")
    marks = [
        *_progress(number, guesses),
        *paragraph("question", 8, 56, asked, room, 20, 5, bold=True),
        text(
            "size",
            8,
            204,
            f"The table: {pairs}, from {counted(len(lists.lists), question.noun)}",
            size=14,
            fit=room,
            pick=("pairs",),
            tip="How the pairs are counted",
        ),
    ]
    for n, (name, each) in enumerate(zip(lists.names[:SAMPLES], lists.lists, strict=False)):
        line = f"{name}: {' › '.join(each[:8])}"
        marks.append(text(f"list{n}", 8, 226 + 19 * n, line, size=13, fit=room, color="muted"))
    later = list(QUESTIONS)[list(QUESTIONS).index(number) + 1 :]
    words, edit = (
        ("Next question →", Edit("question", (later[0],)))
        if later
        else ("See all three at once →", Edit("part", ("recap",)))
    )
    marks.append(button("onward", Area(8, 297, 228, 327), words, edit, strong=number in guesses))
    right = sum(QUESTIONS[n].tool == tool for n, tool in guesses.items())
    score = f"{right} right of {len(guesses)} tried" * bool(guesses)
    return Panel("question", ASKING_WIDTH, marks, "Question", score)


def _progress(number: str, guesses: dict[str, str]) -> list[Mark]:
    marks = []
    for n, (each, question) in enumerate(QUESTIONS.items()):
        right = guesses.get(each) == question.tool
        look = Style(color=TOOLS[question.tool].color if right else "muted", tip=f"Question {each}")
        if each != number:
            look["click"] = Edit("question", (each,))
        written = each if each not in guesses else "✓" if right else "✗"
        fill = 1 if each == number else 0.15
        marks.append(circle(f"pip{each}", 100 + 29 * n, 14, 11, fill=fill, text=written, **look))
    return marks


def verdict(answers: Answers, number: str, guess: str) -> str:
    question, best = QUESTIONS[number], {id: short(answers.best(id)) for id in TOOLS}
    right = question.tool
    said = {id: f"{tool.name} says {best[id] or 'nothing'}" for id, tool in TOOLS.items()}
    if guess == right:
        others = " and ".join(said[id] for id in TOOLS if id != right)
        return f"Yes. {question.why}: {said[right]}. Asked their own questions, {others}."
    habit = {
        "rank": "it would say that whatever you asked",
        "alike": f"it only looked for a twin of {short(answers.given[-1])}",
        "fit": "it only looked for what suits this one occasion",
    }[guess]
    agreeing = " too" * (best[guess] == best[right])
    return f"Not this time: {said[guess]}, but {habit}. {question.why}: {said[right]}{agreeing}."


def _pairs_working(lists: Playlists, selected: Selection) -> Working | None:
    if selected != ("pairs",):
        return None
    sizes = [len(each) for each in lists.lists]
    terms = [
        Term(short(name), f"{size} − 1", size - 1)
        for name, size in zip(lists.names[:MOST_TERMS], sizes, strict=False)
    ]
    if rest := sizes[MOST_TERMS:]:
        terms.append(Term(f"{len(rest)} more", f"{sum(rest)} − {len(rest)}", sum(rest) - len(rest)))
    return Working("Each thing and the next", [Sum(terms, "pairs", lists.table().weights.sum())])
