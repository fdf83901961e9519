"""A live exam: the start, what recording adds to a step, resuming, and memory."""

import os
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from unittest import mock

from benchmarks.common import command, median_ms, table
from benchmarks.generated import Generated
from cat_cli import load_record, start_exam
from cat_cli.api.examples import CLINIC_BANK, CLINIC_NETWORK
from cat_cli.files.journal import RecordFile

RUNS = 7
ANSWERS = 60


def first_question_ms(folder: Path, *arguments: object) -> float:
    """From starting the process to the prompt of its first question."""
    times = []
    line = [sys.executable, "-m", "cat_cli", "take-exam", *map(str, arguments)]
    pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
    for _ in range(RUNS):
        start, screen = time.perf_counter(), b""
        with subprocess.Popen(line, cwd=folder, **pipes) as process:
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
        command("take-exam", "--resume", record, typed="/skip\n" * 5_000).megabytes,
    ]


def main() -> None:
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        exams = {"Clinic, 63 questions": (CLINIC_NETWORK, CLINIC_BANK)}
        for size in (500, 5_000):
            generated = Generated(folder, size, size // 10, 0)
            exams[f"Generated, {size:,} questions"] = generated.network, generated.bank
        names = ["Exam", "Start to first question", "Recording a step", "With the sync", "Resume", "Peak MB"]
        rows = ([title, *measure(files, folder)] for title, files in exams.items())
        table(
            f"Milliseconds. Start and resume are whole processes, the latter after {ANSWERS} answers",
            names,
            rows,
        )
