"""The SDP on a tree of two-state skills: exact while that is cheap, and bounded otherwise."""

import math
from collections.abc import Iterator

import numpy as np

from cat_cli.engine.case import Case, Prospect
from cat_cli.engine.sdp import Sdp
from cat_cli.engine.tree_atoms import Atoms, TooManyAtomsError
from cat_cli.engine.tree_grid import Grid
from cat_cli.engine.tree_shape import Piece, Ratios, Root
from cat_cli.engine.verdict import lowest_passing
from cat_cli.model.arrays import Floats

_EXACT_AT_ONCE = 15  # Unasked questions.
_STOP_ATOMS = 1 << _EXACT_AT_ONCE
_FINEST_ATOMS = 1 << 19
_FINEST_WIDTH = 1e-4
_FINEST_CELLS = 1 << 20  # In one sum.
_FINEST_WORK = 1 << 24  # Cells transformed, over all sums.
_NOISE = 1e-12  # Covers the transforms' own rounding.


class Tree:
    def __init__(self, root: Root, threshold: float) -> None:
        self._root = root
        cut = max(lowest_passing(threshold), 1e-300)
        sign = 1 if root.pass_state == 1 else -1
        self._cut = sign * math.log(cut / (1 - cut)) - root.log_odds  # On the ratio of all the answers.
        self._atoms = Atoms(_STOP_ATOMS, megabytes=8)
        self._coarse = Grid(root.piece, 0.02, 1 << 11, megabytes=48)
        self._selection = Grid(root.piece, 0.005, 1 << 13, megabytes=40)
        self._fine = Grid(root.piece, 0.001, 1 << 15, megabytes=32)

    def refinements(self, case: Case) -> Iterator[Sdp]:
        if case.n_unasked > _EXACT_AT_ONCE:
            yield self._bounded(case, self._coarse)
            yield self._bounded(case, self._selection)
        yield self._exact(case, self._atoms) or self._bounded(case, self._fine)

    def finest(self, case: Case) -> Sdp:
        if exact := self._exact(case, Atoms(_FINEST_ATOMS, megabytes=0)):
            return exact
        step, smallest = 0.002, _work(self._root.piece) / _FINEST_WORK
        while True:
            sdp = self._bounded(case, Grid(self._root.piece, max(step, smallest), _FINEST_CELLS, megabytes=0))
            if sdp.high - sdp.low <= _FINEST_WIDTH or step <= smallest:
                return sdp
            step *= min(0.5, 0.8 * _FINEST_WIDTH / (sdp.high - sdp.low))  # The width goes with the step.

    def prospect(self, case: Case) -> Prospect:
        top = self._root.piece
        ratios = self._selection.ratios(top, case.answers)
        above, (_, least, most) = self._tail(ratios, self._selection)
        payoff = self._states(ratios.observed)[:, None] * (above if self._root.pass_state == 1 else 1 - above)
        final = float((payoff * ratios.weights).sum())
        right_and_passing = final * case.outlook.right[case.row]  # Stands where q has no bearing on F.
        self._selection.share_out(top, case.answers, payoff, right_and_passing)
        return Prospect(final, right_and_passing, (most - least) / 2)

    def _states(self, observed: float) -> Floats:
        """The decision node's posterior."""
        log_odds = self._root.log_odds + observed
        return np.exp(-np.logaddexp(0.0, [log_odds, -log_odds]))

    def _same(self, case: Case, above: float) -> float:
        return case.same(above if self._root.pass_state == 1 else 1 - above)

    def _exact(self, case: Case, atoms: Atoms) -> Sdp | None:
        try:
            above, observed = atoms.mass_above(self._root.piece, case.answers, self._cut)
        except TooManyAtomsError:
            return None
        return Sdp.exact(self._same(case, float(self._states(observed) @ above)))

    def _tail(self, ratios: Ratios, grid: Grid) -> tuple[Floats, list[float]]:
        """Each cell's share above the cut, and the mass there: an estimate, then sure bounds."""
        mass = self._states(ratios.observed) @ ratios.weights
        beyond = ratios.values - self._cut
        surely, maybe = beyond.searchsorted([ratios.error + _NOISE, -ratios.error - _NOISE])
        above = (beyond / max(min(grid.step(self._root.piece), 2 * ratios.error), _NOISE) + 0.5).clip(0, 1)
        return above, [
            float(mass @ above),
            float(mass[surely:].sum()) - ratios.astray - _NOISE,
            float(mass[maybe:].sum()) + ratios.astray + _NOISE,
        ]

    def _bounded(self, case: Case, grid: Grid) -> Sdp:
        _, masses = self._tail(grid.ratios(self._root.piece, case.answers), grid)
        value, *bounds = (self._same(case, mass) for mass in masses)
        return Sdp.between(value, min(bounds), max(bounds), "bounded")


def _work(piece: Piece) -> float:
    """Cells transformed on a grid of step 1."""
    return len(piece.children) * piece.span + sum(map(_work, piece.children))
