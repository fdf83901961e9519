"""The `cat-sdp` command, and the one place where errors become messages."""

import io
import sys
from typing import Annotated

import typer

from cat_cli import __version__
from cat_cli.cli.build import build
from cat_cli.cli.check import check
from cat_cli.cli.compare_criteria import compare_criteria
from cat_cli.cli.console import note
from cat_cli.cli.evaluate import evaluate
from cat_cli.cli.explain import explain
from cat_cli.cli.fit import fit
from cat_cli.cli.import_bank import import_bank
from cat_cli.cli.import_network import import_network
from cat_cli.cli.import_responses import import_responses
from cat_cli.cli.report import report
from cat_cli.cli.shorten import shorten
from cat_cli.cli.simulate import simulate
from cat_cli.cli.take_exam import take_exam
from cat_cli.errors import CatError

# Plain help keeps Rich off the path of `--help`.
app = typer.Typer(no_args_is_help=True, rich_markup_mode=None, pretty_exceptions_enable=False)
for command in (take_exam, evaluate, compare_criteria, explain, check, simulate, fit, build, shorten, report):
    app.command()(command)

importer = typer.Typer(no_args_is_help=True, help="Convert another tool's file to ours.")
importer.command("bank")(import_bank)
importer.command("network")(import_network)
importer.command("responses")(import_responses)
app.add_typer(importer, name="import")


def _print_version(wanted: bool) -> None:
    if wanted:
        print(f"cat-sdp {__version__}")
        raise typer.Exit


@app.callback()
def _root(
    version: Annotated[
        bool, typer.Option("--version", callback=_print_version, is_eager=True, help="Show the version.")
    ] = False,
) -> None:
    """Adaptive pass/fail exams that stop once the verdict would survive the rest of the exam."""


def main() -> None:
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")  # A legacy code page must not end an exam.
    try:
        app(prog_name="cat-sdp")
    except CatError as error:
        note(f"error: {error}")
        raise SystemExit(error.exit_code) from None
