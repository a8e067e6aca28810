"""Weeks are sentences, so word2vec finds stand-ins whom no message joins."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from engine import Company
from engine.arrays import Ints
from engine.embedding import train_word2vec
from ui.picture import Picture, Sum, Term, Working
from ui.pictures import faded
from ui.scene import settings as declare
from ui.scene.contract import Beat, Names, Progress, Scene, Table, Try
from ui.scene.recipes import keywords, links_of, script
from ui.scene.wording import counted, listed, number, numbers, short
from ui.views import charts
from ui.views.embedding import Stages, answer_working
from ui.views.ranking import Walk, arrivals, steps_to_show

from .._shared.cast import INVENTED
from .._shared.messages import link_working, messages_setting, read_messages, with_messages
from .._shared.weeks import (
    MIKOLOV,
    RECORDS,
    TRAINING,
    Week,
    as_sentences,
    change_activity,
    kept_weeks,
    read_weeks,
    weeks_setting,
)
from .panels import day_marks, people_map, walk_panel, weeks_panel
from .stand_ins import (
    CLOSE,
    HOPS,
    Asking,
    Trained,
    chain,
    day_caption,
    find_activities,
    meeting,
    walk_from,
    who_is_like,
    whose_day,
)

PAIRS_A_PERSON = 850  # in all the training; short weeks are read more often
SINGLE_HOPS, LEAPS = 6, 10
WALK = steps_to_show(HOPS, SINGLE_HOPS, LEAPS)
ASIDE = 0.4  # the opacity of a part while the caption speaks of another
AFTER_TRAINING = len(WALK) + 2  # frames: the hidden name, the walk, and the verdict


def people(settings: "Settings") -> dict[str, str]:
    return {name: name for name in kept_weeks(settings.weeks, settings.records)}


@dataclass(frozen=True)
class Settings(declare.Settings):
    weeks: str = weeks_setting()
    person: str = declare.choice("Who is like…", "Dwight", people, view=True)
    day: str = declare.typed(
        "Who spent Tuesday on…", "sales calls and the quota sheet", most=300, view=True
    )
    calendar: bool = declare.switch("Read the calendar", True)
    documents: bool = declare.switch("Read the documents", True)
    chat: bool = declare.switch("Read the chat", True)
    other: str = declare.choice("Also show the week of", "Angela", people, view=True, folded=True)
    messages: str = messages_setting()
    seed: int = declare.random_seed()

    @property
    def records(self) -> list[str]:
        return [record for record in RECORDS if getattr(self, record)]


def options(weeks: dict[str, Week], seed: int) -> dict[str, Any]:
    """As given to engine.word2vec."""
    epochs = round(PAIRS_A_PERSON * len(weeks) / sum(map(len, weeks.values())))
    return {**TRAINING, "epochs": epochs, "seed": seed}


def compute(settings: Settings) -> Iterator[Progress[Trained]]:
    yield Progress(0, "Reading the weeks")
    weeks, messages = kept_weeks(settings.weeks, settings.records), read_messages(settings.messages)
    office = Company.from_links(links_of(messages), things=[*messages.rows, *weeks])
    everyone = dict.fromkeys([*read_weeks(settings.weeks), *office.rows])
    idle = [name for name in everyone if name not in weeks]
    receipt = INVENTED.format("weeks and the messages")
    receipt += f" No week, so not on the map: {listed(idle, 2)}." * bool(idle)

    steps = train_word2vec(as_sentences(weeks), **options(weeks, settings.seed))
    _, model = next(steps)
    start = Stages([model.labels.index(name) for name in weeks]).with_stage(0.0, model)
    untrained = Trained(weeks, office, start, receipt)
    yield Progress(0, "Preparing the training loop", untrained, draft=True)
    for done, stages in start.following(steps):
        trained = Trained(weeks, office, stages, receipt) if done == 1 else None
        yield Progress(done, "Training", trained)


def draw(trained: Trained, settings: Settings, pinned: Trained | None) -> Picture:
    person, stages = settings.person, trained.stages
    last = len(stages.models) - 1
    stage_at = np.r_[: last + 1, np.full(AFTER_TRAINING, last)]
    after = np.arange(len(stage_at)) - (last + 1)  # 0 at the hidden name
    alike = who_is_like(trained, person)
    nearest, cosine = alike.answer.leaders[-1][0]
    activities, unknown = find_activities(trained, settings.day)
    day = whose_day(trained, activities)
    comparable = pinned and set(activities) <= pinned.activities
    old_day = whose_day(pinned, activities) if pinned and comparable else None
    web, surf = walk_from(trained.office, person, settings.seed)
    walk = Walk(web, surf, WALK[np.clip(after - 1, 0, len(WALK) - 1)])

    weeks = weeks_panel(trained, alike.answer, settings.other, settings.records, stage_at)
    hidden = day_marks(day, settings.day, unknown, stage_at, old_day, after >= 0, settings.records)
    reached = int(walk.visits[-1, web.rows.index(nearest)])
    joined = chain(trained.office, person, nearest, reached)
    moral = " Messages find contacts; weeks find stand-ins." * (cosine >= CLOSE)
    opening = (
        f"Write each week as a sentence: the name, then what they did. All {len(trained.weeks)}"
        " names start at random places, and each is trained to predict its own week."
    )
    captions = [
        opening,
        *(
            f"Training, {done:.0%} done. Names that must predict the same activities are pulled the"
            f" same way. Nearest to {short(person)} so far: {short(leaders[0][0])}"
            f" ({number(leaders[0][1], 2)})."
            for done, leaders in zip(stages.done[1:], alike.answer.leaders[1:], strict=True)
        ),
        day_caption(trained, day, unknown),
        *(hop_caption(walk, hop, nearest) for hop in WALK),
        f"{meeting(trained, person, nearest, cosine)} {joined}{moral}",
    ]
    if stages.done[-1] < 1:
        captions[-1] = "Not trained yet: the names are still at random places."

    selected = settings.selected
    working = link_working(web, selected) or visits_working(walk, selected)
    if selected[:1] == ("alike",):
        working = answer_working(alike.answer, alike.models, stage_at, ("answer", *selected[1:]))
        title = f"How alike {listed([person, *selected[1:]])} are"
        working = working and replace(working, title=title)
    elif day and not working:
        working = day_working(day, stage_at, selected)
    day_matters = (after == 0) | (settings.day != Settings.day)  # or the reader has asked
    floor = walk_panel(trained, walk, nearest, after > 0)
    return Picture(
        [
            replace(weeks, marks=[*weeks.marks, *faded(np.where(day_matters, 1, ASIDE), hidden)]),
            people_map(trained, alike.answer, stage_at, pinned),
            replace(floor, marks=faded(np.where(after > 0, 1, ASIDE), floor.marks)),
        ],
        captions,
        f"Weeks as sentences, a map of the people, and a walk along messages. {captions[-1]}",
        steps=[
            "the weeks",
            *(f"{done:.0%} trained" for done in stages.done[1:]),
            "hide the name",
            *(f"hop {hop:,}" for hop in WALK),
            "the result",
        ],
        seconds=np.r_[
            3.5, np.full(last, 0.22), 4, 2.5, np.where(WALK[1:] > SINGLE_HOPS, 0.25, 0.8), 1
        ],
        working=working,
        receipt=trained.receipt,
    )


def hop_caption(walk: Walk, hop: int, target: str) -> str:
    start, goal = short(walk.web.rows[0]), short(target)
    if hop == 0:
        return f"Could the messages have found {goal}? Walk along them from {start}, with no jumps."
    holder, taker = map(short, walk.ends(hop))
    if hop > SINGLE_HOPS:
        seen = {walk.web.rows[i] for i in walk.surf.path[: hop + 1]}
        return (
            f"After {hop:,} hops the walk has been to {counted(len(seen), 'desk')} of"
            f" {len(walk.web.rows)}, {'including' if target in seen else 'but not'} {goal}’s."
        )
    if walk.surf.jumped[hop]:
        return f"Hop {hop}: {holder} messages nobody, so the walk starts again from {start}."
    return f"Hop {hop}: {holder} → {taker}."


def day_working(day: Asking, stage_at: Ints, selected: tuple[str, ...]) -> Working | None:
    """The log of a name's score, and from there the number on its bar."""
    if not (working := answer_working(day.answer, day.models, stage_at, selected)):
        return None
    scores = day.answer.scores[stage_at, day.answer.words.index(selected[1])]
    raised = Term("e to that power", [f"e^({log})" for log in numbers(np.log(scores))], scores)
    return replace(
        working,
        sums=[*working.sums, Sum([raised], "its score, the bar", scores)],
        note="Each log is of how well this name alone predicts that activity, from 0 to 1.",
    )


def visits_working(walk: Walk, selected: tuple[str, ...]) -> Working | None:
    if selected[:1] != ("node",) or selected[1] not in walk.web.rows:
        return None
    ways = arrivals(walk, selected[1], by_link="from", by_jump="by starting again", total="share")
    return Working(f"The walk’s visits to {short(selected[1])}", [ways])


def table(trained: Trained, settings: Settings) -> Table:
    cosines = trained.cosines(settings.person)
    return {"person": list(cosines), "cosine with the one asked about": list(cosines.values())}


def recipe(trained: Trained, settings: Settings) -> str:
    return script(
        f"weeks = {as_sentences(trained.weeks)!r}",
        f"model = engine.word2vec(weeks{keywords(options(trained.weeks, settings.seed))})",
        "people = {week[0] for week in weeks}",
        f"nearest = model.nearest({settings.person!r}, len(model.labels))",
        "result = [cosine for name, cosine in nearest if name in people]",
    )


SCENE = Scene(
    id="alike",
    title="Who is alike",
    question="Who could stand in for Dwight?",
    lead=(
        "Write each person’s week as a sentence, from their calendar, documents and chat. Words"
        " that fill the same gaps end up together, and so do people, even if they have never"
        " exchanged a message."
    ),
    accent="words",
    defaults=Settings(),
    compute=compute,
    draw=draw,
    actions={
        "ask_about": lambda _, gesture: {"person": gesture.item[0]},
        "switch": lambda s, gesture: {gesture.item[0]: gesture.item[0] not in s.records},
        "day": lambda _, gesture: {"day": gesture.text},
        "activity": change_activity,
    },
    tries=[
        Try(
            "Read only the chat",
            {
                "calendar": False,
                "documents": False,
                "chat": True,
                "person": "Jim",
                "other": "Dwight",
                "day": "fantasy football",
            },
        ),
        Try(
            "Who is like Angela?",
            {"person": "Angela", "other": "Dwight", "day": "accounts and expense reports"},
        ),
        Try(
            "Let Jim message Karen",
            lambda s: {"messages": with_messages(s.messages, {"Jim": {"Karen": 6}})},
        ),
    ],
    beats=[
        Beat(
            "A week is a sentence, and like weeks end up together: Andy is nearest Dwight.",
            "Write each person’s week as a sentence: the name, and then what they did. Each name"
            " starts at a random place, and learns to predict its own week. The weeks are invented,"
            " and nothing tells the model who is in sales.",
            (0, -AFTER_TRAINING - 1),
        ),
        Beat(
            "Hide the name, and both Dwight and Andy fit the gap.",
            "Take one day’s work, and ask whose it was. Two names predict it about equally well."
            " That is why they meet on the map: they are the tea and coffee of this office.",
            (-AFTER_TRAINING - 1, -AFTER_TRAINING),
            guess="Who spent Tuesday on sales calls and the quota sheet?",
        ),
        Beat(
            "No chain of messages joins them: a walk from Dwight never reaches Andy.",
            "Send a walker along the messages, starting at Dwight’s desk. Andy is in another"
            " branch, so it never gets there. Links find a person’s contacts, and weeks find their"
            " stand-ins.",
            (-AFTER_TRAINING, -1),
            guess="Could a message from Dwight be passed on until it reaches Andy?",
        ),
    ],
    names=Names(
        "This is **word2vec**, unchanged: a name and each activity are words, and a week is a"
        " sentence. Hiding the name is a **cloze** question. The map is **t-SNE** on the cosines."
        " People with the same neighbours are **structurally equivalent**, which does not need a"
        " link between them; a walk finds only those who are **reachable**.",
        r"\sum_{\text{name},\; a \,\in\, \text{week}} \Bigl[\log \sigma(a \cdot \text{name}) +"
        r" \sum_{i=1}^{k} \log \sigma(-n_i \cdot \text{name})\Bigr]",
        [as_sentences, "engine.kernels.cpu.skipgram.sgns_step", walk_from],
        [MIKOLOV],
    ),
    table=table,
    recipe=recipe,
    charts=lambda trained, _: [
        charts.word_map("The map (a projection)", trained.stages.maps[-1], list(trained.weeks))
    ],
    left_over="Dwight gets one place on the map, whatever we want him for.",
)
