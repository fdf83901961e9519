"""Which columns of a plain table are questions, and which only stand beside them."""

import re
from collections import Counter
from collections.abc import Collection
from dataclasses import dataclass, field

import numpy as np

from cat_cli.errors import InputError
from cat_cli.files.columns import Column, Sheet, parse_number
from cat_cli.files.responses.identity import DETAIL, ID, NAME, TOTAL, words
from cat_cli.files.responses.outcomes import is_nothing

COMPETENT = "competent"
TRUTH = {
    **dict.fromkeys(
        ("true", "yes", "right", "correct", "wahr", "vrai", "verdadero", "\u2713", "\u2714"), 1.0
    ),
    **dict.fromkeys(
        ("false", "no", "wrong", "incorrect", "falsch", "faux", "falso", "\u2717", "\u2718"), 0.0
    ),
}


@dataclass
class Roles:
    questions: list[Column] = field(default_factory=list)
    totals: list[Column] = field(default_factory=list)
    others: list[Column] = field(default_factory=list)
    competent: Column | None = None
    despite_header: list[Column] = field(default_factory=list)  # Questions headed, say, Time.
    unlike: list[Column] = field(default_factory=list)  # Questions outside a series such as Q1 to Q20.


def as_score(text: str) -> float | None:
    return TRUTH.get(text.casefold(), parse_number(text))


def is_reserved(header: str) -> bool:
    """Whether a header names something other than a question."""
    return any(pattern.fullmatch(words(header)) for pattern in (ID, NAME, TOTAL, DETAIL))


def holds_marks(column: Column, worth: float = 1) -> bool:
    """Whether at least half of what is in a column is a score; the rest are then strays."""
    counts = np.bincount(column.codes, minlength=len(column.texts)).tolist()
    scores = others = 0
    for text, times in zip(column.texts, counts, strict=True):
        score = as_score(text)
        if score is not None and 0 <= score <= worth:
            scores += times
        elif not is_nothing(text):
            others += times
    return scores >= max(others, 1)


def assign_roles(sheet: Sheet, named: Collection[Column], declared: Collection[Column]) -> Roles:
    """`named` are questions of the bank; `declared` have an entry in the KEY or POINTS row."""
    sure = _evident_questions(sheet, named, declared)
    places = [at for at, column in enumerate(sheet.columns) if column in sure]
    roles = Roles()
    for at, column in enumerate(sheet.columns):
        amid = bool(places) and places[0] < at < places[-1]
        if words(column.header) == COMPETENT:
            roles.competent = column
        elif column in sure or (amid and column.header and not is_reserved(column.header)):
            roles.questions.append(column)
        elif amid and column.header and _is_binary(column):
            roles.questions.append(column)
            roles.despite_header.append(column)
        elif at and not column.header and (amid or holds_marks(column)):
            sheet.refuse(column, column.filled, "has no header above it", "Head the column, or delete it")
        elif at and TOTAL.fullmatch(words(column.header)):
            roles.totals.append(column)
        else:
            roles.others.append(column)
    _check_headers(sheet, roles.questions)
    unlike = [column for column in roles.questions if not any(map(str.isdigit, column.header))]
    if 2 * len(unlike) <= len(roles.questions):
        roles.unlike = [column for column in unlike if column not in named and column not in declared]
    return roles


def _evident_questions(sheet: Sheet, named: Collection[Column], declared: Collection[Column]) -> set[Column]:
    first, *rest = sheet.columns
    unreserved = [column for column in rest if column.header and not is_reserved(column.header)]
    series = {stem for stem, size in Counter(map(_stem, unreserved)).items() if stem and size > 1}
    sure = {
        column
        for column in unreserved
        if column in declared or _stem(column) in series or holds_marks(column)
    }
    sure |= {
        column
        for column in rest
        if column in named or (column in declared and (_is_binary(column) or not any(column.texts)))
    }
    # The first column holds the ids, unless the sheet has none.
    repeats = _is_binary(first) and len(first.texts) < len(sheet.lines) and not is_reserved(first.header)
    if first.header and (first in named or _stem(first) in series or repeats):
        sure.add(first)
    return {column for column in sure if words(column.header) != COMPETENT}


def _is_binary(column: Column) -> bool:
    return any(column.texts) and {"0", "1", ""}.issuperset(column.texts)


def _stem(column: Column) -> str:
    """`q#` for Q1, Q2 and Q3b, and nothing for a header without a number."""
    match = re.match(r"(\D{0,20})\d", column.header)
    return f"{words(match[1])}#" if match else ""


def _check_headers(sheet: Sheet, questions: list[Column]) -> None:
    headers = Counter(column.header for column in questions)
    if len(headers) <= 2 < len(questions) and all(as_score(header) is not None for header in headers):
        raise InputError(
            f"{sheet.name}: has no header row. Add one, with each question's id above its column."
        )
    for header, times in headers.items():
        if times > 1:
            raise InputError(f"{sheet.name}: {times} columns are headed {header}. Give each its own id.")
