"""The `check` command."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from cat_cli.cli.console import print_json, say
from cat_cli.cli.options import Json, NetworkFile
from cat_cli.errors import InputError

if TYPE_CHECKING:
    from cat_cli.api.check import Findings


def check(
    network: NetworkFile,
    bank: Annotated[Path | None, typer.Argument(metavar="BANK", help="Its question bank.")] = None,
    as_json: Json = False,
) -> None:
    """List every fault in a network and its bank, and what is legal but suspect."""
    from cat_cli.api.check import check as check_files

    findings = check_files(network, bank)
    if as_json:
        print_json(findings.to_json())
    else:
        print_findings(findings)
    if not findings.ok:
        raise typer.Exit(InputError.exit_code)


def print_findings(findings: "Findings") -> None:
    from cat_cli.model.phrases import counted

    tally = []
    for noun, found, style in (("fault", findings.faults, "red"), ("warning", findings.warnings, "yellow")):
        if found:
            say("\n".join(f"{noun}: {each}" for each in found), style=style)
        tally.append(counted(len(found), noun) if found else f"no {noun}s")
    say(f"{', '.join(tally).capitalize()}.", style="bold")
