"""Time and memory of `fit`, a live step on many skills, and `evaluate` beside catsim.

Arguments: any of `real`, `catsim`, `skills` and `large`. The default is all but `large`.
"""

import importlib.util
import json
import os
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from pathlib import Path

import numpy as np

from benchmarks.fit_exams import ABSENT, EXAMS, PASS_MARKS, print_table, real_exam, simulated_exam
from cat_cli.api.fit import fit
from cat_cli.exam.step import Exam
from cat_cli.fitting.learn import fit_pilot

CREDENTIAL = EXAMS / "credential" / "responses.csv"
CATSIM_CANDIDATES = 200
SKILLED = [
    (200, 20, 2),
    (300, 100, 3),
    (500, 500, 1),
    (1_500, 500, 2),
]  # Questions, skills, skills a question.
LARGE = [(200_000, 60, None), (100_000, 5_000, 50), (100_000, 5_000, None)]  # Candidates, questions, shown.


def command(*args: object) -> tuple[dict, float, float]:
    """A whole process: its JSON, its seconds, and the peak megabytes of its largest process."""
    start = time.perf_counter()
    line = [sys.executable, "-m", "cat_cli", *map(str, args), "--json"]
    with subprocess.Popen(line, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL) as process:
        document = json.load(process.stdout)
        usage = os.wait4(process.pid, 0)[2]
    return document, time.perf_counter() - start, usage.ru_maxrss / 1024


def real_fits(folder: Path) -> Iterator[list[str]]:
    for name, mark in (PASS_MARKS | {"timss11_g4_aut": "50%"}).items():
        blank = "wrong" if name in PASS_MARKS else "unasked"
        options = ("--pass-mark", mark, "--blank", blank, "-o", folder / f"{name}.yaml")
        result, seconds, megabytes = command("fit", EXAMS / name / "responses.csv", *options)
        yield [name, result["contrasts"], result["check"]["candidates"], f"{seconds:.1f}", f"{megabytes:.0f}"]


def catsim_milliseconds() -> float:
    """A question, in catsim's own loop with no start-up or reading: it stops on a 95% interval."""
    from catsim.estimation import NumericalSearchEstimator
    from catsim.item_bank import ItemBank
    from catsim.selection import MaxInfoSelector
    from catsim.stopping import ConfidenceIntervalStopper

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


def beside_catsim(folder: Path) -> Iterator[list[str]]:
    network = folder / "beside.yaml"
    command("fit", CREDENTIAL, "--pass-mark", PASS_MARKS["credential"], "--no-check", "-o", network)
    theirs = catsim_milliseconds()
    yield ["catsim", f"{theirs:.3f}", "1.0"]
    for options in ((), ("--jobs", "1")):
        result, seconds, _ = command("evaluate", network, CREDENTIAL, *options)
        ours = 1000 * seconds / sum(candidate["questions"] for candidate in result["candidates"])
        yield [f"`{' '.join(['evaluate', *options])}`", f"{ours:.3f}", f"{theirs / ours:.1f}"]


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


def large_fits() -> Iterator[list[str]]:
    for candidates, questions, shown in LARGE:
        exam, start = simulated_exam(candidates, questions, 3, shown=shown)[0], time.perf_counter()
        result = fit(exam, pass_mark="60%")
        sizes = (candidates, questions, shown or questions, result.candidates, result.check.candidates)
        yield [*(f"{size:,}" for size in sizes), f"{time.perf_counter() - start:.0f}"]


def main() -> None:
    wanted = set(sys.argv[1:] or ("real", "catsim", "skills"))
    if wanted & {"real", "catsim"} and not EXAMS.is_dir():
        print(ABSENT)
        wanted -= {"real", "catsim"}
    if "catsim" in wanted and importlib.util.find_spec("catsim") is None:
        print("Skipped: needs catsim, from the `benchmarks` extra.")
        wanted.remove("catsim")
    with tempfile.TemporaryDirectory() as folder:
        if "real" in wanted:
            header = ["Exam", "Contrasts", "Checked on", "Seconds", "MB"]
            print_table("`fit` with its check, as a process", header, real_fits(Path(folder)))
        if "catsim" in wanted:
            header = ["Program", "ms a question", "Times catsim's rate"]
            print_table("Replaying credential", header, beside_catsim(Path(folder)))
    if "skills" in wanted:
        header = ["Questions", "Skills", "Skills a question", "Skills kept", "Fit, s", "Median step, ms"]
        print_table("Named skills, on 200 simulated candidates", header, live_steps())
    if "large" in wanted:
        header = ["Candidates", "Questions", "Answers each", "Fitted on", "Checked on", "Seconds"]
        print_table("Large simulated cohorts, through the API", header, large_fits())


if __name__ == "__main__":
    main()
