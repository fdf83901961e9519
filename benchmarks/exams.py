"""The real and simulated exams that the benchmarks of fitting and selection share."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from benchmarks.common import SHARED
from cat_cli.api.responses import load_responses, load_skills
from cat_cli.engine.verdict import passes
from cat_cli.model.arrays import Bools, Ints
from cat_cli.model.network import Network
from cat_cli.model.responses import Responses
from cat_cli.studies.cohort import Cohort
from cat_cli.studies.sittings import sit

EXAMS = SHARED / "exams"
# Those with a full-exam verdict for everyone. In aced, questions not reached count as wrong.
PASS_MARKS = {
    "credential": "65%",
    "ecpe": "60%",
    "german_placement": "50%",
    "sat12": "50%",
    "fraction": "60%",
    "aced": "50%",
}


def real_exam(name: str) -> Responses:
    return load_responses(EXAMS / name / "responses.csv", blank="wrong" if name in PASS_MARKS else "unasked")


def skills_of(name: str) -> dict[str, tuple[str, ...]] | None:
    path = EXAMS / name / "skills.csv"
    return load_skills(path) if path.exists() else None


def simulated_exam(
    candidates: int, questions: int, skills: int = 1, *, per_question: int = 1, shown: int | None = None
) -> tuple[Responses, dict[str, tuple[str, ...]]]:
    """Four-choice questions on continuous skills that correlate 0.64, which no fitted network can copy."""
    rng = np.random.default_rng(0)
    needs = rng.integers(skills, size=(questions, per_question))
    needs[:, 0] = np.arange(questions) % skills
    slopes, difficulties = rng.lognormal(0.2, 0.3, questions), rng.normal(0.0, 1.0, questions)
    marks = np.full((candidates, questions), -1, dtype=np.int8)
    for sheet in marks:
        asked = rng.choice(questions, shown, replace=False) if shown else slice(None)
        levels = (0.8 * rng.normal() + 0.6 * rng.normal(size=skills))[needs[asked]].mean(axis=1)
        chance = 0.25 + 0.75 / (1 + np.exp(slopes[asked] * (difficulties[asked] - levels)))
        sheet[asked] = rng.random(len(chance)) < chance
    ids = tuple(f"Q{at + 1}" for at in range(questions))
    named = {name: tuple(f"S{skill + 1}" for skill in own) for name, own in zip(ids, needs, strict=True)}
    return Responses(tuple(map(str, range(candidates))), ids, marks), named


def rows_of(responses: Responses, rows: Ints | slice) -> Responses:
    return Responses(tuple(np.array(responses.candidates)[rows]), responses.questions, responses.marks[rows])


def replayed(
    network: Network, responses: Responses, thresholds: Sequence[float], **settings: object
) -> tuple[Ints, Bools]:
    """(candidates, thresholds): the questions asked, and whether the verdict is the full exam's."""
    cohort = Cohort.of(replace(network, settings=network.settings.override(**settings)), responses)
    sittings = sit(cohort, thresholds=thresholds, jobs=1)
    walks, rows = sittings.walks, sittings.walk_of
    early = passes(walks.final_posteriors[rows], network.decision.threshold)
    return walks.lengths[rows], early == cohort.full_passing[:, None]
