"""What a cell says about an answer. Readers stop here, and `rules` turns outcomes into marks."""

from collections.abc import Sequence
from dataclasses import dataclass, field

import numpy as np

from cat_cli.files.columns import Column, Sheet, parse_number
from cat_cli.model.arrays import RIGHT, WRONG, Bools, Floats, Marks
from cat_cli.model.phrases import counted, listed
from cat_cli.model.responses import Blank

# Beyond RIGHT, WRONG and UNASKED. EMPTY could be either of the last two; STRAY is an error.
PARTIAL, SKIPPED, UNGRADED, EMPTY, STRAY = 2, 3, 4, 5, 6

NOTHING = frozenset({"", "-", "--", "\N{EN DASH}", "\N{EM DASH}", ".", "na", "n/a", "nan", "null"})
_TOLERANCE = 1e-6


@dataclass(frozen=True, eq=False)
class Scored:
    """One question's column."""

    id: str
    outcomes: Marks  # (n_rows,)
    text: str = ""


@dataclass(frozen=True, eq=False)
class Reading:
    """All that a layout's reader found, one entry per attempt."""

    layout: str
    candidates: Sequence[str]
    questions: Sequence[Scored]
    points: tuple[int, ...] | None = None
    shares: Floats | None = None  # The sheet's total over its maximum.
    competent: Marks | None = None
    finished: Bools | None = None
    attempts: Floats | None = None  # Lower is earlier; otherwise the file's order counts.
    empty_means: Blank | None = None  # What the layout suggests, if --blank is not given.
    numbered: bool = False
    notes: list[str] = field(default_factory=list)


def is_nothing(text: str) -> bool:
    return text.casefold() in NOTHING


def credit(score: float, worth: float) -> int:
    """Only full marks are right. Extra credit is full marks, and a penalty is wrong."""
    if score >= worth - _TOLERANCE:
        return RIGHT
    return PARTIAL if score > _TOLERANCE else WRONG


def read_scores(sheet: Sheet, column: Column, worth: float) -> Marks:
    """A column of scores, in which nothing else may stand."""

    def outcome(text: str) -> int:
        score = parse_number(text)
        if score is None:
            return EMPTY if is_nothing(text) else STRAY
        return credit(score, worth)

    outcomes: Marks = column.map(outcome, np.int8)
    sheet.refuse(column, outcomes == STRAY, "is not a score", "Put a number there, or empty the cell")
    return outcomes


def parse_fraction(text: str) -> tuple[float | None, float | None]:
    """The score and the maximum in `3 / 6`."""
    score, _, most = text.partition("/")
    return parse_number(score.strip()), parse_number(most.strip())


def share_of(text: str) -> float | None:
    score, most = parse_fraction(text)
    return score / most if score is not None and most else None


def unscored_note(headers: Sequence[str]) -> list[str]:
    if not headers:
        return []
    return [f"Left out {counted(len(headers), 'column')} that carried no marks: {listed(headers)}."]
