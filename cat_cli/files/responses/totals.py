"""A hand-made sheet's own totals, as shares of the maximum."""

import re
from collections.abc import Sequence

import numpy as np

from cat_cli.files.columns import Column, parse_number
from cat_cli.files.responses.outcomes import share_of
from cat_cli.files.responses.rows import SpecialRow
from cat_cli.model.arrays import RIGHT, Floats, Marks

_STATED_MAXIMUM = re.compile(r"(?:/|\(|\bof\b)\s*(\d+(?:[.,]\d+)?)")
_CLOSE = 0.3  # A column whose shares are further than this from ours, on average, totals something else.


def total_shares(
    totals: Sequence[Column], outcomes: Sequence[Marks], worths: Sequence[float], points: SpecialRow | None
) -> tuple[Floats | None, list[str]]:
    """A header rarely says whether a total is in points or per cent: take the reading nearest the marks."""
    if not totals:
        return None, []
    ours = np.zeros(len(outcomes[0]))
    for column_outcomes, worth in zip(outcomes, worths, strict=True):
        ours += (column_outcomes == RIGHT) * (worth / sum(worths))
    best, chosen, nearest = None, "", np.inf
    for column in totals:
        stated = _stated(column, points)
        guesses = (
            [column.numbers() / most for most in (sum(worths), len(worths), 100, 1)] if stated is None else []
        )
        for shares in guesses if stated is None else [stated]:
            gap = np.inf if np.isnan(shares).all() else float(np.nanmean(np.abs(shares - ours)))
            if gap < nearest and (stated is not None or (gap < _CLOSE and np.nanmax(shares) <= 1)):
                best, chosen, nearest = shares, column.header, gap
    notes = [f"The sheet's totals are taken from the column {chosen}."] if chosen else []
    if spare := [column.header for column in totals if column.header != chosen]:
        advice = (
            "" if chosen else " They do not fit the marks; if questions differ in worth, add a POINTS row."
        )
        notes.append(f"Taken for totals, not questions, and not used: {', '.join(spare)}.{advice}")
    return best, notes


def _stated(column: Column, points: SpecialRow | None) -> Floats | None:
    """The shares, where the cells, the header or the POINTS row give the maximum."""
    if any(text.endswith("%") for text in column.texts):
        return np.asarray(column.map(lambda text: parse_number(text.rstrip("% \xa0")), np.float64) / 100)
    if any("/" in text and share_of(text) is not None for text in column.texts):
        return column.map(share_of, np.float64)
    in_header = _STATED_MAXIMUM.search(column.header)
    most = parse_number(in_header[1] if in_header else points.cells.get(column, "") if points else "")
    return column.numbers() / most if most else None
