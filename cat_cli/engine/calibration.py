"""Exact inference on any network, for a batch of answer sheets."""

from functools import cached_property, reduce

import numpy as np

from cat_cli.engine.contraction import sum_to
from cat_cli.engine.plan import LOG_ZERO, Bucket, Plan
from cat_cli.model.arrays import RIGHT, WRONG, Bools, Floats, Marks

_SHORT_ROW = 4


def _along_rows(operation: np.ufunc, rows: Floats) -> Floats:
    """Reduce the last axis to size 1. NumPy's own reduction is several times slower on a short one."""
    if 1 < rows.shape[-1] <= _SHORT_ROW:
        return np.asarray(reduce(operation, [rows[..., at : at + 1] for at in range(rows.shape[-1])]))
    return np.asarray(operation.reduce(rows, axis=-1, keepdims=True))


class Calibration:
    """The network given each sheet's answers: `Calibration(Plan(network), answers)`.

    Evidence goes up the buckets in logarithms, so that no number of answers underflows. What remains
    is a network without evidence: `given[bucket]` is Pr(own nodes | kept nodes, e), (n, *bucket.shape).
    """

    def __init__(self, plan: Plan, answers: Marks) -> None:
        self.plan = plan
        self.given: dict[Bucket, Floats] = {}
        n = len(answers)
        right, wrong = (answers == RIGHT).astype(np.float64), (answers == WRONG).astype(np.float64)
        sent: dict[Bucket, Floats] = {}
        for bucket in plan.buckets:
            total = np.empty((n, *bucket.shape))
            total[:] = bucket.log_table
            for group in bucket.groups:
                seen = (
                    right[:, group.questions] @ group.log_right + wrong[:, group.questions] @ group.log_wrong
                )
                total += seen.reshape(n, *group.shape)
            for child in bucket.children:
                total += sent.pop(child).reshape(n, *child.sent_shape)
            rows = total.reshape(n, bucket.kept_cells, -1)
            top = _along_rows(np.maximum, rows)
            rows -= top
            np.exp(rows, out=rows)
            mass = _along_rows(np.add, rows)
            rows /= mass
            self.given[bucket] = total
            sent[bucket] = top + np.log(mass)
        self.log_likelihood: Floats = sent[plan.root].reshape(n)

    @property
    def impossible(self) -> Bools:
        return self.log_likelihood < LOG_ZERO / 2

    @cached_property
    def joints(self) -> dict[Bucket, Floats]:
        """Pr(a bucket's nodes | e), (n, *bucket.shape)."""
        return self.spread(self.given[self.plan.root])

    def spread(self, root: Floats) -> dict[Bucket, Floats]:
        """Every bucket's joint table, given the root's."""
        joints = {self.plan.root: root}
        for bucket in reversed(self.plan.buckets):
            for child in bucket.children:
                kept = sum_to(joints[bucket], child.sent_shape).reshape(len(root), *child.kept_shape)
                joints[child] = self.given[child] * kept
        return joints

    def marginal(self, names: tuple[str, ...]) -> Floats:
        """(n, *their states), for one node, a node's parents and itself, or a question's parents."""
        nodes = self.plan.indices(names)
        bucket, scope = self.plan.home(nodes), self.plan.ordered(nodes)
        table = sum_to(self.joints[bucket], bucket.lay(scope))
        table = table.reshape(len(table), *(self.plan.sizes[node] for node in scope))
        return table.transpose(0, *(1 + scope.index(node) for node in nodes))

    def right(self, joints: dict[Bucket, Floats]) -> Floats:
        """(n, n_questions): the mass of `joints` on a right answer, were each question asked afresh."""
        n = len(self.log_likelihood)
        right = np.empty((n, len(self.plan.network.questions)))
        for group in self.plan.groups:
            parents = sum_to(joints[group.bucket], group.shape).reshape(n, -1)
            right[:, group.questions] = parents @ group.correct.T
        return right
