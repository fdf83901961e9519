"""`import bank` and `import network` on generated files of each format."""

import tempfile
from collections.abc import Iterator
from pathlib import Path

from benchmarks import other_formats as formats
from benchmarks.common import command, median_ms, table
from cat_cli import import_bank, import_network

SIZE = 5_000
FORMATS = {
    "Spreadsheet": ("bank", "csv", formats.spreadsheet),
    "GIFT": ("bank", "gift", formats.gift),
    "Aiken": ("bank", "txt", formats.aiken),
    "Moodle XML": ("bank", "xml", formats.moodle_xml),
    "QTI 1.2 zip": ("bank", "zip", formats.canvas),
    "Netica": ("network", "dne", formats.netica),
    "BIF": ("network", "bif", formats.bif),
}


def through_api(kind: str, source: Path, output: Path) -> None:
    if kind == "bank":
        assert len(import_bank(source, output, force=True).bank.items) == SIZE
    else:
        assert len(import_network(source, output, force=True).network.questions) == SIZE


def results(folder: Path) -> Iterator[list[object]]:
    for name, (kind, suffix, write) in FORMATS.items():
        source, output = folder / f"source.{suffix}", folder / f"{suffix}.yaml"
        content = write(formats.questions(SIZE))
        source.write_bytes(content if isinstance(content, bytes) else content.encode())
        run = command("import", kind, source, "-o", output)
        api = median_ms(lambda: through_api(kind, source, output), runs=1)  # noqa: B023
        yield [name, run.seconds, api / 1000, run.megabytes]


def main() -> None:
    with tempfile.TemporaryDirectory() as folder:
        table(
            f"Importing {SIZE:,} questions", ["Format", "Command, s", "API, s", "MB"], results(Path(folder))
        )
