"""What is asked of the trained weeks: who is alike, whose day it was, and who can be reached."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

import engine
from engine import Company
from engine.embedding import Vectors
from engine.errors import quoted
from engine.ranking import Surf
from ui.scene.recipes import links_of
from ui.scene.wording import counted, listed, number, short
from ui.views.embedding import Answer, Question, Stages, nearest_to

from .._shared.weeks import Week, telling_words

HOPS = 2_000
CLOSE = 0.7  # a lower cosine is no stand-in


@dataclass(frozen=True)
class Trained:
    weeks: dict[str, Week]
    office: Company  # the messages, with a desk for everyone who has a week
    stages: Stages
    receipt: str

    @property
    def activities(self) -> set[str]:
        return {activity for week in self.weeks.values() for activity in week}

    def among_people(self, model: Vectors, also: Sequence[str] = ()) -> Vectors:
        """The model without the activities, so that every answer is a person."""
        labels = [*self.weeks, *also]
        rows = [model.labels.index(label) for label in labels]
        return Vectors(labels, model.vectors[rows], model.company_vectors[rows])

    def cosines(self, person: str) -> dict[str, float]:
        """Everyone else, nearest first."""
        return dict(self.among_people(self.stages.model).nearest(person, len(self.weeks)))


@dataclass(frozen=True)
class Asking:
    """A question's answer, with the models that it was put to."""

    models: list[Vectors]
    answer: Answer


def who_is_like(trained: Trained, person: str) -> Asking:
    models = [trained.among_people(model) for model in trained.stages.models]
    answer = Answer.of(models, nearest_to(person))
    # Everyone is an answer, since any week can be compared.
    others = list(trained.cosines(person).items())
    stages = [dict(model.nearest(person, len(others))) for model in models]
    scores = np.array([[stage[name] for name, _ in others] for stage in stages])
    return Asking(models, Answer(answer.question, [*answer.leaders[:-1], others], scores))


def find_activities(trained: Trained, typed: str) -> tuple[list[str], list[str]]:
    """The activities that the text names, in its order, and the phrases left over."""
    known = sorted(trained.activities, key=len, reverse=True)
    pattern = rf"(?<!\w)({'|'.join(map(re.escape, known))})(?!\w)"
    parts = re.split(pattern, " ".join(typed.lower().split()))
    rest = re.split(r"[,;]|\band\b", ",".join(parts[::2]))
    unknown = [" ".join(words) for words in map(telling_words, rest) if words]
    return list(dict.fromkeys(parts[1::2])), unknown


def whose_day(trained: Trained, activities: list[str]) -> Asking | None:
    if not activities:
        return None
    models = [trained.among_people(model, activities) for model in trained.stages.models]
    return Asking(models, Answer.of(models, Question("gap", "Whose Tuesday", activities)))


def day_caption(trained: Trained, day: Asking | None, unknown: list[str]) -> str:
    lacking = f" No week here has {listed([quoted(w) for w in unknown], 3)}." if unknown else ""
    if day is None:
        return f"Hide the name, and ask whose day it was.{lacking} Name an activity or two."
    best = [f"{short(name)} ({number(fit, 2)})" for name, fit in day.answer.leaders[-1][:2]]
    about = day.answer.question.about
    if any(set(about) <= week.keys() for week in trained.weeks.values()):
        answer = f"The names that best predict that company are {listed(best)}."
    else:
        answer = f"Nobody fits: no one week has all of that. Least bad are {listed(best)}."
    apart = " Each is scored alone, so they need not add up to 1."
    return f"Hide the name. Who spent Tuesday on {listed(about, 3)}? {answer}{lacking or apart}"


def walk_from(office: Company, person: str, seed: int) -> tuple[Company, Surf]:
    """A walk that only follows messages. At a dead end it starts again from the person."""
    order, links = [person, *office.rows], links_of(office)
    web = Company.from_links(links, things=order)
    stuck = web.weights.sum(axis=1) == 0
    returns = [(web.rows[i], person, 1.0) for i in np.flatnonzero(stuck)]
    surf = engine.surf(
        Company.from_links(links + returns, things=order), clicks=HOPS, damping=1, seed=seed
    )
    return web, Surf(surf.labels, surf.path, np.r_[False, stuck[surf.path[:-1]]])


def chain(office: Company, person: str, other: str, reached: int) -> str:
    """What the messages say of a pair. `reached` counts the walk's visits to the other."""
    from scipy.sparse.csgraph import shortest_path  # it would slow every launch

    ends = [office.rows.index(person), office.rows.index(other)]
    there, back = shortest_path(office.weights, unweighted=True)[ends, ends[::-1]]
    visits = f"reaches {short(other)} {counted(reached, 'time')}"
    walk = f"in {HOPS:,} hops the walk {visits if reached else f'never reaches {short(other)}'}."
    if there == 1:
        return f"They are one message apart: {walk}"
    if np.isfinite(there):
        return f"A chain of {counted(there, 'message')} joins them: {walk}"
    if np.isfinite(back):
        return f"Messages lead only the other way: {walk}"
    return f"No chain of messages joins them: {walk}"


def meeting(trained: Trained, person: str, other: str, cosine: float) -> str:
    if not trained.weeks[person].keys() & trained.weeks[other].keys():
        return (
            f"{short(other)} is nearest to {short(person)} ({number(cosine, 2)}), but they share no"
            " activity, so it means little."
        )
    if cosine >= CLOSE:
        return f"{short(person)} and {short(other)} end up together ({number(cosine, 2)})."
    return f"Nobody is much like {short(person)}; {short(other)} is nearest ({number(cosine, 2)})."
