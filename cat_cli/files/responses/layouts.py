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
from cat_cli.files.responses.rows import split_rows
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
    body = split_rows(read_sheet(path, encoding))
    sheet = body.sheet
    # No export has a KEY or POINTS row.
    readings = (read(sheet, bank) for read in (() if body.key or body.points else LAYOUTS))
    reading = next(filter(None, readings), None) or plain.read(body, bank)
    return apply_rules(replace(reading, notes=[*sheet.notes, *reading.notes]), sheet.name, blank)
