"""The question is the query, so a person wears a different mask for each job."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import partial
from typing import TYPE_CHECKING, Any

from engine import InputError
from engine.attention import attention_pool
from engine.embedding import train_word2vec
from ui.scene import (
    Beat,
    Changes,
    Gesture,
    Names,
    Panel,
    Picture,
    Progress,
    Scene,
    Source,
    Try,
    keywords,
    script,
)
from ui.scene import settings as declare
from ui.scene.wording import listed, short
from ui.views import charts

from .._shared.cast import DESCRIPTIONS, INVENTED
from .._shared.weeks import (
    MIKOLOV,
    TRAINING,
    change_activity,
    kept_weeks,
    telling_words,
    weeks_setting,
)
from .captions import GUESSED, captions
from .meanings import Office, Weighed, read_descriptions, weigh_weeks
from .rankings import ranking, tools
from .steps import AFTER_A_GUESS, STEPS
from .week import weighed_week

if TYPE_CHECKING:
    from plotly.graph_objects import Figure

EPOCHS = 150
QUESTIONS = ("first", "second")


def people(settings: "Settings") -> dict[str, str]:
    return {name: name for name in kept_weeks(settings.weeks)}


@dataclass(frozen=True)
class Settings(declare.Settings):
    # The questions and the sharpness are part of the result, so that a pin keeps them.
    first: str = declare.typed("Question 1", "Who should close this client?", most=200)
    second: str = declare.typed("Question 2", "Who should plan the office party?", most=200)
    descriptions: str = declare.typed(
        "What each activity is",
        DESCRIPTIONS,
        lines=6,
        most=10_000,
        help="A line an activity: `sales calls: call a client`. These are the only words it knows.",
    )
    sharpness: float = declare.slider(
        "Sharpness",
        5.0,
        0,
        12,
        0.5,
        folded=True,
        help="Every match is multiplied by this. At 0 the question is not heard.",
    )
    weeks: str = weeks_setting()
    person: str = declare.choice("Whose masks", "Dwight", people, view=True, folded=True)
    guess: str = declare.choice(
        "Your guess", "", lambda _: {"": ""} | GUESSED, view=True, hidden=True, replays=True
    )
    seed: int = declare.random_seed()


def compute(settings: Settings) -> Iterator[Progress[Weighed]]:
    yield Progress(0, "Reading the weeks")
    weeks, described = kept_weeks(settings.weeks), read_descriptions(settings.descriptions)
    activities = dict.fromkeys([*(a for week in weeks.values() for a in week), *described])
    words = {a: telling_words(f"{a} {described.get(a, '')}") for a in activities}
    if not any(words.values()):
        raise InputError("The activities have only small words, such as “the”. Describe them.")
    sentences = [
        *([name, *telling_words(" ".join(week))] for name, week in weeks.items()),
        *filter(None, words.values()),
    ]
    for done, model in train_word2vec(sentences, **TRAINING, epochs=EPOCHS, seed=settings.seed):
        yield Progress(done, "Learning the office’s words")
        if done == 1:
            office = Office(weeks, described, words, sentences, model)
            questions = settings.first, settings.second
            yield Progress(1, "Done", Weighed.of(office, questions, settings.sharpness))


def draw(weighed: Weighed, settings: Settings, pinned: Weighed | None) -> Picture:
    office, person = weighed.office, settings.person
    lines = captions(weighed, person, settings.guess)
    bare = [activity for activity in office.words if not office.descriptions.get(activity)]
    receipt = INVENTED.format("weeks and their descriptions")
    if bare:
        receipt += f" Not described: {listed(bare, 1)}."
    else:
        receipt += f" It knows only their {len(office.centred)} words."
    name = short(person, 16)
    titles = STEPS.track({"your guess": f"{name}’s week", "first mask": f"{name}’s two masks"})
    change, ask = (
        "Click an activity to change it, or a weight for its sum.",
        "Click a question to ask your own.",
    )
    hints = (
        "Click a name to see their masks.",
        "Pinned scores lie under the bars." if pinned else "Click a score for its sum.",
    )
    panels = [
        # As wide as the stage, so that no ranking shows until the guess has been made.
        Panel("Tools", partial(tools, weighed, settings.guess), hint=ask, width=1000),
        Panel("Week", partial(weighed_week, weighed, person), titles, change, 360),
        *(
            Panel(f"Job {job + 1}", partial(ranking, weighed, job, person, pinned), "", hint, 315)
            for job, hint in enumerate(hints)
        ),
    ]
    alt = f"Two questions weigh the parts of a week, and rank the office. {lines[-1]}"
    steps = AFTER_A_GUESS if settings.guess else STEPS
    return Picture(panels, lines, alt, steps, [step.name for step in steps.steps], receipt=receipt)


def describe(settings: Settings, gesture: Gesture) -> Changes:
    described = read_descriptions(settings.descriptions) | {gesture.item[0]: gesture.text}
    return {"descriptions": "\n".join(f"{name}: {line}" for name, line in described.items())}


def table(weighed: Weighed, _: Settings) -> dict[str, Any]:
    return {"person": weighed.names} | {
        f"question {job + 1}, {how}": scores[:, job].tolist()
        for job in (0, 1)
        for how, scores in (("one vector", weighed.plain), ("a mask", weighed.scores))
    }


def study(weighed: Weighed, settings: Settings) -> list["Figure"]:
    week, row = list(weighed.office.weeks[settings.person]), weighed.names.index(settings.person)
    weights = weighed.weights[row, :, : len(week)]
    title, axes = f"How each question weighs {settings.person}’s week", ("question", "activity")
    return [charts.heatmap(title, weights, [settings.first, settings.second], week, axes)]


def recipe(weighed: Weighed, settings: Settings) -> str:
    office = weighed.office
    options = keywords({**TRAINING, "epochs": EPOCHS, "seed": settings.seed})
    return script(
        "import numpy as np\n",
        f"sentences = {office.sentences!r}",
        f"words = {office.words!r}",
        f"weeks = {[list(week) for week in office.weeks.values()]!r}",
        f"model = engine.word2vec(sentences{options})",
        "vectors = dict(zip(model.labels, model.vectors.astype(float)))",
        "centre = np.mean([vectors[word] for word in set().union(*words.values())], axis=0)\n",
        "def meaning(some):",
        "    total = sum((vectors[word] - centre for word in some), 0 * centre)",
        "    return total / (np.linalg.norm(total) or 1)\n",
        f"query = meaning({weighed.jobs[1].known!r})",
        "result = []",
        "for week in weeks:",
        "    parts = [meaning(words[activity]) for activity in week]",
        f"    mask = engine.attend([query], parts, parts, scale={settings.sharpness}).output[0]",
        "    result.append(mask @ query)",
    )


SCENE = Scene(
    id="job",
    title="Who fits the job",
    question="Who is right for this job?",
    lead=(
        "One of them should close a client, and one should plan the party. You have three tools:"
        " pass it around, predict the company, weigh the company. Which one fits? Choose before you"
        " watch."
    ),
    accent="masks",
    defaults=Settings(),
    compute=compute,
    draw=draw,
    actions={
        "ask": lambda _, gesture: {QUESTIONS[int(gesture.item[0])]: gesture.text},
        "activity": change_activity,
        "describe": describe,
    },
    tries=[
        Try("Who can check my receipts?", {"first": "Who can check my receipts?"}),
        Try("Who can feed the alpacas?", {"second": "Who can feed the alpacas?"}),
        Try("Weigh every part alike", {"sharpness": 0.0}),
    ],
    beats=[
        Beat(
            "Two jobs, the same people: which tool fits?",
            "Read the two questions aloud. We have three tools: pass it around, predict the"
            " company, or weigh the company. Take a show of hands for each before going on.",
            STEPS.hold("your guess"),
        ),
        Beat(
            "PageRank never hears the question, and one vector is fixed before it.",
            "PageRank names the same person, whatever the job. One vector for each person does"
            " better, but it is an equal blend of the whole week. Dwight is “bank” again: his week"
            " is the fullest, and the one part that tells is drowned.",
            STEPS.play("your guess", "one vector?"),
            guess="Can PageRank or word2vec tell who is right for each job?",
        ),
        Beat(
            "The question is the query, and weighs the parts of each week.",
            "Match the question against each thing that a person did, and blend by the weights."
            " Everyone now wears a mask made for this job, and we rank the masks. The weeks and"
            " their descriptions are invented, and it knows only those words.",
            STEPS.play("one vector?", "first ranking"),
        ),
        Beat(
            "Another question, another mask: the same Dwight can plan the party.",
            "The second question lights up a different part of the same week. Follow Dwight’s line"
            " up from the one-vector ranking to the top. So the tool that fits is attention. If"
            " there is time, ask the room for a question.",
            STEPS.play("first ranking"),
            guess="Is Dwight any use for the party?",
        ),
    ],
    names=Names(
        "This is **attention**, unchanged. The question is the **query**, and a person’s activities"
        " are the **keys** and **values**. Each is the mean of its words’ word2vec vectors, centred"
        " and scaled to length 1, so a match is a cosine. The one vector is the same blend with"
        " equal weights, which is **mean pooling**. A query from outside the sentence makes this"
        " **cross-attention**. Sharpness is the inverse of **temperature**.",
        r"\alpha_a = \operatorname{softmax}_a(s\; q \cdot x_a), \qquad \text{score} = q \cdot"
        r" \sum_{a \,\in\, \text{week}} \alpha_a\, x_a",
        [weigh_weeks, attention_pool],
        [Source("Vaswani and others, *Attention Is All You Need* (2017)"), MIKOLOV],
    ),
    table=table,
    recipe=recipe,
    charts=study,
    left_over="One office, three questions, three tools. Can you do it alone, with songs?",
)
