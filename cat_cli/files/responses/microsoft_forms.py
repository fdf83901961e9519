"""A Microsoft Forms quiz: triples `Q`, `Points - Q`, `Feedback - Q`, with no maximum anywhere."""

import re
from collections import Counter

import numpy as np

from cat_cli.files.columns import Sheet, parse_number
from cat_cli.files.responses.forms import own_columns, submitted, tagged_columns
from cat_cli.files.responses.identity import name_candidates
from cat_cli.files.responses.keys import items_for
from cat_cli.files.responses.outcomes import (
    EMPTY,
    SKIPPED,
    UNGRADED,
    Reading,
    Scored,
    read_scores,
    unscored_note,
)
from cat_cli.model.arrays import WRONG
from cat_cli.model.bank import Bank
from cat_cli.model.phrases import listed
from cat_cli.model.worth import whole_points

_TAGGED = re.compile(r"(?P<tag>[^-\u2013]{1,30})[-\u2013]\s*(?P<text>.+)", re.DOTALL)


def read(sheet: Sheet, bank: Bank | None) -> Reading | None:
    pairs = tagged_columns(sheet, _TAGGED)
    numeric = Counter(
        tag for _, column, tag in pairs if any(parse_number(text) is not None for text in column.texts)
    )
    # Other sheets put numbers such as `Time - Q1` beside each answer, but no feedback.
    if not numeric or ("points" not in numeric and all(pair.tag in numeric for pair in pairs)):
        return None
    pairs = [pair for pair in pairs if pair.tag == numeric.most_common(1)[0][0]]  # "Points", in any language.
    items = items_for([pair.answer.header for pair in pairs], bank)
    questions, worths, unscored, unearned = [], [], [], []
    earned = np.zeros(len(sheet.lines))
    for at, (answer, points, _) in enumerate(pairs):
        scores = points.numbers()
        if np.isnan(scores).all():
            unscored.append(answer)
            continue
        worth = float(np.nanmax(scores))
        if worth <= 0:
            worth = float((items[at].points if at in items else None) or 1)
            unearned.append(f"{answer.header} (worth {worth:g})")
        outcomes = read_scores(sheet, points, worth)
        outcomes[~answer.filled & (outcomes == WRONG)] = SKIPPED
        outcomes[answer.filled & (outcomes == EMPTY)] = UNGRADED
        questions.append(Scored(answer.header, outcomes, answer.header))
        worths.append(worth)
        earned += np.nan_to_num(scores)
    before = own_columns(sheet, _TAGGED, pairs[0].tag)
    # The first column, though headed ID, only counts the submissions.
    serial = int(all(text.isdigit() for text in before[0].texts if text)) if before else 0
    candidates, note = name_candidates(sheet, unscored + before[serial:])
    notes = [note, "The export gives no maximum, so a question is worth the most that anyone earned on it."]
    if unearned:
        notes.append(f"Nobody earned a point on these, so their worth is assumed: {listed(unearned)}.")
    return Reading(
        "a Microsoft Forms quiz",
        candidates,
        questions,
        points=whole_points(worths),
        shares=earned / sum(worths) if worths else None,
        finished=submitted(pairs),
        notes=notes + unscored_note([column.header for column in unscored]),
    )
