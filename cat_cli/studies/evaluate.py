"""Recorded answers replayed adaptively, beside the full exam."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np

from cat_cli.engine.sdp import METHODS, reaches
from cat_cli.engine.verdict import passes
from cat_cli.model.arrays import RIGHT, Bools, Floats, Ints
from cat_cli.model.network import Network
from cat_cli.model.responses import Responses
from cat_cli.studies.cohort import Cohort, Measures, estimate_json
from cat_cli.studies.intervals import Estimate, falls_short
from cat_cli.studies.replay import Progress
from cat_cli.studies.sittings import Sittings, sit

_ROWS_AT_ONCE = 10_000
_MOST_CUTS = 40


@dataclass(frozen=True)
class Summary(Measures):
    candidates: int
    incomplete: int  # Left out of agreement.
    unsettled: int  # Ended short of the SDP threshold.
    below_threshold: bool  # The share of settled verdicts that stand is below the SDP threshold.
    misfit: bool  # It is, and chance cannot explain it, given the SDPs at which those exams stopped.
    full_precision: Estimate | None
    full_recall: Estimate | None

    def to_json(self) -> dict[str, object]:
        return {
            "candidates": self.candidates,
            **super().to_json(),
            "incomplete": self.incomplete,
            "unsettled": self.unsettled,
            "below_threshold": self.below_threshold,
            "misfit": self.misfit,
            **estimate_json("full_precision", self.full_precision),
            **estimate_json("full_recall", self.full_recall),
        }


@dataclass(frozen=True, eq=False)
class Evaluation:
    """A cohort's adaptive exams. Arrays have one entry per candidate, except `exposure`."""

    cohort: Cohort
    sittings: Sittings
    with_steps: bool

    @property
    def network(self) -> Network:
        return self.cohort.network

    @property
    def notes(self) -> tuple[str, ...]:
        return self.cohort.responses.notes

    @cached_property
    def lengths(self) -> Ints:
        return self.sittings.lengths()

    @cached_property
    def passing(self) -> Bools:
        return self.sittings.passing()

    @cached_property
    def settled(self) -> Bools:
        return self.sittings.settled()

    @cached_property
    def differs(self) -> Bools:
        """Whether the full exam is known to give the other verdict."""
        return self.cohort.complete & (self.passing ^ self.cohort.full_passing)

    @cached_property
    def exposure(self) -> Floats:
        """For each question, the share of candidates who are asked it."""
        return self.sittings.exposure()

    @cached_property
    def summary(self) -> Summary:
        cohort, settled = self.cohort, self.settled
        promised = settled & cohort.complete
        sdps = self.sittings.walks.sdp.value[self.sittings.walk_of[promised], 0]
        kept = int((promised & ~self.differs).sum())
        short = len(sdps) > 0 and not reaches(np.array(kept / len(sdps)), self.network.settings.sdp_threshold)
        full = cohort.precision_and_recall(cohort.complete * cohort.full_passing * 1, cohort.complete * 1)
        return Summary(
            **vars(cohort.measure(self.lengths, self.passing)),
            candidates=len(cohort),
            incomplete=int((~cohort.complete).sum()),
            unsettled=int((~settled).sum()),
            below_threshold=short,
            misfit=short and falls_short(kept, len(sdps), float(sdps.mean())),
            full_precision=full[0],
            full_recall=full[1],
        )

    def cut_short(self) -> list[Measures]:
        """How the same exams would do if cut off at each of a range of lengths."""
        cuts = np.unique(np.linspace(1, max(1, self.lengths.max()), _MOST_CUTS).round().astype(np.int64))
        lengths = (np.minimum(self.lengths, cut) for cut in cuts)
        return [self.cohort.measure(length, self.sittings.passing_after(length)) for length in lengths]

    def candidates(self, rows: Ints | None = None, *, steps: bool = True) -> Iterator[dict[str, Any]]:
        """Each candidate's result as JSON, built as it is read so that any cohort fits in memory."""
        chosen = np.arange(len(self.cohort)) if rows is None else rows
        for start in range(0, len(chosen), _ROWS_AT_ONCE):
            batch = chosen[start : start + _ROWS_AT_ONCE]
            for row, result in zip(batch.tolist(), self._candidates(batch), strict=True):
                yield result | {"steps": self._steps(row)} if steps and self.with_steps else result

    def overview(self) -> dict[str, object]:
        """The JSON document but for its candidates."""
        settings, size = self.network.settings, len(self.network.questions)
        return {
            "summary": self.summary.to_json(),
            "exposure": dict(zip(self.network.ids, self.exposure.tolist(), strict=True)),
            "settings": {
                "select": settings.select,
                "sdp_threshold": settings.sdp_threshold,
                "min_questions": settings.shortest(size),
                "max_questions": settings.longest(size),
                "seed": settings.seed,
            },
            "notes": list(self.notes),
        }

    def to_json(self) -> dict[str, object]:
        return {"candidates": list(self.candidates()), **self.overview()}

    def _candidates(self, rows: Ints) -> list[dict[str, Any]]:
        cohort, walks, walked = self.cohort, self.sittings.walks, self.sittings.walk_of[rows]
        lengths, labels = self.lengths[rows], cohort.responses.competent
        complete = cohort.complete[rows]
        columns = {
            "id": [cohort.responses.candidates[row] for row in rows.tolist()],
            "questions": lengths.tolist(),
            "verdict": _verdicts(self.passing[rows]),
            "posterior": walks.final_posteriors[walked, 0].tolist(),
            "sdp": _sdps(walks.final_sdps[walked, 0]),
            "stop": walks.stops[walked, 0].tolist(),
            "settled": self.settled[rows].tolist(),
            "full_verdict": _known(_verdicts(cohort.full_passing[rows]), complete),
            "full_posterior": _known(cohort.full_posteriors[rows].tolist(), complete),
            "score": _known(cohort.scores[rows].tolist(), ~np.isnan(cohort.scores[rows])),
        }
        if labels is not None:
            columns["competent"] = _known((labels[rows] == 1).tolist(), labels[rows] >= 0)
        return _by_row(columns)

    def _steps(self, row: int) -> list[dict[str, Any]]:
        walks = self.sittings.walks
        path = walks.path(self.sittings.walk_of[row], self.lengths[row])
        asked, posteriors = walks.questions[path], walks.posteriors[path]
        columns = {
            "question": [self.network.ids[at] for at in asked],
            "correct": (self.cohort.responses.marks[row, asked] == RIGHT).tolist(),
            "posterior": posteriors.tolist(),
            "verdict": _verdicts(passes(posteriors, self.network.decision.threshold)),
            "sdp": _sdps(walks.step_sdps[path]),
        }
        return _by_row(columns)


def evaluate(
    network: Network,
    responses: Responses,
    *,
    steps: bool = False,
    jobs: int | None = None,
    progress: Progress | None = None,
) -> Evaluation:
    """Give each candidate the adaptive exam, taking the answers from their row."""
    cohort = Cohort.of(network, responses)
    return Evaluation(cohort, sit(cohort, steps=steps, jobs=jobs, progress=progress), steps)


def course(network: Network, cohort: Cohort, row: int) -> dict[str, Any]:
    """One candidate's result under this network's settings, with every step."""
    sheets = cohort.responses
    alone = Responses(sheets.candidates[row : row + 1], sheets.questions, sheets.marks[row : row + 1])
    return next(evaluate(network, alone, steps=True, jobs=1).candidates())


def _by_row(columns: dict[str, Any]) -> list[dict[str, Any]]:
    return [dict(zip(columns, values, strict=True)) for values in zip(*columns.values(), strict=True)]


def _sdps(fields: Floats) -> list[dict[str, float | str]]:
    """`Sdp.to_json` for many at once."""
    return [
        {"value": value, "low": low, "high": high, "method": METHODS[int(method)]}
        for value, low, high, method in fields.tolist()
    ]


def _verdicts(passing: Bools) -> list[str]:
    return ["pass" if passed else "fail" for passed in passing.tolist()]


def _known(values: list[Any], known: Bools) -> list[Any]:
    return [value if is_known else None for value, is_known in zip(values, known.tolist(), strict=True)]
