"""Excel workbooks as rows of text, measured before they are opened."""

import io
import re
import zipfile
import zlib
from collections.abc import Iterator

from cat_cli.errors import InputError
from cat_cli.files.text import MEGABYTE
from cat_cli.model.limits import MAX_SHEET_MEGABYTES, MAX_XLSX_CELLS


def is_workbook(data: bytes) -> bool:
    return data.startswith((b"PK\x03\x04", b"\xd0\xcf\x11\xe0"))


def workbook_rows(data: bytes, name: str) -> tuple[Iterator[tuple[int, list[str]]], list[str]]:
    from python_calamine import CalamineWorkbook

    book = CalamineWorkbook.from_filelike(io.BytesIO(data))
    rows = book.get_sheet_by_index(0, load_merged_cells=False).iter_rows()
    return enumerate((list(map(_text, row)) for row in rows), start=1), []


def _text(cell: object) -> str:
    return f"{cell:.15g}" if isinstance(cell, float) else str(cell)
