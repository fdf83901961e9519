"""Candidates drawn from a network."""

from collections.abc import Mapping
from graphlib import TopologicalSorter

import numpy as np

from cat_cli.errors import InputError
from cat_cli.model.arrays import Bools, Floats, Ints
from cat_cli.model.limits import MAX_CANDIDATES, MAX_SIMULATED_ANSWERS
from cat_cli.model.network import Network, PassMark
from cat_cli.model.responses import Responses

_DRAWS_AT_ONCE = 1 << 21


def simulate(network: Network, n: int, seed: int) -> Responses:
    """`n` whole answer sheets, labelled with the true state. A larger cohort starts with the smaller one.

    The true state is the decision node's, or with a pass mark whether the sheet reaches it.
    """
    most = min(MAX_CANDIDATES, MAX_SIMULATED_ANSWERS // len(network.questions))
    if not 1 <= n <= most:
        raise InputError(f"cannot simulate {n:,} candidates on this exam. Give a number from 1 to {most:,}.")
    generator = np.random.default_rng(seed)
    width = len(network.nodes) + len(network.questions)
    marks = np.empty((n, len(network.questions)), dtype=np.int8)
    competent = np.empty(n, dtype=np.int8)
    size = _DRAWS_AT_ONCE // width
    for start in range(0, n, size):
        rows = slice(start, start + size)
        marks[rows], competent[rows] = _draw(network, generator.random((min(size, n - start), width)).T)
    names = tuple(f"sim{number}" for number in range(1, n + 1))
    return Responses(names, network.ids, marks, competent, source="simulated responses")


def _draw(network: Network, uniform: Floats) -> tuple[Bools, Bools]:
    """uniform: (n_nodes + n_questions, n). Returns the answers (n, n_questions) and the true states (n,)."""
    states: dict[str, Ints] = {}
    for name in TopologicalSorter({node.name: node.parents for node in network.nodes}).static_order():
        node = network.node(name)
        cumulative = node.table.cumsum(axis=-1)
        edges = _rows(cumulative[..., :-1] / cumulative[..., -1:], node.parents, states)
        states[name] = (uniform[network.node_index[name], :, None] >= edges).sum(axis=1)
    draws = zip(network.questions, uniform[len(network.nodes) :], strict=True)
    right = np.column_stack([draw < _rows(asked.correct, asked.parents, states) for asked, draw in draws])
    decision = network.decision
    if isinstance(decision, PassMark):
        return right, right @ network.points >= decision.needed(int(network.points.sum()))
    passing = np.array([state in decision.pass_states for state in network.node(decision.node).states])
    return right, passing[states[decision.node]]


def _rows(table: Floats, parents: tuple[str, ...], states: Mapping[str, Ints]) -> Floats:
    return table[tuple(states[parent] for parent in parents)]
