"""A live exam: the start, what recording adds to a step, resuming, and reports."""

import os
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from pathlib import Path
from unittest import mock

from benchmarks.exam_files import write_exam
from cat_cli.api.examples import CLINIC_BANK, CLINIC_NETWORK
from cat_cli.api.records import load_cohort, load_record, verify_record
from cat_cli.api.sit import start_exam
from cat_cli.files.journal import RecordFile

RUNS = 7
ANSWERS = 60
COHORT = 1_000


def median_ms(work: Callable[[], object], runs: int = RUNS) -> float:
    times = []
    for _ in range(runs):
        start = time.perf_counter()
        work()
        times.append(time.perf_counter() - start)
    return 1000 * statistics.median(times)


def first_question_ms(folder: Path, *arguments: object) -> float:
    """From starting the process to the prompt of its first question."""
    times = []
    command = [sys.executable, "-m", "cat_cli", "take-exam", *map(str, arguments)]
    pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
    for _ in range(RUNS):
        start, screen = time.perf_counter(), b""
        with subprocess.Popen(command, cwd=folder, **pipes) as process:
            while not screen.endswith(b"\n> "):
                if not (more := process.stdout.read1()):
                    raise RuntimeError(process.stderr.read())
                screen += more
            times.append(time.perf_counter() - start)
            process.communicate()
    return 1000 * statistics.median(times)


def paused_record(files: tuple[Path, Path], folder: Path) -> Path:
    with start_exam(*files, record=folder, min_questions=ANSWERS + 1) as sitting:
        for _ in range(ANSWERS):
            sitting.answer("A" if sitting.question.choices else "1")
    return sitting.record


def recording_ms(path: Path, folder: Path) -> float:
    """Write a record's lines again. A step is two of them: an answer, and the next question."""
    record = load_record(path)
    journal = RecordFile.create(copy := folder / "copy", record.opening)
    total = median_ms(lambda: [journal.append(event) for event in record.events[: 2 * ANSWERS]])
    journal.close()
    copy.unlink()
    return total / ANSWERS


def measure(files: tuple[Path, Path], folder: Path) -> list[float]:
    record = paused_record(files, folder)
    with mock.patch.object(os, "fsync", int):
        unsynced = recording_ms(record, folder)
    return [
        first_question_ms(folder, *files),
        unsynced,
        recording_ms(record, folder),
        first_question_ms(folder, "--resume", record),
        median_ms(lambda: verify_record(record), runs=1),
    ]


def main() -> None:
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        exams = {"Clinic, 63 questions": (CLINIC_NETWORK, CLINIC_BANK)}
        exams |= {f"Generated, {size:,} questions": write_exam(folder, size, 50) for size in (500, 5_000)}
        print("| Exam | Start to first question | Recording a step | With the sync | Resume | Verify |")
        print("| --- | ---: | ---: | ---: | ---: | ---: |")
        for title, files in exams.items():
            print(f"| {title} |", " | ".join(f"{ms:,.1f}" for ms in measure(files, folder)), "|")
        print(f"\nMilliseconds. Start and resume are whole processes; the record has {ANSWERS} answers.")
        bare = median_ms(lambda: subprocess.run([sys.executable, "-c", "import numpy"], check=True))
        print(f"Starting Python and importing NumPy takes {bare:,.0f}.")
        record = paused_record(exams["Clinic, 63 questions"], folder)
        reading = median_ms(lambda: load_cohort([record] * COHORT), runs=1)
        print(f"Reading {COHORT:,} such records takes {reading:,.0f}.")


if __name__ == "__main__":
    main()
