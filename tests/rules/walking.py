"""Slow and plain ways to walk an exam, for tests and benchmarks."""

import itertools
from dataclasses import replace
from functools import cache

import numpy as np

from cat_cli.exam.step import Exam
from cat_cli.studies.replay import replay


def with_settings(network, **settings):
    return replace(network, settings=replace(network.settings, **settings))


def sit(network, sheet, seed=0):
    """A live exam: the questions asked, and the last state."""
    state, asked = Exam(network).start([seed]), []
    while not state.stop[0]:
        asked.append(int(state.choose()[0]))
        state = state.advance(asked[-1:], [sheet[asked[-1]] == 1])
    return asked, state


def expected_length(network, oracle):
    """Exactly: every possible sheet is replayed, and weighed by its probability."""
    sheets = np.array(list(itertools.product((0, 1), repeat=len(network.ids))), dtype=np.int8)
    chances = oracle.joint.sum(axis=-1).ravel()
    walks = replay(network, sheets[chances > 0], range(np.count_nonzero(chances)), jobs=1)
    return float(walks.lengths[:, 0] @ chances[chances > 0])


def optimal_length(oracle, threshold, shortest=0):
    """The least expected length of any policy, by plain recursion."""
    size = len(oracle.network.ids)

    @cache
    def cost(answers):
        unasked = [at for at, answer in enumerate(answers) if answer < 0]
        if not unasked or (size - len(unasked) >= shortest and oracle.sdp(answers) >= threshold - 1e-9):
            return 0.0
        return 1 + min(oracle.expected(cost, answers, [question]) for question in unasked)

    return cost((-1,) * size)
