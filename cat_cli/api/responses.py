"""Loading results, from a sheet in any layout or a folder of records."""

from dataclasses import replace
from os import PathLike
from pathlib import Path

from cat_cli.errors import InputError
from cat_cli.files.output import check_target, write_text
from cat_cli.files.responses.key_file import read_key_file
from cat_cli.files.responses.layouts import read_results
from cat_cli.files.responses_csv import dump_responses
from cat_cli.files.skills import read_skills
from cat_cli.model.bank import Bank
from cat_cli.model.pairing import match_columns
from cat_cli.model.phrases import listed
from cat_cli.model.responses import Blank, Responses


def load_responses(
    path: str | PathLike[str],
    *,
    blank: Blank | None = None,
    bank: Bank | str | PathLike[str] | None = None,
    encoding: str | None = None,
) -> Responses:
    """Read a result sheet, or a folder of exam records.

    `blank` says what an empty cell means; if it is needed and missing, BlankError is raised.
    `bank` marks columns of answers, and gives its ids to the columns that match its questions.
    """
    key = bank if bank is None or isinstance(bank, Bank) else load_key(bank, encoding=encoding)
    responses = read_unmatched(Path(path), blank, key, encoding)
    return responses if key is None else _with_ids_of(key, responses)


def read_unmatched(path: Path, blank: Blank | None, bank: Bank | None, encoding: str | None) -> Responses:
    """As `load_responses`, but the columns keep the sheet's own names."""
    if blank not in (None, "wrong", "unasked"):
        raise InputError(f"blank is {blank!r}. Give 'wrong' or 'unasked'.")
    if path.is_dir():
        from cat_cli.api.records import responses_from_records

        return responses_from_records(path)
    return read_results(path, blank, bank, encoding)


def load_key(path: str | PathLike[str], *, encoding: str | None = None) -> Bank:
    """A bank in any format, or a table of `question,answer`, whose items have no text."""
    from cat_cli.api.import_bank import read_bank

    return read_key_file(Path(path), encoding) or read_bank(path, encoding=encoding).bank


def load_skills(path: str | PathLike[str], *, encoding: str | None = None) -> dict[str, tuple[str, ...]]:
    """The skills that each question needs."""
    return read_skills(Path(path), encoding)


def save_responses(responses: Responses, path: str | PathLike[str], *, force: bool = False) -> None:
    """Write responses in our own layout."""
    check_target(Path(path), force=force)
    write_text(Path(path), dump_responses(responses), force=force)


def _with_ids_of(bank: Bank, responses: Responses) -> Responses:
    ids = {match.column: match.question for match in match_columns(responses, bank)}
    notes = responses.notes
    if spare := [column for column in responses.questions if column not in ids]:
        notes += (f"These columns match no question of the bank, by id or by text: {listed(spare)}.",)
    if responses.numbered and ids:
        notes += ("The sheet only numbers its questions. Check that the bank's ids follow the quiz's order.",)
    points = responses.points
    if points is None and any(bank.by_id[name].points for name in ids.values()):
        points = tuple(
            bank.by_id[ids[name]].points or 1 if name in ids else 1 for name in responses.questions
        )
    questions = tuple(ids.get(column, column) for column in responses.questions)
    return replace(responses, questions=questions, points=points, notes=notes, numbered=False)
