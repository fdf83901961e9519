"""A threshold on a node's posterior. The SDP comes from the best method for the network."""

from collections.abc import Iterator
from functools import cached_property
from typing import Protocol

import numpy as np

from cat_cli.engine.cache import Cache
from cat_cli.engine.case import Case, Prospect
from cat_cli.engine.enumeration import MAX_UNASKED, Enumeration
from cat_cli.engine.outlook import Forecast, Outlook
from cat_cli.engine.plan import Plan
from cat_cli.engine.sampling import Sampling
from cat_cli.engine.sdp import MethodName, Sdp, Sdps
from cat_cli.engine.tree import Tree
from cat_cli.engine.tree_shape import tree_shape
from cat_cli.model.arrays import Bools, Floats, Ints, Marks
from cat_cli.model.network import NodeDecision


class Method(Protocol):
    def refinements(self, case: Case) -> Iterator[Sdp]:
        """Ever narrower intervals, until the work allowed for a stop check is spent."""

    def finest(self, case: Case) -> Sdp:
        """The SDP as `explain` gives it."""

    def prospect(self, case: Case) -> Prospect: ...


class Methods:
    """Picks the method, and remembers results: candidates often reach the same state."""

    def __init__(self, plan: Plan, decision: NodeDecision) -> None:
        node = plan.network.node(decision.node)
        shape = plan.root.lay(plan.indices((decision.node,)))
        passing = np.isin(node.states, decision.pass_states).reshape(shape)
        self.events = [~passing, passing]  # Masks on the root bucket.
        self._enumeration = Enumeration()
        root = tree_shape(plan.network, decision)
        self._general: Method = Sampling(plan) if root is None else Tree(root, decision.threshold)
        self.name: MethodName = "sampled" if root is None else "bounded"
        # A tree's exact SDP is quicker than listing the sheets; only its gains need the list.
        self._few: Method = self._enumeration if root is None else self._general
        size = len(plan.network.questions)  # Not through `self`: a cycle would keep the caches alive.
        self._sdps: Cache[Sdp] = Cache(16, lambda _: size)
        self._prospects: Cache[Prospect] = Cache(32, lambda _: 9 * size)

    def sdp(self, case: Case, thresholds: tuple[float, ...] | None) -> Sdp:
        if case.n_unasked == 0:
            return Sdp.exact(1.0)
        method = self._few if case.n_unasked <= MAX_UNASKED else self._general
        if thresholds is None:
            return method.finest(case)
        return self._sdps.get((case.key, thresholds), lambda: _decide(method.refinements(case), thresholds))

    def prospect(self, case: Case) -> Prospect:
        method = self._enumeration if case.n_unasked <= MAX_UNASKED else self._general
        return self._prospects.get(case.key, lambda: method.prospect(case))


def _decide(refinements: Iterator[Sdp], thresholds: tuple[float, ...]) -> Sdp:
    sdp = next(refinements)
    while any(map(sdp.undecided, thresholds)) and (finer := next(refinements, None)):
        sdp = finer.within(sdp)
    return sdp


class NodeOutlook(Outlook):
    def __init__(self, plan: Plan, answers: Marks, methods: Methods) -> None:
        super().__init__(plan, answers)
        self._methods = methods

    def following(self, answers: Marks, rows: Ints, questions: Ints) -> "NodeOutlook":
        return NodeOutlook(self.plan, answers, self._methods)

    @cached_property
    def _roots(self) -> list[Floats]:
        """The root's table jointly with the fail event, and with the pass event."""
        return [self.calibration.given[self.plan.root] * event for event in self._methods.events]

    @cached_property
    def posterior(self) -> Floats:
        mass: Floats = self._roots[1].reshape(len(self.answers), -1).sum(axis=1)
        return np.minimum(mass, 1.0)

    @cached_property
    def right_and_pass(self) -> Floats:
        return self.calibration.right(self.calibration.spread(self._roots[1]))

    def sdp(self, rows: Ints, thresholds: Floats | None) -> Sdps:
        if thresholds is None:
            return Sdps.of([self._methods.sdp(self._case(row), None) for row in rows.tolist()])
        watched = zip(rows.tolist(), map(tuple, thresholds.tolist()), strict=True)
        return Sdps.of([self._methods.sdp(self._case(row), levels) for row, levels in watched])

    def forecast(self, rows: Ints) -> Forecast:
        prospects = [self._methods.prospect(self._case(row)) for row in rows.tolist()]
        return Forecast(*(np.array(column) for column in zip(*prospects, strict=True)))

    def endings(self, row: int, sheets: Bools) -> Floats:
        return self.remainder(row).weigh(sheets, self._case(row).roots)

    def _case(self, row: int) -> Case:
        return Case(self, row, [root[row : row + 1] for root in self._roots])
