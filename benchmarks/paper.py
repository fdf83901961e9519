"""The paper's experiments on the clinic example and on ACED, for docs/paper.md."""

from collections.abc import Iterator

from benchmarks.common import SHARED, has_shared, table
from cat_cli import Comparison, Protocol, compare_criteria
from cat_cli.api.examples import CLINIC_NETWORK, CLINIC_RESPONSES
from cat_cli.studies.protocol import PAPER_RULES
from tests.fitting.real import real_exam

STOPS = [
    *(("fixed", length) for length in (10, 30, 50, 62)),
    *((rule, setting) for rule in ("posterior", "posterior-two-sided") for setting in (0.75, 0.95)),
    *(("sdp", setting) for setting in (0.85, 0.95, 0.99, 0.999)),
]


def stopping(studies: list[Comparison]) -> Iterator[list[object]]:
    for stop in STOPS:
        cells = []
        for study in studies:
            (found,) = (row.measures for row in study.stopping if (row.rule, row.setting) == stop)
            shares = (f"{share.value:.3f}" for share in (found.precision, found.recall) if share)
            cells += [f"{found.mean_questions.value:.1f}, {found.agreement.value:.1%}", " / ".join(shares)]
        yield [f"`{stop[0]}` {stop[1]}", *filter(None, cells)]


def selection(studies: list[Comparison]) -> Iterator[list[object]]:
    for rule in PAPER_RULES:
        cells = []
        for study in studies:
            for start in (study.plan.start_after, 0):
                rows = [row for row in study.selection if (row.rule, row.start_after) == (rule, start)]
                cells.append(f"{sum(row.extra_questions.value for row in rows) / len(rows):.2f}")
        yield [f"`{rule}`", *cells]


def main() -> None:
    studies = {"Clinic": compare_criteria(CLINIC_NETWORK, CLINIC_RESPONSES, Protocol(permutations=50))}
    if has_shared("ACED"):  # Ten times the candidates, so a tenth of the orders.
        network = SHARED / "networks" / "aced.yaml"
        studies["ACED"] = compare_criteria(network, real_exam("aced"), Protocol(permutations=5))
    names = ["Stop", "Clinic", "Precision / recall", *list(studies)[1:]]
    table("Questions and agreement, in random order", names, stopping([*studies.values()]))
    names = [f"{name}, {start}" for name in studies for start in ("after 30", "from the start")]
    table(
        "Further questions, averaged over nine thresholds", ["Rule", *names], selection([*studies.values()])
    )
