"""The `cat-sdp` command, and the one place where errors become messages."""

import signal
from typing import Annotated

import typer

from cat_cli import __version__
from cat_cli.cli.build import build
from cat_cli.cli.check import check
from cat_cli.cli.compare_criteria import compare_criteria
from cat_cli.cli.console import let_go_of_dead_streams, note, prepare_streams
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
from cat_cli.errors import CatError, InputError

_CTRL_C = 130  # The status that Typer gives it.

# Plain help keeps Rich off the path of `--help`.
app = typer.Typer(
    no_args_is_help=True,
    rich_markup_mode=None,
    pretty_exceptions_enable=False,
    context_settings={"help_option_names": ["-h", "--help"]},
)
for command in (take_exam, evaluate, compare_criteria, explain, check, simulate, fit, build, shorten, report):
    app.command(short_help=command.__doc__)(command)  # Wrapped in the list of commands, and not cut short.

importer = typer.Typer(no_args_is_help=True, help="Convert another tool's file to ours.")
for kind, convert in (("bank", import_bank), ("network", import_network), ("responses", import_responses)):
    importer.command(kind, short_help=convert.__doc__)(convert)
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
    prepare_streams()
    # A polite kill tidies up as Ctrl-C does, leaving no worker and no half-written file.
    before = signal.signal(signal.SIGTERM, signal.default_int_handler)
    try:
        _run()
    except CatError as error:
        note(f"error: {error}")
        raise SystemExit(error.exit_code) from None
    finally:
        signal.signal(signal.SIGTERM, before)


def _run() -> None:
    try:
        app(prog_name="cat-sdp")
    except SystemExit as ending:
        if ending.code == _CTRL_C:
            raise CatError("interrupted before the work was done.") from None
        raise
    except OSError as error:
        let_go_of_dead_streams()
        if error.filename:
            raise InputError(
                f"{error.filename}: cannot be used ({error.strerror}). Check the path."
            ) from None
        raise CatError(f"the system refused to go on ({error.strerror or error}).") from None
