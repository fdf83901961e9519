"""A tree of two-state skills, hung from its decision node.

A subtree's answers reach the rest of the network only through their log-likelihood ratio between the
two states of its top skill. Siblings' ratios add, and an edge maps the sum monotonically.
"""

import math
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from cat_cli.engine.sheets import patterns
from cat_cli.model.arrays import RIGHT, UNASKED, WRONG, Floats, Ints, Marks
from cat_cli.model.network import Network, NodeDecision

_LEAF_QUESTIONS = 10  # A leaf lists all its ways to finish.
_FAN_OUT = 6
_MAX_DEPTH = 40  # The passes recurse.
_SATURATED = 600.0  # An edge maps all larger ratios to the same float.
_REVEALING_SPAN = 50.0
_FLAT_FROM = (12.0, 8.0, 5.0, 3.0)
_SMALLEST = 1e-12  # Ratios from tables nearer to 0 or 1 would stretch the grids too far.


@dataclass(frozen=True, eq=False)
class Ratios:
    """The distribution of a subtree's log-likelihood ratio once all its questions are answered."""

    values: Floats  # (m,), with the answers so far included.
    weights: Floats  # (2, m): Pr(value | the skill's state, the answers so far).
    observed: float  # The ratio of the answers so far alone.
    error: float = 0.0  # No way to finish has a true ratio further than this from its value,
    astray: float = 0.0  # except for some that have at most this chance together, in either state.


@dataclass(eq=False)
class Piece:
    """A leaf of questions or a sum of pieces, and the edge above it."""

    questions: Ints  # All those below.
    correct: Floats | None = None  # For a leaf: (n_questions, 2).
    children: tuple["Piece", ...] = ()
    edge: Floats | None = None  # Pr(own state | the state above), (2, 2). None within one skill.

    @cached_property
    def contraction(self) -> float:
        """The edge's steepest slope."""
        if self.edge is None:
            return 1.0
        (a, b), (c, d) = self.edge.tolist()
        return math.tanh(abs(math.log(a * d / (b * c))) / 4)

    @cached_property
    def _logs(self) -> tuple[Floats, Floats]:
        assert self.correct is not None
        return np.log1p(-self.correct), np.log(self.correct)

    @cached_property
    def span(self) -> float:
        """The width of the range of ratios below the edge."""
        if self.children:
            return sum(child.sent_span for child in self.children)
        wrong, right = self._logs
        return float(np.abs(np.diff(right - wrong)).sum())

    @property
    def sent_span(self) -> float:
        if self.edge is None:
            return self.span
        return min(self.span * self.contraction, 4 * math.atanh(self.contraction))

    def state(self, answers: Marks) -> tuple["Piece", bytes]:
        """All that the piece's ratios depend on. An answer changes it only for the pieces above."""
        return self, answers[self.questions].tobytes()

    def leaf_ratios(self, answers: Marks) -> Ratios:
        """One value for each of `patterns(the number unasked)`."""
        wrong, right = self._logs
        mine = answers[self.questions]
        seen = (mine == RIGHT) @ right + (mine == WRONG) @ wrong
        unasked = mine == UNASKED
        odds = (right - wrong)[unasked]
        logs = odds.T @ patterns(len(odds)) + (unasked @ wrong)[:, None]
        observed = float(seen[1] - seen[0])
        return Ratios(observed + logs[1] - logs[0], np.exp(logs), observed)

    def mixing(self, observed: float) -> tuple[Floats, float]:
        """Pr(own state | the state above, the answers so far), (2, 2); and their ratio above the edge."""
        if self.edge is None:
            return np.eye(2), observed
        (a, b), (c, d) = self.edge.tolist()
        odds = math.exp(min(observed, _SATURATED))
        first, second = a + b * odds, c + d * odds
        return np.array([[a / first, b * odds / first], [c / second, d * odds / second]]), math.log(
            second / first
        )

    def send(self, ratios: Ratios, allowance: float = 0.0) -> Ratios:
        """The same ways to finish, as seen from above the edge. `allowance` more may go astray."""
        if self.edge is None:
            return ratios
        (a, b), (c, d) = self.edge.tolist()
        odds = np.exp(np.minimum(ratios.values, _SATURATED))
        mixing, observed = self.mixing(ratios.observed)
        values = np.log((c + d * odds) / (a + b * odds))
        slope, astray = self._slope(ratios, allowance, math.log(a * c / (b * d)) / 2)
        return Ratios(values, mixing @ ratios.weights, observed, ratios.error * slope, ratios.astray + astray)

    def _slope(self, ratios: Ratios, allowance: float, steepest: float) -> tuple[float, float]:
        """The most that the edge scales an error by, and the chance that it does worse.

        Many questions on one skill all but reveal it, so their ratio ends where the edge is flat.
        """
        if ratios.error and self.span > _REVEALING_SPAN:
            distances, turn = np.abs(ratios.values - steepest), 2 * math.atanh(self.contraction)
            for flat_from in _FLAT_FROM:
                if (near := (ratios.weights @ (distances < flat_from + ratios.error)).max()) <= allowance:
                    return math.sinh(turn) / (math.cosh(turn) + math.cosh(flat_from)), max(float(near), 0.0)
        return self.contraction, 0.0


@dataclass(frozen=True, eq=False)
class Root:
    piece: Piece  # Always a sum, with no edge.
    log_odds: float  # Of the decision node's second state, before any answer.
    pass_state: int


def tree_shape(network: Network, decision: NodeDecision) -> Root | None:
    """None unless the network is such a tree, with no zero or one in its tables."""
    tables = [node.table for node in network.nodes] + [question.correct for question in network.questions]
    if (
        any(len(node.states) != 2 or len(node.parents) > 1 for node in network.nodes)
        or any(len(question.parents) > 1 for question in network.questions)
        or len(set(decision.pass_states)) != 1
        or (np.abs(np.concatenate([table.ravel() for table in tables]) - 0.5) > 0.5 - _SMALLEST).any()
    ):
        return None
    priors, depth = _priors(network)
    if depth > _MAX_DEPTH:
        return None
    edges: dict[str, dict[str, Floats]] = {node.name: {} for node in network.nodes}
    for node in network.nodes:
        for parent in node.parents:
            edges[parent][node.name] = node.table
            edges[node.name][parent] = node.table.T * priors[parent] / priors[node.name][:, None]  # Bayes.
    asked_of: dict[str, list[int]] = {node.name: [] for node in network.nodes}
    for index, question in enumerate(network.questions):
        for parent in question.parents:
            asked_of[parent].append(index)

    def pieces(name: str, above: str | None) -> list[Piece]:
        own = asked_of[name]
        runs = [own[at : at + _LEAF_QUESTIONS] for at in range(0, len(own), _LEAF_QUESTIONS)]
        found = [
            Piece(np.array(run), np.array([network.questions[at].correct for at in run])) for run in runs
        ]
        for below, edge in edges[name].items():
            if below != above and (parts := pieces(below, name)):
                found.append(parts[0] if len(parts) == 1 and parts[0].edge is None else _sum(parts))
                found[-1].edge = edge
        return found

    if not (top := pieces(decision.node, None)):
        return None
    first, second = priors[decision.node]
    pass_state = network.node(decision.node).states.index(decision.pass_states[0])
    return Root(_sum(top), math.log(second / first), pass_state)


def _priors(network: Network) -> tuple[dict[str, Floats], int]:
    priors = {node.name: node.table for node in network.nodes if not node.parents}
    depth = 0
    while len(priors) < len(network.nodes) and depth <= _MAX_DEPTH:
        depth += 1
        priors |= {
            node.name: priors[node.parents[0]] @ node.table
            for node in network.nodes
            if node.name not in priors and node.parents[0] in priors
        }
    return priors, depth


def _sum(parts: list[Piece]) -> Piece:
    """Wide sums become shallow trees, so that one answer redoes little of them."""
    if len(parts) > _FAN_OUT:
        size = math.ceil(len(parts) / math.ceil(len(parts) / _FAN_OUT))
        return _sum([_sum(parts[at : at + size]) for at in range(0, len(parts), size)])
    return Piece(np.concatenate([part.questions for part in parts]), children=tuple(parts))
