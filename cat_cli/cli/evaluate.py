import json
import sys
from typing import TYPE_CHECKING, Annotated

import typer

from cat_cli.cli import options
from cat_cli.cli.console import name_files, note, progress_bar, say
from cat_cli.errors import InputError

if TYPE_CHECKING:
    from cat_cli.studies.evaluate import Evaluation


def evaluate(
    network: options.NetworkOrExample = None,
    responses: options.ResponsesOrNone = None,
    blank: options.Blank = None,
    encoding: options.Encoding = None,
    bank: options.Key = None,
    select: options.Select = None,
    sdp_threshold: options.SdpThreshold = None,
    min_questions: options.MinQuestions = None,
    max_questions: options.MaxQuestions = None,
    seed: options.Seed = None,
    steps: Annotated[bool, typer.Option("--steps", help="Add the state after each answer.")] = False,
    html: options.Html = None,
    csv: options.Csv = None,
    force: options.Force = False,
    jobs: options.Jobs = None,
    as_json: options.Json = False,
) -> None:
    """Replay recorded answers adaptively, beside the full exam."""
    from cat_cli.api import studies
    from cat_cli.api.saving import check_targets
    from cat_cli.cli.studies import study_network, study_responses

    if network and not responses:
        raise InputError(
            "no responses to replay. Give both NETWORK and RESPONSES, or neither for the example."
        )
    check_targets(html, csv, force=force)
    exam = study_network(network)
    sheets = study_responses(exam, responses, blank, encoding, bank)
    with progress_bar("Replaying") as progress:
        evaluation = studies.evaluate(
            exam,
            sheets,
            select=select,
            sdp_threshold=sdp_threshold,
            min_questions=min_questions,
            max_questions=max_questions,
            seed=seed,
            steps=steps,
            jobs=jobs,
            progress=progress,
        )
    studies.save_study(evaluation, html=html, csv=csv, force=force)
    if as_json:
        _print_json(evaluation)
    else:
        _print(evaluation)
    name_files(html, csv)


def _print_json(evaluation: "Evaluation") -> None:
    """One candidate at a time, so that a very large cohort is never held as text."""
    from cat_cli.reports.evaluation import findings

    encode, write = json.JSONEncoder(allow_nan=False).encode, sys.stdout.write
    write('{"candidates": [')
    for at, result in enumerate(evaluation.candidates()):
        write(", " + encode(result) if at else encode(result))
    print("],", encode(evaluation.overview()).removeprefix("{"), flush=True)
    for finding in findings(evaluation):
        note(finding)


def _print(evaluation: "Evaluation") -> None:
    from cat_cli.cli.tables import show, show_in_columns
    from cat_cli.reports import evaluation as report

    say(evaluation.network.name, style="bold")
    say(report.introduction(evaluation))
    show(report.candidate_table(evaluation))
    for table in report.step_tables(evaluation) if evaluation.with_steps else ():
        show(table)
    say("\nExposure: the share of candidates asked each question", style="bold")
    exposure = report.exposure_list(evaluation.network.ids, evaluation.exposure)
    show_in_columns([f"{share:>5} {name}" for name, share in exposure])
    if unused := report.never_asked(evaluation.network.ids, evaluation.exposure):
        say(unused)
    say("\nSummary", style="bold")
    for label, value, detail in report.headlines(evaluation):
        say(f"{label + ':':<14}{value} ({detail})")
    for finding in report.findings(evaluation):
        say(f"\n{finding}", style="yellow")
