"""Choosing for the fewest questions until the exam stops."""

from functools import partial

import numpy as np

from cat_cli.engine.gains import expected, information_gain
from cat_cli.model.arrays import UNASKED, Floats, Ints
from cat_cli.rules.planning import Policy
from cat_cli.rules.turn import Key, Turn

_PLANNED_BANK = 12  # One policy, of 3^12 partial sheets, then serves every candidate from the start.
_PLANNED_ENDING = 8  # Otherwise each state gets its own, once so few questions are left.


def by_lookahead(turn: Turn) -> list[Key]:
    beliefs = turn.beliefs
    answers = beliefs.answers
    left = (answers == UNASKED).sum(axis=1)
    small = turn.available.all(axis=1) & (turn.available.shape[1] <= _PLANNED_BANK)
    ending = ~small & (left <= _PLANNED_ENDING)
    costs = np.empty(turn.eligible.shape)
    if small.any():
        costs[small] = _policy_from_start(turn).questions_after(answers[small])
    for row in np.flatnonzero(ending).tolist():
        costs[row] = _policy_from_here(turn, row).questions_after(answers[row : row + 1])
    if (far := ~small & ~ending).any():
        costs[far] = _doubt_after(turn, np.flatnonzero(far))
    return [Key(-costs), Key(information_gain(beliefs))]


def _policy_from_start(turn: Turn) -> Policy:
    def plan() -> Policy:
        blank = np.full((1, turn.available.shape[1]), UNASKED, dtype=np.int8)
        outlook = turn.engine.beliefs(blank).outlook
        return Policy(outlook, 0, blank[0] == UNASKED, turn.controls, turn.sdp_threshold)

    return turn.policies.get("start", plan)


def _policy_from_here(turn: Turn, row: int) -> Policy:
    outlook, state, available = turn.beliefs.outlook, turn.beliefs.rows[row], turn.available[row]
    plan = partial(Policy, outlook, state, available, turn.controls, turn.sdp_threshold)
    return turn.policies.get((outlook.answers[state].tobytes(), available.tobytes()), plan)


def _doubt_after(turn: Turn, rows: Ints) -> Floats:
    """The doubt about the final verdict to expect after each question.

    This is the Bhattacharyya bound on its error. Entropy is flatter near 0 and 1, where exams end.
    """
    beliefs = turn.beliefs.take(rows)
    forecast = beliefs.forecast()
    final = beliefs.by_answer(forecast.passing.clip(0, 1), forecast.right_and_passing)
    return expected(beliefs, np.sqrt(final * (1 - final)))
