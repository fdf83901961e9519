"""`cat-sdp import bank`."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from cat_cli.cli.console import note, print_json, say
from cat_cli.cli.options import Encoding, Force, Json

if TYPE_CHECKING:
    from cat_cli.files.banks.imported import ImportedBank


def import_bank(
    file: Annotated[Path, typer.Argument(metavar="FILE", help="The questions, as another tool wrote them.")],
    output: Annotated[Path, typer.Option("--output", "-o", metavar="FILE", help="The bank file to write.")],
    shuffle: Annotated[
        bool | None,
        typer.Option(
            "--shuffle/--no-shuffle",
            help="Shuffle every question's choices, or none. Default: as the file says.",
        ),
    ] = None,
    encoding: Encoding = None,
    force: Force = False,
    as_json: Json = False,
) -> None:
    """Convert a spreadsheet, GIFT, Aiken, Moodle XML or QTI 1.2 file to a question bank."""
    from cat_cli.api.import_bank import import_bank as convert

    imported = convert(file, output, encoding=encoding, shuffle=shuffle, force=force)
    if as_json:
        print_json({"output": str(output), **imported.to_json()})
        for remark in imported.notes:
            note(remark)
        return
    found, kept = len(imported.entries), len(imported.bank.items)
    say(f"Read {file} as {imported.format}: {found:,} found, {kept:,} imported, {found - kept:,} skipped.")
    print_skipped(imported)
    pictures = f", with its pictures in the folder {output.parent / 'pictures'}" if imported.pictures else ""
    say(f"Wrote {output}{pictures}.")


def print_skipped(imported: "ImportedBank") -> None:
    """Each skipped question with its reason, then the reader's notes."""
    for entry in imported.skipped:
        say(entry.skip_note)
    for remark in imported.notes:
        note(remark)
