"""Questions needed for 95%, 98% and 99% agreement, beside the best tuned peer.

The peers' protocol: fit on the even rows and replay the odd ones, swap, and pool; no minimum length; sweep
the stopping threshold, and take the shortest mean that reaches the agreement. The last column pools
other splits, with `information-gain`, to show how much depends on that one.
"""

import csv
from collections.abc import Iterator, Sequence

import numpy as np

from benchmarks.common import has_shared, table
from cat_cli.api.fit import fit
from cat_cli.model.arrays import Floats
from cat_cli.model.network import Network
from cat_cli.model.responses import Responses
from tests.fitting.real import EXAMS, PASS_MARKS, real_exam, replayed, rows_of

AGREEMENTS = (95, 98, 99)
RULES = ("sdp-gain", "information-gain", "lookahead")
THRESHOLDS = 1 - np.geomspace(0.25, 0.002, 121)
SPLITS = 5


def figures(lengths: Sequence[float | None]) -> str:
    return " / ".join("-" if length is None else f"{length:.1f}" for length in lengths)


def best_peer(name: str) -> list[float | None]:
    with (EXAMS / "peers.csv").open(encoding="utf-8") as stream:
        rows = [row for row in csv.DictReader(stream) if row["set"] == name]
    return [min((float(row[f"q{level}"]) for row in rows), default=None) for level in AGREEMENTS]


def sweep(trials: Sequence[tuple[Network, Responses]], rule: str, thresholds: Floats) -> str:
    """The shortest mean length for each agreement."""
    runs = [replayed(*trial, thresholds.tolist(), select=rule, min_questions=0) for trial in trials]
    lengths, agreement = (np.concatenate(part).mean(axis=0) for part in zip(*runs, strict=True))
    reaching = np.where(agreement >= np.array(AGREEMENTS)[:, None] / 100, lengths, np.inf)
    return figures([length if length < np.inf else None for length in reaching.min(axis=1)])


def both_ways(name: str, exam: Responses) -> list[tuple[Network, Responses]]:
    even, odd = (rows_of(exam, slice(first, None, 2)) for first in (0, 1))
    return [
        (fit(known, pass_mark=PASS_MARKS[name], check=False).network, unseen)
        for known, unseen in ((even, odd), (odd, even))
    ]


def results() -> Iterator[list[str]]:
    for name in PASS_MARKS:
        exam = real_exam(name)
        trials = both_ways(name, exam)
        # `lookahead` needs a replay for each threshold, so it gets fewer.
        ours = [sweep(trials, rule, THRESHOLDS[:: 3 if rule == "lookahead" else 1]) for rule in RULES]
        orders = (np.random.default_rng(seed).permutation(len(exam.candidates)) for seed in range(SPLITS))
        shuffled = [trial for order in orders for trial in both_ways(name, rows_of(exam, order))]
        size = f"`{name}`, {len(exam.candidates):,} x {len(exam.questions)}"
        yield [size, figures(best_peer(name)), *ours, sweep(shuffled, "information-gain", THRESHOLDS)]


def main() -> None:
    if has_shared("the real exams"):
        names = ["Exam", "Best tuned peer", *(f"`{rule}`" for rule in RULES), f"{SPLITS} random splits"]
        table("Questions for 95% / 98% / 99% agreement", names, results())
