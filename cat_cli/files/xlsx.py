"""Excel workbooks as rows of text, measured before they are opened."""

import io
import re
import zipfile
import zlib
from collections.abc import Iterator
from typing import IO, TYPE_CHECKING

from cat_cli.errors import InputError
from cat_cli.files.text import MEGABYTE
from cat_cli.model.limits import MAX_SHEET_MEGABYTES, MAX_XLSX_CELLS

if TYPE_CHECKING:
    from python_calamine import CalamineSheet

_ZIP, _OLD_OFFICE = b"PK\x03\x04", b"\xd0\xcf\x11\xe0"
_PLACE = re.compile(rb' r="([A-Z]{1,3})(\d{1,9})"')
_SHARED_TEXT = re.compile(rb" t=[\"']s[\"'][^<>]*>\s*<(?:\w+:)?v>(\d{1,9})")
_TEXT_END = re.compile(rb"</(?:\w+:)?si>|<(?:\w+:)?si/>")
_MARKS = {0.0: "0", 1.0: "1"}  # Most cells, and quicker looked up than formatted.
_SAVE_AS_CSV = "Save it as CSV"


def is_workbook(data: bytes) -> bool:
    return data.startswith((_ZIP, _OLD_OFFICE))


def workbook_rows(data: bytes, name: str) -> tuple[Iterator[tuple[int, list[str]]], list[str]]:
    """The numbered rows of the first sheet that holds a table, and a note if there was a choice."""
    from python_calamine import CalamineError

    if data.startswith(_OLD_OFFICE):
        raise InputError(
            f"{name}: is an old .xls file, or has a password. Save it as xlsx or CSV, with none."
        )
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            _measure(archive, name)
        sheet, notes = _first_table(data)
    except (
        CalamineError,
        zipfile.BadZipFile,
        zlib.error,
        EOFError,
        RuntimeError,
        ValueError,
        OSError,
    ) as error:
        raise InputError(f"{name}: cannot be read as an xlsx workbook ({error}). {_SAVE_AS_CSV}.") from None
    if sheet is None:
        return iter(()), []
    rows = (list(map(_text, row)) for row in sheet.iter_rows(preserve_errors=True))
    return enumerate(rows, start=1), notes


def _first_table(data: bytes) -> tuple["CalamineSheet | None", list[str]]:
    from python_calamine import CalamineWorkbook, SheetTypeEnum, SheetVisibleEnum

    with CalamineWorkbook.from_filelike(io.BytesIO(data)) as book:
        names = [
            sheet.name
            for sheet in book.sheets_metadata
            if sheet.visible == SheetVisibleEnum.Visible and sheet.typ == SheetTypeEnum.WorkSheet
        ]
        for name in names:
            sheet = book.get_sheet_by_name(name, load_merged_cells=False)
            if sheet.height > 1 and sheet.width > 1:
                note = (
                    f"Only the sheet {name} is read: the first of the workbook's {len(names)} with a table."
                )
                return sheet, [note] if len(names) > 1 else []
    return None, []


def _text(cell: object) -> str:
    if isinstance(cell, float):
        return _MARKS.get(cell) or f"{cell:.15g}"  # As Excel shows it: 7, not 7.0.
    return str(getattr(cell, "value", cell))  # An error, such as #REF!, must not pass for an empty cell.


def _measure(archive: zipfile.ZipFile, name: str) -> None:
    """A small file can unpack, repeat one long text, or place one far cell, until memory runs out."""
    members = archive.infolist()
    parts = [member for member in members if member.filename.casefold().endswith(".xml")]
    if not any(part.filename.casefold().endswith("workbook.xml") for part in parts):
        raise InputError(f"{name}: is not an xlsx workbook. Unpack it, or save it as xlsx or CSV.")
    if any(member.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED) for member in members):
        raise InputError(f"{name}: uses an unusual compression. {_SAVE_AS_CSV}.")
    too_large = InputError(f"{name}: unpacks past the limit of {MAX_SHEET_MEGABYTES:,} MB. {_SAVE_AS_CSV}.")
    room = MAX_SHEET_MEGABYTES * MEGABYTE - sum(member.file_size for member in members)
    if room < 0:
        raise too_large
    shared = b"".join(archive.read(part) for part in parts if "sharedstrings" in part.filename.casefold())
    lengths = list(map(len, _TEXT_END.split(shared)))
    for member in members:
        height = width = 0
        with archive.open(member) as stream:  # Reading to the end also proves the declared size.
            for block in _blocks(stream):
                for row in block.split(b"row>"):
                    # Cells come in order, so a row's last one with a value is the furthest.
                    value = max(row.rfind(b"v>"), row.rfind(b"is>"), 0)
                    if cell := _PLACE.match(row, row.rfind(b' r="', 0, value)):
                        height, width = max(height, int(cell[2])), max(width, _column_number(cell[1]))
                room -= sum(lengths[at] for at in map(int, _SHARED_TEXT.findall(block)) if at < len(lengths))
                if room < 0:
                    raise too_large
                if height * width > MAX_XLSX_CELLS:
                    raise InputError(
                        f"{name}: its cells span {height:,} rows and {width:,} columns, more than the limit "
                        f"of {MAX_XLSX_CELLS:,} cells. Delete any stray cell far from the table, or use CSV."
                    )


def _blocks(stream: IO[bytes]) -> Iterator[bytes]:
    """Blocks that end between cells, where there are any."""
    rest = b""
    while block := stream.read(MEGABYTE):
        head, cut, tail = block.rpartition(b"c>")
        yield rest + head + cut
        rest = tail
    yield rest


def _column_number(letters: bytes) -> int:
    number = 0
    for letter in letters:
        number = number * 26 + letter - ord("A") + 1
    return number
