"""The order of variable elimination, as a tree of buckets. It costs nothing to know its size."""

import heapq
import math
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, field
from functools import cached_property

import numpy as np

from cat_cli.model.arrays import Floats, Ints
from cat_cli.model.limits import MAX_TABLE_CELLS
from cat_cli.model.network import Network, NodeDecision

Scope = tuple[int, ...]  # Node indices, always in the reverse order of elimination.
LOG_ZERO = -1e30  # Finite, so that 0 x log 0 is 0 and no NaN can arise.


class TooTangledError(Exception):
    """Eliminating this node needs a table past the limit."""


def safe_log(probabilities: Floats) -> Floats:
    return np.log(probabilities, out=np.full(probabilities.shape, LOG_ZERO), where=probabilities > 0)


@dataclass(eq=False)
class Group:
    """The questions that have the same parents."""

    scope: Scope
    questions: Ints
    correct: Floats  # (n_group_questions, joint states of the scope)
    bucket: "Bucket"
    shape: tuple[int, ...]  # The scope's sizes, laid along the bucket's axes.

    @cached_property
    def log_right(self) -> Floats:
        return safe_log(self.correct)

    @cached_property
    def log_wrong(self) -> Floats:
        return safe_log(1 - self.correct)


@dataclass(eq=False)
class Bucket:
    """Sums out its own nodes, and sends a table over the `kept` ones to its parent."""

    kept: Scope
    own: Scope
    sizes: list[int]  # Of every node in the network.
    children: list["Bucket"] = field(default_factory=list)
    groups: list[Group] = field(default_factory=list)
    log_table: Floats = field(default_factory=lambda: np.zeros(()))  # The node tables assigned here.
    sent_shape: tuple[int, ...] = ()  # The kept nodes' sizes, laid along the parent's axes.

    @cached_property
    def shape(self) -> tuple[int, ...]:
        return tuple(self.sizes[node] for node in self.kept + self.own)

    @cached_property
    def kept_cells(self) -> int:
        return math.prod(self.shape[: len(self.kept)])

    @cached_property
    def kept_shape(self) -> tuple[int, ...]:
        return self.lay(self.kept)

    def lay(self, scope: Scope) -> tuple[int, ...]:
        """The shape in which a table over `scope` broadcasts against this bucket's."""
        return tuple(self.sizes[node] if node in scope else 1 for node in self.kept + self.own)


class Plan:
    """Buckets with children before parents. The last is the root, and owns the decision node."""

    def __init__(self, network: Network) -> None:
        self.network = network
        self.sizes = [len(node.states) for node in network.nodes]
        families = [self.indices((*node.parents, node.name)) for node in network.nodes]
        parents = [self.indices(question.parents) for question in network.questions]
        decision = network.decision
        last = network.node_index[decision.node] if isinstance(decision, NodeDecision) else None
        eliminated = _eliminate(network, self.sizes, {*families, *parents}, last)
        self._rank = {node: rank for rank, node in enumerate(eliminated)}
        self._home: dict[int, Bucket] = {}
        self.buckets = self._link(eliminated, set(parents))
        self.root = self.buckets[-1]
        self.cells = sum(math.prod(bucket.shape) for bucket in self.buckets)
        if self.cells > MAX_TABLE_CELLS:
            largest = max(self.buckets, key=lambda bucket: math.prod(bucket.shape))
            raise TooTangledError(network.nodes[largest.own[0]].name)
        for node, family in zip(network.nodes, families, strict=True):
            bucket = self.home(family)
            table = self._sorted(node.table, family).reshape(bucket.lay(family))
            bucket.log_table = bucket.log_table + safe_log(table)
        self.groups = self._group(parents)
        self.question_cells = sum(group.correct.size for group in self.groups)
        # Only a question that is sure in some state can have an impossible answer.
        self.has_certainties = any(np.isin(group.correct, (0, 1)).any() for group in self.groups)

    def indices(self, names: tuple[str, ...]) -> Scope:
        return tuple(self.network.node_index[name] for name in names)

    def ordered(self, nodes: Iterable[int]) -> Scope:
        return tuple(sorted(nodes, key=self._rank.__getitem__, reverse=True))

    def home(self, nodes: Scope) -> Bucket:
        """A bucket that holds all of a node's family, or all of a question's parents."""
        return self._home[self.ordered(nodes)[-1]] if nodes else self.root

    def _sorted(self, table: Floats, axes: Scope) -> Floats:
        return table.transpose([axes.index(node) for node in self.ordered(axes)])

    def _link(self, eliminated: dict[int, set[int]], groups: set[Scope]) -> list[Bucket]:
        inputs = Counter(self.ordered(nodes)[-1] for nodes in (*groups, *eliminated.values()) if nodes)
        buckets = [Bucket((), (), self.sizes)]
        parent_of: dict[Bucket, Bucket] = {}
        for node in reversed(eliminated):
            kept = self.ordered(eliminated[node])
            parent = self._home[kept[-1]] if kept else buckets[0]
            # Nodes go together where nothing else comes in between their turns.
            if kept == parent.kept + parent.own and (not kept or inputs[kept[-1]] == 1):
                parent.own += (node,)
                self._home[node] = parent
            else:
                bucket = self._home[node] = Bucket(kept, (node,), self.sizes)
                parent_of[bucket] = parent
                buckets.append(bucket)
        for bucket, parent in parent_of.items():
            parent.children.append(bucket)
            bucket.sent_shape = parent.lay(bucket.kept)
        return buckets[::-1]

    def _group(self, parents: list[Scope]) -> list[Group]:
        members: dict[Scope, list[int]] = {}
        for index, nodes in enumerate(parents):
            members.setdefault(self.ordered(nodes), []).append(index)
        groups = []
        for scope, indices in members.items():
            tables = [self._sorted(self.network.questions[at].correct, parents[at]).ravel() for at in indices]
            bucket = self.home(scope)
            groups.append(Group(scope, np.array(indices), np.array(tables), bucket, bucket.lay(scope)))
            bucket.groups.append(groups[-1])
        return groups


def _eliminate(
    network: Network, sizes: list[int], scopes: set[Scope], last: int | None
) -> dict[int, set[int]]:
    """Each node's neighbours at its turn, taking the node with the smallest table first."""
    neighbours: list[set[int]] = [set() for _ in sizes]
    for scope in scopes:
        for node in scope:
            neighbours[node].update(other for other in scope if other != node)

    def entry(node: int) -> tuple[bool, int, int]:
        return node == last, sizes[node] * math.prod(sizes[other] for other in neighbours[node]), node

    queue = sorted(map(entry, range(len(sizes))))
    eliminated: dict[int, set[int]] = {}
    while queue:
        _, cells, node = turn = heapq.heappop(queue)
        if node in eliminated or turn != entry(node):
            continue
        if cells > MAX_TABLE_CELLS:
            raise TooTangledError(network.nodes[node].name)
        eliminated[node] = neighbours[node]
        for other in neighbours[node]:
            neighbours[other] = (neighbours[other] | neighbours[node]) - {node, other}
            heapq.heappush(queue, entry(other))
    return eliminated
