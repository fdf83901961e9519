"""The shared exams, and replaying held-out candidates, for tests and benchmarks."""

from collections.abc import Sequence
from dataclasses import replace
from fractions import Fraction
from pathlib import Path

import numpy as np

from cat_cli.api.responses import load_responses, load_skills
from cat_cli.engine.verdict import passes
from cat_cli.model.arrays import Bools, Ints
from cat_cli.model.network import GuessSlip, Network, Node, PassMark, Question
from cat_cli.model.responses import Responses
from cat_cli.studies.cohort import Cohort
from cat_cli.studies.sittings import sit

EXAMS = Path(__file__).resolve().parents[3] / "shared" / "exams"
# Those with a full-exam verdict for everyone. In aced, questions not reached count as wrong.
PASS_MARKS = {
    "credential": "65%",
    "ecpe": "60%",
    "german_placement": "50%",
    "sat12": "50%",
    "fraction": "60%",
    "aced": "50%",
}
# With no prior, as the R package CDM 8.3 finds them.
MAXIMA = [("ecpe", "DINA", -42841.49), ("ecpe", "G-DINA", -42738.59), ("fraction", "DINA", -4402.29)]


def real_exam(name: str) -> Responses:
    return load_responses(EXAMS / name / "responses.csv", blank="wrong" if name in PASS_MARKS else "unasked")


def skills_of(name: str) -> dict[str, tuple[str, ...]] | None:
    path = EXAMS / name / "skills.csv"
    return load_skills(path) if path.exists() else None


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


def plain_start(exam: str, model: str) -> Network:
    """Two-state skills, each a child of all before it, so that any distribution of patterns is possible."""
    needs = skills_of(exam) or {}
    names = list(dict.fromkeys(skill for skills in needs.values() for skill in skills))
    nodes = {
        name: Node(name, ("no", "yes"), tuple(names[:at]), np.full((2,) * (at + 1), 0.5))
        for at, name in enumerate(names)
    }
    questions = []
    for name, parents in needs.items():
        form = GuessSlip(0.2, 0.2)
        table = form.table([nodes[parent] for parent in parents])
        questions.append(Question(name, parents, table, form=form if model == "DINA" else None))
    return Network(exam, PassMark(Fraction(3, 5)), tuple(nodes.values()), tuple(questions))
