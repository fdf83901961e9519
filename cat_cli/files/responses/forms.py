"""What Google and Microsoft Forms share: a question's other columns repeat its text, with a tag."""

import re
from typing import NamedTuple

import numpy as np

from cat_cli.errors import InputError
from cat_cli.files.columns import Column, Sheet
from cat_cli.files.responses.outcomes import is_nothing
from cat_cli.model.arrays import Bools


class Pair(NamedTuple):
    answer: Column
    tagged: Column
    tag: str


def tagged_columns(sheet: Sheet, pattern: re.Pattern[str]) -> list[Pair]:
    """Each tagged column, with the column of answers whose header it repeats."""
    pairs = []
    # Two questions may share their text, so the nearest column to the left wins.
    nearest = {column.header.casefold(): column for column in reversed(sheet.columns)}
    for column in sheet.columns:
        if (match := pattern.fullmatch(column.header)) and (answer := nearest.get(match["text"].casefold())):
            pairs.append(Pair(answer, column, _tag(match)))
        nearest[column.header.casefold()] = column
    return pairs


def own_columns(sheet: Sheet, pattern: re.Pattern[str], scores_tag: str) -> list[Column]:
    """The form's own columns, such as the time and the address. No question's scores may hide among them."""
    pairs = tagged_columns(sheet, pattern)
    paired = {column for pair in pairs for column in pair[:2]}
    scored = {pair.answer for pair in pairs if pair.tag == scores_tag}
    broken = [pair.answer for pair in pairs if pair.answer not in scored and pair.tagged not in scored]
    others = [column for column in sheet.columns if column not in paired]
    for column in others:
        if (match := pattern.fullmatch(column.header)) and _tag(match) == scores_tag and any(column.texts):
            broken.append(column)
    if broken:
        raise InputError(
            f"{sheet.name}, column {broken[0].header[:60]}: a question needs a column of answers and one of "
            "scores, and this has lost the other. Export the form again, or delete the question's columns."
        )
    return others


def submitted(pairs: list[Pair]) -> Bools:
    """The rows with any answer or score at all."""
    rows = np.zeros(len(pairs[0].answer.codes), dtype=np.bool_)
    for answer, score, _ in pairs:
        rows |= score.filled | answer.where(lambda text: not is_nothing(text))
    return rows


def _tag(match: re.Match[str]) -> str:
    return match["tag"].strip().casefold()
