"""What follows from a batch of distinct answer sheets: the interface of both kinds of decision."""

from abc import ABC, abstractmethod
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from cat_cli.engine.calibration import Calibration
from cat_cli.engine.plan import Bucket, Plan
from cat_cli.engine.sdp import Sdps
from cat_cli.engine.sheets import Remainder
from cat_cli.engine.verdict import passes
from cat_cli.model.arrays import RIGHT, UNASKED, Bools, Floats, Ints, Marks


@dataclass(frozen=True, eq=False)
class Forecast:
    """The final verdict F, jointly with each unasked question. Fields lead with the candidate axis."""

    passing: Floats  # Pr(F = pass | e)
    right_and_passing: Floats  # (n, n_questions): Pr(F = pass, q right | e)
    error: Floats  # How far a gain worked out from these may be off.


class Outlook(ABC):
    """Everything is worked out on demand, and once. Arrays are (n,) or (n, n_questions)."""

    def __init__(self, plan: Plan, answers: Marks) -> None:
        self.plan, self.answers = plan, answers
        self.threshold = plan.network.decision.threshold

    @cached_property
    def calibration(self) -> Calibration:
        return Calibration(self.plan, self.answers)

    @cached_property
    def unasked(self) -> Bools:
        return np.asarray(self.answers == UNASKED)

    @cached_property
    def passing(self) -> Bools:
        return passes(self.posterior, self.threshold)

    @cached_property
    def right(self) -> Floats:
        """Pr(q right | e): 0 or 1 once it is asked."""
        right = self.calibration.right(self.calibration.joints).clip(0.0, 1.0)
        return np.where(self.unasked, right, self.answers == RIGHT)

    def given(self, row: int) -> dict[Bucket, Floats]:
        return {bucket: table[row : row + 1] for bucket, table in self.calibration.given.items()}

    def remainder(self, row: int, questions: list[int] | None = None) -> Remainder:
        """Of all the unasked questions, unless some are named."""
        among = self.unasked[row] if questions is None else np.isin(range(self.answers.shape[1]), questions)
        return Remainder(self.plan, self.given(row), among)

    @property
    @abstractmethod
    def posterior(self) -> Floats:
        """Pr(the pass event | e)."""

    @property
    @abstractmethod
    def right_and_pass(self) -> Floats:
        """Pr(q right, the pass event | e), for unasked questions."""

    @abstractmethod
    def sdp(self, rows: Ints, thresholds: Floats | None) -> Sdps:
        """Refined until clear of each row's thresholds (n_rows, any); with None, as far as it goes."""

    @abstractmethod
    def forecast(self, rows: Ints) -> Forecast:
        """At the one precision that selection uses."""

    @abstractmethod
    def endings(self, row: int, sheets: Bools) -> Floats:
        """(2, n_sheets): each way to finish, jointly with the fail and the pass event."""

    @abstractmethod
    def following(self, answers: Marks, rows: Ints, questions: Ints) -> "Outlook":
        """The outlook on `answers`, which are our `rows` with one more question answered."""
