"""A cohort's marked answers."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass, replace
from typing import Literal

import numpy as np

from cat_cli.errors import InputError
from cat_cli.model.arrays import RIGHT, UNASKED, Floats, Ints, Marks
from cat_cli.model.matching import match_ids
from cat_cli.model.network import PassMark
from cat_cli.model.phrases import counted, listed

Blank = Literal["wrong", "unasked"]


class BlankError(InputError):
    """A sheet has empty cells, and nothing says what they mean."""

    def __init__(self, finding: str) -> None:
        super().__init__(finding)
        self.finding = finding

    def __str__(self) -> str:
        return (
            f"{self.finding} Add --blank wrong if those questions were skipped, "
            "or --blank unasked if they were never shown."
        )


@dataclass(frozen=True, eq=False)
class Responses:
    """One row per candidate, one column per question."""

    candidates: tuple[str, ...]
    questions: tuple[str, ...]
    marks: Marks  # (n_candidates, n_questions): RIGHT, WRONG or UNASKED.
    competent: Marks | None = None  # (n_candidates,): an outside judgement; 1, 0, or -1 for none.
    points: tuple[int, ...] | None = None  # Each question's worth, where the sheet gives it.
    sheet_shares: Floats | None = None  # (n_candidates,): the sheet's own total over its maximum, or NaN.
    notes: tuple[str, ...] = ()  # What the reader did that the user should hear of.
    source: str = "responses"  # The file, for messages.
    texts: tuple[str, ...] | None = None  # Each question's wording, where the sheet gives it.
    numbered: bool = False  # The ids are only places in the quiz, as in Moodle's grades.

    def to_json(self) -> dict[str, object]:
        """What was read, without the marks."""
        return {
            "candidates": len(self.candidates),
            "questions": list(self.questions),
            "points": self.points and list(self.points),
            "notes": list(self.notes),
        }

    def aligned(self, ids: Sequence[str], trial: Collection[str] = ()) -> "Responses":
        """Exactly these columns, in this order. A question with no column is unasked, and worth 1."""
        if tuple(ids) == self.questions:
            return self
        pairs = match_ids(dict(enumerate(self.questions)), {name: name for name in ids})
        if not pairs:
            raise InputError(
                f"{self.source}: no column is headed by a question's id. The columns are "
                f"{listed(self.questions, 5)}; the questions are {listed(ids, 5)}. Head the columns with "
                "the ids, or match them by their text with `cat-sdp import responses --bank`."
            )
        column_of = {name: column for column, name in pairs.items()}
        notes = list(self.notes)
        left = [name for column, name in enumerate(self.questions) if column not in pairs]
        if unscored := [name for name in left if name in trial]:
            notes.append(f"Trial questions are not scored, and are left out: {listed(unscored)}.")
        if spare := [name for name in left if name not in trial]:
            notes.append(f"Left out {counted(len(spare), 'column')} matching no question: {listed(spare)}.")
        if missing := [name for name in ids if name not in column_of]:
            notes.append(f"No column for {counted(len(missing), 'question')}, so unasked: {listed(missing)}.")
        if self.numbered and spare and missing:
            raise InputError(
                f"{self.source}: its columns are only numbered, and do not fit the questions' ids. "
                "Match them with `cat-sdp build --keep-responses`, and use the file that it writes."
            )
        columns = [column_of.get(name, -1) for name in ids]
        marks = self.marks.take(columns, axis=1)
        marks[:, np.less(columns, 0)] = UNASKED
        points, texts = self.points, self.texts
        return replace(
            self,
            questions=tuple(ids),
            marks=marks,
            points=points and tuple(points[at] if at >= 0 else 1 for at in columns),
            texts=texts and tuple(texts[at] if at >= 0 else "" for at in columns),
            notes=tuple(notes),
            numbered=False,
        )

    def verdicts_unlike_sheet(self, pass_mark: PassMark, points: Sequence[int] | Ints) -> int | None:
        """How many candidates pass on our marks and fail on the sheet's total, or the reverse.

        Each is scored over the questions they were shown. None if the sheet has no totals.
        """
        if self.sheet_shares is None:
            return None
        worth = np.asarray(points, dtype=np.int64)
        earned = np.einsum("cq,q->c", self.marks == RIGHT, worth)
        shown = np.einsum("cq,q->c", self.marks != UNASKED, worth)
        ours = earned / np.maximum(shown, 1)
        # A total that differs from ours only by its rounding is the same total.
        differs = np.abs(self.sheet_shares - ours) > np.minimum(0.005, 0.1 / np.maximum(shown, 1))
        mark = float(pass_mark.share) - 1e-9
        return int(np.sum(differs & ((ours >= mark) != (self.sheet_shares >= mark))))

    def sheet_note(self, pass_mark: PassMark, points: Sequence[int] | Ints) -> str | None:
        """`verdicts_unlike_sheet`, as a sentence."""
        differing = self.verdicts_unlike_sheet(pass_mark, points)
        if differing is None:
            return None
        cause = " Partial credit, or a question left out, can cause that." if differing else ""
        cohort = counted(len(self.candidates), "candidate")
        return f"Verdicts that differ from the sheet's own totals: {differing:,} of {cohort}.{cause}"
