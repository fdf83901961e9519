"""Does held-out agreement reach the SDP threshold, with the default settings?

Each exam is fitted on half its candidates, on 100 and on 22, drawn at random, and replayed on the others.
"""

from collections.abc import Iterator, Mapping, Sequence

import numpy as np

from benchmarks.common import has_shared, table
from benchmarks.generated import simulated_exam
from cat_cli.api.fit import fit
from cat_cli.fitting.check import THRESHOLDS
from cat_cli.model.responses import Responses
from cat_cli.studies.intervals import falls_short
from tests.fitting.real import (
    PASS_MARKS,
    real_exam,
    replayed,
    rows_of,
    skills_of,
)

DRAWS = 3
SIMULATED = "simulated"


def promise(exam: Responses, mark: str, skills: Mapping[str, Sequence[str]] | None, size: int) -> list[str]:
    """Pooled over the draws; a draw that is significantly short at either threshold counts as broken."""
    runs, broken = [], 0
    for draw in range(DRAWS):
        known, unseen = np.split(np.random.default_rng(draw).permutation(len(exam.candidates)), [size])
        network = fit(rows_of(exam, known), pass_mark=mark, skills=skills, check=False).network
        runs.append(replayed(network, rows_of(exam, unseen), THRESHOLDS))
        hits = runs[-1][1].sum(axis=0).tolist()
        broken += any(
            falls_short(hit, len(unseen), level) for hit, level in zip(hits, THRESHOLDS, strict=True)
        )
    lengths, agreement = (np.concatenate(part).mean(axis=0) for part in zip(*runs, strict=True))
    cells = [f"{length:.1f}, {share:.1%}" for length, share in zip(lengths, agreement, strict=True)]
    return [*cells, f"{broken} of {DRAWS}"]


def results(names: Sequence[str]) -> Iterator[list[str]]:
    for name in names:
        exam, skills = (
            simulated_exam(1_200, 120, 4) if name == SIMULATED else (real_exam(name), skills_of(name))
        )
        for named in (None, skills) if skills else (None,):
            label = f"{name}, with `--skills`" if named else name
            for size in (len(exam.candidates) // 2, 100, 22):
                yield [label, f"{size:,}", *promise(exam, PASS_MARKS.get(name, "60%"), named, size)]


def main() -> None:
    names = [*(PASS_MARKS if has_shared("the real exams") else ()), SIMULATED]
    header = ["Exam", "Fitted on", *(f"At SDP {level}" for level in THRESHOLDS), "Broken"]
    table("Mean questions and held-out agreement", header, results(names))
