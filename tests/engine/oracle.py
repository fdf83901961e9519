"""The definitions, applied to the full joint table. It shares no code with the engine."""

import itertools
import math
from fractions import Fraction
from functools import cache

import numpy as np

from cat_cli.model.network import PassMark


class Oracle:
    """Answers are tuples of 1, 0 and -1 (unasked), in the network's order."""

    def __init__(self, network):
        self.network = network
        self.threshold = network.decision.threshold
        size = len(network.questions)
        self.joint = np.zeros((2,) * size + (2,))  # Every answer, then the pass event.
        names = [node.name for node in network.nodes]
        for values in itertools.product(*(range(len(node.states)) for node in network.nodes)):
            state = dict(zip(names, values, strict=True))
            table = np.array(
                math.prod(n.table[tuple(state[p] for p in (*n.parents, n.name))] for n in network.nodes)
            )
            for question in network.questions:
                right = question.correct[tuple(state[parent] for parent in question.parents)]
                table = np.multiply.outer(table, [1 - right, right])
            self.joint[..., self._event(state)] += table
        if isinstance(network.decision, PassMark):
            points = [question.points for question in network.questions]
            for sheet in itertools.product((0, 1), repeat=size):
                if Fraction(int(np.dot(sheet, points)), sum(points)) >= network.decision.share:
                    self.joint[sheet] = self.joint[sheet][::-1].copy()
        mass = self.joint.sum(axis=-1)
        self.final = mass * (self.joint[..., 1] >= (self.threshold - 1e-9) * mass)
        self.mass = cache(self.mass)
        self.sdp = cache(self.sdp)

    def _event(self, state):
        decision = self.network.decision
        if isinstance(decision, PassMark):
            return 0
        return int(self.network.node(decision.node).states[state[decision.node]] in decision.pass_states)

    @staticmethod
    def _where(answers):
        return tuple(slice(None) if answer < 0 else answer for answer in answers)

    def mass(self, answers):
        return self.joint[self._where(answers)].sum()

    def posterior(self, answers):
        return self.joint[self._where(answers)][..., 1].sum() / self.mass(answers)

    def final_pass(self, answers):
        return self.final[self._where(answers)].sum() / self.mass(answers)

    def sdp(self, answers):
        final = self.final_pass(answers)
        return final if self.posterior(answers) >= self.threshold - 1e-9 else 1 - final

    def outcomes(self, answers, questions):
        """(chance, answers after) for each possible way to answer some more questions."""
        for marks in itertools.product((0, 1), repeat=len(questions)):
            more = dict(zip(questions, marks, strict=True))
            after = tuple(more.get(at, answer) for at, answer in enumerate(answers))
            if self.mass(after) > 0:
                yield self.mass(after) / self.mass(answers), after

    def expected(self, value, answers, questions):
        return sum(chance * value(after) for chance, after in self.outcomes(answers, questions))

    def sdp_gain(self, answers, question):
        return self.expected(self.sdp, answers, [question]) - self.sdp(answers)

    def information_gain(self, answers, question):
        def entropy(state):
            p = self.posterior(state)
            return -sum(x * math.log2(x) for x in (p, 1 - p) if x > 0)

        return entropy(answers) - self.expected(entropy, answers, [question])

    def margin(self, answers, question):
        return self.expected(lambda after: abs(2 * self.posterior(after) - 1), answers, [question])

    def possible_sheet(self, rng):
        mass = self.joint.sum(axis=-1)
        return np.array(np.unravel_index(rng.choice(mass.size, p=mass.ravel() / mass.sum()), mass.shape))

    def possible_answers(self, rng, asked=0.3):
        sheet = self.possible_sheet(rng)
        return tuple(np.where(rng.random(len(sheet)) < asked, sheet, -1).tolist())
