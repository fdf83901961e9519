"""What a finished exam says about each skill, so that a report needs only the record."""

from collections.abc import Mapping, Sequence

import numpy as np

from cat_cli.engine.engine import Engine
from cat_cli.exam.record import Answered, Skill
from cat_cli.model.arrays import RIGHT, UNASKED, Floats

CONTRAST_STATES = ("minus", "plus")  # Of the nodes that `fit` finds by itself. Neither is the better.
_PROBES = 20  # Questions enough to tell a node's strong states from its weak ones.


def skill_profile(engine: Engine, given: Sequence[Answered]) -> tuple[Skill, ...]:
    """Each skill's posterior after the answers that the candidate really gave."""
    network = engine.network
    marks = {network.question_index[answer.id]: answer.correct for answer in given}
    sheet = np.full((1, len(network.ids)), UNASKED, dtype=np.int8)
    sheet[0, list(marks)] = list(marks.values())
    posteriors = engine.beliefs(sheet).node_marginals()
    nodes = [node for node in network.nodes if node.states != CONTRAST_STATES]
    under = {node.name: network.questions_under(node.name) for node in nodes}
    asked = {name: [marks[q] for q in questions if q in marks] for name, questions in under.items()}
    # Files list states in any order. Where no levels say which is higher, the questions do.
    unranked = [node.name for node in nodes if asked[node.name] and node.levels is None]
    ease = _ease(engine, {name: under[name][:: -(-len(under[name]) // _PROBES)] for name in unranked})
    skills = []
    for node in nodes:
        order = np.argsort(ease.get(node.name, node.scale).round(9), kind="stable")
        states = tuple(node.states[state] for state in order)
        posterior = tuple(posteriors[node.name][0, order].tolist())
        skills.append(Skill(node.name, states, posterior, len(asked[node.name]), sum(asked[node.name])))
    return tuple(skills)


def _ease(engine: Engine, probes: Mapping[str, Sequence[int]]) -> dict[str, Floats]:
    """In each state of each node, how many of its probes are expected to be answered right.

    By Bayes' rule, Pr(right | state) = Pr(state | right) Pr(right) / Pr(state).
    """
    blank = np.full((1, len(engine.network.ids)), UNASKED, dtype=np.int8)
    before = engine.beliefs(blank)
    chance, priors = before.right[0], before.node_marginals()
    possible = sorted({q for questions in probes.values() for q in questions if chance[q] > 0})
    joint = {name: np.zeros_like(priors[name][0]) for name in probes}
    for start in range(0, len(possible), engine.batch_size):
        batch = np.array(possible[start : start + engine.batch_size])
        sheets = blank.repeat(len(batch), axis=0)
        sheets[np.arange(len(batch)), batch] = RIGHT
        if_right = engine.beliefs(sheets).node_marginals()
        for name, questions in probes.items():
            joint[name] += (chance[batch] * np.isin(batch, questions)) @ if_right[name]
    return {name: joint[name] / np.maximum(priors[name][0], np.finfo(float).tiny) for name in probes}
