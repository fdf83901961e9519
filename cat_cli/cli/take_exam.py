"""`cat-sdp take-exam`."""

from pathlib import Path
from typing import Annotated, Any

import typer

from cat_cli.cli import options
from cat_cli.cli.console import note


def take_exam(
    network: Annotated[Path | None, typer.Argument(metavar="NETWORK", help="The network file.")] = None,
    bank: Annotated[Path | None, typer.Argument(metavar="BANK", help="The question bank.")] = None,
    candidate: Annotated[str | None, typer.Option(metavar="NAME", help="Who sits the exam.")] = None,
    record: Annotated[
        str | None,  # A Path would lose the slash that marks a new folder.
        typer.Option(metavar="FILE", help="A new file for the record, or a folder. Default: records/."),
    ] = None,
    resume: Annotated[
        Path | None, typer.Option(metavar="RECORD", help="Continue an interrupted exam.")
    ] = None,
    practice: Annotated[
        bool | None,
        typer.Option("--practice/--no-practice", help="Give feedback, and show the posterior and the SDP."),
    ] = None,
    select: options.Select = None,
    sdp_threshold: options.SdpThreshold = None,
    min_questions: options.MinQuestions = None,
    max_questions: options.MaxQuestions = None,
    seed: options.Seed = None,
    as_json: options.Json = False,
) -> None:
    """Give an adaptive exam. With no files, practise on the bundled clinic example."""
    from cat_cli.api.examples import CLINIC_BANK, CLINIC_NETWORK
    from cat_cli.api.sit import resume_exam, start_exam
    from cat_cli.cli.conduct import conduct
    from cat_cli.cli.protocol import JsonLines
    from cat_cli.cli.screen import Screen
    from cat_cli.errors import InputError

    chosen: dict[str, Any] = {
        "candidate": candidate,
        "record": record,
        "practice": practice,
        "select": select,
        "sdp_threshold": sdp_threshold,
        "min_questions": min_questions,
        "max_questions": max_questions,
        "seed": seed,
    }
    chosen = {name: value for name, value in chosen.items() if value is not None}
    if network and not bank:
        raise InputError("take-exam needs two files. Give the question bank after the network.")
    if resume and chosen:
        flags = ", ".join(
            "--" + "no-" * (value is False) + key.replace("_", "-") for key, value in chosen.items()
        )
        raise InputError(
            f"--resume takes every setting from the record, and allows no override. Drop {flags}."
        )

    if resume:
        sitting = resume_exam(resume, network=network, bank=bank)
    elif network and bank:
        sitting = start_exam(network, bank, **chosen)
    else:
        note("Using the bundled clinic example: model-written, and not clinical guidance.")
        sitting = start_exam(CLINIC_NETWORK, CLINIC_BANK, **{"practice": True, **chosen})
    conduct(sitting, JsonLines(sitting) if as_json else Screen(sitting))
