"""The rows that are not candidates: KEY, POINTS, averages and footnotes."""

import re
from dataclasses import dataclass, replace

import numpy as np

from cat_cli.errors import InputError
from cat_cli.files.columns import Column, Sheet, parse_number
from cat_cli.files.responses.identity import ID, NAME, QUESTION, words
from cat_cli.model.arrays import Bools
from cat_cli.model.phrases import counted, listed

POINTS = "POINTS"
# The first header of a file of ours that has empty cells, so that it reads back without --blank.
UNASKED_HEADER = "candidate (empty = never shown)"
_LABELS = {
    "key": r"key|answer key|answers|correct answers?",
    "points": r"points|(?:points|marks) (?:possible|available)|(?:possible|available) (?:points|marks)|out of"
    r"|max(?:imum|\.)? (?:points|score|marks?)|maximum|(?-i:MAX)|worth|weight",
    "summary": r"(?:(?:overall|class|grand) )?(?:average|avg|mean|median|totals?|sum)(?: score| mark)?"
    r"|(?:%|percent|number|total) correct|facility|difficulty|discrimination|p.value"
    r"|st(?:andar)?d?\.? ?dev(?:iation|\.)?|mittelwert|durchschnitt|summe|gesamt|moyenne|promedio|gemiddelde",
}
_LABEL = re.compile(
    "(?:" + "|".join(f"(?P<{kind}>{labels})" for kind, labels in _LABELS.items()) + "):?", re.IGNORECASE
)
_SURNAMES = ("Key", "Worth", "Mean", "Sum")
_LEADING_COLUMNS = 4
_FOOTER_ROWS = 10


@dataclass(frozen=True)
class SpecialRow:
    line: int
    cells: dict[Column, str]  # Only the filled ones, without the label.


@dataclass(frozen=True)
class Body:
    sheet: Sheet  # The candidates' rows.
    key: SpecialRow | None
    points: SpecialRow | None


def is_label(text: str) -> bool:
    return bool(_LABEL.fullmatch(text))


def says_never_shown(sheet: Sheet) -> bool:
    return words(sheet.headers[0]) == words(UNASKED_HEADER)


def split_rows(sheet: Sheet) -> Body:
    labelled = _labelled_rows(sheet)
    special = np.zeros(len(sheet.lines), dtype=np.bool_)
    special[list(labelled)] = True
    special |= _repeated_headers(sheet)
    if not says_never_shown(sheet):  # There, a name alone is a candidate who was shown nothing.
        special |= _lone_remarks(sheet)
        special |= _footer(sheet, special)
    if special.all():
        raise InputError(f"{sheet.name}: has no candidate's row. Add a row for each, under the header.")
    body = sheet.take(~special)
    found: dict[str, SpecialRow] = {}
    for row, (kind, label) in sorted(labelled.items(), key=lambda pair: pair[0]):
        if kind in found:
            raise InputError(
                f"{sheet.name}, line {sheet.lines[row]}: a second {kind.upper()} row, after line "
                f"{found[kind].line}. Keep one. If versions of the paper put different questions in one "
                "column, give each question a column of its own."
            )
        if kind != "summary":
            pairs = zip(body.columns, sheet.columns, strict=True)
            cells = {new: old[row] for new, old in pairs if old is not label and old[row]}
            found[kind] = SpecialRow(int(sheet.lines[row]), cells)
    if dropped := sorted(set(sheet.lines[special].tolist()) - {row.line for row in found.values()}):
        where = f"{counted(len(dropped), 'row')} (line {listed(list(map(str, dropped)), 5)})"
        body = replace(body, notes=(*body.notes, f"Averages, totals and footnotes are left out: {where}."))
    return Body(body, found.get("key"), found.get("points"))


def _labelled_rows(sheet: Sheet) -> dict[int, tuple[str, Column]]:
    """Each such row's kind and its label's column: the row's first filled cell, or a candidate's id."""
    found: dict[int, tuple[str, Column]] = {}
    unnamed = np.ones(len(sheet.lines), dtype=np.bool_)
    for at, column in enumerate(sheet.columns):
        leading, is_id = at < _LEADING_COLUMNS and unnamed.any(), ID.fullmatch(words(column.header))
        if not leading and not is_id:
            continue
        if not QUESTION.fullmatch(words(column.header)):  # A log may call a question `mean` or `weight`.
            for row in np.flatnonzero(column.where(_LABEL.fullmatch) & (unnamed | bool(is_id))).tolist():
                if (match := _LABEL.fullmatch(column[row])) and not _is_person(sheet, row, column):
                    found.setdefault(row, (str(match.lastgroup), column))
        unnamed &= ~column.filled
    return found


def _is_person(sheet: Sheet, row: int, label: Column) -> bool:
    """Key and Worth are also surnames, which have the rest of a name, or an id, beside them."""
    return label[row] in _SURNAMES and any(
        column is not label and column[row] and (NAME.fullmatch(title) or ID.fullmatch(title))
        for column, title in zip(sheet.columns, map(words, sheet.headers), strict=True)
    )


def _repeated_headers(sheet: Sheet) -> Bools:
    """Where one class's sheet was pasted under another's."""
    repeats = np.ones(len(sheet.lines), dtype=np.bool_)
    for column in reversed(sheet.columns):  # The first is the slowest, with a text for each row.
        if repeats.any():
            repeats &= column.where(column.header.__eq__)
    return repeats


def _lone_remarks(sheet: Sheet) -> Bools:
    """Rows that name nobody, and hold only a note in some other column."""
    remarks = ~np.logical_or.reduce([column.filled for column in sheet.columns[:2]])
    if remarks.any():
        columns = sheet.take(remarks).columns
        alone = sum(column.filled.astype(np.int64) for column in columns) == 1
        remarks[remarks] = alone & np.all([np.isnan(column.numbers()) for column in columns], axis=0)
    return np.asarray(remarks)


def _footer(sheet: Sheet, special: Bools) -> Bools:
    """Closing rows that hold one remark, or sums and averages with no name."""
    footer = np.zeros_like(special)
    for row in range(len(special) - 1, 0, -1)[:_FOOTER_ROWS]:
        cells = [column[row] for column in sheet.columns]
        filled = list(filter(None, cells))
        numbers = list(map(parse_number, filled))
        remark = len(filled) == 1 and (": " in filled[0] or not 0 < len(words(filled[0]).split()) < 5)
        sums = (
            not cells[0] and None not in numbers and 2 * sum(x not in (0, 1) for x in numbers) > len(filled)
        )
        if not (special[row] or remark or sums):
            break
        footer[row] = True
    return footer
