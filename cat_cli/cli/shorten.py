from pathlib import Path
from typing import Annotated

import typer

from cat_cli.cli import options
from cat_cli.cli.console import name_files, plain, print_json, progress_bar, say


def shorten(
    network: options.NetworkFile,
    questions: Annotated[int, typer.Option(min=1, metavar="N", help="The length of the paper.")],
    output: Annotated[
        Path | None,
        typer.Option("--output", "-o", metavar="FILE", help="Write an empty sheet for the marks."),
    ] = None,
    seed: options.Seed = None,
    force: options.Force = False,
    as_json: options.Json = False,
) -> None:
    """Choose the best fixed paper of N questions."""
    from cat_cli.api import shorten as api
    from cat_cli.api.load import load_network
    from cat_cli.cli.commands import command_line
    from cat_cli.cli.tables import show
    from cat_cli.files.output import check_target
    from cat_cli.reports.sdp import sdp_figure
    from cat_cli.reports.wording import Table, percent

    if output is not None:
        check_target(output, force=force)
    exam = load_network(network)
    with progress_bar("Choosing") as progress:
        paper = api.shorten(exam, questions, seed=seed, progress=progress)
    if output is not None:
        api.save_marking_sheet(paper, output, force=force)
        name_files(output)
    if as_json:
        print_json(paper.to_json())
        return
    search = "of every possible set" if paper.best_possible else "that the search found"
    say(f"The best {questions} of {len(exam.ids)} questions {search}:", style="bold")
    say(", ".join(paper.questions))
    say()
    growth = [(str(length), sdp_figure(sdp)) for length, sdp in paper.growth]
    show(Table("", ["Questions", "Expected agreement"], growth, text_columns=2))
    say()
    say(
        f"If the network fits, {percent(paper.expected_sdp.value)} of candidates get the full exam's verdict."
    )
    say("To mark the paper, enter 1 or 0 for each of these questions, a row for each candidate, and run:")
    marking = ["evaluate", network, output or "marks.csv", "--blank", "unasked", "--min-questions", questions]
    if exam.settings.longest(len(exam.ids)) < questions:
        marking += ["--max-questions", questions]
    print(f"  {plain(command_line(*marking))}")
