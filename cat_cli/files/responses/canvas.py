"""Canvas's student analysis: a pair of columns per question, headed `7001: text` and its worth."""

import re
from itertools import pairwise

import numpy as np

from cat_cli.errors import InputError
from cat_cli.files.columns import Sheet, parse_number
from cat_cli.files.responses.identity import find, name_candidates
from cat_cli.files.responses.outcomes import (
    EMPTY,
    SKIPPED,
    UNGRADED,
    Reading,
    Scored,
    read_scores,
    unscored_note,
)
from cat_cli.model.arrays import UNASKED, WRONG
from cat_cli.model.bank import Bank
from cat_cli.model.worth import whole_points

_QUESTION = re.compile(r"(\d+):\s*(.*)", re.DOTALL)


def read(sheet: Sheet, bank: Bank | None) -> Reading | None:
    pairs = [
        (at, match, worth)
        for at, (header, beside) in enumerate(pairwise(sheet.headers))
        if (match := _QUESTION.fullmatch(header)) and (worth := parse_number(beside)) is not None
    ]
    if not pairs:
        return None
    _check_pairs(sheet, [at for at, _, _ in pairs])
    questions, worths, unscored = [], [], []
    most = np.zeros(len(sheet.lines))  # With question groups, each candidate has their own maximum.
    for at, match, worth in pairs:
        answered = sheet.columns[at].filled
        outcomes = read_scores(sheet, sheet.columns[at + 1], worth)
        no_score = outcomes == EMPTY
        most += worth * (answered | ~no_score)
        if worth <= 0 or no_score.all():
            unscored.append(match[0][:60])
            continue
        outcomes[~answered & (outcomes == WRONG)] = SKIPPED
        outcomes[no_score] = np.where(answered[no_score], UNGRADED, UNASKED)
        questions.append(Scored(match[1], outcomes, match[2]))
        worths.append(worth)
    before, after = sheet.columns[: pairs[0][0]], sheet.columns[pairs[-1][0] + 2 :]
    # The institution's own id comes first, and a section's id is nobody's.
    people = [column for name in ("sis id", "id", "name") if (column := find(before, name))]
    candidates, note = name_candidates(sheet, people or before, before[:1])
    attempt, total = find(before, "attempt"), find(after, "score") or (after[-1] if len(after) == 3 else None)
    return Reading(
        "Canvas student analysis",
        candidates,
        questions,
        points=whole_points(worths),
        shares=total.numbers() / np.where(most > 0, most, np.nan) if total else None,
        finished=most > 0,
        attempts=attempt.numbers() if attempt else None,
        notes=[note, *unscored_note(unscored)],
    )


def _check_pairs(sheet: Sheet, starts: list[int]) -> None:
    """Half a pair is a question that would be lost."""
    paired = {*starts, *(at + 1 for at in starts)}
    for at, header in enumerate(sheet.headers):
        if at not in paired and (_QUESTION.fullmatch(header) or parse_number(header) is not None):
            raise InputError(
                f"{sheet.name}, column {header[:60]}: is not in a pair of columns headed like "
                "'7001: text' and '1.0'. Export the student analysis again."
            )
