"""Short fixed papers, for exams that must be printed."""

from pathlib import Path

from cat_cli.files.output import write_text
from cat_cli.files.spreadsheet import dump_csv
from cat_cli.studies.shorten import ShortPaper, shorten

__all__ = ["ShortPaper", "save_marking_sheet", "shorten"]


def save_marking_sheet(paper: ShortPaper, path: Path, *, force: bool = False) -> None:
    """An empty responses file with a column for each of the paper's questions."""
    write_text(path, dump_csv([["candidate", *paper.questions]]), force=force)
