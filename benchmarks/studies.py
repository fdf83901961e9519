"""`compare-criteria` and `evaluate` as commands: the paper's protocol, and growth with the cohort."""

import subprocess
import sys
import tempfile
import time
from contextlib import suppress
from pathlib import Path

import psutil

from benchmarks.common import SHARED, header, row
from cat_cli.api.examples import CLINIC_NETWORK

TREE63 = SHARED / "networks" / "tree63.yaml"
STARTER = CLINIC_NETWORK.with_name("starter.yaml")
COHORTS = (1_000, 10_000)


def run(*args: object) -> tuple[float, float]:
    """Seconds, and the peak megabytes of the command and its workers together."""
    start, peak = time.perf_counter(), 0
    command = [sys.executable, "-m", "cat_cli", *map(str, args)]
    process = psutil.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
    while process.poll() is None:
        with suppress(psutil.NoSuchProcess):
            peak = max(peak, sum(one.memory_info().rss for one in [process, *process.children()]))
        time.sleep(0.1)
    if process.returncode:
        raise subprocess.CalledProcessError(process.returncode, command)
    return time.perf_counter() - start, peak / 1e6


def report(name: str, target: str, *args: object) -> None:
    seconds, megabytes = run(*args)
    row(name, f"{seconds:.1f}", f"{megabytes:.0f}", target)


def commands() -> None:
    header("Work", "Seconds", "Peak MB", "Target")
    report("`compare-criteria`, no arguments", "20 s", "compare-criteria")
    if SHARED.is_dir():
        protocol = "compare-criteria", TREE63, "--simulate", 22, "--permutations", 50
        report("The paper's protocol on `tree63`", "90 s", *protocol)
        report("The same, `--jobs 1`", "", *protocol, "--jobs", 1)
        aced = SHARED / "networks" / "aced.yaml", SHARED / "exams" / "aced" / "responses.csv"
        report("`evaluate` on ACED, 232 pupils", "", "evaluate", *aced, "--blank", "wrong")
    with tempfile.TemporaryDirectory() as folder:
        sheet, page = Path(folder, "many.csv"), Path(folder, "many.html")
        report("`simulate`, 1,000,000 x 7", "", "simulate", STARTER, "--candidates", 1_000_000, "-o", sheet)
        report("`evaluate --html` on those", "", "evaluate", STARTER, sheet, "--html", page)
    if not SHARED.is_dir():
        print("\nSkipped `tree63` and ACED, which need ../shared.")


def growth() -> None:
    network = TREE63 if SHARED.is_dir() else CLINIC_NETWORK
    print(f"\n`compare-criteria` on `{network.stem}`, one order each. Target: linear, and under 1,000 MB.")
    header("Candidates", "Seconds", "ms a candidate", "Peak MB")
    for n in COHORTS:
        seconds, megabytes = run("compare-criteria", network, "--simulate", n, "--permutations", 1)
        row(f"{n:,}", f"{seconds:.0f}", f"{1000 * seconds / n:.1f}", f"{megabytes:.0f}")


def main() -> None:
    commands()
    growth()


if __name__ == "__main__":
    main()
