"""The characteristic functions of the questions' points, in bands of frequencies."""

import math
import weakref
from functools import cached_property

import numpy as np

from cat_cli.engine.plan import Group, Plan
from cat_cli.model.arrays import Bools, Complexes, Floats, Ints
from cat_cli.model.network import PassMark

_BAND_CELLS = 400_000  # Complex numbers in one band's tables: about what the processor's cache holds.
_BLOCK_CELLS = 400_000  # The same, for the candidates who go through a band together.
_KEPT_CELLS = 6_000_000  # Tables past this are worked out again at each use.
_TABLES_IN_A_BAND = 150
_MOST_WIDENING = 8
_MAX_ZONES = 16
_NEVER_WRONG = 1e-50  # Stands for 0, so that dividing by the chance of a wrong answer is safe.


def transform_length(points: Ints) -> int:
    """Odd, so that no question's characteristic function is ever zero."""
    return (int(points.sum()) // math.gcd(*points.tolist()) + 1) | 1


def _n_bands(plan: Plan, n_frequencies: int) -> int:
    """Each band calls on every table, so bands are wider where either is many."""
    narrow = n_frequencies * (plan.question_cells + plan.cells) / _BAND_CELLS
    widening = max((len(plan.buckets) + len(plan.groups)) / _TABLES_IN_A_BAND, narrow / _MAX_ZONES)
    return min(math.ceil(narrow / np.clip(widening, 1, _MOST_WIDENING)), n_frequencies)


class Spectrum:
    """Frequencies 0 to length // 2; the others are their conjugates. A zone is a run of bands."""

    def __init__(self, plan: Plan, mark: PassMark) -> None:
        self.plan = plan
        points = plan.network.points
        unit = math.gcd(*points.tolist())
        self.points: Ints = points // unit
        self.needed = -(-mark.needed(int(points.sum())) // unit)
        self.length = transform_length(points)
        self.roots: Complexes = np.exp(2j * np.pi * np.arange(self.length) / self.length)
        self.wrong = {group: np.maximum(1 - group.correct, _NEVER_WRONG) for group in plan.groups}
        edges = np.cumsum([0, *(group.correct.shape[1] for group in plan.groups)]).tolist()
        self.states = {group: slice(*edges[at : at + 2]) for at, group in enumerate(plan.groups)}
        self.n_states: int = edges[-1]
        self.candidate_cells = (self.n_states + plan.cells) * self.length  # Floats held for one candidate.
        self.places = {
            question: (group, place)
            for group in plan.groups
            for place, question in enumerate(group.questions.tolist())
        }
        frequencies = np.arange(self.length // 2 + 1)
        runs = np.array_split(frequencies, _n_bands(plan, len(frequencies)))
        bands = [Band(self, run, keep=(run[-1] + 1) * plan.question_cells <= _KEPT_CELLS) for run in runs]
        per_zone = math.ceil(len(bands) / _MAX_ZONES)
        self.zones = [bands[at : at + per_zone] for at in range(0, len(bands), per_zone)]

    def turns(self, points: Ints, frequencies: Ints) -> Complexes:
        """exp(i x frequency x points), (len(points), len(frequencies)), with no rounding in the angle."""
        return self.roots.take(points[:, None] * frequencies % self.length)

    @cached_property
    def _log_bounds(self) -> dict[Group, Floats]:
        worths, which = np.unique(self.points, return_inverse=True)
        runs = [np.concatenate([band.frequencies for band in zone]) for zone in self.zones]
        damping = np.stack([1 - self.turns(worths, run).real.max(axis=1) for run in runs], axis=1)[which]
        return {
            group: np.log1p(-2 * (group.correct * wrong)[..., None] * damping[group.questions, None]) / 2
            for group, wrong in self.wrong.items()
        }

    def bounds(self, unasked: Bools) -> dict[Group, Floats]:
        """(n, joint states, n_zones): the most that each group's product can be within each zone."""
        return {
            group: np.exp(np.tensordot(unasked[:, group.questions].astype(np.float64), logs, axes=1))
            for group, logs in self._log_bounds.items()
        }


class Band:
    """Products over questions are `shape`: (every group's joint states in turn, n_frequencies)."""

    def __init__(self, spectrum: Spectrum, frequencies: Ints, *, keep: bool) -> None:
        self._spectrum: Spectrum = weakref.proxy(spectrum)  # A cycle would keep the tables alive.
        self.frequencies, self._keep = frequencies, keep
        self._kept: dict[Group, Complexes] = {}
        self.shape = (spectrum.n_states, len(frequencies))
        self.block = max(1, _BLOCK_CELLS // ((spectrum.n_states + spectrum.plan.cells) * len(frequencies)))

    def _terms(self, group: Group, among: Bools | slice) -> Complexes:
        """(n_among, joint states, n_frequencies): each question's characteristic function."""
        turns = self._spectrum.turns(self._spectrum.points[group.questions[among]], self.frequencies)
        terms: Complexes = group.correct[among][..., None] * turns[:, None, :]
        terms.real += self._spectrum.wrong[group][among][..., None]
        return terms

    def _wrong_shares(self, group: Group, among: Bools | slice) -> Complexes:
        """Pr(wrong) over the question's term: times a product, it fixes that question as wrong."""
        if group in self._kept:
            return self._kept[group][among]
        wanted = slice(None) if self._keep else among
        shares = self._terms(group, wanted)
        np.divide(self._spectrum.wrong[group][wanted][..., None], shares, out=shares)
        if not self._keep:
            return shares
        self._kept[group] = shares
        return shares[among]

    def wrong_mass(self, group: Group, mass: Complexes, unasked: Bools) -> tuple[Ints, Floats]:
        """Questions, and the part of mass (n, joint states, n_frequencies) with each one wrong."""
        among = slice(None) if self._keep else np.asarray(unasked[:, group.questions].any(axis=0))
        # The real part of a complex product, at half its cost.
        flat = mass.conj().reshape(len(mass), -1).view(np.float64)
        table = self._wrong_shares(group, among).reshape(-1, mass[0].size).view(np.float64)
        return group.questions[among], flat @ table.T

    def product(self, unasked: Bools, out: Complexes) -> None:
        for group, states in self._spectrum.states.items():
            self._terms(group, unasked[group.questions]).prod(axis=0, out=out[states])

    def leave_out(self, product: Complexes, questions: list[int], out: Complexes) -> None:
        out[:] = product
        for question in questions:
            group, place = self._spectrum.places[question]
            part = out[self._spectrum.states[group]]
            part *= self._wrong_shares(group, slice(place, place + 1))[0]
            part.view(np.float64)[:] /= self._spectrum.wrong[group][place, :, None]

    def split(self, products: Complexes) -> dict[Group, Complexes]:
        return {group: products[:, states] for group, states in self._spectrum.states.items()}

    def tail_weights(self, short: Ints) -> Complexes:
        """(n, n_frequencies): their real product with a transform is Pr(points >= short)."""
        length = self._spectrum.length
        steps = 1 - self._spectrum.roots[self.frequencies].conj()
        is_zero = self.frequencies == 0
        weights = 2 * (self._spectrum.turns(-short, self.frequencies) - 1) / np.where(is_zero, 1, steps)
        return np.asarray(np.where(is_zero, length - short[:, None], weights) / length, dtype=np.complex128)
