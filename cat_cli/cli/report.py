"""`cat-sdp report`."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from cat_cli.cli import options
from cat_cli.cli.console import console, name_files, print_json, progress_bar, say
from cat_cli.errors import InputError

if TYPE_CHECKING:
    from cat_cli.exam.cohort import Cohort
    from cat_cli.exam.record import Record

_BESIDE_THE_QUESTION = 34  # Columns that a row needs for the id, the mark and two figures.


def report(
    records: Annotated[list[Path], typer.Argument(metavar="RECORD...", help="Records, or folders of them.")],
    html: options.Html = None,
    csv: options.Csv = None,
    verify: Annotated[bool, typer.Option("--verify", help="Replay each record against its files.")] = False,
    network: Annotated[
        Path | None, typer.Option(metavar="FILE", help="For --verify, if it has moved.")
    ] = None,
    bank: Annotated[Path | None, typer.Option(metavar="FILE", help="For --verify, if it has moved.")] = None,
    force: options.Force = False,
    as_json: options.Json = False,
) -> None:
    """Show finished exams: one in detail, or several as a cohort."""
    from cat_cli.api.report import load_sittings, save_report
    from cat_cli.api.saving import check_targets
    from cat_cli.exam.record import Record

    check_targets(html, csv, force=force)
    if verify:
        _verify(records, network, bank, as_json=as_json)
        if not (html or csv):
            return
    elif network or bank:
        raise InputError("a report needs only the record. Add --verify, or drop --network and --bank.")
    sittings = load_sittings(records)
    save_report(sittings, html=html, csv=csv, force=force)
    if not verify:
        if isinstance(sittings, Record):
            _print_sitting(sittings, as_json)
        else:
            _print_cohort(sittings, as_json)
    name_files(html, csv)


def _verify(records: list[Path], network: Path | None, bank: Path | None, *, as_json: bool) -> None:
    from cat_cli.api.records import record_paths, verify_record

    paths, checks = record_paths(records), []
    with progress_bar("Replaying") as progress:
        for path in paths:
            checks.append(verify_record(path, network=network, bank=bank))
            progress(len(checks), len(paths))
    problems = [check.problem for check in checks if check.problem]
    if as_json:
        each = [{"record": str(one.record), "matches": one.matches, "problem": one.problem} for one in checks]
        print_json({"matches": not problems, "records": each})
    else:
        for check in checks:
            say(f"{check.record}: {'matches' if check.matches else 'does not match'} its files.")
    if problems:
        raise InputError("\n".join(problems))


def _print_sitting(record: "Record", as_json: bool) -> None:
    from cat_cli.cli.tables import show
    from cat_cli.reports import sitting

    if as_json:
        print_json(sitting.sitting_json(record))
        return
    say(record.name, style="bold")
    say(sitting.introduction(record))
    say(f"\nVerdict: {sitting.verdict_words(record)}", style="bold")
    for sentence in sitting.findings(record):
        say(sentence)
    for table in sitting.tables(record, room=max(20, console().width - _BESIDE_THE_QUESTION)):
        show(table)


def _print_cohort(sittings: "Cohort", as_json: bool) -> None:
    from cat_cli.cli.tables import show
    from cat_cli.reports import cohort

    if as_json:
        print_json(cohort.cohort_json(sittings))
        return
    for table in cohort.tables(sittings):
        show(table)
    say()
    for sentence in cohort.findings(sittings):
        say(sentence)
