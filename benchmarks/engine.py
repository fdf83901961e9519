"""The SDP beside plain enumeration and pyAgrum, and the wait between two questions."""

import itertools
import json
import time
from collections.abc import Iterator
from dataclasses import replace
from fractions import Fraction

import numpy as np
import pyagrum

from benchmarks.common import SHARED, command, has_shared, median_ms, table
from cat_cli import load_network, simulate
from cat_cli.engine.engine import Engine
from cat_cli.exam.step import Exam
from cat_cli.model.network import Network, PassMark
from tests.engine.networks import tree_network
from tests.engine.peers import pyagrum_network
from tests.rules.walking import with_settings

SAMIAM_MS = {20: 940, 25: 5_100, 30: 141_000}  # Single runs on this kind of machine, without start-up.
PYAGRUM_SHEETS = 1 << 10


def shared_cases(name: str) -> list[dict[str, int]]:
    cases = map(json.loads, (SHARED / "networks" / "expected.jsonl").read_text().splitlines())
    return [case["answers"] for case in cases if case["network"] == name]


def enumerate_tree(network: Network, answers: dict[str, int]) -> float:
    """Every way to finish a tree's exam, as NumPy outer products."""

    def likelihoods(name: str) -> np.ndarray:
        parts = [node.table @ likelihoods(node.name) for node in network.nodes if node.parents == (name,)]
        for question in (question for question in network.questions if question.parents == (name,)):
            both = np.stack([1 - question.correct, question.correct], axis=1)
            parts.append(both[:, [answers[question.id]]] if question.id in answers else both)
        total = np.ones((2, 1))
        for part in parts:
            total = (total[:, :, None] * part[:, None, :]).reshape(2, -1)
        return total

    joint = network.node(network.decision.node).table[:, None] * likelihoods(network.decision.node)
    mass, threshold = joint.sum(axis=0), network.decision.threshold - 1e-9
    same = (joint[1] >= threshold * mass) == (joint[1].sum() >= threshold * mass.sum())
    return mass[same].sum() / mass.sum()


def pyagrum_ms_a_sheet(network: Network, answers: dict[str, int]) -> float:
    """pyAgrum has no SDP, so it needs a posterior and a likelihood for each way to finish."""
    inference = pyagrum.LazyPropagation(pyagrum_network(network))
    inference.addTarget(network.decision.node)
    unasked = [name for name in network.ids if name not in answers]
    inference.setEvidence(answers | dict.fromkeys(unasked, 0))

    def work() -> None:
        for marks in itertools.islice(itertools.product((0, 1), repeat=len(unasked)), PYAGRUM_SHEETS):
            inference.updateEvidence(dict(zip(unasked, marks, strict=True)))
            inference.posterior(network.decision.node)
            inference.evidenceProbability()

    return median_ms(work, runs=1) / PYAGRUM_SHEETS


def sheet_of(network: Network, answers: dict[str, int]) -> np.ndarray:
    return np.array([[answers.get(name, -1) for name in network.ids]])


def exact_sdp() -> Iterator[list[object]]:
    network = load_network(SHARED / "networks" / "tree63.yaml")
    for answers in shared_cases("tree63.yaml"):
        if (unasked := 63 - len(answers)) > 30:
            continue
        engine, sheet = Engine(network), sheet_of(network, answers)
        ours = median_ms(lambda engine=engine, sheet=sheet: engine.beliefs(sheet).sdp(), runs=21)
        plain = None
        if unasked <= 25:  # Past that it needs tens of gigabytes.
            plain = median_ms(lambda answers=answers: enumerate_tree(network, answers), runs=3)
            assert abs(enumerate_tree(network, answers) - engine.beliefs(sheet).sdp()[0].value) < 1e-9
        others = [plain, pyagrum_ms_a_sheet(network, answers) * 2**unasked, SAMIAM_MS.get(unasked)]
        yield [unasked, ours, *(ms and float(f"{ms / ours:.2g}") for ms in others)]


def intervals() -> Iterator[list[object]]:
    for name in ("tree63.yaml", "tree500.yaml", "aced.yaml"):
        network, widths, times = load_network(SHARED / "networks" / name), [], []
        for answers in shared_cases(name):
            start = time.perf_counter()
            sdp = Engine(network).beliefs(sheet_of(network, answers)).sdp()[0]
            times.append(1000 * (time.perf_counter() - start))
            widths.append(sdp.high - sdp.low)
        yield [f"`{name}`", np.format_float_positional(max(widths), 2, fractional=False), max(times)]


def step_ms(network: Network, exams: int = 40) -> list[float]:
    """Update, SDP, stop check and choice. Each exam starts with empty caches, as a live one does."""
    times = []
    for seed, sheet in enumerate(simulate(network, exams, seed=11).marks):
        start, state = time.perf_counter(), Exam(network).start([seed])
        while True:
            state.sdp()
            question = None if state.stop[0] else state.choose()
            times.append(1000 * (time.perf_counter() - start))
            if question is None:
                break
            start = time.perf_counter()
            state = state.advance(question, sheet[question] == 1)
    return np.percentile(times, [50, 95]).tolist()


def live_steps() -> Iterator[list[object]]:
    networks = {"A generated tree, 200 questions": tree_network(np.random.default_rng(7), 200, 30)}
    for name in ("tree63", "aced", "tree500") if SHARED.is_dir() else ():
        networks[f"`{name}`"] = network = load_network(SHARED / "networks" / f"{name}.yaml")
        networks[f"`{name}`, pass mark 60%"] = replace(network, decision=PassMark(Fraction(3, 5)))
    for name, network in networks.items():
        yield [name, *step_ms(network), *step_ms(with_settings(network, select="lookahead"))]


def main() -> None:
    if has_shared("the SDP cases"):
        peers = ["NumPy enumeration", "pyAgrum, extrapolated", "SamIam, recorded"]
        table("Exact SDP on `tree63`, and times faster than", ["Unasked", "ms", *peers], exact_sdp())
        table("The SDP in `explain`", ["Network", "Widest interval", "Slowest, ms"], intervals())
    rules = ["`sdp-gain` median", "95th percentile", "`lookahead` median", "95th percentile"]
    table("One live step, ms", ["Network", *rules], live_steps())
    print(f"\n`--help` takes {median_ms(lambda: command('--help')):.0f} ms.")
