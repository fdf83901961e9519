"""The E step on any network: how many candidates are expected in each cell of each table."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from cat_cli.engine.calibration import Calibration
from cat_cli.engine.cost import checked_plan
from cat_cli.engine.plan import Plan
from cat_cli.model.arrays import RIGHT, WRONG, Floats, Ints, Marks
from cat_cli.model.network import Network

_CELLS_AT_ONCE = 1 << 21


@dataclass(frozen=True)
class Counts:
    log_likelihood: float
    nodes: list[Floats]  # Shaped like each node's table.
    questions: list[Floats]  # (*parents' states, 2): wrong answers, then right ones.


def log_likelihood(network: Network, marks: Marks) -> float:
    plan = checked_plan(network)
    return sum(float(Calibration(plan, marks[rows]).log_likelihood.sum()) for rows in _chunks(plan, marks))


class Counter:
    """Counts for any network with the same structure as the one it was made for."""

    def __init__(self, network: Network, marks: Marks) -> None:
        plan, self._marks = checked_plan(network), marks
        self._nodes = [_place(plan, (*node.parents, node.name)) for node in network.nodes]
        self._questions = [_place(plan, question.parents) for question in network.questions]
        homes = np.array([home for home, _ in self._questions])
        self._members = [np.flatnonzero(homes == home) for home in range(len(plan.buckets))]

    def count(self, network: Network) -> Counts:
        plan, total = Plan(network), 0.0
        # Per bucket, (1 + 2 x its questions, its cells): everyone, then who was wrong, then who was right.
        sums: list[Floats] = [np.zeros(()) for _ in plan.buckets]
        for rows in _chunks(plan, self._marks):
            marks = self._marks[rows]
            calibration = Calibration(plan, marks)
            total += float(calibration.log_likelihood.sum())
            for home, (bucket, members) in enumerate(zip(plan.buckets, self._members, strict=True)):
                own = marks.T[members]
                who = np.vstack([np.ones(len(marks)), own == WRONG, own == RIGHT])
                sums[home] = sums[home] + who @ calibration.joints[bucket].reshape(len(marks), -1)
        nodes: list[Floats] = [
            _gathered(cells, sums[home][0]).reshape(node.table.shape)
            for node, (home, cells) in zip(network.nodes, self._nodes, strict=True)
        ]
        questions = []
        for at, (question, (home, cells)) in enumerate(zip(network.questions, self._questions, strict=True)):
            members = self._members[home]
            both = sums[home][1 + np.searchsorted(members, at) :: len(members)]
            counts = np.stack([_gathered(cells, row) for row in both], axis=1)
            questions.append(counts.reshape(*question.correct.shape, 2))
        return Counts(total, nodes, questions)


def _place(plan: Plan, names: tuple[str, ...]) -> tuple[int, Ints]:
    """The bucket that holds these nodes, and for each of its cells, the cell of a table over them."""
    nodes = plan.indices(names)
    bucket = plan.home(nodes)
    cells = np.zeros(bucket.shape, dtype=np.int64)
    for node in nodes:
        cells = cells * plan.sizes[node] + np.arange(plan.sizes[node]).reshape(bucket.lay((node,)))
    return plan.buckets.index(bucket), cells.ravel()


def _gathered(cells: Ints, counts: Floats) -> Floats:
    return np.asarray(np.bincount(cells, counts), dtype=np.float64)


def _chunks(plan: Plan, marks: Marks) -> Iterator[slice]:
    size = max(1, _CELLS_AT_ONCE // (plan.cells + marks.shape[1]))
    return (slice(start, start + size) for start in range(0, len(marks), size))
