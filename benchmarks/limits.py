"""The commands at the sizes that the limits promise: 5,000 questions, 500 skills, 1,000,000 candidates."""

import tempfile
from collections.abc import Iterator
from pathlib import Path

from benchmarks.common import command, table
from benchmarks.generated import Generated


def results(folder: Path) -> Iterator[list[object]]:
    wide, tall = Generated(folder, 5_000, 500, 100), Generated(folder, 40, 5, 1_000_000)
    fitting = ["--pass-mark", "55%", "-o", folder / "fitted.yaml", "--force"]
    jobs = {
        "5,000 questions, 500 skills, 100 candidates": {
            "`check`": ["check", wide.network, wide.bank],
            "`take-exam`": ["take-exam", wide.network, wide.bank, "--record", folder],
            "`take-exam`, pass mark": ["take-exam", wide.pass_mark, wide.bank, "--record", folder],
            "`take-exam`, two parents": ["take-exam", wide.two_parents, wide.bank, "--record", folder],
            "`explain`": ["explain", wide.network],
            "`evaluate`": ["evaluate", wide.network, wide.responses],
            "`shorten --questions 10`": ["shorten", wide.network, "--questions", 10],
            "`fit`": ["fit", wide.responses, *fitting],
        },
        "40 questions, 5 skills, 1,000,000 candidates": {
            "`simulate`": [
                "simulate",
                tall.network,
                "--candidates",
                tall.candidates,
                "-o",
                folder / "drawn.csv",
            ],
            "`evaluate`, pass mark": ["evaluate", tall.pass_mark, tall.responses],
            "`evaluate`": ["evaluate", tall.network, tall.responses],
            "`fit`": ["fit", tall.responses, *fitting],
        },
    }
    for size, group in jobs.items():
        for name, arguments in group.items():
            run = command(*arguments, typed="A\n" * 5_000)
            yield [size, name, run.seconds, run.megabytes]
            size = ""


def main() -> None:
    with tempfile.TemporaryDirectory() as folder:
        table("At the limits", ["Size", "Command", "Seconds", "MB"], results(Path(folder)))
