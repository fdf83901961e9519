"""What a fitted exam decides: a pass mark, or whether judges would call the candidate competent."""

from dataclasses import dataclass
from typing import Protocol

import numpy as np

from cat_cli.fitting.batches import batches_of
from cat_cli.fitting.borderline import Borderline
from cat_cli.fitting.export import Paper, export, rounded_rows
from cat_cli.fitting.graded import Graded
from cat_cli.fitting.graded_em import predict
from cat_cli.fitting.logistic import closest_curves, sigmoid
from cat_cli.fitting.samples import Sample, answers_per_question
from cat_cli.model.arrays import Floats
from cat_cli.model.network import Network, Node, NodeDecision, PassMark

_STATES = ("not_competent", "competent")
# A weak prior on the judgement's log-odds, which keeps them finite when ability predicts it perfectly.
_USUAL_SLOPE, _TERM_SD, _CONTRAST_SD = 3.0, 3.0, 0.5
_JUDGEMENT_STEPS = 100


class Goal(Protocol):
    def borderline(self, model: Graded, paper: Paper, cohort: Sample) -> Borderline: ...

    def network(self, model: Graded, paper: Paper, cohort: Sample) -> Network:
        """The model fitted on this cohort, as an exam."""


@dataclass(frozen=True)
class ByPoints:
    mark: PassMark

    def borderline(self, model: Graded, paper: Paper, cohort: Sample) -> Borderline:
        needed = self.mark.needed(int(paper.points.sum()))
        return Borderline.at_points(model.layout.levels, model.by_level, paper.points, needed)

    def network(self, model: Graded, paper: Paper, cohort: Sample) -> Network:
        ability = _cautious(model, self.borderline(model, paper, cohort), cohort)
        return Network("", self.mark, *export(model, paper, ability))


@dataclass(frozen=True)
class ByJudgement:
    threshold: float

    def borderline(self, model: Graded, paper: Paper, cohort: Sample) -> Borderline:
        return self._borderline(model, _judgement(model, cohort))

    def network(self, model: Graded, paper: Paper, cohort: Sample) -> Network:
        terms = _judgement(model, cohort)
        nodes, questions = export(model, paper, _cautious(model, self._borderline(model, terms), cohort))
        core, chance = nodes[: 1 + model.layout.contrasts], sigmoid(model.layout.plain_design(0) @ terms)
        rows = np.stack([1 - chance, chance], axis=1).clip(1e-6)
        table = rounded_rows(rows).reshape(*(len(node.states) for node in core), 2)
        judged = Node(paper.free_name("Competence"), _STATES, tuple(node.name for node in core), table)
        return Network(
            "", NodeDecision(judged.name, _STATES[1:], self.threshold), (*nodes, judged), questions
        )

    def _borderline(self, model: Graded, terms: Floats) -> Borderline:
        ability = (np.log(self.threshold / (1 - self.threshold)) - terms[0]) / max(terms[1], 0.1)
        return Borderline.at_ability(model.layout.levels, model.by_level, ability)


def _cautious(model: Graded, borderline: Borderline, cohort: Sample) -> Floats:
    return borderline.cautious(model.layout.levels, model.ability, answers_per_question(cohort.marks))


def _judgement(model: Graded, cohort: Sample) -> Floats:
    """The log-odds of being judged competent, in the core's terms, by EM with the questions held fixed."""
    design, judged = model.layout.plain_design(0), cohort.take(cohort.labels >= 0)
    usual = np.array([[0.0, _USUAL_SLOPE] + [0.0] * model.layout.contrasts])
    if not len(judged):
        return usual.ravel()
    stiffness = np.array([[_TERM_SD, _TERM_SD] + [_CONTRAST_SD] * model.layout.contrasts]) ** -2
    posteriors = predict(model, batches_of(judged.marks, model.layout))[1]
    yes, no = posteriors[judged.labels == 1], posteriors[judged.labels == 0]
    terms = usual
    for _ in range(_JUDGEMENT_STEPS):
        chance = sigmoid(design @ terms[0]).clip(1e-9, 1 - 1e-9)
        right = chance * (1 / (yes @ chance) @ yes)
        wrong = (1 - chance) * (1 / (no @ (1 - chance)) @ no)
        terms = closest_curves(design, right[None], (right + wrong)[None], usual, stiffness)
    return terms.ravel()
