"""A log with a row per answer. A question with no row for a candidate was never shown to them."""

import re
from dataclasses import replace

import numpy as np

from cat_cli.errors import InputError
from cat_cli.files.columns import Column, Sheet
from cat_cli.files.responses.identity import ID, NAME, QUESTION, check_one_line, find, words
from cat_cli.files.responses.keys import items_for, mark_answers
from cat_cli.files.responses.outcomes import EMPTY, Reading, Scored, credit, is_nothing
from cat_cli.files.responses.plain_columns import as_score, holds_marks
from cat_cli.files.responses.rules import check_size
from cat_cli.model.arrays import UNASKED, Floats, Ints, Marks
from cat_cli.model.bank import Bank
from cat_cli.model.matching import first_spellings
from cat_cli.model.phrases import counted
from cat_cli.model.worth import whole_points

_SCORE = (r"(?:is ?|answered )?correct(?:ly)?|right", r"score|marks?|points|grade|result|outcome|resp|value")
_ANSWER = r"answer|response|choice|selected|given"
_SAID = frozenset({"true", "false", "yes", "no", "wahr", "vrai", "faux", "verdadero", "falso"})
_MAXIMUM = r"max(?:imum)? ?(?:score|points|marks?)?|points possible|out of|worth|weight"
_ORDER = r"attempt(?: (?:number|no))?|order(?: id)?|time ?stamp|time|date|sequence|row id"
_PERSON = r"(?:anon )?(?:student|candidate|user|learner|participant|examinee|respondent|person) ?(?:id)?"


def read(sheet: Sheet, bank: Bank | None) -> Reading | None:
    asked = find(sheet.columns, QUESTION)
    rest = [
        column
        for column in sheet.columns
        if column is not asked and not re.fullmatch(_ORDER, words(column.header))
    ]
    who = find(rest, _PERSON) or find(rest, ID) or find(rest, NAME) or find(rest, "e ?mail(?: address)?")
    result = find(rest, _SCORE[0]) or find(rest, _SCORE[1]) or find(rest, _ANSWER)
    if not (asked and who and result) or {"0", "1", ""}.issuperset(asked.texts):
        return None
    for column, what in ((who, "candidate"), (asked, "question")):
        sheet.refuse(column, ~column.filled, f"should name a {what}", "Fill it in, or delete the row")
    check_one_line(sheet, who)
    candidates, rows = _distinct(who)
    spelling = first_spellings(asked.texts)
    ids, columns = _distinct(replace(asked, texts=[spelling[name] for name in asked.texts]))
    check_size(sheet.name, len(candidates), len(ids))
    worths = _worths(sheet, columns, len(ids))
    if re.fullmatch(_ANSWER, words(result.header)) and _holds_answers(result):
        outcomes = _marked(sheet, result, ids, columns, bank)
    else:
        is_score = worths is not None and re.fullmatch(_SCORE[1], words(result.header))
        outcomes = _scored(sheet, result, worths[columns] if is_score and worths is not None else 1.0)
    table = np.full((len(ids), len(candidates)), UNASKED, dtype=np.int8)
    backwards = _last_to_first(sheet)  # Of several values given to one cell, the last stays.
    table[columns[backwards], rows[backwards]] = outcomes[backwards]
    repeats = len(outcomes) - int(np.count_nonzero(table != UNASKED))
    notes = [f"Candidates are named by {who.header}."]
    if repeats:
        notes.append(f"Of repeat answers, the first counts: left out {counted(repeats, 'row')}.")
    return Reading(
        "a log of answers",
        candidates,
        [Scored(name, each) for name, each in zip(ids, table, strict=True)],
        points=None if worths is None else whole_points(worths.tolist()),
        notes=notes,
    )


def _holds_answers(column: Column) -> bool:
    """Under a header such as Answer, True is what the candidate said, and may be wrong."""
    return not holds_marks(column) or not _SAID.isdisjoint(map(str.casefold, column.texts))


def _distinct(column: Column) -> tuple[list[str], Ints]:
    """The names in order of first appearance, and each row's place among them."""
    places = {name: at for at, name in enumerate(dict.fromkeys(column.texts))}
    return list(places), column.map(places.get, np.int32)


def _last_to_first(sheet: Sheet) -> Ints | slice:
    """The rows, by a column of numbers or ISO dates that gives their order, or else as they stand."""
    for column in sheet.columns:
        if re.fullmatch(_ORDER, words(column.header)):
            if all(re.match(r"\d{4}-\d\d-\d\d", text) for text in column.texts):
                ranks = {text: rank for rank, text in enumerate(sorted(column.texts))}
                return np.argsort(column.map(ranks.get, np.int32), kind="stable")[::-1]
            # A bare "time" in numbers is as likely to be the seconds taken.
            if words(column.header) != "time" and not np.isnan(numbers := column.numbers()).any():
                return np.argsort(numbers, kind="stable")[::-1]
    return slice(None, None, -1)


def _worths(sheet: Sheet, columns: Ints, n_questions: int) -> Floats | None:
    if not (column := find(sheet.columns, _MAXIMUM)):
        return None
    most = column.numbers()
    sheet.refuse(column, ~(most > 0), "is not a question's worth", "Give a number above 0")
    worths = np.zeros(n_questions)
    worths[columns[::-1]] = most[::-1]
    sheet.refuse(
        column, most != worths[columns], "differs from that question's worth above", "Make them agree"
    )
    return worths


def _scored(sheet: Sheet, column: Column, worths: Floats | float) -> Marks:
    shares = column.map(as_score, np.float64) / worths
    empty = column.where(is_nothing)
    mend = "Correct it; for scores above 1, add a column headed max with each question's worth"
    sheet.refuse(
        column, ~empty & ~((shares >= 0) & (shares <= 1)), "is not 1, 0 or a score within its worth", mend
    )
    outcomes = np.full(len(shares), EMPTY, dtype=np.int8)
    distinct = np.unique(shares[~empty])
    earned = np.array([credit(share, 1) for share in distinct.tolist()], dtype=np.int8)
    outcomes[~empty] = earned[np.searchsorted(distinct, shares[~empty])]
    return outcomes


def _marked(sheet: Sheet, answers: Column, ids: list[str], columns: Ints, bank: Bank | None) -> Marks:
    items = items_for(ids, bank)
    outcomes = np.zeros(len(columns), dtype=np.int8)
    narrow = replace(sheet, columns=[answers])
    for at, name in enumerate(ids):
        if at not in items:
            raise InputError(
                f"{sheet.name}: logs answers, not marks. Give a --bank that has the question {name}."
            )
        part = narrow.take(columns == at)
        outcomes[columns == at] = mark_answers(part, part.columns[0], items[at].key)
    return outcomes
