"""A Google Forms quiz: triples `Q`, `Q [Score]`, `Q [Feedback]`, with scores such as `1.00 / 2`."""

import re

import numpy as np

from cat_cli.files.columns import Column, Sheet
from cat_cli.files.responses.forms import own_columns, submitted, tagged_columns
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

_TAGGED = re.compile(r"(?P<text>.*\S)\s*\[(?P<tag>[^\[\]]{1,30})\]", re.DOTALL)


def read(sheet: Sheet, bank: Bank | None) -> Reading | None:
    pairs = tagged_columns(sheet, _TAGGED)
    tag = next((tag for _, column, tag in pairs if _worth(column)), None)  # "Score", in any language.
    if tag is None:
        return None
    pairs = [pair for pair in pairs if pair.tag == tag]
    questions, worths, unscored = [], [], []
    for answer, score, _ in pairs:
        worth = _worth(score)
        outcomes = _outcomes(sheet, answer, score)
        if worth and not ((outcomes == UNGRADED).any() and np.isin(outcomes, (UNGRADED, SKIPPED)).all()):
            questions.append(Scored(answer.header, outcomes, answer.header))
            worths.append(worth)
        else:
            unscored.append(answer)
    before = own_columns(sheet, _TAGGED, pairs[0].tag)
    total = find_total(before)
    candidates, note = name_candidates(sheet, before + unscored)
    return Reading(
        "a Google Forms quiz",
        candidates,
        questions,
        points=whole_points(worths),
        shares=total.map(share_of, np.float64) if total else None,
        finished=submitted(pairs),
        notes=[note, *unscored_note([column.header for column in unscored])],
    )


def find_total(columns: list[Column]) -> Column | None:
    """The column that reads `3 / 6`."""
    for column in columns:
        if any(column.texts) and all(not text or parse_fraction(text)[1] for text in column.texts):
            return column
    return None


def _worth(scores: Column) -> float:
    return max(0.0, *(parse_fraction(text)[1] or 0.0 for text in scores.texts))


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
