"""The rows of a plain table that are not candidates: KEY, POINTS, averages and footnotes."""

import re
from dataclasses import dataclass

import numpy as np

from cat_cli.errors import InputError
from cat_cli.files.columns import Column, Sheet, parse_number
from cat_cli.files.responses.identity import words
from cat_cli.model.arrays import Bools
from cat_cli.model.phrases import counted, listed

POINTS = "POINTS"
_LABELS = {
    "key": r"key|answer key|answers|correct answers?",
    "points": r"points|max(?:imum)?(?: (?:points|score|marks))?|points possible|out of|worth|weights?",
    "summary": r"(?:(?:overall|class|grand) )?(?:average|avg|mean|median|totals?)|(?:%|percent) correct",
}
_LABEL = re.compile(
    "(?:" + "|".join(f"(?P<{kind}>{labels})" for kind, labels in _LABELS.items()) + "):?", re.IGNORECASE
)
_LABEL_COLUMNS = 4  # A label stands in one of the columns that name the candidate.


@dataclass(frozen=True)
class SpecialRow:
    line: int
    cells: dict[Column, str]  # Only the filled ones, without the label.


@dataclass(frozen=True)
class Body:
    sheet: Sheet  # The candidates' rows.
    key: SpecialRow | None
    points: SpecialRow | None
    notes: list[str]


def is_label(text: str) -> bool:
    return bool(_LABEL.fullmatch(text))


def split_rows(sheet: Sheet) -> Body:
    labelled = _labelled_rows(sheet)
    special = np.zeros(len(sheet.lines), dtype=np.bool_)
    special[list(labelled)] = True
    special |= _footer(sheet, special)
    if special.all():
        raise InputError(f"{sheet.name}: has no candidate's row. Add a row for each, under the header.")
    body = sheet.take(~special)
    found: dict[str, SpecialRow] = {}
    for row, (kind, at) in labelled.items():
        if kind in found:
            raise InputError(
                f"{sheet.name}, line {sheet.lines[row]}: a second {kind.upper()} row, after line {found[kind].line}. "
                "Keep one. Papers whose columns are different questions need a column for each question."
            )
        if kind != "summary":
            pairs = zip(body.columns[at + 1 :], sheet.columns[at + 1 :], strict=True)
            found[kind] = SpecialRow(int(sheet.lines[row]), {new: old[row] for new, old in pairs if old[row]})
    dropped = sorted(set(sheet.lines[special].tolist()) - {row.line for row in found.values()})
    note = f"Averages, totals and footnotes are left out: {counted(len(dropped), 'row')}"
    notes = [f"{note} (line {listed(list(map(str, dropped)), 5)})."] if dropped else []
    return Body(body, found.get("key"), found.get("points"), notes)


def _labelled_rows(sheet: Sheet) -> dict[int, tuple[str, int]]:
    """Each such row's kind, and the column of its label, which is the row's first filled cell."""
    found = {}
    unnamed = np.ones(len(sheet.lines), dtype=np.bool_)
    for at, column in enumerate(sheet.columns[:_LABEL_COLUMNS]):
        for row in np.flatnonzero(unnamed & column.where(_LABEL.fullmatch)).tolist() if unnamed.any() else ():
            if (match := _LABEL.fullmatch(column[row])) and not _is_surname(sheet, row, at):
                found[row] = (str(match.lastgroup), at)
        unnamed &= ~column.filled
    return found


def _is_surname(sheet: Sheet, row: int, at: int) -> bool:
    """Max, Key and Worth are also people, who have the rest of a name or an id beside them."""
    label = sheet.columns[at][row]
    if label.isupper() or words(label) not in ("max", "key", "worth", "mean"):
        return False
    beside = sheet.columns[at + 1 : at + 2]
    named = any(column[row] and len(column.texts) > max(len(sheet.lines) / 2, 5) for column in beside)
    scores = [parse_number(column[row]) for column in sheet.columns[at + 1 :]]
    return named or (words(label) in ("max", "worth") and (0 in scores or 0 < row < len(sheet.lines) - 1))


def _footer(sheet: Sheet, special: Bools) -> Bools:
    """Closing rows that hold one sentence, or sums and averages with no name."""
    footer = np.zeros_like(special)
    for row in range(len(special) - 1, max(len(special) - 10, 0), -1):
        cells = [column[row] for column in sheet.columns]
        filled = list(filter(None, cells))
        numbers = list(map(parse_number, filled))
        remark = len(filled) == 1 and (":" in filled[0] or len(filled[0].split()) > 3)
        sums = (
            not cells[0] and None not in numbers and sum(x not in (0, 1) for x in numbers) > len(numbers) / 2
        )
        if not (special[row] or remark or sums):
            break
        footer[row] = True
    return footer
