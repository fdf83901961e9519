"""Loading networks and banks, beside PyYAML's own loader, and refusing files past the limits."""

import tempfile
from collections.abc import Iterator
from functools import partial
from pathlib import Path

import yaml

from benchmarks.common import median_ms, table
from benchmarks.generated import Generated
from cat_cli import check, load_exam

REFUSED = {
    "200,000 open brackets": "[" * 200_000,
    "Aliases that stand for 9^12 values": "a0: &a0 x\n"
    + "".join(f"a{at + 1}: &a{at + 1} [{f'*a{at}, ' * 9}]\n" for at in range(12)),
    "5 million values": f"[{'0.5,' * 5_000_000}]",
    "A file of 40 MB": "#" * 40_000_000,
}


def unchecked(*paths: Path) -> list[object]:
    return [yaml.load(path.read_bytes(), yaml.CSafeLoader) for path in paths]


def loading(folder: Path) -> Iterator[list[object]]:
    for size in (50, 500, 5_000):
        exam = Generated(folder, size, size // 10, 0)
        times = (
            median_ms(partial(work, exam.network, exam.bank), 3) for work in (load_exam, check, unchecked)
        )
        yield [size, *times]


def refusing(path: Path) -> Iterator[list[object]]:
    for label, text in REFUSED.items():
        path.write_text(text, encoding="utf-8")
        assert not check(path).ok
        yield [label, median_ms(partial(check, path), 3)]


def main() -> None:
    with tempfile.TemporaryDirectory() as folder:
        names = ["Questions", "`load_exam`", "`check`", "PyYAML's C loader, unchecked"]
        table("Loading a network and its bank, ms", names, loading(Path(folder)))
        table("Refusing YAML past a limit", ["File", "ms"], refusing(Path(folder, "refused.yaml")))
