from pathlib import Path
from typing import Annotated

import typer

from cat_cli.cli import options
from cat_cli.cli.console import print_json, say


def simulate(
    network: options.NetworkFile,
    candidates: Annotated[int, typer.Option(metavar="N", help="How many candidates to draw.")],
    output: Annotated[Path, typer.Option("-o", "--output", metavar="FILE", help="The CSV file to write.")],
    seed: options.Seed = None,
    force: options.Force = False,
    as_json: options.Json = False,
) -> None:
    """Write simulated responses, labelled with each candidate's true state."""
    from cat_cli.api import studies
    from cat_cli.files.output import check_target
    from cat_cli.model.phrases import counted

    check_target(output, force=force)
    responses = studies.simulate(network, candidates, seed=seed)
    studies.save_simulated(responses, output, force=force)
    assert responses.competent is not None
    competent, questions = int(responses.competent.sum()), len(responses.questions)
    if as_json:
        print_json(
            {"output": str(output), "candidates": candidates, "questions": questions, "competent": competent}
        )
    else:
        cohort = counted(candidates, "simulated candidate")
        say(f"Wrote {output}: {cohort} ({competent:,} competent) on {counted(questions, 'question')}.")
