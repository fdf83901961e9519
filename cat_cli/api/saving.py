"""The page and the CSV that a study or a report may be saved as."""

from collections.abc import Callable, Iterable, Sequence
from pathlib import Path

from cat_cli.errors import InputError
from cat_cli.files.output import check_target, write_text
from cat_cli.files.spreadsheet import dump_csv


def check_targets(html: str | Path | None, csv: str | Path | None, *, force: bool) -> None:
    """Refuse now what `save` would refuse after the work."""
    if html and csv and Path(html).resolve() == Path(csv).resolve():
        raise InputError(f"{html}: is named for both the page and the CSV. Give two names.")
    for path in filter(None, (html, csv)):
        check_target(Path(path), force=force)


def save(
    page: Callable[[], str],
    rows: Callable[[], Iterable[Sequence[object]]],
    html: str | Path | None,
    csv: str | Path | None,
    *,
    force: bool,
) -> None:
    """Each is made only if it has a file to go to."""
    check_targets(html, csv, force=force)
    if html:
        write_text(Path(html), page(), force=force)
    if csv:
        write_text(Path(csv), dump_csv(rows()), force=force)
