"""One candidate's state, as the methods for a node decision see it."""

from typing import NamedTuple

import numpy as np

from cat_cli.engine.outlook import Outlook
from cat_cli.model.arrays import Floats


class Prospect(NamedTuple):
    """One row of a `Forecast`."""

    passing: float
    right_and_passing: Floats
    error: float


class Case:
    def __init__(self, outlook: Outlook, row: int, roots: list[Floats]) -> None:
        self.outlook, self.row = outlook, row
        self.roots = roots  # The root's table jointly with the fail event, and with the pass event.
        self.answers = outlook.answers[row]
        self.key = self.answers.tobytes()
        self.n_unasked = int(np.count_nonzero(outlook.unasked[row]))
        self.passing = bool(outlook.passing[row])

    def same(self, final_pass: float) -> float:
        """The chance of keeping the current verdict (Chen, Choi & Darwiche, Eq. 1, and its complement)."""
        return final_pass if self.passing else 1 - final_pass
