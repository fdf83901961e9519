"""Random networks for tests and benchmarks."""

from fractions import Fraction

import numpy as np

from cat_cli.model.network import Network, Node, NodeDecision, PassMark, Question


def any_network(rng, n_questions=8, *, mark=False, certainties=False, n_nodes=None):
    """Several states, several parents, a decision node anywhere, and the nodes in any order."""
    nodes = []
    for index in range(n_nodes or rng.integers(1, 6)):
        parents = _some(rng, nodes, 2)
        size = int(rng.integers(2, 4))
        table = rng.dirichlet(np.ones(size), size=[len(parent.states) for parent in parents])
        if certainties:
            table = np.where((rng.random(table.shape) < 0.3) & (table < 0.33), 0, table)
            table /= table.sum(axis=-1, keepdims=True)
        nodes.append(Node(f"N{index}", tuple("abc"[:size]), tuple(p.name for p in parents), table))
    questions = []
    for index in range(n_questions):
        parents = _some(rng, nodes, 3)
        correct = np.asarray(rng.random([len(parent.states) for parent in parents]))
        if certainties:
            correct = np.where(rng.random(correct.shape) < 0.3, np.round(correct * 2) / 2, correct)
        points = int(rng.integers(1, 4))
        questions.append(Question(f"Q{index}", tuple(p.name for p in parents), correct, points))
    node = nodes[rng.integers(len(nodes))]
    pass_states = tuple(rng.permutation(node.states)[: rng.integers(1, len(node.states))].tolist())
    decision = NodeDecision(node.name, pass_states, round(rng.uniform(0.3, 0.8), 2))
    if mark:
        decision = PassMark(Fraction(int(rng.integers(30, 80)), 100))
    shuffled = tuple(nodes[at] for at in rng.permutation(len(nodes)))
    return Network("random", decision, shuffled, tuple(questions))


def tree_network(rng, n_questions=12, n_skills=4, *, anywhere=False, mark=False):
    """Two-state skills under one decision, like a hand-built exam."""
    nodes = [Node("D", ("weak", "strong"), (), np.array([0.4, 0.6]))]
    for index in range(n_skills):
        low, high = rng.uniform(0.1, 0.35), rng.uniform(0.7, 0.95)
        parent = nodes[rng.integers(1 + index // 3)]
        table = np.array([[1 - low, low], [1 - high, high]])
        nodes.append(Node(f"S{index}", ("weak", "strong"), (parent.name,), table))
    skills = nodes if anywhere or not n_skills else nodes[1:]
    questions = tuple(
        Question(
            f"Q{index}",
            (skills[index % len(skills)].name,),
            np.array([rng.uniform(0.1, 0.4), rng.uniform(0.65, 0.95)]),
        )
        for index in range(n_questions)
    )
    decision = NodeDecision("D", ("strong",), 0.8)
    if anywhere:
        node = nodes[rng.integers(len(nodes))]
        decision = NodeDecision(node.name, (node.states[rng.integers(2)],), round(rng.uniform(0.3, 0.8), 2))
    return Network("tree", PassMark(Fraction(3, 5)) if mark else decision, tuple(nodes), questions)


def _some(rng, nodes, most):
    return [nodes[at] for at in rng.permutation(len(nodes))[: rng.integers(0, most + 1)]]
