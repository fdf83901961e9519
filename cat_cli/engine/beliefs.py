"""What the network believes about a batch of candidates."""

from bisect import bisect_left
from functools import cached_property

import numpy as np

from cat_cli.engine.calibration import Calibration
from cat_cli.engine.outlook import Forecast, Outlook
from cat_cli.engine.sdp import Sdps
from cat_cli.engine.verdict import passes
from cat_cli.errors import ImpossibleAnswerError
from cat_cli.model.arrays import RIGHT, UNASKED, Bools, Floats, Ints, Marks


class Beliefs:
    """Arrays are (n,) or (n, n_questions). Candidates with the same answers share one row of the outlook."""

    def __init__(self, outlook: Outlook, rows: Ints) -> None:
        self.outlook, self.rows = outlook, rows

    def take(self, candidates: Ints | Bools) -> "Beliefs":
        return Beliefs(self.outlook, self.rows[candidates])

    def after(self, questions: Ints, correct: Bools) -> "Beliefs":
        """Each candidate answers one more question."""
        moves = (self.rows * self.outlook.answers.shape[1] + questions) * 2 + correct
        _, first, rows = np.unique(moves, return_index=True, return_inverse=True)
        answers = self.outlook.answers[self.rows[first]]
        answers[np.arange(len(first)), questions[first]] = correct[first]
        after = Beliefs(self.outlook.following(answers, self.rows[first], questions[first]), rows)
        after.refuse_impossible(questions)
        return after

    def refuse_impossible(self, latest: Ints | None = None) -> None:
        """Names the latest answer, or else the first in the file that cannot follow those before it."""
        plan = self.outlook.plan
        if (
            not plan.has_certainties
            or not (impossible := self.outlook.calibration.impossible[self.rows]).any()
        ):
            return
        candidate = int(impossible.argmax())
        answers = self.answers[candidate]
        question = _first_impossible(self.outlook, answers) if latest is None else int(latest[candidate])
        raise ImpossibleAnswerError(
            f"the network calls a {'right' if answers[question] == RIGHT else 'wrong'} answer to "
            f"{plan.network.ids[question]} impossible, given the other answers. Check that answer, "
            "or replace the 0s and 1s in the network's tables with numbers such as 0.01 and 0.99.",
            candidate,
        )

    @property
    def answers(self) -> Marks:
        return self.outlook.answers[self.rows]

    @property
    def posterior(self) -> Floats:
        return self.outlook.posterior[self.rows]

    @property
    def passing(self) -> Bools:
        return self.outlook.passing[self.rows]

    @property
    def right(self) -> Floats:
        return self.outlook.right[self.rows]

    @property
    def log_likelihood(self) -> Floats:
        return self.outlook.calibration.log_likelihood[self.rows]

    def node_marginals(self) -> dict[str, Floats]:
        """Each node's posterior, (n, its states)."""
        names = self.outlook.plan.network.node_index
        return {name: self.outlook.calibration.marginal((name,))[self.rows] for name in names}

    @cached_property
    def chances(self) -> Floats:
        """(2, n, n_questions): Pr(wrong) and Pr(right)."""
        right = self.right
        return np.stack([1 - right, right])

    def by_answer(self, event: Floats, right_and_event: Floats) -> Floats:
        """(2, n, n_questions): an event's chance after a wrong and a right answer. Unchanged if asked."""
        joint = np.stack([event[:, None] - right_and_event, right_and_event])
        after = np.broadcast_to(event[:, None], joint.shape).copy()
        np.divide(
            joint, self.chances, out=after, where=self.outlook.unasked[self.rows] & (self.chances > 1e-13)
        )
        return after.clip(0.0, 1.0, out=after)

    @cached_property
    def posterior_by_answer(self) -> Floats:
        return self.by_answer(self.posterior, self.outlook.right_and_pass[self.rows])

    @property
    def posterior_after(self) -> Floats:
        """(n, n_questions, 2): the posterior after a wrong and a right answer."""
        return np.moveaxis(self.posterior_by_answer, 0, -1)

    @property
    def changes_verdict(self) -> Bools:
        """(2, n, n_questions): whether that answer would change the current verdict."""
        return np.asarray(passes(self.posterior_by_answer, self.outlook.threshold) != self.passing[:, None])

    def sdp(self, thresholds: Floats | None = None) -> Sdps:
        """Refined until clear of the thresholds, (n, any); with None, as precise as `explain` promises."""
        _, first, rows = np.unique(self.rows, return_index=True, return_inverse=True)
        if thresholds is not None and (thresholds != thresholds[first][rows]).any():
            return self.outlook.sdp(self.rows, thresholds)
        watched = None if thresholds is None else thresholds[first]
        return Sdps(self.outlook.sdp(self.rows[first], watched).fields[rows])

    def forecast(self) -> Forecast:
        distinct, rows = np.unique(self.rows, return_inverse=True)
        forecast = self.outlook.forecast(distinct)
        return Forecast(forecast.passing[rows], forecast.right_and_passing[rows], forecast.error[rows])


def _first_impossible(outlook: Outlook, answers: Marks) -> int:
    def impossible_up_to(question: int) -> bool:
        prefix = answers.copy()
        prefix[question + 1 :] = UNASKED
        return bool(Calibration(outlook.plan, prefix[None]).impossible[0])

    return bisect_left(range(len(answers)), True, key=impossible_up_to)
