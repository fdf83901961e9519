"""What `evaluate` and `compare-criteria` share. Loaded only once one of them runs."""

import math
from pathlib import Path

from rich.cells import cell_len, set_cell_size

from cat_cli.api.examples import CLINIC_NETWORK, CLINIC_RESPONSES
from cat_cli.cli.console import console, note, plain, print_table, say
from cat_cli.model.network import Network
from cat_cli.model.responses import Responses
from cat_cli.reports.wording import Table
from cat_cli.studies.cohort import matched

_GUTTER = 2


def use_example() -> tuple[Path, Path]:
    note("No files given: using the bundled clinic example, an illustration with simulated volunteers.")
    return CLINIC_NETWORK, CLINIC_RESPONSES


def match_columns(network: Network, responses: Responses) -> Responses:
    """Name unmatched columns and questions before the long work, not after it."""
    aligned = matched(network, responses)
    for remark in aligned.notes[len(responses.notes) :]:
        note(remark)
    return aligned


def show(table: Table) -> None:
    """A table too wide for the terminal comes in parts, each led by its text columns."""
    out, title = console(), table.title
    for columns in _parts(table, out.width if out.is_terminal else math.inf):
        header, *rows = ([row[at] for at in columns] for row in (table.header, *table.rows))
        say()
        print_table(header, rows, title=title, text_columns=table.text_columns)
        title = ""
    if table.caption:
        say(table.caption, style="dim")


def _parts(table: Table, room: float) -> list[list[int]]:
    widths = [max(map(cell_len, column)) + _GUTTER for column in zip(table.header, *table.rows, strict=True)]
    leading = list(range(table.text_columns))
    parts = [leading]
    for at in range(table.text_columns, len(widths)):
        if parts[-1] != leading and sum(widths[column] for column in (*parts[-1], at)) - _GUTTER > room:
            parts.append(leading)
        parts[-1] = [*parts[-1], at]
    return parts


def show_in_columns(entries: list[str]) -> None:
    """Down and then across, as `ls` does."""
    cells = [plain(entry) for entry in entries]
    width = max(map(cell_len, cells), default=0) + _GUTTER
    height = math.ceil(len(cells) / max(1, console().width // width))
    lines = ("".join(set_cell_size(cell, width) for cell in cells[row::height]) for row in range(height))
    say("\n".join(line.rstrip() for line in lines))


def name_files(*paths: Path | None) -> None:
    for path in filter(None, paths):
        note(f"Wrote {path}")
