"""A Microsoft Forms quiz: triples `Q`, `Points - Q`, `Feedback - Q`, with no maximum anywhere."""

import re

import numpy as np

from cat_cli.files.columns import Sheet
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

_TAG = re.compile(r"[^-\u2013:]{1,30}[-\u2013:]\s*(.+)", re.DOTALL)


def read(sheet: Sheet, bank: Bank | None) -> Reading | None:
    headers = [header.casefold() for header in sheet.headers]
    starts = [
        at
        for at in range(len(headers) - 1)
        if (tag := _TAG.fullmatch(headers[at + 1])) and tag[1] == headers[at]
    ]
    if not starts:
        return None
    items = items_for(sheet.headers, bank)
    questions, worths, unscored, unearned = [], [], [], []
    earned = np.zeros(len(sheet.lines))
    for at in starts:
        answer, points = sheet.columns[at : at + 2]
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
    before = sheet.columns[: starts[0]]
    # The first column, though headed ID, only counts the submissions.
    serial = int(not np.isnan(before[0].numbers()).any()) if before else 0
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
        notes=notes + unscored_note([column.header for column in unscored]),
    )
