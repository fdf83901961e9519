"""What `evaluate` and `compare-criteria` share. Loaded only once one of them runs."""

import math
from pathlib import Path

from rich.cells import cell_len, set_cell_size

from cat_cli.api.examples import CLINIC_NETWORK, CLINIC_RESPONSES
from cat_cli.cli.console import console, note, plain, print_table, say
from cat_cli.model.responses import Responses
from cat_cli.reports.wording import Table


def use_example() -> tuple[Path, Path]:
    note("No files given: using the bundled clinic example, an illustration with simulated volunteers.")
    return CLINIC_NETWORK, CLINIC_RESPONSES


def match_columns(responses: Responses, ids: tuple[str, ...]) -> Responses:
    """Name unmatched columns and questions before the long work, not after it."""
    aligned = responses.aligned(ids)
    for remark in aligned.notes[len(responses.notes) :]:
        note(remark)
    return aligned


def show(table: Table) -> None:
    say()
    print_table(table.header, table.rows, title=table.title, text_columns=table.text_columns)
    if table.caption:
        say(table.caption, style="dim")


def show_in_columns(entries: list[str]) -> None:
    """Down and then across, as `ls` does."""
    cells = [plain(entry) for entry in entries]
    width = max(map(cell_len, cells)) + 2
    height = math.ceil(len(cells) / max(1, console().width // width))
    lines = ("".join(set_cell_size(cell, width) for cell in cells[row::height]) for row in range(height))
    say("\n".join(line.rstrip() for line in lines))


def name_files(*paths: Path | None) -> None:
    for path in filter(None, paths):
        note(f"Wrote {path}")
