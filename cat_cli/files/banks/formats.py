"""Which reader a bank file needs, told by its content and then by its name."""

import re
from pathlib import Path

from cat_cli.errors import InputError
from cat_cli.files.archive import unzip
from cat_cli.files.banks.aiken import ANSWER, read_aiken
from cat_cli.files.banks.draft import Source
from cat_cli.files.banks.gift import read_gift
from cat_cli.files.banks.moodle_xml import read_moodle_xml
from cat_cli.files.banks.qti import read_qti, read_qti_package
from cat_cli.files.banks.spreadsheet import read_spreadsheet
from cat_cli.files.table import parse_table
from cat_cli.files.text import decode, read_bytes
from cat_cli.files.xlsx import is_workbook
from cat_cli.files.xlsx_percentages import spell_percentages
from cat_cli.files.xml import is_xml, parse_xml, tag
from cat_cli.model.limits import MAX_IMPORT_MEGABYTES

_EXPECTED = "Give a spreadsheet, GIFT, Aiken, Moodle XML or QTI 1.2 file"
_GIFT = re.compile(r"\{\s*+[=~#]|\}[^\S\n]*+$|^[^\S\n]*+(::|\$CATEGORY:)", re.IGNORECASE | re.MULTILINE)
_AIKEN_CHOICE = re.compile(r"^[^\S\n]*\(?A[.)]", re.IGNORECASE | re.MULTILINE)


def read_source(path: Path, encoding: str | None) -> tuple[str, Source]:
    """The format's name, and the questions."""
    data, name, suffix = read_bytes(path, MAX_IMPORT_MEGABYTES), str(path), path.suffix.lower()
    if data.startswith(b"PK\x03\x04"):
        members = unzip(data, name)
        if "xl/workbook.xml" in members:
            data = spell_percentages(members, name) or data
        elif suffix not in (".xlsx", ".xlsm", ".ods"):
            return "QTI 1.2", read_qti_package(members, name, encoding)
    if is_workbook(data) or suffix in (".csv", ".tsv"):
        return "spreadsheet", read_spreadsheet(parse_table(data, name, encoding), name)
    if suffix in (".xml", ".qti") or is_xml(data):
        root = parse_xml(data, name, encoding)
        if tag(root) == "quiz":
            return "Moodle XML", read_moodle_xml(root, name)
        if tag(root) == "questestinterop":
            return "QTI 1.2", read_qti(root, name)
        raise InputError(
            f"{name}: is XML that opens with <{tag(root)}>, not a question bank we read. {_EXPECTED}."
        )
    text = re.sub(r"\r\n?", "\n", decode(data, name, encoding))
    if "\0" not in text:
        if suffix != ".gift" and ANSWER.search(text) and _AIKEN_CHOICE.search(text):
            return "Aiken", read_aiken(text, name)
        if suffix == ".gift" or _GIFT.search(text):
            return "GIFT", read_gift(text, name)
        if re.search(r"[\t,;|]", text):
            return "spreadsheet", read_spreadsheet(parse_table(data, name, encoding), name)
    raise InputError(f"{name}: holds no questions in a format we read. {_EXPECTED}.")
