"""What each setting costs in length, on candidates simulated from the clinic example."""

from collections.abc import Iterator
from dataclasses import replace

from benchmarks.common import table
from cat_cli.api.examples import CLINIC_NETWORK
from cat_cli.api.load import load_network
from cat_cli.api.studies import evaluate, simulate
from cat_cli.reports.wording import length_with_interval, percent, with_interval

CANDIDATES = 2_000
CHANGES = [
    {},
    *({"select": rule} for rule in ("lookahead", "information-gain", "margin", "random")),
    *({"sdp_threshold": threshold} for threshold in (0.95, 0.999)),
    {"min_questions": 1},
    {"max_questions": 30},
    {"min_per_skill": dict.fromkeys(("General knowledge", "Instruments", "Procedures", "Concepts"), 4)},
    *({"choose_among": among} for among in (3, 5, 10, 20)),
]


def results() -> Iterator[list[object]]:
    network = load_network(CLINIC_NETWORK)
    cohort = simulate(network, CANDIDATES)
    for change in CHANGES:
        result = evaluate(replace(network, settings=network.settings.override(**change)), cohort)
        yield [
            ", ".join(f"`{key}: {value}`" for key, value in change.items()) or "The defaults",
            length_with_interval(result.summary.mean_questions),
            with_interval(result.summary.agreement),
            percent(result.exposure.max()),
            int((result.exposure > 0.8).sum()),
        ]


def main() -> None:
    names = ["Setting", "Questions", "Agreement", "Highest exposure", "Questions seen by over 80%"]
    table(f"The clinic example, {CANDIDATES:,} simulated candidates", names, results())
