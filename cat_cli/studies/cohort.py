"""Candidates with their full-exam results, and how a shorter exam measures up to those."""

from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from cat_cli.engine.engine import Engine
from cat_cli.engine.verdict import passes
from cat_cli.errors import ImpossibleAnswerError, InputError
from cat_cli.model.arrays import RIGHT, UNASKED, Bools, Floats, Ints, Marks
from cat_cli.model.network import Network
from cat_cli.model.phrases import listed
from cat_cli.model.responses import Responses
from cat_cli.studies.intervals import Estimate, mean, share


@dataclass(frozen=True)
class Measures:
    """How one way of running the exam did. A share is None where nothing is known to compare with."""

    mean_questions: Estimate
    agreement: Estimate | None
    false_passes: int
    false_fails: int
    precision: Estimate | None
    recall: Estimate | None

    def to_json(self) -> dict[str, object]:
        return {
            **estimate_json("mean_questions", self.mean_questions),
            **estimate_json("agreement", self.agreement),
            "false_passes": self.false_passes,
            "false_fails": self.false_fails,
            **estimate_json("precision", self.precision),
            **estimate_json("recall", self.recall),
        }


def estimate_json(name: str, estimate: Estimate | None) -> dict[str, float | None]:
    values = (estimate.value, estimate.low, estimate.high) if estimate else (None,) * 3
    return dict(zip((name, f"{name}_low", f"{name}_high"), values, strict=True))


@dataclass(frozen=True, eq=False)
class Cohort:
    """Arrays have one entry per candidate."""

    network: Network
    responses: Responses  # With the network's columns.
    sheets: Marks  # (n_sheets, n_questions): the distinct rows, which large cohorts repeat.
    sheet_of: Ints
    full_posteriors: Floats  # Given all of a row's answers; the full exam's only where it is complete.

    @classmethod
    def of(cls, network: Network, responses: Responses) -> "Cohort":
        """Refuses responses that belong to another exam, or that the network calls impossible."""
        if not responses.candidates:
            raise InputError(f"{responses.source}: holds no candidates. Give one row per candidate.")
        aligned = matched(network, responses)
        as_bytes = np.ascontiguousarray(aligned.marks).view(f"V{len(network.ids)}")[:, 0]
        _, firsts, sheet_of = np.unique(as_bytes, return_index=True, return_inverse=True)
        posteriors = _posteriors(Engine(network), aligned, firsts)
        return cls(network, aligned, aligned.marks[firsts], sheet_of, posteriors[sheet_of])

    def __len__(self) -> int:
        return len(self.sheet_of)

    @cached_property
    def complete(self) -> Bools:
        return np.asarray((self.sheets != UNASKED).all(axis=1))[self.sheet_of]

    @cached_property
    def full_passing(self) -> Bools:
        return passes(self.full_posteriors, self.network.decision.threshold)

    @cached_property
    def scores(self) -> Floats:
        """The share of points won, of those on the questions answered; NaN where there are none."""
        marks, points = self.responses.marks, self.network.points
        won = np.einsum("nq,q->n", marks == RIGHT, points)  # Unlike `@`, it makes no widened copy.
        offered = np.einsum("nq,q->n", marks != UNASKED, points)
        return np.where(offered > 0, won / np.maximum(offered, 1), np.nan)

    def mean_length(self, lengths: Ints) -> Estimate:
        return mean(lengths.reshape(len(self), -1).mean(axis=1), len(self.network.questions))

    def measure(self, lengths: Ints, passing: Bools) -> Measures:
        """lengths, passing: (n_candidates * orders,), each candidate's orders in a row."""
        passing = passing.reshape(len(self), -1)
        orders, n_passes = passing.shape[1], passing.sum(axis=1)
        false_passes = n_passes * (self.complete & ~self.full_passing)
        false_fails = (orders - n_passes) * (self.complete & self.full_passing)
        compared = orders * self.complete
        return Measures(
            self.mean_length(lengths),
            share(compared - false_passes - false_fails, compared),
            int(false_passes.sum()),
            int(false_fails.sum()),
            *self.precision_and_recall(n_passes, np.full(len(self), orders)),
        )

    def precision_and_recall(
        self, n_passes: Ints, n_sittings: Ints
    ) -> tuple[Estimate | None, Estimate | None]:
        """Of the passes, the share judged competent; and of those judged competent, the share passed."""
        labels = self.responses.competent
        if labels is None:
            return None, None
        deserved = n_passes * (labels == 1)
        return share(deserved, n_passes * (labels >= 0)), share(deserved, n_sittings * (labels == 1))


def matched(network: Network, responses: Responses) -> Responses:
    """The responses with the network's columns and points, and a note on whatever that changes."""
    aligned = responses.aligned(network.ids, network.settings.trial)
    if aligned.points is None:
        return aligned
    unlike = np.flatnonzero((aligned.points != network.points) & (aligned.marks != UNASKED).any(axis=0))
    names = [network.ids[at] for at in unlike]
    notes = [f"The sheet gives other points to {listed(names)}; the network's are used."] if names else []
    return replace(aligned, points=None, notes=(*aligned.notes, *notes))


def _posteriors(engine: Engine, responses: Responses, rows: Ints) -> Floats:
    try:
        return np.concatenate([beliefs.posterior for beliefs in engine.batches(responses.marks[rows])])
    except ImpossibleAnswerError as error:
        row = int(rows[error.row])
        place = f"{responses.source}, candidate {responses.candidates[row]}"
        raise ImpossibleAnswerError(f"{place}: {error}", row) from None
