"""How long result sheets take to load, and in how much memory, beside a bare pass of `csv.reader`."""

import csv
import io
import tempfile
import time
from collections.abc import Callable, Iterator
from pathlib import Path
from zipfile import ZIP_DEFLATED, ZipFile

import numpy as np

from benchmarks.common import python, table
from cat_cli.model.arrays import Bools

Rows = Iterator[list[str]]

LOAD = "import sys, cat_cli; print(cat_cli.load_responses(sys.argv[1]).marks.sum())"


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


def results(folder: Path) -> Iterator[list[object]]:
    cases: list[tuple[Callable[[Bools], Rows], str, int, int]] = [
        (plain, "csv", 100_000, 200),
        (letters, "csv", 100_000, 200),
        (moodle, "csv", 100_000, 200),
        (plain, "xlsx", 100_000, 200),
        (log, "csv", 100_000, 200),
        (plain, "csv", 4_000, 5_000),
        (plain, "csv", 1_000_000, 200),
    ]
    for layout, suffix, n_candidates, n_questions in cases:
        right = np.random.default_rng(0).integers(0, 2, (n_candidates, n_questions), dtype=np.bool_)
        path = folder / f"results.{suffix}"
        (write_csv if suffix == "csv" else write_xlsx)(path, layout(right))
        run = python("-c", LOAD, path)
        assert int(run.output) == right.sum()
        ratio = run.seconds / bare_pass(path) if suffix == "csv" else None
        yield [f"{layout.__name__} {suffix}", n_candidates, n_questions, run.seconds, run.megabytes, ratio]


def main() -> None:
    with tempfile.TemporaryDirectory() as folder:
        names = ["Layout", "Candidates", "Questions", "Seconds", "MB", "Times `csv.reader`"]
        table("Loading a sheet, as a process", names, results(Path(folder)))
