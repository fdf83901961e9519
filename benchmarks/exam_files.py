"""Loading networks and banks, beside PyYAML's own loader, and refusing files past the limits."""

import statistics
import tempfile
import time
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

import yaml

from cat_cli.api.check import check
from cat_cli.api.examples import CLINIC_BANK, CLINIC_NETWORK
from cat_cli.api.load import load_exam, load_network
from cat_cli.errors import FaultsError

SIZES = [(500, 50), (5_000, 50), (5_000, 500)]
REFUSED = {
    "200,000 open brackets": "[" * 200_000,
    "Aliases that stand for 9^12 values": "a0: &a0 x\n"
    + "".join(f"a{at + 1}: &a{at + 1} [{f'*a{at}, ' * 9}]\n" for at in range(12)),
    "5 million values": f"[{'0.5,' * 5_000_000}]",
    "A file of 40 MB": "#" * 40_000_000,
}


def write_exam(folder: Path, questions: int, skills: int) -> tuple[Path, Path]:
    network = "decision: {node: D, pass_states: [b], threshold: 0.8}\nnodes:\n"
    network += "  D: {states: [a, b], prior: [0.4, 0.6]}\n"
    for at in range(skills):
        network += f"  S{at}: {{states: [a, b], parents: [D], table: [[0.8, 0.2], [0.1, 0.9]]}}\n"
    network += "questions:\n"
    bank = "questions:\n"
    for at in range(questions):
        network += f"  Q{at}: {{parents: [S{at % skills}], correct: [0.25, 0.9]}}\n"
        bank += f"- id: Q{at}\n  text: Which of these is the answer to question {at}?\n"
        bank += f"  choices: {{A: One, B: Two, C: Three, D: Four}}\n  answer: {'ABCD'[at % 4]}\n"
    paths = folder / f"network{questions}-{skills}.yaml", folder / f"bank{questions}-{skills}.yaml"
    for path, text in zip(paths, (network, bank), strict=True):
        path.write_text(text, encoding="utf-8")
    return paths


def milliseconds(work: Callable[..., object], *paths: Path) -> str:
    """The median of three runs."""
    times = []
    for _ in range(3):
        start = time.perf_counter()
        with suppress(FaultsError):
            work(*paths)
        times.append(time.perf_counter() - start)
    return f"{1000 * statistics.median(times):,.0f}"


def unchecked(*paths: Path) -> list[object]:
    return [yaml.load(path.read_bytes(), yaml.CSafeLoader) for path in paths]


def main() -> None:
    with tempfile.TemporaryDirectory() as name:
        exams = {"Clinic example": (CLINIC_NETWORK, CLINIC_BANK)}
        exams |= {f"{q:,} questions, {s} skills": write_exam(Path(name), q, s) for q, s in SIZES}
        print("| Network and bank | `load_exam`, ms | `check`, ms | PyYAML's C loader, unchecked, ms |")
        print("| --- | ---: | ---: | ---: |")
        for label, paths in exams.items():
            times = (milliseconds(work, *paths) for work in (load_exam, check, unchecked))
            print(f"| {label} | {' | '.join(times)} |")
        print("\n| Past a limit | Refused in, ms |\n| --- | ---: |")
        path = Path(name) / "refused.yaml"
        for label, text in REFUSED.items():
            path.write_text(text, encoding="utf-8")
            print(f"| {label} | {milliseconds(load_network, path)} |")


if __name__ == "__main__":
    main()
