"""The promise, put to candidates whom the network was not fitted on."""

import math
from collections.abc import Callable, Iterable
from dataclasses import asdict, dataclass

import numpy as np

from cat_cli.engine.cost import step_work
from cat_cli.engine.verdict import passes
from cat_cli.fitting.samples import FOLDS, answers_by_candidate
from cat_cli.model.arrays import UNASKED, Marks
from cat_cli.model.network import Network
from cat_cli.model.phrases import counted
from cat_cli.model.responses import Responses
from cat_cli.studies.cohort import Cohort
from cat_cli.studies.intervals import falls_short, wilson
from cat_cli.studies.sittings import sit

THRESHOLDS = (0.95, 0.99)
LEAST_COMPLETE = 20
_WORK = 1e11  # Candidates x sqrt(questions) x the work of a step: some tens of seconds at most.


@dataclass(frozen=True)
class CheckRow:
    """The held-out exams at one SDP threshold. `low` to `high` is the agreement's 95% interval."""

    sdp_threshold: float
    mean_questions: float
    agreement: float
    low: float
    high: float
    false_passes: int
    false_fails: int
    kept: bool  # Agreement is not significantly below the threshold.


@dataclass(frozen=True)
class HeldOut:
    candidates: int = 0
    rows: tuple[CheckRow, ...] = ()
    skipped: str = ""  # Why there are no rows.
    notes: tuple[str, ...] = ()

    def to_json(self) -> dict[str, object]:
        return asdict(self) | {"skipped": self.skipped or None}


def held_out(
    marks: Marks, trials: Iterable[tuple[Network, Marks]], advance: Callable[[float], None], jobs: int | None
) -> HeldOut:
    """Replay each fold's rows on the network fitted without them. `marks` holds every candidate."""
    complete = int((answers_by_candidate(marks) == marks.shape[1]).sum())
    if complete < LEAST_COMPLETE:
        return _too_few(complete, len(marks))
    lengths, early, full = [], [], []
    for fold, (network, rows) in enumerate(trials, start=1):
        affordable = _WORK / (FOLDS * math.sqrt(len(network.ids)) * step_work(network))
        sheets = rows[(rows != UNASKED).all(axis=1)][: max(LEAST_COMPLETE // FOLDS, int(affordable))]
        if len(sheets):
            names = tuple(f"{fold}.{row}" for row in range(len(sheets)))
            cohort = Cohort.of(network, Responses(names, network.ids, sheets))
            sittings = sit(cohort, thresholds=THRESHOLDS, jobs=jobs)
            lengths.append(sittings.walks.lengths[sittings.walk_of])
            early.append(
                passes(sittings.walks.final_posteriors[sittings.walk_of], network.decision.threshold)
            )
            full.append(cohort.full_passing[:, None])
        advance(fold / FOLDS)
    if not (checked := sum(map(len, full))):
        return _too_few(complete, len(marks))
    passing, deserved = np.concatenate(early), np.concatenate(full)
    means, mistakes = np.concatenate(lengths).mean(axis=0), (passing & ~deserved, ~passing & deserved)
    columns = zip(
        THRESHOLDS, means.tolist(), *(wrong.sum(axis=0).tolist() for wrong in mistakes), strict=True
    )
    results = tuple(_row(checked, *column) for column in columns)
    return HeldOut(checked, results, notes=tuple(_notes(checked, complete, len(marks), results)))


def _row(checked: int, threshold: float, length: float, false_passes: int, false_fails: int) -> CheckRow:
    agreed = checked - false_passes - false_fails
    share, kept = wilson(agreed / checked, checked), not falls_short(agreed, checked, threshold)
    return CheckRow(threshold, length, share.value, share.low, share.high, false_passes, false_fails, kept)


def _too_few(complete: int, everyone: int) -> HeldOut:
    return HeldOut(
        skipped=f"The data cannot support a held-out check. It compares with the full exam, so it needs "
        f"{LEAST_COMPLETE} candidates who answered every question, and {complete:,} of {everyone:,} did."
    )


def _notes(checked: int, complete: int, everyone: int, rows: tuple[CheckRow, ...]) -> Iterable[str]:
    if complete < everyone:
        yield f"The check leaves out {counted(everyone - complete, 'candidate')} with unasked questions."
    if checked < complete:
        yield f"To save time, the check drew {checked:,} of {complete:,} candidates at random."
    needed = round(3 / (1 - THRESHOLDS[-1]))  # The rule of three: no miss in this many is evidence.
    if checked < needed:
        yield (
            f"{checked:,} candidates are too few to confirm {THRESHOLDS[-1]:.0%} agreement, which takes "
            f"{needed} or more. Go by the interval."
        )
    for row in rows:
        if not row.kept:
            yield (
                f"The promise is not kept at SDP {row.sdp_threshold:g}: agreement is significantly lower. "
                "Raise sdp_threshold or min_questions in the network, and test that with `cat-sdp evaluate`."
            )
