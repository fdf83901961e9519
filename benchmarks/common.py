"""What the benchmarks share: clocks, whole processes, and Markdown tables."""

import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

import psutil

SHARED = Path(__file__).resolve().parents[2] / "shared"


class Run(NamedTuple):
    seconds: float
    megabytes: float  # The peak of the process and its workers together.
    output: str


def median_ms(work: Callable[[], object], runs: int = 7) -> float:
    times = []
    for _ in range(runs):
        start = time.perf_counter()
        work()
        times.append(time.perf_counter() - start)
    return 1000 * statistics.median(times)


def python(*arguments: object, typed: str = "") -> Run:
    """A whole process, which must succeed."""
    with tempfile.TemporaryFile() as keys, tempfile.TemporaryFile() as out, tempfile.TemporaryFile() as err:
        keys.write(typed.encode())
        keys.seek(0)
        start, peak = time.perf_counter(), 0
        process = psutil.Popen([sys.executable, *map(str, arguments)], stdin=keys, stdout=out, stderr=err)
        while process.poll() is None:
            with suppress(psutil.NoSuchProcess):
                peak = max(peak, sum(one.memory_info().rss for one in [process, *process.children()]))
            time.sleep(min(0.05, max(0.005, (time.perf_counter() - start) / 100)))
        seconds = time.perf_counter() - start
        out.seek(0)
        err.seek(0)
        if process.returncode:
            raise subprocess.SubprocessError(err.read().decode())
        return Run(seconds, peak / 1e6, out.read().decode())


def command(*arguments: object, typed: str = "") -> Run:
    return python("-m", "cat_cli", *arguments, typed=typed)


def has_shared(what: str) -> bool:
    if not SHARED.is_dir():
        print(f"\nSkipped {what}, which needs ../shared.")
    return SHARED.is_dir()


def table(title: str, names: Sequence[str], rows: Iterable[Sequence[object]]) -> None:
    """Rows print as they come."""
    print(f"\n{title}\n")
    for part in ([names, ["---"] * len(names)], rows):
        for cells in part:
            print("|", " | ".join(figure(cell) for cell in cells), "|", flush=True)


def figure(value: object) -> str:
    """Two or three figures, which is all that a timing holds."""
    if isinstance(value, float):
        return f"{value:,.0f}" if abs(value) >= 10 else f"{value:.1f}" if abs(value) >= 1 else f"{value:.2g}"
    return f"{value:,}" if isinstance(value, int) else "-" if value is None else str(value)
