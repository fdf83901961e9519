"""`lookahead` beside the best possible policy and the other rules, with no minimum length."""

import time
from collections.abc import Iterator

import numpy as np

from benchmarks.common import SHARED, has_shared, table
from cat_cli import fit, load_network, simulate
from cat_cli.engine.engine import Engine
from cat_cli.engine.verdict import passes
from cat_cli.model.network import Network
from cat_cli.studies.replay import replay
from tests.engine.networks import tree_network
from tests.engine.oracle import Oracle
from tests.fitting.real import PASS_MARKS, real_exam, rows_of
from tests.rules.walking import expected_length, with_settings

BANKS = 20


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


def against_optimal() -> Iterator[list[object]]:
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
        yield [threshold, f"{best.mean():.2f}", *ratios]


def compare(
    name: str, network: Network, marks: np.ndarray, rivals: tuple[str, ...] = ("sdp-gain",)
) -> Iterator[list[object]]:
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
        yield [
            f"{name}, {len(marks):,}",
            f"`{rule}`",
            f"{ours.mean():.1f} / {theirs.mean():.1f}",
            f"{ratio:.3f} ± {error:.3f}",
            f"{agreement:.1%} / {their_agreement:.1%}",
            seconds / their_seconds,
        ]


def against_rules() -> Iterator[list[object]]:
    tree63, aced = (load_network(SHARED / "networks" / f"{name}.yaml") for name in ("tree63", "aced"))
    cohort = simulate(tree63, 1000, seed=0).marks
    yield from compare("`tree63`, simulated", tree63, cohort, ("sdp-gain", "random"))
    yield from compare("`aced.yaml`, simulated", aced, simulate(aced, 500, seed=0).marks)
    yield from compare("`aced.yaml`, real", aced, real_exam("aced").aligned(aced.ids).marks)
    for name, mark in PASS_MARKS.items():
        exam = real_exam(name)
        network = fit(rows_of(exam, slice(0, None, 2)), pass_mark=mark, check=False).network
        yield from compare(f"`{name}`, fitted, held out", network, exam.marks[1::2])


def main() -> None:
    names = ["SDP", "Optimal questions", "`lookahead`, times that", "`sdp-gain`, times that"]
    table(f"On {BANKS} random banks of 12 questions", names, against_optimal())
    if has_shared("the comparison on other exams"):
        names = ["Exam, candidates", "Rival", "Questions", "Ratio, 95% interval", "Agreement", "Time ratio"]
        table("`lookahead` / its rival, at SDP 0.99", names, against_rules())
