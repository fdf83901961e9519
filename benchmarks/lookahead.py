"""`lookahead` beside the best possible policy and the other rules, with no minimum length."""

import time

import numpy as np

from benchmarks.common import SHARED, header, row
from cat_cli import Responses, fit, load_network, load_responses, simulate
from cat_cli.engine.engine import Engine
from cat_cli.engine.verdict import passes
from cat_cli.model.network import Network
from cat_cli.studies.replay import replay
from tests.engine.networks import tree_network
from tests.engine.oracle import Oracle
from tests.rules.walking import expected_length, with_settings

BANKS = 20
MARKS = {"credential": "65%", "german_placement": "50%", "sat12": "50%", "ecpe": "60%", "fraction": "60%"}


def optimal_length(oracle: Oracle, threshold: float) -> float:
    """By value iteration on the oracle's joint table, with a third index on each axis for "unasked"."""
    size = oracle.final.ndim
    tables = np.stack([oracle.joint.sum(axis=-1), oracle.joint[..., 1], oracle.final], axis=-1)
    for axis in range(size):
        tables = np.concatenate([tables, tables.sum(axis=axis, keepdims=True)], axis=axis)
    mass, event, final = np.moveaxis(tables, -1, 0)
    same = np.where(event >= (oracle.threshold - 1e-9) * mass, final, mass - final)
    goes_on, costs = same < (threshold - 1e-9) * mass, np.zeros(mass.shape)
    for _ in range(size):
        best = np.full(mass.shape, np.inf)
        for axis in range(size):
            mine, theirs = best.reshape(3**axis, 3, -1), costs.reshape(3**axis, 3, -1)
            np.minimum(mine[:, 2], theirs[:, 0] + theirs[:, 1], out=mine[:, 2])
        costs = np.where(goes_on, mass + best, 0)
    return float(costs.flat[-1])


def against_optimal() -> None:
    header(
        f"{BANKS} banks of 12, SDP", "Optimal questions", "`lookahead`, times that", "`sdp-gain`, times that"
    )
    networks = [tree_network(np.random.default_rng(100 + at), 12, 3, mark=at % 2 == 1) for at in range(BANKS)]
    oracles = list(map(Oracle, networks))
    for threshold in (0.95, 0.99):
        best, ratios = np.array([optimal_length(oracle, threshold) for oracle in oracles]), []
        for rule in ("lookahead", "sdp-gain"):
            settings = {"select": rule, "sdp_threshold": threshold, "min_questions": 0}
            lengths = [
                expected_length(with_settings(oracle.network, **settings), oracle) for oracle in oracles
            ]
            ratios.append(f"{np.mean(lengths / best):.3f}")
        row(threshold, f"{best.mean():.2f}", *ratios)


def compare(name: str, network: Network, marks: np.ndarray, rivals: tuple[str, ...] = ("sdp-gain",)) -> None:
    full = np.concatenate([beliefs.passing for beliefs in Engine(network).batches(marks)])
    results = {}
    for rule in ("lookahead", *rivals):
        start = time.perf_counter()
        walks = replay(with_settings(network, select=rule, min_questions=0), marks, range(len(marks)), jobs=1)
        agreement = np.mean(passes(walks.final_posteriors[:, 0], network.decision.threshold) == full)
        results[rule] = walks.lengths[:, 0], agreement, time.perf_counter() - start
    ours, agreement, seconds = results.pop("lookahead")
    for rule, (theirs, their_agreement, their_seconds) in results.items():
        ratio = ours.mean() / theirs.mean()
        error = 1.96 * np.std(ours - ratio * theirs) / np.sqrt(len(ours)) / theirs.mean()
        row(
            f"{name}, {len(marks):,}",
            f"`{rule}`",
            f"{ours.mean():.1f} / {theirs.mean():.1f}",
            f"{ratio:.3f} ± {error:.3f}",
            f"{agreement:.1%} / {their_agreement:.1%}",
            f"{seconds / their_seconds:.1f}",
        )


def against_rules() -> None:
    header(
        "Exam and candidates, SDP 0.99",
        "Rival",
        "Questions",
        "Ratio, 95% interval",
        "Agreement",
        "Time ratio",
    )
    tree63, aced = (load_network(SHARED / "networks" / f"{name}.yaml") for name in ("tree63", "aced"))
    compare("`tree63`, simulated", tree63, simulate(tree63, 1000, seed=0).marks, ("sdp-gain", "random"))
    compare("ACED, simulated", aced, simulate(aced, 300, seed=0).marks)
    pupils = load_responses(SHARED / "exams/aced/responses.csv", blank="wrong")
    compare("ACED, real", aced, pupils.aligned(aced.ids).marks)
    for name, mark in MARKS.items():
        responses = load_responses(SHARED / "exams" / name / "responses.csv", blank="wrong")
        half = Responses(responses.candidates[::2], responses.questions, responses.marks[::2])
        network = fit(half, pass_mark=mark, check=False).network
        compare(f"`{name}`, held out", network, responses.marks[1::2])


def main() -> None:
    against_optimal()
    if SHARED.is_dir():
        against_rules()
    else:
        print("\nSkipped the other exams, which need ../shared.")


if __name__ == "__main__":
    main()
