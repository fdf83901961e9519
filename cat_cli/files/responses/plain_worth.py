"""What a plain table's questions are worth, and whether its cells count in points."""

import re
from collections.abc import Mapping, Sequence

from cat_cli.errors import InputError
from cat_cli.files.columns import Column, parse_number
from cat_cli.files.responses.rows import Body
from cat_cli.model.limits import MAX_POINTS
from cat_cli.model.worth import whole_points

_WORTH = r"\d{1,3}(?:[.,]\d+)?"
_PRICED = re.compile(
    rf"(.*\S)\s(?:/\s?({_WORTH})|[(\[](?:/|out of |max )({_WORTH})[)\]]"
    rf"|[(\[]({_WORTH})\s?(?:p|pts?|points?|marks?)\.?[)\]])",
    re.IGNORECASE,
)


def question_id(header: str) -> str:
    """`Q4` for `Q4 /2` and `Q4 (2 points)`."""
    match = _PRICED.fullmatch(header)
    return match[1] if match else header


def header_worths(questions: Sequence[Column]) -> dict[Column, float]:
    """Headers without one are worth 1, unless the others' could be wording, as in `What is 8 /2`."""
    matches = {column: match for column in questions if (match := _PRICED.fullmatch(column.header))}
    worths = {column: parse_number(match[2] or match[3] or match[4]) for column, match in matches.items()}
    plain = all(not match[2] or " " not in match[1] for match in matches.values())
    if not matches or not all(worths.values()) or not (plain or len(matches) == len(questions)):
        return {}
    return {column: worths.get(column) or 1.0 for column in questions}


def row_worths(body: Body, questions: Sequence[Column]) -> dict[Column, float]:
    if body.points is None:
        return {}
    worths = {}
    for column in questions:
        cell = body.points.cells.get(column, "")
        worth = parse_number(cell)
        if worth is None or not 0 < worth <= MAX_POINTS:
            raise InputError(
                f"{body.sheet.name}, line {body.points.line}, column {column.header}: {cell!r} is not a "
                f"question's worth. Give a number above 0 and at most {MAX_POINTS:,}, or delete the column."
            )
        worths[column] = worth
    return worths


def as_points(worths: Sequence[float]) -> tuple[int, ...]:
    """Whole numbers stay as typed, so that they still agree with the bank's."""
    return tuple(map(int, worths)) if all(worth.is_integer() for worth in worths) else whole_points(worths)


def cell_scales(worths: Mapping[Column, float]) -> dict[Column, float]:
    """The cell that means full marks in each column: its worth, or 1, as in our own format.

    One way holds for the whole sheet. A rare 2 among the 1s is a slip, and is refused later.
    """
    in_points = earning = 0
    for column, worth in worths.items():
        if worth != 1:
            scores = column.numbers()
            in_points += int((scores > 1 if worth > 1 else scores == worth).sum())
            earning += int((scores > 0).sum())
    return dict(worths) if in_points > 0.1 * earning else dict.fromkeys(worths, 1.0)
