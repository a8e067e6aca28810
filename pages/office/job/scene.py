"""The question is the query, so a different part of a person answers each job."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import lru_cache, partial
from typing import TYPE_CHECKING, Any

from engine import InputError
from engine.attention import attention_pool
from engine.embedding import Vectors, train_word2vec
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
    Tie,
    Upload,
    keywords,
    script,
)
from ui.scene import settings as declare
from ui.scene.wording import listed, short
from ui.views import charts

from .._shared.cast import DESCRIPTIONS, WEEKS
from .._shared.messages import messages_setting
from .._shared.roster import asking_for_weeks, comparing, writing_setting
from .._shared.team import TEAM, Team, TeamSettings, file_setting
from .._shared.weeks import (
    MIKOLOV,
    TRAINING,
    change_activity,
    kept_weeks,
    telling_words,
    weeks_setting,
)
from .captions import GUESSED, captions, most_asked
from .meanings import Office, Weighed, read_descriptions, weigh_weeks, write_descriptions
from .questions import QUESTIONS, TRIES, descriptions_for, questions_for
from .rankings import ranking, tools
from .steps import AFTER_A_GUESS, RANKED, STEPS, WEIGHED
from .week import weighed_week

if TYPE_CHECKING:
    from plotly.graph_objects import Figure

EPOCHS = 150


def people(settings: "Settings") -> dict[str, str]:
    return {name: name for name in kept_weeks(settings.weeks)}


@dataclass(frozen=True)
class Settings(TeamSettings):
    writing: bool = writing_setting()
    # The questions and the sharpness are part of the result, so that a pin keeps them.
    first: str = declare.typed(
        "Question 1", "Who should close this client?", most=200, when=comparing
    )
    second: str = declare.typed(
        "Question 2", "Who should plan the office party?", most=200, when=comparing
    )
    descriptions: str = declare.typed(
        "What each activity is",
        DESCRIPTIONS,
        lines=6,
        most=10_000,
        help="A line an activity: `sales calls: call a client`. These are the only words it knows.",
        when=comparing,
    )
    sharpness: float = declare.slider(
        "Sharpness of the softmax",
        5.0,
        0,
        12,
        0.5,
        folded=True,
        help="Multiplies each cosine before the softmax. At 0 all attention weights are equal.",
    )
    weeks: str = weeks_setting()
    person: str = declare.choice(
        "Whose week", "Dwight", people, view=True, folded=True, when=comparing
    )
    guess: str = declare.choice(
        "Your guess", "", lambda _: {"": ""} | GUESSED, view=True, hidden=True, replays=True
    )
    messages: str = messages_setting(when=lambda s: s.file is None)
    file: Upload | None = file_setting(folded=True)
    columns: str = declare.columns("file", folded=True)
    seed: int = declare.random_seed()

    def holding(self, team: Team | None) -> Changes:
        return {**super().holding(team), "writing": False}

    def following(self, before: Team) -> Changes:
        if self.weeks == before.weeks:
            return {}
        kept = replace(self, descriptions=DESCRIPTIONS) if before.file and not self.file else self
        described = replace(self, descriptions=descriptions_for(kept))
        return {"descriptions": described.descriptions, **questions_for(described)}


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
    leaders = most_asked((settings.own_team() or Team()).office(), list(weeks))
    trained = _models(repr(sentences), settings.seed)
    if not trained:
        steps = train_word2vec(
            sentences, **TRAINING, epochs=EPOCHS, seed=settings.seed, read_at=[1]
        )
        for done, model in steps:
            yield Progress(done, "Learning the office’s words")
            if done == 1:
                trained.append(model)
    office = Office(weeks, described, words, sentences, trained[0], leaders)
    questions = settings.first, settings.second
    yield Progress(1, "Done", Weighed.of(office, questions, settings.sharpness))


@lru_cache(64)
def _models(sentences: str, seed: int) -> list[Vectors]:
    """Where their model is kept, since a new question or sharpness needs no new training."""
    return []


def draw(weighed: Weighed, settings: Settings, pinned: Weighed | None) -> Picture:
    office, person = weighed.office, settings.person
    lines = captions(weighed, person, settings.guess)
    name = short(person, 16)
    title = f"Attention weights over {name}’s week"
    change, ask = (
        "Click an activity to change it, or a weight for its sum.",
        "Click a question to ask your own.",
    )
    hints = (
        "Click a name for their attention weights.",
        "Pinned scores lie under the bars." if pinned else "Click a score for its sum.",
    )
    panels = [
        # As wide as the stage, so that no ranking shows until the guess has been made.
        Panel("Tools", partial(tools, weighed, settings.guess), hint=ask, width=1000),
        Panel("Week", partial(weighed_week, weighed, person), title, change, 360),
        *(
            Panel(f"Job {job + 1}", partial(ranking, weighed, job, person, pinned), "", hint, 315)
            for job, hint in enumerate(hints)
        ),
    ]
    alt = f"Two questions weigh the parts of a week, and rank the office. {lines[-1]}"
    steps = AFTER_A_GUESS if settings.guess else STEPS
    labels = [step.name for step in steps.steps]
    return Picture(panels, lines, alt, steps, labels, receipt=receipt(office, settings))


def receipt(office: Office, settings: Settings) -> str:
    whose, samples = settings.team.receipt("weeks"), settings.descriptions == DESCRIPTIONS
    if samples and settings.weeks == WEEKS:
        whose = whose.replace("weeks", "weeks and their descriptions")
    if bare := [activity for activity in office.words if not office.descriptions.get(activity)]:
        return f"{whose} Not described, so known only by name: {listed(bare, 1)}."
    return f"{whose} The model knows only their {len(office.centred)} words."


def describe(settings: Settings, gesture: Gesture) -> Changes:
    described = read_descriptions(settings.descriptions) | {gesture.item[0]: gesture.text}
    return {"descriptions": write_descriptions(described)}


def table(weighed: Weighed, _: Settings) -> dict[str, Any]:
    return {"person": weighed.names} | {
        f"question {job + 1}, {how}": scores[:, job].tolist()
        for job in (0, 1)
        for how, scores in (("baseline", weighed.plain), ("mean credit", weighed.scores))
    }


def study(weighed: Weighed, settings: Settings) -> list["Figure"]:
    week, row = list(weighed.office.weeks[settings.person]), weighed.names.index(settings.person)
    weights = weighed.weights[row, :, : len(week)]
    title, axes = f"Attention weights over {settings.person}’s week", ("question", "activity")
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
        "names, result = [sentence[0] for sentence in sentences[: len(weeks)]], []",
        "for week in weeks:",
        "    keys = np.array([meaning(words[activity]) for activity in week])",
        f"    credits = np.exp({settings.sharpness} * (keys @ query - 1))",
        "    # The attention weights are credits / credits.sum().",
        "    result.append(credits.mean())",
    )


JOB = Scene(
    id="job",
    title="Who fits the job",
    question="Who is right for this job?",
    lead=(
        "A team has two jobs to fill, such as closing a sale and planning a party."
        " We know each person’s activities for a week, and word2vec has turned each activity and"
        " question into an embedding of 16 numbers. Which tool can say who fits which job? Choose"
        " before you watch. Start from an invented team, or bring your own."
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
    toys=[TEAM],
    tries=TRIES,
    beats=[
        Beat(
            "Two jobs, the same people: which tool fits?",
            "Read the two questions aloud. PageRank gives each person one number, word2vec one"
            " vector, and attention a new vector for each question. Take a show of hands for each"
            " before going on.",
            STEPS.hold("your guess"),
        ),
        Beat(
            "PageRank ignores the question, and one average vector blurs the week.",
            "PageRank names the same person, whatever the job. The baseline averages the embeddings"
            " of a person’s activities, and takes the dot product with the question’s. Unrelated"
            " work cancels the part that matters: Phyllis is on the party committee, yet ranks"
            " below people who have never planned one.",
            STEPS.play("your guess", "one vector?"),
            guess="Can PageRank or word2vec tell who is right for each job?",
        ),
        Beat(
            "The question is the query: attention finds the part of a week that answers.",
            "The activities are the keys and values. Each earns a credit from 0 to 1, by its cosine"
            " with the query. Credits divided by their total are the attention weights, which say"
            " which part answers. Their mean says how much of the week does, and we rank by that."
            " The weeks are invented.",
            STEPS.play("one vector?", "first ranking"),
        ),
        Beat(
            "A new query finds another side of Dwight, but the committee still ranks first.",
            "Nearly all the weight moves to the birthday banner. But weights always add up to 1,"
            " however little there is to find. The banner is one activity in six, so Dwight scores"
            " below the three on the party-planning committee. If there is time, ask the room for a"
            " question.",
            STEPS.play("first ranking"),
            guess="Which part of Dwight’s week answers the party question?",
        ),
    ],
    names=Names(
        "This is **attention**. The question is the **query** q, and a person’s n activities x are"
        " the **keys** and **values**. Each is the mean of its words’ embeddings, centred and"
        " scaled to length 1, so a dot product is a **cosine similarity**. The weights α are the"
        " **softmax** of s q · x, where the sharpness s is the inverse of **temperature**. Scoring"
        " by the mean credit c is our own choice. The baseline is **mean pooling**. A query from"
        " outside the sentence makes this **cross-attention**.",
        r"c_a = \class{credit}{e^{s\,(q \cdot x_a - 1)}}"
        r" \qquad \alpha_a = \class{weight}{c_a \,/\, {\textstyle\sum_b} c_b}"
        r" \qquad \text{score} = \class{score}{\frac{1}{n} \sum_a c_a}",
        [weigh_weeks, attention_pool],
        [Source("Vaswani and others, *Attention Is All You Need* (2017)"), MIKOLOV],
        ties=[
            Tie(WEIGHED, "credit weight", "engine.attend", "credits ="),
            Tie((*RANKED, "the result"), "score", "credits.mean"),
        ],
    ),
    table=table,
    recipe=recipe,
    charts=study,
    left_over="Each question needed its own tool. Can you choose the tools for playlists?",
)
SCENE = asking_for_weeks(JOB, "Messages say who talks to whom, not what anyone can do.")
