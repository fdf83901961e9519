"""A cohort's marked answers."""

from dataclasses import dataclass
from typing import Literal

from cat_cli.model.arrays import Floats, Marks

Blank = Literal["wrong", "unasked"]


@dataclass(frozen=True, eq=False)
class Responses:
    """One row per candidate, one column per question."""

    candidates: tuple[str, ...]
    questions: tuple[str, ...]
    marks: Marks  # (n_candidates, n_questions): RIGHT, WRONG or UNASKED.
    competent: Marks | None = None  # (n_candidates,): an outside judgement; 1, 0, or -1 for none.
    points: tuple[int, ...] | None = None  # Each question's worth, where the sheet gives it.
    sheet_shares: Floats | None = None  # (n_candidates,): the sheet's own total over its maximum.
    notes: tuple[str, ...] = ()  # What the reader did that the user should hear of.
    source: str = "responses"  # The file, for messages.
