"""How long result sheets take to load, and in how much memory, beside a bare pass of `csv.reader`.

Run as `python -m benchmarks.sheets`; add `--all` for a million candidates and a large xlsx file.
"""

import csv
import io
import json
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from pathlib import Path
from zipfile import ZIP_DEFLATED, ZipFile

import numpy as np

from cat_cli.model.arrays import Bools

Rows = Iterator[list[str]]

# In a process of its own, so that the peak, which Linux reports, is the loader's alone.
LOAD = """
import json, sys, time
start = time.process_time()
from cat_cli.api.responses import load_responses
right = int(load_responses(sys.argv[1]).marks.sum())
status = dict(line.split(":") for line in open("/proc/self/status"))
print(json.dumps([time.process_time() - start, int(status["VmHWM"].split()[0]) / 1024, right]))
"""


def plain(right: Bools) -> Rows:
    yield ["student", *(f"Q{at + 1}" for at in range(right.shape[1]))]
    yield from _cells(right, "0", "1")


def letters(right: Bools) -> Rows:
    yield next(plain(right))
    yield ["KEY", *"B" * right.shape[1]]
    yield from _cells(right, "A", "B")


def moodle(right: Bools) -> Rows:
    n_questions = right.shape[1]
    yield [
        "Name",
        "Email",
        "Status",
        f"Grade/{n_questions}.00",
        *(f"Q. {at + 1} /1.00" for at in range(n_questions)),
    ]
    for (name, *cells), total in zip(_cells(right, "0.00", "1.00"), right.sum(axis=1), strict=True):
        yield [name, f"{name}@example.org", "Finished", f"{total}.00", *cells]


def log(right: Bools) -> Rows:
    yield ["student", "question", "correct"]
    for name, *cells in _cells(right, "0", "1"):
        yield from ([name, f"Q{at + 1}", cell] for at, cell in enumerate(cells))


def _cells(right: Bools, wrong_text: str, right_text: str) -> Rows:
    texts = np.array([wrong_text, right_text], dtype=object)
    for at, row in enumerate(right):
        yield [f"s{at}", *texts[row.view(np.uint8)]]


def write_csv(path: Path, rows: Rows) -> None:
    with path.open("w", newline="") as stream:
        csv.writer(stream).writerows(rows)


def write_xlsx(path: Path, rows: Rows) -> None:
    """An empty workbook with its sheet written directly, which openpyxl would take minutes over."""
    from openpyxl import Workbook
    from openpyxl.utils import get_column_letter

    sheet, empty = "xl/worksheets/sheet1.xml", io.BytesIO()
    Workbook().save(empty)
    columns = [get_column_letter(at) for at in range(1, 1000)]
    with ZipFile(empty) as source, ZipFile(path, "w", ZIP_DEFLATED, compresslevel=1) as book:
        for name in set(source.namelist()) - {sheet}:
            book.writestr(name, source.read(name))
        with book.open(sheet, "w") as stream:
            stream.write(b"<worksheet><sheetData>")
            for line, row in enumerate(rows, start=1):
                cells = "".join(
                    f'<c r="{column}{line}"><v>{cell}</v></c>'
                    if cell.isdigit()
                    else f'<c r="{column}{line}" t="inlineStr"><is><t>{cell}</t></is></c>'
                    for column, cell in zip(columns, row, strict=False)
                )
                stream.write(f'<row r="{line}">{cells}</row>'.encode())
            stream.write(b"</sheetData></worksheet>")


def bare_pass(path: Path) -> float:
    start = time.process_time()
    with path.open(newline="") as stream:
        for _ in csv.reader(stream):
            pass
    return time.process_time() - start


def main() -> None:
    cases: list[tuple[Callable[[Bools], Rows], str, int, int]] = [
        (plain, "csv", 500, 40),
        (plain, "csv", 100_000, 200),
        (letters, "csv", 100_000, 200),
        (moodle, "csv", 100_000, 200),
        (plain, "csv", 4_000, 5_000),
        (log, "csv", 10_000, 200),
        (plain, "xlsx", 2_000, 200),
    ]
    if "--all" in sys.argv:
        cases += [(plain, "csv", 1_000_000, 200), (log, "csv", 100_000, 200), (plain, "xlsx", 100_000, 200)]
    print("| Layout | Candidates | Questions | File (MB) | CPU (s) | Peak (MB) | Times `csv.reader` |")
    print("| --- |" + " ---: |" * 6)
    for layout, suffix, n_candidates, n_questions in cases:
        right = np.random.default_rng(0).integers(0, 2, (n_candidates, n_questions), dtype=np.bool_)
        with tempfile.TemporaryDirectory() as folder:
            path = Path(folder) / f"results.{suffix}"
            (write_csv if suffix == "csv" else write_xlsx)(path, layout(right))
            seconds, peak, n_right = json.loads(subprocess.check_output([sys.executable, "-c", LOAD, path]))
            assert n_right == right.sum()
            ratio = f"{seconds / bare_pass(path):.1f}" if suffix == "csv" and n_candidates > 1_000 else "-"
            size = f"{n_candidates:,} | {n_questions:,} | {path.stat().st_size / 1e6:.1f}"
            print(
                f"| {layout.__name__} {suffix} | {size} | {seconds:.2f} | {peak:.0f} | {ratio} |", flush=True
            )


if __name__ == "__main__":
    main()
