"""Reading results for a command: the one question that may need asking, and the reader's notes."""

import sys
from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING, TypeVar

import typer

from cat_cli.cli.console import note
from cat_cli.cli.options import BlankMeans

if TYPE_CHECKING:
    from cat_cli.model.bank import Bank
    from cat_cli.model.responses import Blank, Responses

Result = TypeVar("Result")
_MEANINGS: dict[str, "Blank"] = {"w": "wrong", "wrong": "wrong", "u": "unasked", "unasked": "unasked"}


def read_responses(
    path: Path, blank: BlankMeans | None, encoding: str | None, bank: "Bank | Path | None" = None
) -> "Responses":
    from cat_cli.api.responses import load_responses

    responses = with_blank(
        lambda meaning: load_responses(path, blank=meaning, bank=bank, encoding=encoding), blank
    )
    for line in responses.notes:
        note(line)
    return responses


def can_ask() -> bool:
    return sys.stdin.isatty() and sys.stderr.isatty()


def with_blank(read: Callable[["Blank | None"], Result], blank: BlankMeans | None) -> Result:
    """Read, and if empty cells need a meaning that only the user knows, ask and read again."""
    from cat_cli.model.responses import BlankError

    try:
        return read(_MEANINGS[blank] if blank else None)
    except BlankError as error:
        if not can_ask():
            raise
        note(error.finding)
    note("  wrong    the question was shown, and skipped\n  unasked  the question was never shown")
    answer = ""
    while answer not in _MEANINGS:
        answer = typer.prompt("What does an empty cell mean? (wrong, unasked)", err=True).strip().casefold()
    return read(_MEANINGS[answer])
