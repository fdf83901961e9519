"""CSV, TSV and xlsx files as rows of text."""

import csv
import io
import re
from collections import Counter
from collections.abc import Iterator
from itertools import chain, islice
from pathlib import Path
from typing import NamedTuple

from cat_cli.errors import InputError
from cat_cli.files.text import decode, read_bytes
from cat_cli.files.xlsx import is_workbook, workbook_rows
from cat_cli.model.limits import (
    MAX_LINE_LENGTH,
    MAX_LIST_CELLS,
    MAX_LIST_ROWS,
    MAX_SHEET_CELLS,
    MAX_SHEET_COLUMNS,
    MAX_SHEET_MEGABYTES,
    MAX_SHEET_ROWS,
)

SEPARATORS = "\t;,|"  # The earlier wins a tie, since commas also occur in numbers.
_OPENING_ROWS = 40  # Enough to tell the separator and the header.
_OPENING_CHARACTERS = 1 << 20
_END = "\ufdd0"  # Never in real text. If it ends up inside a cell, a quote was left open.
# The apostrophe that keeps a cell from being a formula. A name such as 't Hart keeps its own.
_GUARD = re.compile(r"'+[-+=@]")


class Row(NamedTuple):
    line: int
    cells: list[str]


class Table(NamedTuple):
    header: Row
    body: Iterator[tuple[int, list[str]]]  # (line, cells) as in the file: ragged, and with their spaces.
    notes: list[str]


def read_table(path: Path, encoding: str | None = None) -> list[Row]:
    return parse_table(read_bytes(path, MAX_SHEET_MEGABYTES), str(path), encoding)


def parse_table(data: bytes, name: str, encoding: str | None) -> list[Row]:
    """The header and the rows under it, all of one width, without titles, empty rows or stray spaces."""
    header, body, _ = open_table(data, name, encoding)
    rows = [header, *islice(_filled(body), MAX_LIST_ROWS + 1)]
    width = max(len(row.cells) for row in rows)
    if len(rows) - 1 > MAX_LIST_ROWS or len(rows) * width > MAX_LIST_CELLS:
        raise InputError(
            f"{name}: is past the limit of {MAX_LIST_ROWS:,} rows or {MAX_LIST_CELLS:,} cells for a table of "
            "questions. Delete any stray cell far from the table, or check that this is the right file."
        )
    margin = min(next(at for at, cell in enumerate(row.cells) if cell) for row in rows)
    return [Row(line, (cells + [""] * (width - len(cells)))[margin:]) for line, cells in rows]


def open_table(data: bytes, name: str, encoding: str | None) -> Table:
    """Find the header, and leave the other rows to be read one at a time."""
    if is_workbook(data):
        rows, notes = workbook_rows(data, name)
    else:
        rows, notes = _text_rows(decode(data, name, encoding), name), []
    opening = list(islice(_filled(rows), _OPENING_ROWS))
    if not opening:
        raise InputError(f"{name}: is empty. Give a table with a header row.")
    at = _header_position(opening)
    if max(len(row.cells) for row in opening) > MAX_SHEET_COLUMNS:
        raise InputError(f"{name}: has more than the limit of {MAX_SHEET_COLUMNS:,} columns. Split it.")
    if at:
        notes.append(f"The header is on line {opening[at].line}; the lines above it were taken as a title.")
    return Table(opening[at], chain(opening[at + 1 :], rows), notes)


def check_cells(count: int, name: str) -> None:
    if count > MAX_SHEET_CELLS:
        raise InputError(f"{name}: is past the limit of {MAX_SHEET_CELLS:,} cells. Split it.")


def as_typed(cell: str) -> str:
    """A cell without the apostrophe that an export put there to keep it text."""
    return cell[1:] if cell[:1] == "'" and _GUARD.match(cell) else cell


def _filled(rows: Iterator[tuple[int, list[str]]]) -> Iterator[Row]:
    return (Row(line, kept) for line, cells in rows if (kept := _trimmed(cells)))


def _trimmed(cells: list[str]) -> list[str]:
    kept = [cell.strip() for cell in cells]
    while kept and not kept[-1]:
        kept.pop()
    return kept


def _header_position(rows: list[Row]) -> int:
    """The first row that is about as full as the table under it; a title has only a cell or two."""
    # A header may leave its corner empty.
    sizes = [sum(map(bool, row.cells)) + (len(row.cells) > 2 and not row.cells[0]) for row in rows]
    usual = sorted(sizes)[len(sizes) * 3 // 4]
    wanted = max(0.75 * usual, min(2, max(sizes)), min(max(sizes) / 2, 5))
    return next(at for at, size in enumerate(sizes) if size >= wanted)


def _separator(opening: str) -> str:
    """The separator that cuts the most rows into the same, large, number of cells."""
    widths = {separator: _widths(opening, separator) for separator in SEPARATORS}

    def regularity(separator: str) -> int:
        shapes = Counter(widths[separator]).items()
        return max((rows * rows * (width - 1) for width, rows in shapes), default=0)

    best = max(SEPARATORS, key=regularity)
    # Cells that each hold a list, as in `a|b|c|d`, can outnumber the columns, but are not in the header.
    first = opening.lstrip().partition("\n")[0]
    if best not in first:
        for separator, counts in widths.items():
            if len(set(counts)) == 1 < counts[0] and f"{separator} " not in first:
                return separator
    return best


def _widths(opening: str, separator: str) -> list[int]:
    reader = csv.reader(io.StringIO(opening, newline=""), delimiter=separator, skipinitialspace=True)
    try:
        return list(islice((len(row) for row in reader if any(row)), _OPENING_ROWS))
    except csv.Error:
        return []


def _check_text(text: str, separator: str, name: str) -> None:
    if "\0" in text:
        raise InputError(f"{name}: is not a table of text. Save it as CSV or xlsx.")
    lines = text.count("\n") or text.count("\r")
    if lines > MAX_SHEET_ROWS:
        raise InputError(f"{name}: has more than the limit of {MAX_SHEET_ROWS:,} lines. Split it.")
    if '"' not in text:  # Each line is then a row, so the size is known without reading them.
        check_cells((lines - 1) * max(_widths(text[:_OPENING_CHARACTERS], separator), default=0), name)
    start = 0
    while (end := start + MAX_LINE_LENGTH) < len(text):
        start = max(text.rfind(mark, start, end + 1) for mark in "\n\r") + 1
        if not start:
            raise InputError(f"{name}: has a line of over {MAX_LINE_LENGTH:,} characters. Check the file.")


def _text_rows(text: str, name: str) -> Iterator[tuple[int, list[str]]]:
    separator = _separator(text[:_OPENING_CHARACTERS])
    _check_text(text, separator, name)
    lines = io.TextIOWrapper(io.BytesIO(text.encode()), encoding="utf-8", newline="")
    del text  # It may be hundreds of megabytes.
    reader = csv.reader(chain(lines, [_END]), delimiter=separator, skipinitialspace=True)
    line = 1
    try:
        for cells in reader:
            if cells and cells[-1].endswith(_END):
                if cells == [_END]:
                    return
                break
            if cells:
                yield line, cells
            line = reader.line_num + 1
    except csv.Error:
        pass  # The only one left is a cell of more than 131,072 characters.
    raise InputError(f'{name}, line {line}: a cell runs on without end. Close or remove its quote mark (").')
