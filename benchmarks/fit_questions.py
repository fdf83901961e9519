"""Questions needed for 95%, 98% and 99% agreement, beside the best tuned peer. Arguments: exams to run.

The peers' protocol: fit on the even rows and replay the odd ones, swap, and pool; no minimum length; sweep
the stopping threshold, and take the shortest mean that reaches the agreement.
"""

import csv
import sys
from collections.abc import Iterator, Sequence

import numpy as np

from benchmarks.fit_exams import ABSENT, EXAMS, PASS_MARKS, print_table, real_exam, replayed, rows_of
from cat_cli.api.fit import fit
from cat_cli.model.arrays import Floats, Ints
from cat_cli.model.network import Network
from cat_cli.model.responses import Responses

AGREEMENTS = (95, 98, 99)
RULES = ("sdp-gain", "information-gain", "lookahead")
THRESHOLDS = 1 - np.geomspace(0.25, 0.004, 100)


def figures(lengths: Sequence[float | None]) -> str:
    return " / ".join("-" if length is None else f"{length:.1f}" for length in lengths)


def best_peer(name: str) -> list[float | None]:
    with (EXAMS / "peers.csv").open(encoding="utf-8") as stream:
        rows = [row for row in csv.DictReader(stream) if row["set"] == name]
    return [min((float(row[f"q{level}"]) for row in rows), default=None) for level in AGREEMENTS]


def sweep(
    trials: Sequence[tuple[Network, Responses]], rule: str, thresholds: Floats
) -> tuple[list[float | None], Ints]:
    """The shortest mean length for each agreement, and the thresholds that give them, as indices."""
    runs = [replayed(*trial, thresholds.tolist(), select=rule, min_questions=0) for trial in trials]
    lengths, agreement = (np.concatenate(part).mean(axis=0) for part in zip(*runs, strict=True))
    reaching = np.where(agreement >= np.array(AGREEMENTS)[:, None] / 100, lengths, np.inf)
    return [length if length < np.inf else None for length in reaching.min(axis=1)], reaching.argmin(axis=1)


def results(names: Sequence[str]) -> Iterator[list[str]]:
    for name in names:
        exam = real_exam(name)
        even, odd = (rows_of(exam, slice(first, None, 2)) for first in (0, 1))
        trials = [
            (fit(known, pass_mark=PASS_MARKS[name], check=False).network, unseen)
            for known, unseen in ((even, odd), (odd, even))
        ]
        by_sdp, _ = sweep(trials, "sdp-gain", THRESHOLDS)
        by_information, best = sweep(trials, "information-gain", THRESHOLDS)
        # `lookahead` needs a replay for each threshold, so it tries only those that suit its near relative.
        by_lookahead, _ = sweep(trials, "lookahead", THRESHOLDS[np.unique(best)])
        size = f"{len(exam.candidates):,} x {len(exam.questions)}"
        yield [name, size, *map(figures, (best_peer(name), by_sdp, by_information, by_lookahead))]


def main() -> None:
    if not EXAMS.is_dir():
        print(ABSENT)
        return
    header = ["Exam", "Candidates x questions", "Best tuned peer", *(f"`{rule}`" for rule in RULES)]
    print_table("Questions for 95% / 98% / 99% agreement", header, results(sys.argv[1:] or list(PASS_MARKS)))


if __name__ == "__main__":
    main()
