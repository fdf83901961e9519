"""Bounds on a tree: round each subtree's ratio to a grid, and add up the rounding."""

import math
from dataclasses import dataclass
from functools import partial, reduce

import numpy as np

from cat_cli.engine.cache import Cache
from cat_cli.engine.contraction import all_but_one
from cat_cli.engine.sheets import patterns
from cat_cli.engine.tree_shape import Piece, Ratios
from cat_cli.model.arrays import UNASKED, Complexes, Floats, Ints, Marks


@dataclass(eq=False)
class Rounded:
    """What a piece sends up, on its parent's grid."""

    inside: Ratios  # Below the edge.
    cells: Ints  # Where each of those values went.
    weights: Floats  # (2, n_cells)
    start: float  # The first cell's value.
    observed: float
    error: float
    astray: float
    nbytes: int  # Its transform included.
    transform: Complexes | None = None  # The last one taken: a sibling's answer seldom changes its length.

    def transformed(self, length: int) -> Complexes:
        if self.transform is None or self.transform.shape[1] != length // 2 + 1:
            self.transform = np.fft.rfft(self.weights, length)
        return self.transform


class Grid:
    """Cells are `step` apart, or further where a sum would need more than `max_cells`."""

    def __init__(self, top: Piece, step: float, max_cells: int, megabytes: int) -> None:
        self._step, self._max_cells = step, max_cells
        self._cache: Cache[Rounded] = Cache(megabytes, lambda rounded: rounded.nbytes)
        # A cache too small for the whole tree would lose each piece just before its next use.
        self._redone = 1  # So sums of up to this many questions have their parts worked out afresh.
        while self._held(top) > 0.6 * (megabytes << 20):
            self._redone *= 2

    def _held(self, piece: Piece) -> int:
        if len(piece.questions) <= self._redone:
            return 0
        return sum(self._nbytes(child, piece) + self._held(child) for child in piece.children)

    def _nbytes(self, piece: Piece, parent: Piece) -> int:
        """The most that a `Rounded` takes."""
        inside = piece.span / self.step(piece) if piece.children else 1 << len(piece.questions)
        return int(32 * inside + (16 * piece.sent_span + 20 * parent.span) / self.step(parent)) + 1000

    def step(self, piece: Piece) -> float:
        return max(self._step, piece.span / self._max_cells)

    def ratios(self, piece: Piece, answers: Marks) -> Ratios:
        if not piece.children:
            return piece.leaf_ratios(answers)
        parts = self._parts(piece, answers)
        size, length = _lengths(parts)
        spectrum = reduce(np.multiply, [part.transformed(length) for part in parts])
        return Ratios(
            values=sum(part.start for part in parts) + self.step(piece) * np.arange(size),
            weights=np.fft.irfft(spectrum, length)[:, :size],
            observed=sum(part.observed for part in parts),
            error=sum(part.error for part in parts),
            astray=sum(part.astray for part in parts),
        )

    def share_out(self, piece: Piece, answers: Marks, payoff: Floats, out: Floats) -> None:
        """Set `out[q]` to the part of sum(payoff x weights) on which q is right: `ratios` in reverse.

        payoff: (2, m), laid like the weights of this piece's ratios.
        """
        parts = self._parts(piece, answers)
        _, length = _lengths(parts)
        spectra = [part.transformed(length).conj() for part in parts]
        others = all_but_one(spectra, np.fft.rfft(payoff, length))
        for child, part, rest in zip(piece.children, parts, others, strict=True):
            if len(part.cells) == 1 and not (answers[child.questions] == UNASKED).any():
                continue
            below = child.mixing(part.inside.observed)[0].T @ np.fft.irfft(rest, length).take(
                part.cells, axis=1
            )
            if child.children:
                self.share_out(child, answers, below, out)
            else:
                unasked = child.questions[answers[child.questions] == UNASKED]
                out[unasked] = patterns(len(unasked)) @ (below * part.inside.weights).sum(axis=0)

    def _parts(self, piece: Piece, answers: Marks) -> list[Rounded]:
        if len(piece.questions) <= self._redone:
            return [self._round(child, answers, piece) for child in piece.children]
        return [
            self._cache.get(child.state(answers), partial(self._round, child, answers, piece))
            for child in piece.children
        ]

    def _round(self, piece: Piece, answers: Marks, parent: Piece) -> Rounded:
        inside, step = self.ratios(piece, answers), self.step(parent)
        sent = piece.send(inside, allowance=self._step**2 / 4)
        start = float(sent.values.min())
        places = (sent.values - start) / step
        cells = np.rint(places).astype(np.int64)
        weights = np.array([np.bincount(cells, row) for row in sent.weights], dtype=np.float64)
        rounding = step * float(np.abs(places - cells).max())
        nbytes = self._nbytes(piece, parent)
        return Rounded(
            inside, cells, weights, start, sent.observed, sent.error + rounding, sent.astray, nbytes
        )


def _lengths(parts: list[Rounded]) -> tuple[int, int]:
    """The cells of the sum, and an even length at least that long that transforms quickly."""
    size = 1 + sum(part.weights.shape[1] - 1 for part in parts)
    unit = 1 << max(1, size.bit_length() - 2)
    return size, unit * math.ceil(size / unit)
