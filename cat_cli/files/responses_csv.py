"""Writing responses in our own layout, so that they read back the same."""

import re
from collections.abc import Iterator, Sequence

import numpy as np

from cat_cli.errors import InputError
from cat_cli.files.responses.identity import words
from cat_cli.files.responses.plain_columns import COMPETENT, is_reserved
from cat_cli.files.responses.rows import POINTS, UNASKED_HEADER, is_label
from cat_cli.files.spreadsheet import dump_csv
from cat_cli.files.table import as_typed
from cat_cli.model.arrays import UNASKED
from cat_cli.model.responses import Responses

_PLAIN_ID = re.compile(r"[\w.-]+")
_CELLS = np.array(["0", "1", ""], dtype=object)  # UNASKED, being -1, is the last.


def dump_responses(responses: Responses) -> str:
    if any(words(name) == COMPETENT for name in responses.questions):
        raise InputError(f"{responses.source}: a question's id is {COMPETENT}, a reserved header. Rename it.")
    return dump_csv(_rows(responses))


def _rows(responses: Responses) -> Iterator[Sequence[object]]:
    marks, judged = responses.marks, responses.competent is not None
    unasked = marks == UNASKED
    corner = UNASKED_HEADER if unasked.any() else "candidate"
    yield [corner, *map(_kept, responses.questions), *[COMPETENT] * judged]
    points = responses.points or (1,) * len(responses.questions)
    # This row also declares the columns that might not pass for questions: one headed Age, or an empty one.
    doubtful = any(is_reserved(name) or not _PLAIN_ID.fullmatch(name) for name in responses.questions)
    if max(points, default=1) > 1 or doubtful or unasked.all(axis=0).any():
        yield [POINTS, *points, *[""] * judged]
    if responses.competent is not None:
        marks = np.column_stack([marks, responses.competent])
    for name, row in zip(responses.candidates, marks, strict=True):
        yield ["'" + name if is_label(name.lstrip("'")) else _kept(name), *_CELLS[row].tolist()]


def _kept(text: str) -> str:
    """Reading drops one apostrophe before a formula's opening, so one that was typed there is doubled."""
    return text if as_typed(text) == text else "'" + text
