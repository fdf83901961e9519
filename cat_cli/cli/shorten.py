from dataclasses import replace
from pathlib import Path
from typing import Annotated

import typer

from cat_cli.cli import options
from cat_cli.cli.console import note, print_json, print_table, progress_bar, say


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
    from cat_cli.files.output import check_target
    from cat_cli.reports.sdp import sdp_figure
    from cat_cli.reports.wording import percent

    if output is not None:
        check_target(output, force=force)
    exam = load_network(network)
    with progress_bar("Choosing") as progress:
        paper = api.shorten(
            replace(exam, settings=exam.settings.override(seed=seed)), questions, progress=progress
        )
    if output is not None:
        api.save_marking_sheet(paper, output, force=force)
        note(f"Wrote {output}.")
    if as_json:
        print_json(paper.to_json())
        return
    search = "of every possible set" if paper.best_possible else "that the search found"
    say(f"The best {questions} of {len(exam.ids)} questions {search}:", style="bold")
    say(", ".join(paper.questions))
    say()
    print_table(
        ["Questions", "Expected agreement"], [(n, sdp_figure(sdp)) for n, sdp in paper.growth], text_columns=2
    )
    say()
    say(
        f"If the network fits, {percent(paper.expected_sdp.value)} of candidates get the full exam's verdict."
    )
    say("To mark the paper, enter 1 or 0 for each of these questions, a row for each candidate, and run:")
    marking = ("evaluate", network, output or "marks.csv", "--blank", "unasked", "--min-questions", questions)
    print(f"  {command_line(*marking)}")
