"""Short fixed papers, for exams that must be printed."""

from pathlib import Path

from cat_cli.api.overrides import overridden
from cat_cli.files.output import write_text
from cat_cli.files.spreadsheet import dump_csv
from cat_cli.model.network import Network
from cat_cli.studies import shorten as shortening
from cat_cli.studies.replay import Progress
from cat_cli.studies.shorten import ShortPaper


def shorten(
    network: Network | str | Path,
    questions: int,
    *,
    seed: int | None = None,
    progress: Progress | None = None,
) -> ShortPaper:
    """The best fixed paper of so many questions that meets the examiner's controls."""
    return shortening.shorten(overridden(network, seed=seed), questions, progress=progress)


def save_marking_sheet(paper: ShortPaper, path: Path, *, force: bool = False) -> None:
    """An empty responses file with a column for each of the paper's questions."""
    write_text(path, dump_csv([["candidate", *paper.questions]]), force=force)
