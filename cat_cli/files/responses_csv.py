"""Writing responses in our own layout, so that they read back the same."""

from collections.abc import Iterator, Sequence

import numpy as np

from cat_cli.errors import InputError
from cat_cli.files.responses.identity import words
from cat_cli.files.responses.plain import UNASKED_HEADER
from cat_cli.files.responses.plain_columns import COMPETENT, is_reserved
from cat_cli.files.responses.plain_rows import POINTS, is_label
from cat_cli.files.spreadsheet import dump_csv
from cat_cli.files.table import as_typed
from cat_cli.model.arrays import UNASKED
from cat_cli.model.responses import Responses

_CELLS = np.array(["0", "1", ""], dtype=object)  # UNASKED, being -1, is the last.


def dump_responses(responses: Responses) -> str:
    if any(words(name) == COMPETENT for name in responses.questions):
        raise InputError(f"{responses.source}: a question's id is {COMPETENT}, a reserved header. Rename it.")
    return dump_csv(_rows(responses))


def _rows(responses: Responses) -> Iterator[Sequence[object]]:
    marks, judged = responses.marks, responses.competent is not None
    corner = UNASKED_HEADER if (marks == UNASKED).any() else "candidate"
    yield [corner, *map(_kept, responses.questions), *[COMPETENT] * judged]
    points = responses.points or (1,) * len(responses.questions)
    # An entry in this row also tells the reader that a column headed, say, Age is a question.
    if max(points, default=1) > 1 or any(map(is_reserved, responses.questions)):
        yield [POINTS, *points, *[""] * judged]
    if responses.competent is not None:
        marks = np.column_stack([marks, responses.competent])
    for name, row in zip(responses.candidates, marks, strict=True):
        yield ["'" + name if is_label(name.lstrip("'")) else _kept(name), *_CELLS[row].tolist()]


def _kept(text: str) -> str:
    """Reading drops one apostrophe before a formula's opening, so one that was typed there is doubled."""
    return text if as_typed(text) == text else "'" + text
