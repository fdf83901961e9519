"""Every command and every function of the API, as questions, skills and candidates each grow tenfold.

The exams come from a new seed on each run. Set BENCHMARK_SEED to repeat one.
"""

import inspect
import os
import secrets
import tempfile
import time
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path
from typing import NamedTuple

import cat_cli as api
from benchmarks.common import command, figure, table
from benchmarks.generated import Generated

# Questions, skills and candidates.
SIZES = {
    "Small": (20, 3, 30),
    "Usual": (100, 10, 200),
    "10x questions": (1_000, 10, 200),
    "10x skills": (100, 100, 200),
    "10x candidates": (100, 10, 2_000),
}
MARK = "55%"


class Job(NamedTuple):
    """A command, and the same work through the API."""

    name: str
    arguments: list[object]
    call: Callable[[], object]


def finish(sitting: api.Sitting) -> None:
    with sitting:
        while sitting.question:
            sitting.answer("A")


def sitting_jobs(exam: Generated, out: Path) -> Iterator[Job]:
    files, record, cohort, page = (exam.network, exam.bank), exam.sit(), exam.records, out / "report.html"
    paused, also_paused = exam.sit(answers=5), exam.sit(answers=5)
    yield Job("check", [*files], lambda: api.check(*files))
    yield Job("take-exam", [*files, "--record", out], lambda: finish(api.start_exam(*files, record=out)))
    yield Job("take-exam --resume", [paused], lambda: finish(api.resume_exam(also_paused)))
    yield Job("report", [record], lambda: api.load_record(record))
    yield Job("report --verify", [record], lambda: api.verify_record(record))
    yield Job(
        "report --html",
        [page, cohort],
        lambda: api.save_report(api.load_cohort([cohort]), html=page, force=True),
    )


def study_jobs(exam: Generated, out: Path) -> Iterator[Job]:
    tree, sheet, page = exam.network, exam.responses, out / "study.html"
    yield Job("explain", [tree], lambda: api.explain(api.load_network(tree)))
    yield Job("shorten --questions 10", [tree], lambda: api.shorten(api.load_network(tree), 10))
    yield Job(
        "simulate",
        [tree, "--candidates", exam.candidates, "-o", out / "drawn.csv"],
        lambda: api.save_responses(api.simulate(tree, exam.candidates), out / "also_drawn.csv"),
    )
    for kind, network in {"": tree, ", pass mark": exam.pass_mark, ", two parents": exam.two_parents}.items():
        files = [network, exam.drawn_from(network)]
        yield Job(f"evaluate{kind}", files, partial(api.evaluate, *files))
    yield Job(
        "evaluate --html",
        [page, tree, sheet],
        lambda: api.save_study(api.evaluate(tree, sheet), html=page, force=True),
    )
    yield Job("compare-criteria", [tree, sheet], lambda: api.compare_criteria(tree, sheet))


def making_jobs(exam: Generated, out: Path) -> Iterator[Job]:
    sheet, gift, netica, skills = exam.responses, exam.gift, exam.netica, exam.skills

    def fit(**options: object) -> None:
        result = api.fit(api.load_responses(sheet), pass_mark=MARK, **options)
        api.save_fit(result, out / "fitted.yaml", force=True)

    fitting = [sheet, "--pass-mark", MARK, "-o", out / "fitted.yaml", "--force"]
    yield Job("fit", fitting, fit)
    yield Job("fit --skills", [skills, *fitting], lambda: fit(skills=api.load_skills(skills)))
    yield Job("fit --from", [exam.network, *fitting], lambda: fit(start=api.load_network(exam.network)))
    yield Job("import bank", [gift, "-o", out / "a.yaml"], lambda: api.import_bank(gift, out / "b.yaml"))
    yield Job(
        "import network", [netica, "-o", out / "c.yaml"], lambda: api.import_network(netica, out / "d.yaml")
    )
    yield Job(
        "import responses",
        [sheet, "-o", out / "a.csv"],
        lambda: api.save_responses(api.load_responses(sheet), out / "b.csv"),
    )
    yield Job(
        "build",
        [gift, sheet, "--pass-mark", MARK, "-o", out / "exam"],
        lambda: api.build(gift, sheet, out / "also", pass_mark=MARK),
    )
    yield Job("load_bank", [], lambda: api.load_bank(exam.bank))
    yield Job("load_exam", [], lambda: api.load_exam(exam.network, exam.bank))


def measure(job: Job) -> tuple[str, float]:
    """The command's seconds and the API's, and the command's megabytes."""
    words = job.name.partition(",")[0].split()
    run = command(*words, *job.arguments, typed="A\n" * 1_000) if job.arguments else None
    start = time.perf_counter()
    job.call()
    return (
        f"{figure(run and run.seconds)} / {figure(time.perf_counter() - start)}",
        run.megabytes if run else 0,
    )


def results(exams: list[Generated]) -> Iterator[list[object]]:
    for jobs in (sitting_jobs, study_jobs, making_jobs):
        for same in zip(*(jobs(exam, exam.folder) for exam in exams), strict=True):
            cells, megabytes = zip(*map(measure, same), strict=True)
            name, comma, kind = same[0].name.partition(",")
            yield [f"`{name}`{comma}{kind}", *cells, max(megabytes) or None]


def main() -> None:
    source = inspect.getsource(inspect.getmodule(main))
    functions = [name for name in api.__all__ if inspect.isfunction(getattr(api, name))]
    assert all(f"api.{name}(" in source for name in functions), "Every function of the API needs a job."
    seed = int(os.environ.get("BENCHMARK_SEED", secrets.randbelow(10**6)))
    with tempfile.TemporaryDirectory() as folder:
        exams = [Generated(Path(folder), *size, seed) for size in SIZES.values()]
        table(f"Seconds for the command / the API, seed {seed}", ["Work", *SIZES, "Most MB"], results(exams))
