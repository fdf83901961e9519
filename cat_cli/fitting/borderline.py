"""Where on the ability scale the verdict turns, which decides where the levels go."""

from dataclasses import dataclass

import numpy as np

from cat_cli.fitting.logistic import sigmoid
from cat_cli.model.arrays import Floats, Ints

PILOT_LEVELS = np.linspace(-4.0, 4.0, 21)
_FARTHEST = 12.0  # In standard deviations of the cohort.
_SPACING = 1.7  # Between the nearest levels, in standard errors; much wider, and the total turns lumpy.
_CLOSEST, _WIDEST = 0.05, 0.6
_GROWTH = 1.25
_COHORT = 2.4  # The levels reach this far either side of the mean, at most 1 apart.
_IMAGINED = 40  # Borderline candidates added to every cohort.


@dataclass(frozen=True)
class Borderline:
    ability: float
    error: float  # The standard error with which the full exam measures ability there.

    @classmethod
    def at_points(cls, levels: Floats, chances: Floats, points: Ints, needed: int) -> "Borderline":
        """Where the expected points reach the mark. `chances` is (questions, levels)."""
        scale, curves = _extended(levels, chances)
        expected, total = np.maximum.accumulate(points @ curves), points.sum()
        return cls.at_ability(levels, chances, float(np.interp(min(needed, total) - 0.5, expected, scale)))

    @classmethod
    def at_ability(cls, levels: Floats, chances: Floats, ability: float) -> "Borderline":
        scale, curves = _extended(levels, chances)
        rise = np.gradient(curves.sum(axis=0), scale)
        error = np.sqrt((curves * (1 - curves)).sum(axis=0)) / np.maximum(rise, 1e-9)
        ability = float(np.clip(ability, -_FARTHEST / 2, _FARTHEST / 2))
        return cls(ability, min(float(np.interp(ability, scale, error)), 1.5))

    def levels(self) -> Floats:
        """Few levels: close together at the borderline, and reaching both the cohort and a sure verdict."""
        sides = []
        for sign in (-1, 1):
            gap = float(np.clip(_SPACING * self.error, _CLOSEST, _WIDEST))
            side = [self.ability + sign * gap]
            while sign * side[-1] < _COHORT or abs(side[-1] - self.ability) < max(2.0, 4 * self.error):
                gap = min(gap * _GROWTH, 1.0 if abs(side[-1]) < _COHORT else 2.0)
                side.append(side[-1] + sign * gap)
            sides.append(side)
        return np.round([*sides[0][::-1], self.ability, *sides[1]], 2)

    def cautious(self, levels: Floats, shares: Floats, cohort: float) -> Floats:
        """The ability's prior, with imagined candidates: some at the borderline, and one anywhere.

        A small cohort hides skills that the questions asked first need not share with the rest. Expecting
        more borderline candidates asks for more evidence before either verdict, and fades as data grow.
        """
        near = np.exp(-(((levels - self.ability) / self.error) ** 2) / np.pi) * np.gradient(levels) + 1e-12
        counts = cohort * shares + _IMAGINED * near / near.sum() + 1 / len(levels)
        return np.asarray(counts / counts.sum())


def _extended(levels: Floats, chances: Floats) -> tuple[Floats, Floats]:
    """A fine scale, and the curves on it: straight in log-odds between the levels and beyond them."""
    scale = np.linspace(-_FARTHEST, _FARTHEST, 241)
    log_odds = np.log(chances.clip(1e-9) / (1 - chances).clip(1e-9))
    left = (np.searchsorted(levels, scale) - 1).clip(0, len(levels) - 2)
    along = (scale - levels[left]) / (levels[left + 1] - levels[left])
    return scale, sigmoid(log_odds[:, left] * (1 - along) + log_odds[:, left + 1] * along)
