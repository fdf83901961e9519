"""Ways to finish an exam: listing them, drawing them, and weighing them against the network."""

import math
from collections.abc import Mapping
from functools import cache

import numpy as np

from cat_cli.engine.contraction import Expectation
from cat_cli.engine.plan import Bucket, Group, Plan
from cat_cli.model.arrays import Bools, Floats, Ints

_BLOCK_CELLS = 1 << 21  # Sheets go through in blocks, to bound the memory.
_UNDERFLOW_QUESTIONS = 300  # Past this many, a likely sheet's probability nears the smallest float.


@cache
def patterns(n_questions: int) -> Bools:
    """(n_questions, 2^n_questions): every way to answer. Question i is bit i of the column's number."""
    bits = np.indices((2,) * n_questions, dtype=np.int8).reshape(n_questions, 1 << n_questions)
    return bits[::-1].astype(np.bool_)


class Remainder:
    """The questions `among` (n_questions,), for one candidate whose network is `given` (a batch of one)."""

    def __init__(self, plan: Plan, given: Mapping[Bucket, Floats], among: Bools) -> None:
        self._plan, self._given = plan, given
        self.questions: Ints = np.flatnonzero(among)
        place = np.cumsum(among) - 1
        self._members = {
            group: (inside, place[group.questions[inside]])
            for group in plan.groups
            if (inside := among[group.questions]).any()
        }
        self.block = max(16, _BLOCK_CELLS // (plan.cells + len(self.questions)))

    def draw(self, root: Floats, count: int, rng: np.random.Generator) -> tuple[Bools, dict[int, Ints]]:
        """Sheets (n_among, count) and the node states behind them, with `root` as the root's table."""
        states: dict[int, Ints] = {}
        for bucket in reversed(self._plan.buckets):
            table = root if bucket is self._plan.root else self._given[bucket]
            own = _draw_rows(
                table.reshape(bucket.kept_cells, -1), self._joint(bucket.kept, states), count, rng
            )
            for node in bucket.own[:0:-1]:
                own, states[node] = np.divmod(own, self._plan.sizes[node])
            if bucket.own:
                states[bucket.own[0]] = own
        sheets = np.empty((len(self.questions), count), dtype=np.bool_)
        for group, (inside, rows) in self._members.items():
            chance = group.correct[inside].take(self._joint(group.scope, states), axis=1)
            sheets[rows] = rng.random((len(rows), count)) < chance
        return sheets, states

    def _joint(self, scope: tuple[int, ...], states: dict[int, Ints]) -> Ints:
        index = states[scope[0]] if scope else np.zeros(1, dtype=np.int64)
        for node in scope[1:]:
            index = index * self._plan.sizes[node] + states[node]
        return index

    def weigh(self, sheets: Bools, roots: list[Floats]) -> Floats:
        """(len(roots), n_sheets): each sheet's probability under each table for the root.

        On a long sheet these share an unknown factor, so only their ratios mean anything.
        """
        if not self._members:
            return np.array([[root.sum()] * sheets.shape[1] for root in roots])
        rescale = len(self.questions) > _UNDERFLOW_QUESTIONS
        blocks = []
        for block in np.array_split(sheets, math.ceil(sheets.shape[1] / self.block), axis=1):
            factors = {
                group: _likelihood(group, inside, block[rows], rescale)[None]
                for group, (inside, rows) in self._members.items()
            }
            expectation = Expectation(self._plan, self._given, factors, rescale)
            blocks.append([expectation.total(root)[0] for root in roots])
        return np.concatenate(blocks, axis=1)


def _draw_rows(table: Floats, rows: Ints, count: int, rng: np.random.Generator) -> Ints:
    """A column for each draw, in proportion to its row of the table."""
    edges: Floats = table.cumsum(axis=1)
    edges /= edges[:, -1:]
    chance = rng.random(count)
    if len(table) == 1:
        return edges.ravel().searchsorted(chance, side="right")
    drawn: Ints = (edges.T[:-1].take(rows, axis=1) <= chance).sum(axis=0)
    return drawn


def _likelihood(group: Group, inside: Bools, sheets: Bools, rescale: bool) -> Floats:
    """(joint states, n_sheets): Pr(the group's answers | its parents)."""
    n_questions, n_sheets = sheets.shape
    if 2 << n_questions <= n_sheets:  # Cheaper to look up than to work out.
        table = _likelihood(group, inside, patterns(n_questions), rescale)
        numbers = (2.0 ** np.arange(n_questions) @ sheets).astype(np.int64)
        return table.take(numbers, axis=1)
    logs = np.concatenate([group.log_right[inside], group.log_wrong[inside]])
    total: Floats = logs.T @ np.concatenate([sheets, ~sheets]).astype(np.float64)
    if rescale:
        total -= total.max(axis=0)
    return np.exp(total, out=total)
