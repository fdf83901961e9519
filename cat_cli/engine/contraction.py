"""Expectations over the skills, for many columns at once: answer sheets, or frequencies.

Tables here are (n_candidates, *a bucket's axes, n_columns), with size 1 on an axis they ignore.
"""

import math
from collections.abc import Iterator, Mapping
from functools import reduce
from operator import le
from typing import Any

import numpy as np
from numpy.typing import NDArray

from cat_cli.engine.plan import Bucket, Group, Plan
from cat_cli.model.arrays import Floats

Table = NDArray[Any]  # Real or complex.


def sum_to(table: Table, shape: tuple[int, ...]) -> Table:
    """Sum over the bucket axes on which `shape` is 1."""
    axes = tuple(axis for axis, size in enumerate(shape, start=1) if size < table.shape[axis])
    return table.sum(axis=axes, keepdims=True) if axes else table


class Expectation:
    """E[the product of the groups' factors], by one pass up the buckets.

    given: as in `Calibration`. factors: (n, the group's joint states, n_columns); a missing one is 1.
    With `rescale`, each column comes out times some positive number, and cannot underflow.
    """

    def __init__(
        self,
        plan: Plan,
        given: Mapping[Bucket, Floats],
        factors: Mapping[Group, Table],
        rescale: bool = False,
    ) -> None:
        self._plan, self._given, self._rescale = plan, given, rescale
        self._inputs: dict[Bucket | Group, Table] = {
            group: factor.reshape(len(factor), *group.shape, -1) for group, factor in factors.items()
        }
        self._products: dict[Bucket, Table] = {}
        for bucket in plan.buckets:
            sources: list[Bucket | Group] = [*bucket.groups, *bucket.children]
            tables = sorted((self._inputs[key] for key in sources if key in self._inputs), key=np.size)
            if not tables:
                continue
            product = self._products[bucket] = self._product(tables)
            if bucket is not plan.root:
                sent = _contract(given[bucket], product, len(bucket.kept))
                self._inputs[bucket] = sent.reshape(len(sent), *bucket.sent_shape, -1)

    def _product(self, tables: list[Table]) -> Table:
        """Smallest first, each into the next that covers its axes: few products are then full size."""
        uncovered = []
        for at, table in enumerate(tables):
            for later in range(at + 1, len(tables)):
                if all(map(le, table.shape, tables[later].shape)):
                    tables[later] = self._multiply(table, tables[later])
                    break
            else:
                uncovered.append(table)
        return reduce(self._multiply, uncovered)

    def _multiply(self, first: Table, second: Table) -> Table:
        product: Table = first * second
        if self._rescale:
            product /= product.max(axis=tuple(range(1, product.ndim - 1)), keepdims=True)
        return product

    def total(self, root: Floats) -> Table:
        """(n, n_columns), with `root` as the root bucket's table."""
        return _contract(root, self._products[self._plan.root], 0).reshape(len(root), -1)

    def by_group(self, weights: Table) -> Iterator[tuple[Group, Table]]:
        """The total times `weights` (n, n_columns), split by each group's joint states."""
        n, columns = weights.shape
        outside = {self._plan.root: weights}
        for bucket in reversed(self._products):
            around = self._given[bucket][..., None] * outside.pop(bucket).reshape(n, *bucket.kept_shape, -1)
            product = self._products[bucket]
            around = sum_to(around, product.shape[1:-1])
            groups = [group for group in bucket.groups if group in self._inputs]
            children = [child for child in bucket.children if child in self._inputs]
            if children:
                known = reduce(np.multiply, (self._inputs[group] for group in groups), around)
                others = all_but_one([self._inputs[child] for child in children], known)
                for child, rest in zip(children, others, strict=True):
                    outside[child] = sum_to(rest, child.sent_shape)
            whole = around * product if groups else around
            for group in groups:
                yield group, sum_to(whole, group.shape).reshape(n, -1, columns)


def all_but_one(tables: list[Table], common: Table) -> Iterator[Table]:
    """For each table, `common` times all the others. It never divides, since a table may hold zeros."""
    after = [common]
    for table in tables[:0:-1]:
        after.append(after[-1] * table)
    before = None
    for table in tables:
        yield after.pop() if before is None else after.pop() * before
        if after:
            before = table if before is None else before * table


def _contract(given: Floats, product: Table, n_kept: int) -> Table:
    """Sum given x product over the bucket's own axes, as one stack of matrix products."""
    n, sizes = len(given), product.shape[1:-1]
    given = sum_to(given, (*given.shape[1 : n_kept + 1], *sizes[n_kept:]))
    kept = range(1, n_kept + 1)
    order = [0, *sorted(kept, key=lambda axis: product.shape[axis] == 1)]  # Shared axes first.
    left = given.transpose(*order, *range(n_kept + 1, given.ndim))
    shared, own = math.prod(sizes[:n_kept]), math.prod(sizes[n_kept:])
    right = np.ascontiguousarray(product).reshape(n, shared, own, -1).view(np.float64)
    result = (left.reshape(n, shared, -1, own) @ right).view(product.dtype)
    restore = sorted(range(n_kept + 1), key=order.__getitem__)
    unsorted: Table = result.reshape(*left.shape[: n_kept + 1], -1).transpose(*restore, n_kept + 1)
    return unsorted
