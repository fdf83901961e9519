"""Options that several commands share."""

from enum import StrEnum
from pathlib import Path
from typing import Annotated

import typer

from cat_cli.model.settings import RULES


class BlankMeans(StrEnum):
    wrong = "wrong"
    unasked = "unasked"


NetworkFile = Annotated[Path, typer.Argument(metavar="NETWORK", help="The network file.")]
NetworkOrExample = Annotated[
    Path | None, typer.Argument(metavar="NETWORK", help="The network file. Default: the clinic example.")
]
ResponsesOrNone = Annotated[
    Path | None, typer.Argument(metavar="RESPONSES", help="A results sheet, or a folder of records.")
]
Key = Annotated[
    Path | None, typer.Option(metavar="FILE", help="A bank or key, to mark a sheet that holds raw answers.")
]
Json = Annotated[bool, typer.Option("--json", help="Print only JSON on standard output.")]
Force = Annotated[bool, typer.Option("--force", help="Replace an existing output file.")]
Html = Annotated[Path | None, typer.Option(metavar="FILE", help="Write a self-contained HTML report.")]
Csv = Annotated[Path | None, typer.Option(metavar="FILE", help="Write the tables as CSV.")]
Blank = Annotated[
    BlankMeans | None, typer.Option(metavar="wrong|unasked", help="What an empty response cell means.")
]
Encoding = Annotated[
    str | None, typer.Option(metavar="NAME", help="The text encoding, if not UTF-8, UTF-16 or Windows-1252.")
]
Jobs = Annotated[
    int | None, typer.Option(min=1, metavar="N", help="Processes to use. Default: every core, on long runs.")
]
Select = Annotated[
    str | None,
    typer.Option(metavar="RULE", help=f"Selection rule: {', '.join(RULES)}.", autocompletion=lambda: RULES),
]
SdpThreshold = Annotated[float | None, typer.Option(metavar="P", help="Stop once the SDP reaches this.")]
MinQuestions = Annotated[int | None, typer.Option(metavar="N", help="Ask at least this many questions.")]
MaxQuestions = Annotated[int | None, typer.Option(metavar="N", help="Ask at most this many questions.")]
Seed = Annotated[int | None, typer.Option(min=0, metavar="N", help="Seed for all that is random.")]
