"""The exact final verdict on a tree, while its subtrees have few distinct ratios."""

import math
from functools import reduce

import numpy as np

from cat_cli.engine.cache import Cache
from cat_cli.engine.tree_shape import Piece, Ratios
from cat_cli.model.arrays import Floats, Marks

_SAME = 1e-13  # Ratios this close differ only by rounding; hand-written tables give many.
_NOTHING = Ratios(np.zeros(1), np.ones((2, 1)), 0.0)


class TooManyAtomsError(Exception):
    pass


class Atoms:
    """Raises TooManyAtomsError rather than list more than `limit` ratios."""

    def __init__(self, limit: int, megabytes: int) -> None:
        self._limit = limit
        self._cache: Cache[Ratios] = Cache(megabytes, lambda ratios: 3 * ratios.values.nbytes + 400)

    def mass_above(self, top: Piece, answers: Marks, cut: float) -> tuple[Floats, float]:
        """Pr(the final ratio >= cut | each state of the top skill), and the ratio so far.

        The sum is split in two halves, and the sorted one is searched with the other, which squares
        the number of ways to finish that `limit` atoms can cover.
        """
        halves: list[list[Ratios]] = [[], []]
        parts = [self._sent(child, answers) for child in _terms(top)]
        for part in sorted(parts, key=lambda ratios: -len(ratios.values)):
            min(halves, key=lambda half: math.prod(len(ratios.values) for ratios in half)).append(part)
        first, second = (_sorted(_total(half, self._limit)) for half in halves)
        tails = np.zeros((2, len(second.values) + 1))
        tails[:, :-1] = second.weights[:, ::-1].cumsum(axis=1)[:, ::-1]
        places = second.values.searchsorted(cut - first.values)
        return (first.weights * tails.take(places, axis=1)).sum(axis=1), first.observed + second.observed

    def _sent(self, piece: Piece, answers: Marks) -> Ratios:
        def compute() -> Ratios:
            if not piece.children:
                return piece.send(_merged(piece.leaf_ratios(answers)))
            return piece.send(_total([self._sent(child, answers) for child in piece.children], self._limit))

        return self._cache.get(piece.state(answers), compute)


def _terms(piece: Piece) -> list[Piece]:
    nested = [_terms(child) if child.children and child.edge is None else [child] for child in piece.children]
    return [term for terms in nested for term in terms]


def _total(parts: list[Ratios], limit: int) -> Ratios:
    def add(first: Ratios, second: Ratios) -> Ratios:
        if len(first.values) * len(second.values) > limit:
            first, second = _merged(first), _merged(second)
            if len(first.values) * len(second.values) > limit:
                raise TooManyAtomsError
        values = (first.values[:, None] + second.values).ravel()
        weights = (first.weights[:, :, None] * second.weights[:, None, :]).reshape(2, -1)
        return Ratios(values, weights, first.observed + second.observed)

    return reduce(add, parts) if parts else _NOTHING


def _sorted(ratios: Ratios) -> Ratios:
    order = ratios.values.argsort()
    return Ratios(ratios.values[order], ratios.weights.take(order, axis=1), ratios.observed)


def _merged(ratios: Ratios) -> Ratios:
    if len(ratios.values) <= 16:
        return ratios
    ratios = _sorted(ratios)
    starts = np.flatnonzero(np.diff(ratios.values, prepend=-np.inf) > _SAME)
    return Ratios(ratios.values[starts], np.add.reduceat(ratios.weights, starts, axis=1), ratios.observed)
