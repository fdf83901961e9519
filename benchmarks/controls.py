"""What each setting costs in length, on candidates simulated from the clinic example."""

from dataclasses import replace

from benchmarks.common import header, row
from cat_cli.api.examples import CLINIC_NETWORK
from cat_cli.api.load import load_network
from cat_cli.api.studies import evaluate, simulate
from cat_cli.reports.wording import length_with_interval, percent, with_interval

CANDIDATES = 1_000
CHANGES = [
    {},
    *({"select": rule} for rule in ("lookahead", "information-gain", "margin", "random")),
    *({"sdp_threshold": threshold} for threshold in (0.95, 0.999)),
    {"min_questions": 1},
    {"max_questions": 30},
    *({"choose_among": among} for among in (3, 5, 10, 20)),
]


def main() -> None:
    network = load_network(CLINIC_NETWORK)
    cohort = simulate(network, CANDIDATES)
    header("Setting", "Questions", "Agreement", "Highest exposure", "Questions seen by over 80%")
    for change in CHANGES:
        result = evaluate(replace(network, settings=network.settings.override(**change)), cohort)
        row(
            ", ".join(f"`{key}: {value}`" for key, value in change.items()) or "The defaults",
            length_with_interval(result.summary.mean_questions),
            with_interval(result.summary.agreement),
            percent(result.exposure.max()),
            str((result.exposure > 0.8).sum()),
        )


if __name__ == "__main__":
    main()
