"""Telling the layouts apart."""

from collections.abc import Callable
from dataclasses import replace
from pathlib import Path

from cat_cli.files.columns import Sheet, read_sheet
from cat_cli.files.responses import (
    canvas,
    google_forms,
    google_sheets,
    long_log,
    microsoft_forms,
    moodle,
    moodle_responses,
    plain,
)
from cat_cli.files.responses.outcomes import Reading
from cat_cli.files.responses.rules import apply_rules
from cat_cli.model.bank import Bank
from cat_cli.model.responses import Blank, Responses

# Each returns None for a sheet that is not its own. What none of them knows is read as a plain table.
LAYOUTS: tuple[Callable[[Sheet, Bank | None], Reading | None], ...] = (
    moodle.read,
    moodle_responses.read,
    canvas.read,
    google_forms.read,
    microsoft_forms.read,
    google_sheets.read,
    long_log.read,
)


def read_results(path: Path, blank: Blank | None, bank: Bank | None, encoding: str | None) -> Responses:
    """A result sheet in any layout, its columns still named as the sheet names them."""
    sheet = read_sheet(path, encoding)
    reading = next(filter(None, (read(sheet, bank) for read in LAYOUTS)), None) or plain.read(sheet, bank)
    return apply_rules(replace(reading, notes=[*sheet.notes, *reading.notes]), sheet.name, blank)
