"""Time and memory of `fit`, EM beside published maxima, many skills, and `evaluate` beside catsim."""

import json
import tempfile
import time
from collections.abc import Iterator
from pathlib import Path

import numpy as np
from catsim.estimation import NumericalSearchEstimator
from catsim.item_bank import ItemBank
from catsim.selection import MaxInfoSelector
from catsim.stopping import ConfidenceIntervalStopper

from benchmarks.common import command, has_shared, table
from benchmarks.generated import simulated_exam
from cat_cli.api.fit import fit
from cat_cli.exam.step import Exam
from cat_cli.fitting.learn import fit_pilot
from tests.fitting.real import EXAMS, MAXIMA, PASS_MARKS, plain_start, real_exam

CATSIM_CANDIDATES = 200
# Questions, skills, and skills a question.
SKILLED = [(200, 20, 2), (300, 100, 3), (500, 500, 1), (1_500, 500, 2)]


def maxima() -> Iterator[list[str]]:
    for exam, model, maximum in MAXIMA:
        responses, network, start = real_exam(exam), plain_start(exam, model), time.perf_counter()
        result = fit(responses, start=network, expert_weight=0, check=False)
        seconds = f"{time.perf_counter() - start:.2f}"
        yield [exam, model, f"{maximum:.2f}", f"{result.log_likelihood:.2f}", str(result.iterations), seconds]


def real_fits(folder: Path) -> Iterator[list[object]]:
    for name, mark in (PASS_MARKS | {"timss11_g4_aut": "50%"}).items():
        blank = "wrong" if name in PASS_MARKS else "unasked"
        options = ("--pass-mark", mark, "--blank", blank, "-o", folder / f"{name}.yaml", "--json")
        run = command("fit", EXAMS / name / "responses.csv", *options)
        result = json.loads(run.output)
        yield [name, result["contrasts"], result["check"]["candidates"], run.seconds, run.megabytes]


def catsim_milliseconds() -> float:
    """A question, in catsim's own loop with no start-up or reading: it stops on a 95% interval."""
    marks = real_exam("credential").marks
    pilot = fit_pilot(marks)
    intercepts, slopes = pilot.terms[:, 0], pilot.terms[:, 1].clip(0.05)
    bank = ItemBank(np.column_stack([slopes, -intercepts / slopes, 0 * slopes, 0 * slopes + 1]))
    cut = float(np.interp(0.65, pilot.by_level.mean(axis=0), pilot.layout.levels))
    selector, estimator = MaxInfoSelector(), NumericalSearchEstimator()
    stopper = ConfidenceIntervalStopper([cut], min_items=10, max_items=marks.shape[1])
    total, start = 0, time.perf_counter()
    for row in marks[:CATSIM_CANDIDATES].astype(bool):
        asked, ability = [], 0.0
        while not asked or not stopper.stop(administered_items=bank.get_items(asked), theta=ability):
            asked.append(selector.select(item_bank=bank, administered_items=asked, est_theta=ability))
            ability = estimator.estimate(
                item_bank=bank,
                administered_items=asked,
                response_vector=row[asked].tolist(),
                est_theta=ability,
            )
        total += len(asked)
    return 1000 * (time.perf_counter() - start) / total


def beside_catsim(network: Path) -> Iterator[list[object]]:
    theirs = catsim_milliseconds()
    yield ["catsim", theirs, 1.0]
    for options in ((), ("--jobs", "1")):
        run = command("evaluate", network, EXAMS / "credential" / "responses.csv", "--json", *options)
        ours = 1000 * run.seconds / sum(one["questions"] for one in json.loads(run.output)["candidates"])
        yield [f"`{' '.join(['evaluate', *options])}`", ours, theirs / ours]


def live_steps() -> Iterator[list[object]]:
    for questions, skills, per_question in SKILLED:
        exam, named = simulated_exam(200, questions, skills, per_question=per_question)
        start = time.perf_counter()
        result = fit(exam, pass_mark="60%", skills=named, check=False)
        seconds, state, steps = time.perf_counter() - start, Exam(result.network).start([0]), []
        for _ in range(15):
            start = time.perf_counter()
            state.sdp()
            asked = state.choose()
            state = state.advance(asked, exam.marks[0, asked] == 1)
            steps.append(1000 * (time.perf_counter() - start))
        kept = len(result.network.nodes) - 1 - result.contrasts
        yield [questions, skills, per_question, kept, f"{seconds:.1f}", f"{np.median(steps):.0f}"]


def main() -> None:
    if has_shared("the real exams"):
        table("Maximum log-likelihood", ["Exam", "Model", "CDM", "cat-sdp", "Steps", "Seconds"], maxima())
        with tempfile.TemporaryDirectory() as folder:
            names = ["Exam", "Contrasts", "Checked on", "Seconds", "MB"]
            table("`fit` with its check, as a process", names, real_fits(Path(folder)))
            names = ["Program", "ms a question", "Times catsim's rate"]
            table("Replaying `credential`", names, [*beside_catsim(Path(folder, "credential.yaml"))])
    names = ["Questions", "Skills", "Skills a question", "Skills kept", "Fit, s", "Median step, ms"]
    table("Named skills, on 200 simulated candidates", names, live_steps())
