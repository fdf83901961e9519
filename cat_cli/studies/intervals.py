"""95% intervals that count candidates as independent, and never one candidate's repeated orders."""

import math
from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

_Z = 1.959963984540054
_STUDENT_T = {1: 12.7062, 2: 4.3027, 3: 3.1824, 4: 2.7764}  # Too few degrees of freedom for the series.
_CLEARLY = 0.025  # One tail of a 95% interval.


@dataclass(frozen=True)
class Estimate:
    """A figure and its 95% interval."""

    value: float
    low: float
    high: float


def wilson(value: float, n_candidates: float) -> Estimate:
    """Wilson's score interval for a share. It keeps a width at 0% and 100%."""
    pull = _Z**2 / n_candidates
    centre = (value + pull / 2) / (1 + pull)
    half = math.sqrt(pull * value * (1 - value) + pull**2 / 4) / (1 + pull)
    low = 0.0 if value == 0 else centre - half
    high = 1.0 if value == 1 else centre + half
    return Estimate(value, low, high)


def share(hits: ArrayLike, trials: ArrayLike) -> Estimate | None:
    """All hits over all trials, from each candidate's counts; None without trials.

    A candidate's trials count as one, weighted by their number (Kish's effective sample size).
    """
    weights = np.asarray(trials, dtype=np.float64)
    if not (total := float(weights.sum())):
        return None
    return wilson(float(np.sum(np.asarray(hits))) / total, total**2 / float(np.square(weights).sum()))


def mean(values: ArrayLike, most: float) -> Estimate:
    """Student's interval for the mean of one value per candidate, each between 0 and `most`."""
    sample = np.asarray(values, dtype=np.float64)
    value = float(sample.mean())
    if len(sample) == 1:
        return Estimate(value, 0.0, float(most))
    half = _student_t(len(sample) - 1) * float(sample.std(ddof=1)) / math.sqrt(len(sample))
    return Estimate(value, max(0.0, value - half), min(float(most), value + half))


def falls_short(hits: int, trials: int, promised: float) -> bool:
    """Whether so few hits are too unlikely, if each had the promised chance: an exact binomial test."""
    if hits >= promised * trials:
        return False
    if promised == 1:
        return True
    below = np.arange(hits)
    log_ratios = np.log((trials - below) / (below + 1) * promised / (1 - promised))
    log_chances = trials * math.log1p(-promised) + np.concatenate([[0.0], log_ratios.cumsum()])
    return float(np.exp(log_chances).sum()) < _CLEARLY


def _student_t(freedom: int) -> float:
    """The 97.5% point, by Fisher's series in 1 / freedom."""
    terms = (_Z, 2.372271, 2.822499, 2.555850, 1.589534)
    return _STUDENT_T.get(freedom) or sum(term / freedom**power for power, term in enumerate(terms))
