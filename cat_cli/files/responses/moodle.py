"""Moodle's Grades report. Its headers are translated, so it is known by their shape: `Q. 4 /3.33`."""

import re
from dataclasses import replace

import numpy as np

from cat_cli.files.columns import Column, Sheet, parse_number
from cat_cli.files.responses.identity import name_candidates
from cat_cli.files.responses.outcomes import (
    EMPTY,
    SKIPPED,
    STRAY,
    UNGRADED,
    Reading,
    Scored,
    credit,
    unscored_note,
)
from cat_cli.model.arrays import Bools, Marks
from cat_cli.model.bank import Bank
from cat_cli.model.phrases import counted
from cat_cli.model.worth import whole_points

_MAXIMUM = r"/\s*(?P<most>\d{1,6}(?:[.,](?P<decimals>\d{1,7}))?)\D{0,2}"
_QUESTION = re.compile(rf"[^\d/]{{0,20}}(?P<number>\d{{1,5}})[^\d/]{{0,20}}{_MAXIMUM}")
GRADE = re.compile(rf"[^\d/]{{1,40}}{_MAXIMUM}")
_AVERAGE_ROWS = 2  # The group's, and everyone's.
_NO_ANSWER = ("-", "\N{EN DASH}")


def read(sheet: Sheet, bank: Bank | None) -> Reading | None:
    matches = {at: match for at, header in enumerate(sheet.headers) if (match := _QUESTION.fullmatch(header))}
    # Hand-made sheets also write `Q1 /2`, but Moodle's grade always stands just before its questions.
    if not matches or (grade_at := min(matches) - 1) < 0 or not GRADE.fullmatch(sheet.headers[grade_at]):
        return None
    if len({int(match["number"]) for match in matches.values()}) < len(matches):
        return None  # Parts, such as 1a and 1b.
    sheet, attempts = read_attempts(sheet, grade_at)
    grade = sheet.columns[grade_at]
    awaiting = grade.where(lambda text: text and parse_number(text) is None)
    questions, worths, unscored = [], [], []
    for at, match in matches.items():
        worth = parse_number(match["most"]) or 0.0
        outcomes = _outcomes(sheet, sheet.columns[at], worth, awaiting)
        name = f"Q{int(match['number'])}"
        if worth and not ((outcomes == UNGRADED).any() and np.isin(outcomes, (UNGRADED, SKIPPED)).all()):
            questions.append(Scored(name, outcomes))
            worths.append(worth)
        else:
            unscored.append(name)
    # The maxima are rescaled to the grade and then rounded, to as many decimals as the quiz shows.
    decimals = max(len(match["decimals"] or "") for match in matches.values()) or 2
    spare = [column.header for at, column in enumerate(sheet.columns) if at > grade_at and at not in matches]
    return replace(
        attempts,
        layout="Moodle grades",
        questions=questions,
        points=whole_points(worths, rounding=0.5 / 10**decimals),
        numbered=True,
        notes=attempts.notes + unscored_note(unscored + spare),
    )


def read_attempts(sheet: Sheet, grade_at: int) -> tuple[Sheet, Reading]:
    """What Moodle's reports share: the rows that are attempts, whose each is, and its grade."""
    # The last rows are averages if they have a label, in any language, and none of an attempt's details.
    is_attempt = np.zeros(len(sheet.lines), dtype=np.bool_)
    for column in sheet.columns[1:grade_at]:
        is_attempt |= column.filled
    is_attempt[: -_AVERAGE_ROWS if is_attempt[0] else None] = True
    averages = int((~is_attempt).sum())
    sheet = sheet.take(is_attempt)
    grade = sheet.columns[grade_at]
    most = parse_number(grade.header.rpartition("/")[2].strip(" )]")) or np.nan
    candidates, note = name_candidates(sheet, sheet.columns[:grade_at], sheet.columns[: min(grade_at, 2)])
    notes = [note, *([f"Averages are left out: {counted(averages, 'row')}."] if averages else [])]
    finished = ~grade.where(lambda text: not text or text in _NO_ANSWER)
    return sheet, Reading(
        "Moodle", candidates, [], shares=grade.numbers() / most, finished=finished, notes=notes
    )


def _outcomes(sheet: Sheet, column: Column, worth: float, awaiting: Bools) -> Marks:
    def outcome(text: str) -> int:
        score = parse_number(text)
        if score is None:
            return SKIPPED if text in _NO_ANSWER else STRAY if text else EMPTY
        return credit(score, worth) if score <= worth * 1.01 + 0.01 or not worth else STRAY

    outcomes: Marks = column.map(outcome, np.int8)
    # "Requires grading", in whatever language, comes with a grade that is not a number either.
    if awaiting.any():
        outcomes[awaiting & (outcomes == STRAY) & np.isnan(column.numbers())] = UNGRADED
    sheet.refuse(
        column, outcomes == STRAY, f"is not a score out of {worth:g}", "Correct it, or export it again"
    )
    return outcomes
