"""Tables and lists, fitted to the terminal. A file or a pipe keeps each row on one line."""

import math

from rich import box
from rich.cells import cell_len, set_cell_size
from rich.table import Table as Grid

from cat_cli.cli.console import console, plain, say
from cat_cli.reports.wording import Table

_GUTTER = 2
_WRAPS_TO = 20  # Longer text is wrapped before a table is split.
_UNLIMITED = 10_000


def show(table: Table) -> None:
    """A table too wide for the terminal comes in parts, each led by its key columns."""
    out = console()
    if not out.is_terminal:
        out.width = _UNLIMITED
    for number, columns in enumerate(_parts(table, out.width)):
        if number:
            say()
        elif table.title:
            say(f"\n{table.title}", style="bold")
        out.print(_grid(table, columns))
    if table.caption:
        say(table.caption, style="dim")


def _parts(table: Table, room: int) -> list[list[int]]:
    widths = [max(map(cell_len, column)) for column in zip(table.header, *table.rows, strict=True)]
    widths[: table.text_columns] = [min(width, _WRAPS_TO) for width in widths[: table.text_columns]]
    keys = list(range(table.key_columns))
    parts = [keys]
    for at in range(table.key_columns, len(widths)):
        if parts[-1] != keys and sum(widths[column] + _GUTTER for column in parts[-1]) + widths[at] > room:
            parts.append(keys)
        parts[-1] = [*parts[-1], at]
    return parts


def _grid(table: Table, columns: list[int]) -> Grid:
    grid = Grid(box=box.SIMPLE_HEAD, pad_edge=False, show_edge=False, collapse_padding=True)
    for at in columns:
        name = plain(table.header[at])
        grid.add_column(name, justify="left" if at < table.text_columns else "right", overflow="fold")
    for row in table.rows:
        grid.add_row(*(plain(row[at]) for at in columns))
    return grid


def show_in_columns(entries: list[str]) -> None:
    """Down and then across, as `ls` does."""
    cells = [plain(entry) for entry in entries]
    width = max(map(cell_len, cells), default=0) + _GUTTER
    height = math.ceil(len(cells) / max(1, console().width // width))
    lines = ("".join(set_cell_size(cell, width) for cell in cells[row::height]) for row in range(height))
    say("\n".join(line.rstrip() for line in lines))
