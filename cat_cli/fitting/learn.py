"""Learning a network, structure and all, from answers alone."""

from collections.abc import Callable, Iterator

import numpy as np

from cat_cli.fitting.batches import batches_of
from cat_cli.fitting.borderline import PILOT_LEVELS
from cat_cli.fitting.choice import choose, final_fit, rough_fit
from cat_cli.fitting.export import Paper
from cat_cli.fitting.goals import Goal
from cat_cli.fitting.graded import Graded
from cat_cli.fitting.layout import Layout, group_skills
from cat_cli.fitting.result import Learned
from cat_cli.fitting.samples import Sample, answers_by_candidate, enough_rows, folds
from cat_cli.fitting.shape import affordable, economies, most_contrasts
from cat_cli.model.arrays import Marks
from cat_cli.model.network import Network

# Choosing takes dozens of fits, so it stops reading candidates at the first of these limits.
_CHOICE_PER_QUESTION, _CHOICE_ANSWERS, _CHOICE_STATES = 3_000, 4_000_000, 1_000_000
_LEAST_FOR_CHOICE = 400


def fit_pilot(marks: Marks) -> Graded:
    """A quick model with only an ability, to find the borderline and the suspect questions."""
    sample = marks[: _rows_for_choice(marks, len(PILOT_LEVELS))]
    layout = Layout(PILOT_LEVELS, group_skills([()] * marks.shape[1], 2, 2))
    return rough_fit(Graded.first_guess(layout, sample), batches_of(sample, layout))


def learn(
    cohort: Sample,
    wanted: Paper,
    goal: Goal,
    pilot: Graded,
    rng: np.random.Generator,
    advance: Callable[[float], None],
) -> Learned:
    few = cohort.take(slice(1))

    def sketch(layout: Layout, paper: Paper) -> Network:
        return goal.network(Graded.first_guess(layout, few.marks), paper, few)

    paper, layout = affordable(wanted, goal.borderline(pilot, wanted, cohort).levels(), sketch)
    most = most_contrasts(paper, layout, sketch)
    sample = cohort.take(slice(_rows_for_choice(cohort.marks, layout.states << min(most, 1))))
    choice = choose(sample.marks, layout, most, rng, advance)
    final = final_fit(choice, cohort.marks)

    def trials() -> Iterator[tuple[Network, Marks]]:
        for model, (fitted, held) in zip(choice.models, folds(len(sample)), strict=True):
            yield goal.network(model, paper, sample.take(fitted)), sample.marks[held]

    notes = list(economies(wanted, paper, layout))
    if len(sample) < len(cohort):
        notes.append(
            f"To save time, the structure was chosen on {len(sample):,} candidates, drawn at random."
        )
    return Learned(
        goal.network(final.model, paper, cohort),
        converged=final.converged,
        iterations=final.steps,
        trials=trials,
        contrasts=final.model.layout.contrasts,
        shrinkage=choice.shrinkage,
        notes=tuple(notes),
    )


def _rows_for_choice(marks: Marks, states: int) -> int:
    answers = min(_CHOICE_PER_QUESTION * marks.shape[1], _CHOICE_ANSWERS)
    rows = min(enough_rows(answers_by_candidate(marks), answers), _CHOICE_STATES // states)
    return max(rows, _LEAST_FOR_CHOICE)
