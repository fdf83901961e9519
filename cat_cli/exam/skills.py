"""What a finished exam says about each skill, so that a report needs only the record."""

from collections.abc import Sequence

import numpy as np

from cat_cli.engine.engine import Engine
from cat_cli.exam.record import Answered, Skill
from cat_cli.model.arrays import RIGHT, UNASKED


def skill_profile(engine: Engine, given: Sequence[Answered]) -> tuple[Skill, ...]:
    """Each node's posterior after the answers that the candidate really gave."""
    network = engine.network
    marks = {network.question_index[answer.id]: answer.correct for answer in given}
    sheets = np.full((2, len(network.ids)), UNASKED, dtype=np.int8)  # Before any answer, and after them all.
    sheets[1, list(marks)] = list(marks.values())
    beliefs = engine.beliefs(sheets)
    marginals = beliefs.node_marginals()
    under = {
        node.name: [q for q in network.questions_under(node.name) if q in marks] for node in network.nodes
    }

    # Files list states in either order, so rank them by the chance of a right answer in each. By Bayes'
    # rule, that is Pr(state | right) Pr(right) / Pr(state).
    chance = beliefs.right[0]
    success = {node.name: np.zeros(len(node.states)) for node in network.nodes}
    possible = [q for q in marks if chance[q] > 0]
    for start in range(0, len(possible), engine.batch_size):
        batch = np.array(possible[start : start + engine.batch_size])
        probes = np.full((len(batch), len(network.ids)), UNASKED, dtype=np.int8)
        probes[np.arange(len(batch)), batch] = RIGHT
        for name, if_right in engine.beliefs(probes).node_marginals().items():
            success[name] += (chance[batch] * np.isin(batch, under[name])) @ if_right

    skills = []
    for node in network.nodes:
        prior, posterior = marginals[node.name]
        ease = np.divide(success[node.name], prior, out=np.zeros_like(prior), where=prior > 0)
        order = np.argsort(ease.round(9), kind="stable")
        asked = under[node.name]
        states = tuple(node.states[state] for state in order)
        skills.append(
            Skill(
                node.name, states, tuple(posterior[order].tolist()), len(asked), sum(marks[q] for q in asked)
            )
        )
    return tuple(skills)
