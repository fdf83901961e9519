"""Tables as CSV that a spreadsheet opens safely."""

import csv
import io
from collections.abc import Iterable, Sequence

_FORMULA_OPENINGS = ("=", "+", "-", "@", "\t", "\r")
_MARKS = frozenset({"0", "1", ""})  # Most cells, and quicker looked up than inspected.


def dump_csv(rows: Iterable[Sequence[object]]) -> str:
    """None is an empty cell, and text that would run as a formula gains a leading apostrophe."""
    stream = io.StringIO()
    csv.writer(stream).writerows(
        [cell if cell in _MARKS or not isinstance(cell, str) else _inert(cell) for cell in row]
        for row in rows
    )
    text = stream.getvalue()
    return text if text.isascii() else "\ufeff" + text  # Without the mark, Excel assumes a legacy code page.


def _inert(text: str) -> str:
    return "'" + text if text.lstrip(" \n").startswith(_FORMULA_OPENINGS) else text
