"""Printing. Users' text stays text: no markup, and control characters are spelled out."""

import json
import re
import sys
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from rich.console import Console

# C0 and C1 controls except newline and tab, and the marks that reorder a line.
_CONTROLS = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069]")


def plain(text: object) -> str:
    return _CONTROLS.sub(lambda match: ascii(match[0])[1:-1], str(text))


def console(*, stderr: bool = False) -> "Console":
    from rich.console import Console

    return Console(stderr=stderr, markup=False, emoji=False, highlight=False)


def say(text: object = "", style: str | None = None) -> None:
    """A line of the result, wrapped only on a terminal."""
    out = console()
    out.print(plain(text), style=style, soft_wrap=not out.is_terminal)


def note(text: object) -> None:
    """A remark beside the result, on standard error."""
    out = console(stderr=True)
    out.print(plain(text), soft_wrap=not out.is_terminal)


def print_json(document: object) -> None:
    print(json.dumps(document, allow_nan=False), flush=True)


def print_table(
    header: Sequence[str], rows: Iterable[Sequence[object]], *, title: str = "", text_columns: int = 1
) -> None:
    """The first `text_columns` columns align left, and the others right."""
    from rich import box
    from rich.table import Table

    table = Table(box=box.SIMPLE_HEAD, pad_edge=False, show_edge=False, collapse_padding=True)
    for column, name in enumerate(header):
        table.add_column(plain(name), justify="left" if column < text_columns else "right", overflow="fold")
    for row in rows:
        table.add_row(*map(plain, row))
    if title:
        say(title, style="bold")
    out = console()
    if not out.is_terminal:
        out.width = 10_000  # A file or a pipe keeps each row on one line.
    out.print(table)


@contextmanager
def progress_bar(label: str) -> Iterator[Callable[[int, int], None]]:
    """Yields a callback taking (done, total). The bar shows only on a terminal."""
    if not sys.stderr.isatty():
        yield lambda done, total: None
        return
    from rich.progress import Progress

    with Progress(console=console(stderr=True), transient=True, redirect_stdout=False) as bar:
        task = bar.add_task(label, total=None)
        yield lambda done, total: bar.update(task, completed=done, total=total)
