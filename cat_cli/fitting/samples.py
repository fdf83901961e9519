"""Which candidates a stage of fitting uses."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from cat_cli.model.arrays import UNASKED, Bools, Ints, Marks

FOLDS = 5
_ROWS_AT_ONCE = 4_096


@dataclass(frozen=True, eq=False)
class Sample:
    """Candidates in random order, so that the first few stand for them all."""

    marks: Marks
    labels: Marks  # 1 for competent, 0 for not, and -1 for unjudged.

    def __len__(self) -> int:
        return len(self.marks)

    def take(self, rows: Ints | Bools | slice) -> "Sample":
        return Sample(self.marks[rows], self.labels[rows])


def answers_by_candidate(marks: Marks) -> Ints:
    starts = range(0, len(marks), _ROWS_AT_ONCE)
    return np.concatenate([(marks[at : at + _ROWS_AT_ONCE] != UNASKED).sum(axis=1) for at in starts])


def answers_per_question(marks: Marks) -> float:
    """On average: the size of the cohort, as a question sees it."""
    return float(answers_by_candidate(marks).sum() / marks.shape[1])


def enough_rows(answers: Ints, wanted: int) -> int:
    """How many of the first candidates, with these numbers of answers, give `wanted` answers."""
    return min(len(answers), int(np.searchsorted(answers.cumsum(), wanted)) + 1)


def folds(n_rows: int) -> Iterator[tuple[Ints, Ints]]:
    """The rows to fit on and the rows to hold out, for rows already in random order."""
    rows = np.arange(n_rows)
    for fold in range(min(FOLDS, n_rows)):
        yield rows[rows % FOLDS != fold], rows[fold::FOLDS]
