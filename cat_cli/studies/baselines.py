"""The stopping rules that the paper sets against the SDP. They are read off finished walks.

posteriors: (n, L + 1), before each answer and after the last. ends: (n,), each walk's length.
Each rule returns the lengths and the verdicts, both (n,).
"""

import numpy as np

from cat_cli.engine.verdict import passes
from cat_cli.model.arrays import Bools, Floats, Ints


def stop_at_length(posteriors: Floats, ends: Ints, length: int, threshold: float) -> tuple[Ints, Bools]:
    """Table 2: the verdict after a fixed number of questions."""
    lengths = np.minimum(ends, length)
    return lengths, passes(posteriors[np.arange(len(ends)), lengths], threshold)


def stop_on_posterior(
    posteriors: Floats, ends: Ints, setting: float, shortest: int, *, two_sided: bool
) -> tuple[Ints, Bools]:
    """Table 3: pass once the posterior exceeds the setting, and fail at the end if it never does.

    The two-sided rule also fails once the posterior falls below 1 minus the setting.
    """
    asked = np.arange(posteriors.shape[1])
    may_stop = (asked >= np.minimum(ends, shortest)[:, None]) & (asked <= ends[:, None])
    above = ~passes(1 - posteriors, 1 - setting)  # Strictly: a tie does not exceed.
    stops = above | (asked == ends[:, None])
    if two_sided:
        stops |= ~passes(posteriors, 1 - setting)
    lengths = (stops & may_stop).argmax(axis=1)
    return lengths, above[np.arange(len(ends)), lengths]
