"""Refining an expert's numbers by EM, under the expert's structure and question forms."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import Self

import numpy as np

from cat_cli.fitting.counts import Counter
from cat_cli.fitting.em import Climb, climb, shares
from cat_cli.fitting.export import logistic_form, rounded_rows
from cat_cli.fitting.logistic import closest_curves, design_of
from cat_cli.fitting.result import Learned
from cat_cli.fitting.samples import Sample, folds
from cat_cli.model.arrays import Floats, Marks
from cat_cli.model.network import GuessSlip, Logistic, Network, NodeDecision, Question

_TOLERANCE, _ROUGH = 2e-7, 2e-5  # For each candidate: to finish, and in the check's folds.
_START_DOUBT = 1e-3  # EM cannot leave a chance of 0 or 1, so a question starts this far from either.
_NEVER = 1e-6  # No answer is left impossible.
_EMPTY_ROW = 1e-9  # Keeps the expert's numbers in a row that no candidate reaches.
_JUDGES_ERROR = 0.01
_ROWS_FOR_CHECK = 3_000


@dataclass(frozen=True, eq=False)
class Numbers:
    """A network's free numbers: rows of probabilities, or the terms of a logistic question."""

    shape: Network
    nodes: list[Floats]
    questions: list[Floats]

    @classmethod
    def of(cls, network: Network) -> Self:
        questions = [_numbers(question, _START_DOUBT) for question in network.questions]
        return cls(network, [node.table for node in network.nodes], questions)

    def vector(self) -> Floats:
        """Square roots, since logs run off to infinity where the maximum has a 0."""
        tables = [np.sqrt(table) for table in self.nodes]
        return np.concatenate([part.ravel() for part in (*tables, *map(_free, self._paired()))])

    def at(self, vector: Floats) -> Self:
        old = [*self.nodes, *self.questions]
        pieces = np.split(vector, np.cumsum([part.size for part in old])[:-1])
        new = [piece.reshape(part.shape) for piece, part in zip(pieces, old, strict=True)]
        nodes = [shares(piece**2) for piece in new[: len(self.nodes)]]
        questions = [
            piece if isinstance(question.form, Logistic) else shares(piece**2 + _NEVER**2)
            for question, piece in zip(self.shape.questions, new[len(self.nodes) :], strict=True)
        ]
        return replace(self, nodes=nodes, questions=questions)

    def network(self) -> Network:
        nodes = (replace(node, table=table) for node, table in zip(self.shape.nodes, self.nodes, strict=True))
        questions = (_with_numbers(self.shape, *pair) for pair in self._paired())
        return replace(self.shape, nodes=tuple(nodes), questions=tuple(questions))

    def rounded(self) -> Self:
        questions = [
            numbers.round(4) if isinstance(question.form, Logistic) else rounded_rows(numbers.clip(_NEVER))
            for question, numbers in self._paired()
        ]
        return replace(self, nodes=[rounded_rows(table) for table in self.nodes], questions=questions)

    def _paired(self) -> Iterator[tuple[Question, Floats]]:
        return zip(self.shape.questions, self.questions, strict=True)


def refine(expert: Network, cohort: Sample, weight: float) -> Learned:
    """Each row of the expert's tables counts as `weight` candidates."""
    judged = isinstance(expert.decision, NodeDecision) and bool((cohort.labels >= 0).any())

    def fitted(sample: Sample, tolerance: float) -> tuple[Network, Climb[Numbers]]:
        marks = np.column_stack([sample.marks, sample.labels]) if judged else sample.marks
        result = _climb(_with_judges(expert) if judged else expert, marks, weight, judged, tolerance)
        network = result.model.rounded().network()
        return replace(network, questions=network.questions[: len(expert.questions)]), result

    def trials() -> Iterator[tuple[Network, Marks]]:
        for known, held in folds(min(len(cohort), _ROWS_FOR_CHECK)):
            yield fitted(cohort.take(known), _ROUGH)[0], cohort.marks[held]

    network, result = fitted(cohort, _TOLERANCE)
    notes = ("The `competent` column was taken as evidence about the decision node.",) if judged else ()
    return Learned(network, result.converged, result.steps, trials, notes=notes)


def _climb(expert: Network, marks: Marks, weight: float, judged: bool, tolerance: float) -> Climb[Numbers]:
    counter, start = Counter(expert, marks), Numbers.of(expert)
    weight = max(weight, _EMPTY_ROW)
    node_priors = [weight * table for table in start.nodes]
    question_priors = [weight * _imagined(question) for question in expert.questions]

    def step(numbers: Numbers) -> tuple[Numbers, float]:
        network = numbers.network()
        counts = counter.count(network)
        nodes = [shares(seen + prior) for seen, prior in zip(counts.nodes, node_priors, strict=True)]
        questions = [
            _likeliest(network, question, seen + prior)
            for question, seen, prior in zip(
                network.questions, counts.questions, question_priors, strict=True
            )
        ]
        if judged:
            questions[-1] = start.questions[-1]
        tables = [*numbers.nodes, *(_rows(question.correct) for question in network.questions)]
        priors = zip([*node_priors, *question_priors], tables, strict=True)
        log_prior = sum(float((prior * np.log(table + 1e-300)).sum()) for prior, table in priors)
        return Numbers(expert, nodes, questions), counts.log_likelihood + log_prior

    return climb(step, start, tolerance=tolerance * len(marks))


def _with_judges(network: Network) -> Network:
    """The outside judgement as one more question, which all but reveals the decision node."""
    assert isinstance(network.decision, NodeDecision)
    node = network.node(network.decision.node)
    chance = np.where(np.isin(node.states, network.decision.pass_states), 1 - _JUDGES_ERROR, _JUDGES_ERROR)
    return replace(network, questions=(*network.questions, Question("", (node.name,), chance)))


def _rows(correct: Floats) -> Floats:
    return np.stack([1 - correct, correct], axis=-1)


def _numbers(question: Question, doubt: float) -> Floats:
    match question.form:
        case Logistic(intercept, slopes):
            return np.array([intercept, *slopes])
        case GuessSlip(guess, slip):
            return _rows(np.clip([guess, 1 - slip], doubt, 1 - doubt))
    return _rows(question.correct.clip(doubt, 1 - doubt))


def _free(pair: tuple[Question, Floats]) -> Floats:
    return pair[1] if isinstance(pair[0].form, Logistic) else np.sqrt(pair[1])


def _with_numbers(network: Network, question: Question, numbers: Floats) -> Question:
    form: Logistic | GuessSlip
    match question.form:
        case Logistic():
            form = logistic_form(numbers)
        case GuessSlip():
            form = GuessSlip(float(numbers[0, 1]), float(numbers[1, 0]))
        case None:
            return replace(question, correct=numbers[..., 1])
    return replace(question, form=form, correct=form.table([network.node(name) for name in question.parents]))


def _imagined(question: Question) -> Floats:
    """Wrong and right answers in each row, adding up to one candidate for each of the question's numbers."""
    candidates = np.ones(question.correct.size)
    match question.form:
        case Logistic(_, slopes):
            candidates *= (1 + len(slopes)) / len(candidates)
        case GuessSlip():
            candidates[:-1] /= max(1, len(candidates) - 1)
    return candidates.reshape(*question.correct.shape, 1) * _rows(question.correct)


def _likeliest(network: Network, question: Question, counts: Floats) -> Floats:
    rows = counts.reshape(-1, 2)
    match question.form:
        case Logistic():
            design = design_of([network.node(name).scale for name in question.parents])
            now = _numbers(question, 0.0)[None]
            return np.asarray(
                closest_curves(design, rows.T[1:], rows.sum(axis=1), now, np.full(now.shape, 1e-3))[0]
            )
        case GuessSlip():
            counts = np.array([rows[:-1].sum(axis=0) if len(rows) > 1 else rows[0], rows[-1]])
    return shares(shares(counts).clip(_NEVER**2))
