"""Choosing for the fewest questions until the exam stops."""

import numpy as np

from cat_cli.engine.gains import expected, information_gain
from cat_cli.engine.sdp import reaches
from cat_cli.model.arrays import UNASKED, Floats, Ints
from cat_cli.rules.turn import Key, Turn

_PLANNED_BANK = 12  # One policy, of 3^12 partial sheets, then serves every candidate from the start.
_ENDING_BONUS = 0.15  # What stopping saves beyond the fall in doubt, as a share of the doubt allowed.
_OVERSHOOT_WORTH = 0.5  # Passing the threshold by more saves no question, but makes the stop surer.


def by_lookahead(turn: Turn) -> list[Key]:
    planned = turn.available.all(axis=1) & (turn.available.shape[1] <= _PLANNED_BANK)
    costs = np.empty(turn.eligible.shape)
    if planned.any():
        costs[planned] = turn.policy().questions_after(turn.beliefs.answers[planned])
    if not planned.all():
        costs[~planned] = _doubt_after(turn, np.flatnonzero(~planned))
    return [Key(-costs), Key(information_gain(turn.beliefs))]


def _doubt_after(turn: Turn, rows: Ints) -> Floats:
    """The doubt about the final verdict to expect after each question.

    This is the Bhattacharyya bound on its error. Entropy is flatter near 0 and 1, where exams end.
    An answer that would end the exam is valued apart.
    """
    beliefs = turn.beliefs.take(rows)
    forecast = beliefs.forecast()
    final = beliefs.by_answer(forecast.passing.clip(0, 1), forecast.right_and_passing)
    doubt, allowed = _doubt(final), _doubt(np.array(turn.sdp_threshold))
    long_enough = (beliefs.answers != UNASKED).sum(axis=1, keepdims=True) + 1 >= turn.controls.shortest
    ends = long_enough & reaches(np.maximum(final, 1 - final), turn.sdp_threshold)
    ended = (1 - _ENDING_BONUS) * allowed - _OVERSHOOT_WORTH * (allowed - doubt)
    return expected(beliefs, np.where(ends, ended, doubt))


def _doubt(chance: Floats) -> Floats:
    return np.sqrt(chance * (1 - chance))
