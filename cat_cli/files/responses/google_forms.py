"""A Google Forms quiz: triples `Q`, `Q [Score]`, `Q [Feedback]`, with scores such as `1.00 / 2`."""

import numpy as np

from cat_cli.files.columns import Column, Sheet
from cat_cli.files.responses.identity import name_candidates
from cat_cli.files.responses.outcomes import (
    EMPTY,
    SKIPPED,
    STRAY,
    UNGRADED,
    Reading,
    Scored,
    credit,
    is_nothing,
    parse_fraction,
    share_of,
    unscored_note,
)
from cat_cli.model.arrays import WRONG, Marks
from cat_cli.model.bank import Bank
from cat_cli.model.worth import whole_points


def read(sheet: Sheet, bank: Bank | None) -> Reading | None:
    headers = [header.casefold() for header in sheet.headers]
    starts = [at for at in range(len(headers) - 1) if _is_tagged(headers[at + 1], headers[at])]
    if not any(_worth(sheet.columns[at + 1]) for at in starts):
        return None
    questions, worths, unscored = [], [], []
    for at in starts:
        answer, score = sheet.columns[at : at + 2]
        worth = _worth(score)
        outcomes = _outcomes(sheet, answer, score)
        if worth and not ((outcomes == UNGRADED).any() and np.isin(outcomes, (UNGRADED, SKIPPED)).all()):
            questions.append(Scored(answer.header, outcomes, answer.header))
            worths.append(worth)
        else:
            unscored.append(answer)
    before = sheet.columns[: starts[0]]
    total = find_total(before)
    candidates, note = name_candidates(sheet, before + unscored)
    return Reading(
        "a Google Forms quiz",
        candidates,
        questions,
        points=whole_points(worths),
        shares=total.map(share_of, np.float64) if total else None,
        notes=[note, *unscored_note([column.header for column in unscored])],
    )


def find_total(columns: list[Column]) -> Column | None:
    """The column that reads `3 / 6`."""
    for column in columns:
        if any(column.texts) and all(not text or parse_fraction(text)[1] for text in column.texts):
            return column
    return None


def _is_tagged(header: str, question: str) -> bool:
    return header.endswith("]") and header.rpartition("[")[0].rstrip() == question


def _worth(scores: Column) -> float:
    return max(parse_fraction(text)[1] or 0.0 for text in scores.texts)


def _outcomes(sheet: Sheet, answers: Column, scores: Column) -> Marks:
    def outcome(text: str) -> int:
        score, most = parse_fraction(text)
        if most is None:
            return EMPTY if is_nothing(text) else STRAY
        if score is None:
            return UNGRADED if is_nothing(text.partition("/")[0].strip()) else STRAY
        return credit(score, most)

    outcomes: Marks = scores.map(outcome, np.int8)
    sheet.refuse(
        scores, outcomes == STRAY, "is not a score such as 1.00 / 1", "Correct it, or export it again"
    )
    outcomes[~answers.filled & ((outcomes == UNGRADED) | (outcomes == WRONG))] = SKIPPED
    return outcomes
