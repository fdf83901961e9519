"""`cat-sdp import responses`."""

from pathlib import Path
from typing import Annotated

import typer

from cat_cli.cli.console import print_json, say
from cat_cli.cli.options import Blank, Encoding, Force, Json


def import_responses(
    file: Annotated[
        Path, typer.Argument(metavar="FILE", help="A result sheet, or a folder of exam records.")
    ],
    output: Annotated[Path, typer.Option("--output", "-o", metavar="FILE", help="The CSV file to write.")],
    bank: Annotated[
        Path | None,
        typer.Option(metavar="FILE", help="A bank or key: marks answers, and gives columns its ids."),
    ] = None,
    blank: Blank = None,
    encoding: Encoding = None,
    force: Force = False,
    as_json: Json = False,
) -> None:
    """Convert results from Moodle, Canvas, Google or Microsoft Forms, a log or a spreadsheet."""
    from cat_cli.api.responses import save_responses
    from cat_cli.cli.responses import read_responses
    from cat_cli.files.output import check_target

    check_target(output, force=force)
    responses = read_responses(file, blank, encoding, bank)
    save_responses(responses, output, force=force)
    if as_json:
        print_json({"output": str(output), **responses.to_json()})
    else:
        say(f"Wrote {output}.")
