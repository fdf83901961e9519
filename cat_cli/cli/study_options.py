"""Arguments that `evaluate` and `compare-criteria` share."""

from pathlib import Path
from typing import Annotated

import typer

NetworkOrExample = Annotated[
    Path | None, typer.Argument(metavar="NETWORK", help="The network file. Default: the clinic example.")
]
ResponsesOrNone = Annotated[
    Path | None, typer.Argument(metavar="RESPONSES", help="A results sheet, or a folder of records.")
]
Key = Annotated[
    Path | None, typer.Option(metavar="FILE", help="A bank or key, to mark a sheet that holds raw answers.")
]
