"""The sheet linked to a Google Forms quiz: a time, a total such as `3 / 6`, and answers with no scores."""

import re

import numpy as np

from cat_cli.errors import InputError
from cat_cli.files.columns import Sheet
from cat_cli.files.responses.google_forms import find_total
from cat_cli.files.responses.identity import name_candidates
from cat_cli.files.responses.keys import items_for, mark_answers
from cat_cli.files.responses.outcomes import Reading, Scored, share_of
from cat_cli.files.responses.plain_columns import holds_marks
from cat_cli.model.bank import Bank
from cat_cli.model.phrases import listed

_CLOCK = re.compile(r"\d[:.]\d\d|\d[-/]\d")


def read(sheet: Sheet, bank: Bank | None) -> Reading | None:
    times = sheet.columns[0]
    if not _CLOCK.search(times[0]) or not (total := find_total(sheet.columns[1:3])):
        return None
    if all(map(holds_marks, sheet.columns[sheet.columns.index(total) + 1 :])):
        return None  # A plain table with a date and a total.
    items = items_for(sheet.headers, bank)
    if not items:
        if bank:
            raise InputError(
                f"{sheet.name}: no column is headed by the text of a question in the bank. "
                "Give the bank of this form, in the form's wording."
            )
        raise InputError(
            f"{sheet.name}: is the sheet linked to a Google Form, which has answers but no score for each "
            "question. Give the key with --bank, or download the responses from the form itself."
        )
    questions = [
        Scored(column.header, mark_answers(sheet, column, items[at].key, from_form=True), column.header)
        for at, column in enumerate(sheet.columns)
        if at in items
    ]
    others = [
        column for at, column in enumerate(sheet.columns) if at and at not in items and column is not total
    ]
    candidates, note = name_candidates(sheet, others)
    spare = f"Not questions of the bank: {listed([column.header for column in others])}."
    return Reading(
        "the sheet linked to a Google Form",
        candidates,
        questions,
        shares=total.map(share_of, np.float64),
        empty_means="wrong",  # The form's own total counts it so.
        notes=[note, spare] if others else [note],
    )
