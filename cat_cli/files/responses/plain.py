"""A row per candidate and a column per question, holding 1 and 0, scores, or answers to mark."""

import re
from collections.abc import Mapping
from itertools import takewhile

import numpy as np

from cat_cli.errors import InputError
from cat_cli.files.columns import Column, Sheet, parse_number
from cat_cli.files.responses.identity import DETAIL, check_one_line, find, name_candidates, words
from cat_cli.files.responses.keys import Key, items_for, judge, mark_answers, parse_key
from cat_cli.files.responses.outcomes import EMPTY, STRAY, Reading, Scored, credit, is_nothing
from cat_cli.files.responses.plain_columns import (
    TRUTH,
    Roles,
    as_score,
    assign_roles,
    holds_marks,
    is_reserved,
)
from cat_cli.files.responses.plain_worth import as_points, cell_scales, header_worths, question_id, row_worths
from cat_cli.files.responses.rows import Body, is_label, says_never_shown
from cat_cli.files.responses.rules import check_size
from cat_cli.files.responses.totals import total_shares
from cat_cli.model.arrays import RIGHT, Marks
from cat_cli.model.bank import Bank, Item
from cat_cli.model.phrases import listed

_NUMBERED = r"(?i)(?:q|question|item)\W*\d+\w?"
_JUDGEMENTS = TRUTH | {"pass": 1.0, "fail": 0.0}


def read(body: Body, bank: Bank | None) -> Reading:
    sheet = body.sheet
    ids = {column: column.header if body.points else question_id(column.header) for column in sheet.columns}
    items = {sheet.columns[at]: item for at, item in items_for(list(ids.values()), bank).items()}
    declared = {column for row in (body.key, body.points) if row for column in row.cells}
    roles = assign_roles(sheet, items, declared)
    _check_shape(sheet, roles)
    check_size(sheet.name, 1, len(roles.questions))  # Before the work on each column.
    candidates, notes = _candidates(sheet, roles)
    in_headers = {} if body.points else header_worths(roles.questions)
    worths = row_worths(body, roles.questions) or in_headers
    bank_worths = {column: float(item.points) for column, item in items.items() if item.points}
    most = {column: (worths or bank_worths).get(column, 1.0) for column in roles.questions}
    keys = _keys(body, items, most)
    scales = cell_scales({column: most[column] for column in most if column not in keys})
    outcomes = [
        mark_answers(sheet, column, keys[column]) if column in keys else _marks(sheet, column, scales[column])
        for column in roles.questions
    ]
    notes += _marking_notes(roles, outcomes, scales)
    attempt = find(roles.others, "attempt")
    shares, total_notes = total_shares(roles.totals, outcomes, list(most.values()), body.points)
    names = [ids[column] if in_headers else column.header for column in roles.questions]
    return Reading(
        "a plain table",
        candidates,
        list(map(Scored, names, outcomes)),
        points=as_points(list(worths.values())) if worths else None,
        shares=shares,
        competent=_judgements(sheet, roles.competent) if roles.competent else None,
        attempts=attempt.numbers() if attempt else None,
        empty_means="unasked" if says_never_shown(sheet) else None,
        notes=[*notes, *total_notes],
    )


def _check_shape(sheet: Sheet, roles: Roles) -> None:
    corner, first = words(sheet.headers[0]), sheet.columns[0]
    lists_questions = not corner and all(re.fullmatch(_NUMBERED, text) for text in first.texts)
    if lists_questions or re.fullmatch(r"(?:question|item)s?(?: id)?", corner):
        raise InputError(
            f"{sheet.name}: has a row per question, where results need a row per candidate and a column per "
            "question. Transpose the table, or check that this is the file of results."
        )
    if not roles.questions:
        raise InputError(
            f"{sheet.name}: is in no known layout: none of its columns ({listed(sheet.headers, 8)}) holds a "
            "question's marks. Give a row per candidate and a column of 1 and 0 per question, or an export "
            "with a score for each question. Columns of answers need a KEY row or --bank."
        )


def _candidates(sheet: Sheet, roles: Roles) -> tuple[list[str], list[str]]:
    first, title = sheet.columns[0], words(sheet.headers[0])
    if roles.others == [first] and not DETAIL.fullmatch(title):
        sheet.refuse(first, ~first.filled, "should name a candidate", "Fill it in, or delete the row")
        names, notes = list(first), []
    else:
        # Unknown headers ahead of the first question are most likely a name in another language.
        leading = takewhile(roles.others.__contains__, sheet.columns)
        unnamed = [column for column in leading if not is_reserved(column.header)]
        alone = first in unnamed and len(first.texts) == len(sheet.lines)
        fallback = [first] if alone else unnamed[:2]
        names, note = name_candidates(sheet, roles.others, fallback)
        beside = [column.header or "one with no header" for column in roles.others]
        notes = [note, f"Not questions: {listed(beside)}."] if beside else [note]
    if first in roles.others:
        check_one_line(sheet, first)
    people = len(first.texts) if first in roles.others and not is_reserved(title) else len(set(names))
    if len(roles.questions) <= 2 and len(names) >= 2 * people:
        raise InputError(
            f"{sheet.name}: has several rows for each candidate, so a column is a different question on "
            "different rows. For a log with a row per answer, head its columns candidate, question, correct."
        )
    return [name[1:] if name[0] == "'" and is_label(name.lstrip("'")) else name for name in names], notes


def _marking_notes(roles: Roles, outcomes: list[Marks], scales: Mapping[Column, float]) -> list[str]:
    """`scales` has the columns that were not marked against a key."""
    findings = {
        "Read as questions, since they hold 1 and 0 and stand among the others": roles.despite_header,
        "Read as questions, though not headed like the rest; delete any that is none": [
            column for column in roles.unlike if column not in roles.despite_header
        ],
        "Read as points earned, where only full marks are right": [
            column for column, scale in scales.items() if scale != 1
        ],
        "With no key, true or yes is read as right, and false or no as wrong": [
            column for column in scales if not TRUTH.keys().isdisjoint(map(str.casefold, column.texts))
        ],
        "Nobody gave the key's answer, so check the key": [
            column
            for column, each in zip(roles.questions, outcomes, strict=True)
            if column not in scales and RIGHT not in each
        ],
    }
    return [
        f"{finding}: {listed([column.header for column in columns], 5)}."
        for finding, columns in findings.items()
        if columns
    ]


def _keys(body: Body, items: Mapping[Column, Item], most: Mapping[Column, float]) -> dict[Column, Key]:
    """The key of each column that holds answers and not marks."""
    keys: dict[Column, Key] = {}
    answered = [column for column in items if column in most and not all(map(is_nothing, column.texts))]
    if any(
        not holds_marks(column, most[column]) or _is_true_false(column, items[column].key)
        for column in answered
    ):
        keys = {column: items[column].key for column in answered}
    if body.key:
        place = f"{body.sheet.name}, line {body.key.line}, column"
        cells = body.key.cells
        keys |= {
            column: parse_key(cells[column], f"{place} {column.header}") for column in most if column in cells
        }
    # Among answers, a column of 1 and 0 that the key does not fit was marked by hand.
    return {
        column: key
        for column, key in keys.items()
        if not all(is_nothing(text) or parse_number(text) in (0, 0.5, 1) for text in column.texts)
        or any(judge(key, text) == RIGHT for text in column.texts)
    }


def _is_true_false(column: Column, key: Key) -> bool:
    return any(text.casefold() in TRUTH and judge(key, text) != STRAY for text in column.texts)


def _marks(sheet: Sheet, column: Column, scale: float) -> Marks:
    def outcome(text: str) -> int:
        score = as_score(text)
        if score is None:
            return EMPTY if is_nothing(text) else STRAY
        return credit(score, scale) if 0 <= score <= scale else STRAY

    outcomes: Marks = column.map(outcome, np.int8)
    strays = outcomes == STRAY
    if strays.any():
        if parse_number(column[int(strays.argmax())]) is not None:
            mend = "Correct it, or delete a column that is no question. Scores above 1 need a POINTS row"
        elif holds_marks(column, scale):
            mend = "Correct it, or empty the cell"
        else:
            mend = "Answers need a key: add a KEY row, or give a --bank that has this question"
        sheet.refuse(
            column, strays, "is not 1 or 0" if scale == 1 else f"is not a score out of {scale:g}", mend
        )
    return outcomes


def _judgements(sheet: Sheet, column: Column) -> Marks:
    def judgement(text: str) -> float:
        value = _JUDGEMENTS.get(text.casefold(), parse_number(text))
        return value if value is not None and value in (0, 1) else -1 if is_nothing(text) else STRAY

    judgements: Marks = column.map(judgement, np.int8)
    sheet.refuse(column, judgements == STRAY, "is not a judgement", "Give 1 or 0, or empty the cell")
    return judgements
