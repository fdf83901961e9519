"""`cat-sdp build`."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from cat_cli.cli import options
from cat_cli.cli.console import note, plain, print_json, progress_bar, say

if TYPE_CHECKING:
    from cat_cli.files.column_plan import ColumnPlan


def build(
    questions: Annotated[Path, typer.Argument(metavar="QUESTIONS", help="The quiz, in any format of bank.")],
    results: Annotated[Path, typer.Argument(metavar="RESULTS", help="Past results, in any layout.")],
    pass_mark: Annotated[
        str, typer.Option(metavar="MARK", help="The share of the points that passes, such as 60%.")
    ],
    output: Annotated[Path, typer.Option("--output", "-o", metavar="FOLDER", help="The folder to write.")],
    by_position: Annotated[
        bool, typer.Option("--by-position", help="Pair in order the columns that match no id or text.")
    ] = False,
    keep_responses: Annotated[
        bool, typer.Option("--keep-responses", help="Also write the matched results, as responses.csv.")
    ] = False,
    blank: options.Blank = None,
    encoding: options.Encoding = None,
    seed: options.Seed = None,
    jobs: options.Jobs = None,
    force: options.Force = False,
    as_json: options.Json = False,
) -> None:
    """Turn a quiz and its past results into an adaptive exam, checked on held-out candidates."""
    from cat_cli.api import build as api
    from cat_cli.cli.commands import command_line
    from cat_cli.cli.fit import print_fit
    from cat_cli.cli.responses import can_ask, with_blank
    from cat_cli.model.network import parse_pass_mark

    mark = parse_pass_mark(pass_mark)
    api.check_output(output, [questions, results], keep_responses=keep_responses, force=force)
    found = with_blank(
        lambda meaning: api.plan_build(questions, results, blank=meaning, encoding=encoding), blank
    )
    _print_files(found, questions, quiet=as_json)
    asks = can_ask() and not as_json
    plan = found.settled(by_position=by_position, confirm=_confirm if asks else None)
    if not as_json:
        _print_matches(plan, table=by_position or plan is found)
    with progress_bar("Fitting") as progress:
        built = api.build_from(
            plan,
            output,
            pass_mark=mark,
            keep_responses=keep_responses,
            seed=seed or 0,
            jobs=jobs,
            force=force,
            progress=progress,
        )
    command = command_line("take-exam", built.network_path, built.bank_path)
    if as_json:
        print_json({**built.to_json(), "command": command})
        return
    say()
    print_fit(built.fit)
    if built.sheet_note:
        say(f"\n{built.sheet_note}")
    say(f"\nWrote {built.network_path}, {built.bank_path} and {built.report_path}. To start the exam:\n")
    print(plain(command))  # Never wrapped, so that it can be copied.


def _print_files(plan: "ColumnPlan", questions: Path, *, quiet: bool) -> None:
    from cat_cli.cli.import_bank import print_skipped

    imported = plan.imported
    if not quiet:
        counts = f"{len(imported.bank.items):,} imported, {len(imported.skipped):,} skipped"
        say(f"Read {questions} as {imported.format}: {len(imported.entries):,} found, {counts}.")
        print_skipped(imported)
    for line in plan.responses.notes:
        note(line)


def _print_matches(plan: "ColumnPlan", *, table: bool) -> None:
    from cat_cli.cli.tables import show
    from cat_cli.reports.building import match_table

    if table:
        show(match_table(plan.matches, plan.imported.bank))
    for line in plan.notes():
        say(line, style="yellow")


def _confirm(plan: "ColumnPlan") -> bool:
    from cat_cli.cli.tables import show
    from cat_cli.reports.building import match_table

    show(match_table(plan.matches, plan.imported.bank))
    say("\nMatching by position is right only if every candidate had these questions in this order.")
    return typer.confirm("Is it right?", default=False, err=True)
