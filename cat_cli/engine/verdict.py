"""The verdict. Every method compares a posterior with the threshold through this module."""

import numpy as np

from cat_cli.model.arrays import Bools, Floats

TOLERANCE = 1e-9  # Hand-written tables give exact ties, which rounding must not decide.


def lowest_passing(threshold: float) -> float:
    """The smallest posterior that passes, for methods that search or bound instead of comparing."""
    return threshold - TOLERANCE


def passes(posterior: Floats | float, threshold: float) -> Bools:
    return np.asarray(posterior) >= lowest_passing(threshold)


def verdict_name(passing: bool | np.bool_) -> str:
    return "pass" if passing else "fail"
