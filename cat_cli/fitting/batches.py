"""Answers cut into matrices that the E step multiplies: by rows to bound memory, and by block."""

from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np

from cat_cli.fitting.layout import Layout
from cat_cli.model.arrays import RIGHT, UNASKED, Bools, Floats, Marks

_STATES_AT_ONCE = 1 << 21  # Candidates x joint states.
_CELLS_AT_ONCE = 1 << 22
_SPARSE_BELOW = 0.1
_SPARSE_FROM = 1 << 18  # On fewer cells, a sparse matrix saves less than it costs.


class Sparse:
    """A matrix of few ones, as adaptive exams leave. SciPy's would add 140 MB to the install."""

    def __init__(self, ones: Bools) -> None:
        self._ones, self.shape = ones, ones.shape
        rows, columns = np.nonzero(ones)
        self._columns = columns.copy()
        self._rows, self._starts = np.unique(rows, return_index=True)

    @cached_property
    def T(self) -> "Sparse":
        return Sparse(self._ones.T)

    def __matmul__(self, dense: Floats) -> Floats:
        product = np.zeros((dense.shape[1], self.shape[0]))
        for sums, column in zip(product, np.ascontiguousarray(dense.T), strict=True):
            sums[self._rows] = np.add.reduceat(column.take(self._columns), self._starts)
        return np.ascontiguousarray(product.T)


Matrix = Any  # Ones and zeros, dense or sparse: anything with `@` and `.T`.


@dataclass(frozen=True)
class Piece:
    """Some candidates' answers to one block's questions."""

    right: Matrix
    asked: Matrix | None  # None when they were asked everything.


Batch = tuple[Piece, ...]  # One piece per block.


def batches_of(marks: Marks, layout: Layout) -> list[Batch]:
    rows = max(16, min(_STATES_AT_ONCE // layout.states, _CELLS_AT_ONCE // marks.shape[1]))
    return [
        tuple(_piece(marks[start : start + rows].take(block.questions, axis=1)) for block in layout.blocks)
        for start in range(0, len(marks), rows)
    ]


def _piece(marks: Marks) -> Piece:
    right, asked = marks == RIGHT, marks != UNASKED
    if marks.size >= _SPARSE_FROM and asked.mean() < _SPARSE_BELOW:
        return Piece(Sparse(right), Sparse(asked))
    return Piece(right, None if asked.all() else asked)
