"""A table by columns. Each distinct text of a column is stored, and later interpreted, only once."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import chain, count, cycle, islice, repeat
from operator import getitem
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import DTypeLike, NDArray

from cat_cli.errors import InputError
from cat_cli.files.table import as_typed, check_cells, open_table
from cat_cli.files.text import read_bytes
from cat_cli.model.arrays import Bools, Floats, Ints
from cat_cli.model.limits import MAX_SHEET_MEGABYTES

_BLOCK_CELLS = 100_000
_UNHEADED_COLUMNS = 100
_NUMBER = re.compile(r"[-+]?(?:\d{1,15}(?:[.,]\d*)?|[.,]\d+)(?:[eE][-+]?\d{1,2})?")


def parse_number(text: str) -> float | None:
    """A number with a decimal point or a decimal comma."""
    text = text.replace("\N{MINUS SIGN}", "-")
    return float(text.replace(",", ".")) if _NUMBER.fullmatch(text) else None


@dataclass(frozen=True, eq=False)
class Column:
    header: str
    texts: list[str]  # Every one occurs in some row.
    codes: NDArray[np.unsignedinteger[Any]]  # (n_rows,): an index into `texts`.

    def __getitem__(self, row: int) -> str:
        return self.texts[int(self.codes[row])]

    def __iter__(self) -> Iterator[str]:
        return map(self.texts.__getitem__, self.codes.tolist())

    def map(self, meaning: Callable[[str], object], dtype: DTypeLike) -> NDArray[Any]:
        return np.array([meaning(text) for text in self.texts], dtype=dtype).take(self.codes)

    def where(self, test: Callable[[str], object]) -> Bools:
        return np.fromiter(map(bool, map(test, self.texts)), np.bool_, len(self.texts)).take(self.codes)

    @cached_property
    def filled(self) -> Bools:
        return self.where(bool)

    def numbers(self) -> Floats:
        """NaN where a cell is not a number."""
        return self.map(parse_number, np.float64)

    def take(self, rows: Bools) -> "Column":
        codes = self.codes if rows.all() else self.codes[rows]
        used = np.bincount(codes, minlength=len(self.texts)) > 0
        if used.all():
            return Column(self.header, self.texts, codes)
        texts = [self.texts[code] for code in np.flatnonzero(used).tolist()]
        return Column(self.header, texts, (np.cumsum(used) - 1).astype(codes.dtype)[codes])


@dataclass(frozen=True, eq=False)
class Sheet:
    name: str
    columns: list[Column]
    lines: Ints  # (n_rows,): where each row is in the file.
    notes: tuple[str, ...]

    @cached_property
    def headers(self) -> list[str]:
        return [column.header for column in self.columns]

    def take(self, rows: Bools) -> "Sheet":
        if rows.all():
            return self
        return replace(self, columns=[column.take(rows) for column in self.columns], lines=self.lines[rows])

    def refuse(self, column: Column, rows: Bools, problem: str, mend: str) -> None:
        """Raise an error about the first of these cells, if there are any."""
        if rows.any():
            row, others = int(rows.argmax()), int(rows.sum()) - 1
            cell = repr(column[row][:60]) if column[row] else "the empty cell"
            more = f" (and {others:,} more in this column)" if others else ""
            place = f"{self.name}, line {self.lines[row]}, column {column.header[:60] or 'with no header'}"
            raise InputError(f"{place}: {cell} {problem}{more}. {mend}.")


def read_sheet(path: Path, encoding: str | None = None) -> Sheet:
    """The rows under the header, without empty rows and without columns that hold nothing at all."""
    header, body, notes = open_table(read_bytes(path, MAX_SHEET_MEGABYTES), str(path), encoding)
    coders: list[defaultdict[str, int]] = []
    pieces: list[list[NDArray[Any]]] = []  # Each column's codes, a block of rows at a time.
    lines: list[Ints] = []
    n_rows = 0
    for numbers, rows in _blocks(body, len(header.cells), str(path)):
        width = len(rows[0])
        for _ in range(width - len(coders)):
            coders.append(defaultdict(count(1).__next__, {"": 0}))
            pieces.append([np.zeros(n_rows, dtype=np.uint8)])
        cells = map(getitem, cycle(coders), chain.from_iterable(rows))
        codes = np.fromiter(cells, np.uint32, len(rows) * width).reshape(-1, width)
        for coder, piece, block in zip(coders, pieces, codes.T, strict=True):
            piece.append(block.astype(np.min_scalar_type(len(coder))))
        lines.append(numbers)
        n_rows += len(rows)
    columns, filled = [], np.zeros(n_rows, dtype=np.bool_)
    for name, coder, piece in zip(chain(header.cells, repeat("")), coders, pieces, strict=False):
        columns.append(
            Column(as_typed(name), [as_typed(text.strip()) for text in coder], np.concatenate(piece))
        )
        filled |= columns[-1].filled
        piece.clear()
    if not filled.any():
        raise InputError(f"{path}: has no rows under the header on line {header.line}. Add the results.")
    columns = [column.take(filled) for column in columns if column.header or any(column.texts)]
    return Sheet(str(path), columns, np.concatenate(lines)[filled], tuple(notes))


def _blocks(
    body: Iterator[tuple[int, list[str]]], width: int, name: str
) -> Iterator[tuple[Ints, tuple[list[str], ...]]]:
    """Line numbers and rows, a block at a time, padded to the widest row so far."""
    n_rows, widest = 0, width + _UNHEADED_COLUMNS
    # Small blocks stay in the processor's cache; wide ones need enough rows to repay the work per column.
    while block := list(islice(body, max(_BLOCK_CELLS // max(width, 200), 200))):
        lines, rows = zip(*block, strict=True)
        if set(map(len, rows)) != {width}:
            for line, cells in block:
                if any(cells[width:]):
                    width = max(at for at, cell in enumerate(cells, start=1) if cell)
                if width > widest:
                    raise InputError(f"{name}, line {line}: has a cell far beyond the header. Delete it.")
            rows = tuple(cells[:width] + [""] * (width - len(cells)) for cells in rows)
        n_rows += len(rows)
        check_cells(n_rows * width, name)
        yield np.array(lines), rows
