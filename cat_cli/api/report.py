"""Reports on sittings, as files."""

from collections.abc import Sequence
from pathlib import Path

from cat_cli.api.records import load_cohort, load_record
from cat_cli.api.saving import save
from cat_cli.exam.cohort import Cohort
from cat_cli.exam.record import Record
from cat_cli.reports.cohort import cohort_html, headline_rows
from cat_cli.reports.sitting import answer_rows, sitting_html


def load_sittings(paths: Sequence[Path]) -> Record | Cohort:
    """One file is one sitting, even a practice. A folder, or several files, is a cohort."""
    return load_record(paths[0]) if len(paths) == 1 and not paths[0].is_dir() else load_cohort(paths)


def save_report(
    sittings: Record | Cohort,
    *,
    html: str | Path | None = None,
    csv: str | Path | None = None,
    force: bool = False,
) -> None:
    """Write a page, a table with a row for each sitting, or both. A lone sitting's answers follow its row."""
    if isinstance(sittings, Record):
        rows = [*headline_rows([sittings]), [], *answer_rows(sittings)]
        save(lambda: sitting_html(sittings), lambda: rows, html, csv, force=force)
    else:
        save(lambda: cohort_html(sittings), lambda: headline_rows(sittings.records), html, csv, force=force)
