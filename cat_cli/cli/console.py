"""Printing. Users' text stays text: no markup, and control characters are spelled out."""

import io
import json
import os
import re
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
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


def name_files(*paths: Path | None) -> None:
    for path in filter(None, paths):
        note(f"Wrote {path}.")


def prepare_streams() -> None:
    """A stream that was closed from the start reads as empty, or discards what it is given."""
    for name in ("stdin", "stdout", "stderr"):
        if getattr(sys, name) is None:
            setattr(sys, name, Path(os.devnull).open("r+", encoding="utf-8"))  # noqa: SIM115
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")  # A legacy code page must not end an exam.


def let_go_of_dead_streams(last_words: str = "") -> None:
    """Writing again to a closed terminal, a closed pipe or a full disk would spoil the exit status."""
    for stream, text in ((sys.stdout, ""), (sys.stderr, last_words)):
        try:
            print(text, end="", file=stream, flush=True)
        except OSError:
            with suppress(OSError), Path(os.devnull).open("w") as nowhere:
                os.dup2(nowhere.fileno(), stream.fileno())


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
