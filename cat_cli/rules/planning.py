"""The best possible policy for a small bank, by dynamic programming over every partial sheet."""

from functools import cache

import numpy as np

from cat_cli.engine.engine import Engine
from cat_cli.engine.enumeration import same_verdict, sheet_table
from cat_cli.engine.sdp import reaches
from cat_cli.engine.sheets import patterns
from cat_cli.model.arrays import UNASKED, Floats, Ints, Marks
from cat_cli.rules.controls import Controls


class Policy:
    """A partial sheet is a number in base 3, with a digit for each question: 0 wrong, 1 right, 2 unasked.

    `_costs` is its probability times the questions still to expect, so that two answers' costs just add.
    """

    def __init__(self, engine: Engine, controls: Controls, threshold: float) -> None:
        size = len(engine.network.questions)
        outlook = engine.beliefs(np.full((1, size), UNASKED, dtype=np.int8)).outlook
        self._places = 3 ** np.arange(size)[::-1]
        table = sheet_table(outlook, 0)
        for done in range(size):
            pairs = table.reshape(3 << size - done - 1, 2, -1)
            table = np.concatenate([pairs, pairs[:, :1] + pairs[:, 1:]], axis=1)
        table = table.reshape(3, -1)
        self._mass = table[0].copy()
        sdp = same_verdict(table, outlook.threshold) / np.where(self._mass > 0, self._mass, 1.0)

        asked = ~patterns(size).T  # A row for each set left unasked.
        eligible = controls.eligible(asked, np.ones_like(asked))
        goes_on = eligible.any(axis=1) & (asked.sum(axis=1) < controls.longest)
        sets, layers = _unasked_sets(size)
        live = goes_on[sets] & (self._mass > 0) & ~(controls.may_stop(asked)[sets] & reaches(sdp, threshold))
        self._costs = np.zeros(3**size)
        for layer in layers:
            sheets = layer[live[layer]]
            best = np.full(len(sheets), np.inf)
            for place, allowed in zip(self._places, eligible.T, strict=True):
                np.minimum(best, self._after(sheets, place), out=best, where=allowed.take(sets[sheets]))
            self._costs[sheets] = self._mass[sheets] + best

    def _after(self, sheets: Ints, places: Ints) -> Floats:
        return self._costs.take(sheets - places) + self._costs.take(sheets - 2 * places)

    def questions_after(self, answers: Marks) -> Floats:
        """(n, n_questions): how many more to expect after asking each, if all later choices are the best."""
        sheets = (np.where(answers == UNASKED, 2, answers) @ self._places)[:, None]
        return np.asarray(self._after(sheets, self._places) / np.maximum(self._mass[sheets], 1e-300))


@cache
def _unasked_sets(size: int) -> tuple[Ints, list[Ints]]:
    """Each partial sheet's unasked questions, as a column of `patterns`; and the sheets by how many."""
    sets = np.zeros(1, dtype=np.int64)
    for question in range(size):
        sets = np.add.outer(sets, [0, 0, 1 << question]).ravel()
    counts = np.bitwise_count(sets)
    return sets, [np.flatnonzero(counts == count) for count in range(1, size + 1)]
