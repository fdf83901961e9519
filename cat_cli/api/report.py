"""Reports on sittings, as files."""

from collections.abc import Sequence
from pathlib import Path

from cat_cli.api.records import load_cohort, load_record
from cat_cli.api.studies import check_report_targets
from cat_cli.exam.cohort import Cohort
from cat_cli.exam.record import Record
from cat_cli.files.output import write_text
from cat_cli.files.spreadsheet import dump_csv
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
    page, sheet = Path(html) if html else None, Path(csv) if csv else None
    check_report_targets(page, sheet, force=force)
    if page:
        text = sitting_html(sittings) if isinstance(sittings, Record) else cohort_html(sittings)
        write_text(page, text, force=force)
    if sheet:
        if isinstance(sittings, Record):
            rows = [*headline_rows([sittings]), [], *answer_rows(sittings)]
        else:
            rows = headline_rows(sittings.records)
        write_text(sheet, dump_csv(rows), force=force)
