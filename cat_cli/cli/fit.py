from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from cat_cli.cli import options
from cat_cli.cli.console import note, print_json, progress_bar, say

if TYPE_CHECKING:
    from cat_cli.fitting.result import Fit


def fit(
    responses: Annotated[
        Path, typer.Argument(metavar="RESPONSES", help="A results sheet, or a folder of exam records.")
    ],
    output: Annotated[Path, typer.Option("--output", "-o", metavar="NETWORK", help="The file to write.")],
    pass_mark: Annotated[
        str | None, typer.Option(metavar="MARK", help="The share of the points that passes, such as 60%.")
    ] = None,
    skills: Annotated[
        Path | None, typer.Option(metavar="FILE", help="A table of the skills that each question needs.")
    ] = None,
    bank: Annotated[
        Path | None,
        typer.Option("--bank", metavar="BANK", help="The questions: for points, topics and the key."),
    ] = None,
    start: Annotated[
        Path | None,
        typer.Option("--from", metavar="NETWORK", help="Keep this structure; refine its numbers."),
    ] = None,
    expert_weight: Annotated[
        float | None,
        typer.Option(
            metavar="N",
            help="With --from: each row of its tables counts as N candidates; 0 is no prior. Default: 10.",
        ),
    ] = None,
    threshold: Annotated[
        float | None,
        typer.Option(metavar="P", help="With no pass mark: pass at this chance of competence. Default: 0.5."),
    ] = None,
    check: Annotated[bool, typer.Option(help="Test the result on candidates it was not fitted on.")] = True,
    blank: options.Blank = None,
    encoding: options.Encoding = None,
    seed: options.Seed = None,
    jobs: options.Jobs = None,
    force: options.Force = False,
    as_json: options.Json = False,
) -> None:
    """Learn a network from past results, and check it on held-out candidates."""
    from cat_cli.api import fit as api
    from cat_cli.api.load import load_network
    from cat_cli.api.responses import load_key, load_skills
    from cat_cli.cli.responses import read_responses
    from cat_cli.files.output import check_target
    from cat_cli.model.network import PassMark, parse_pass_mark

    check_target(output, force=force)
    mark = None if pass_mark is None else parse_pass_mark(pass_mark)
    questions = None if bank is None else load_key(bank, encoding=encoding)
    needs = None if skills is None else load_skills(skills, encoding=encoding)
    expert = None if start is None else load_network(start)
    sheets = read_responses(responses, blank, encoding, questions)
    with progress_bar("Fitting") as progress:
        result = api.fit(
            sheets,
            pass_mark=mark,
            skills=needs,
            bank=questions,
            start=expert,
            expert_weight=expert_weight,
            threshold=threshold,
            seed=seed or 0,
            check=check,
            jobs=jobs,
            progress=progress,
        )
    api.save_fit(result, output, force=force)
    network = result.network
    if isinstance(network.decision, PassMark) and (
        remark := sheets.aligned(network.ids).sheet_note(network.decision, network.points)
    ):
        note(remark)
    if as_json:
        print_json({"network": str(output), **result.to_json()})
    else:
        print_fit(result)
        say(f"\nWrote {output}.")


def print_fit(result: "Fit") -> None:
    from cat_cli.cli.tables import show
    from cat_cli.reports import fitting as report

    for line in (*report.summary(result), *result.notes):
        say(line)
    if result.suspects:
        show(report.suspect_table(result))
    if result.check.skipped:
        say(f"\n{result.check.skipped}")
    else:
        show(report.check_table(result.check))
    for line in result.check.notes:
        say(line, style="yellow")
