"""The one step that live exams, resumed exams and studies all take. A live exam is a batch of one."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache, cached_property, partial

import numpy as np
from numpy.typing import NDArray

from cat_cli.engine.beliefs import Beliefs
from cat_cli.engine.engine import Engine
from cat_cli.engine.sdp import Sdps, reaches
from cat_cli.errors import InputError
from cat_cli.model.arrays import UNASKED, Bools, Floats, Ints, Marks
from cat_cli.model.network import Network
from cat_cli.rules.chance import Seeds, sitting_seed, uniforms
from cat_cli.rules.controls import Controls, control_problems
from cat_cli.rules.planning import Policy
from cat_cli.rules.selectors import SELECTORS
from cat_cli.rules.turn import Turn, one_of_the_best

__all__ = ["Exam", "ExamState", "sitting_seed"]


class Exam:
    """A network and its settings, ready to give."""

    def __init__(self, network: Network) -> None:
        if problems := network.settings.problems() or control_problems(network):
            raise InputError("\n".join(f"{problem}. {mend}." for _, problem, mend in problems))
        self.network, self.settings = network, network.settings
        self.engine = Engine(network)
        self.controls = Controls(network)
        self.policy = cache(partial(Policy, self.engine, self.controls, self.settings.sdp_threshold))

    def start(
        self, seeds: Sequence[int] | Ints, available: Bools | None = None, answers: Marks | None = None
    ) -> "ExamState":
        """One sitting per seed (0 to 2^64 - 1). Only `available` (n, n_questions) questions are asked."""
        shape = (len(seeds), len(self.network.questions))
        return ExamState(
            self,
            self.engine.beliefs(np.full(shape, UNASKED, dtype=np.int8) if answers is None else answers),
            np.array(seeds, dtype=np.uint64),
            np.ones(shape, dtype=np.bool_) if available is None else available,
        )


@dataclass(frozen=True, eq=False)
class ExamState:
    """Sittings after some answers. Everything is worked out on demand, so that advancing is cheap."""

    exam: Exam
    beliefs: Beliefs
    seeds: Seeds
    available: Bools

    @cached_property
    def answers(self) -> Marks:
        return self.beliefs.answers

    @cached_property
    def _done(self) -> Bools:
        return np.asarray(self.answers != UNASKED)

    @cached_property
    def asked(self) -> Ints:
        return np.asarray(self._done.sum(axis=1))

    @cached_property
    def eligible(self) -> Bools:
        return self.exam.controls.eligible(self._done, self.available)

    @cached_property
    def may_stop(self) -> Bools:
        """Whether the minimum length and the examiner's quotas are met."""
        return self.exam.controls.may_stop(self._done)

    @cached_property
    def ending(self) -> NDArray[np.str_]:
        """Why a sitting cannot go on, whatever its SDP; empty if it can."""
        longest, size = self.exam.controls.longest, self.answers.shape[1]
        at_most = (self.asked >= longest) & (longest < size)
        return np.select([at_most, ~self.eligible.any(axis=1)], ["max_questions", "exhausted"], "")

    @cached_property
    def _sdp(self) -> Sdps:
        return self.beliefs.sdp(np.full((len(self.seeds), 1), self.exam.settings.sdp_threshold))

    def sdp(self) -> Sdps:
        """As precise as the stop check needed."""
        return self._sdp

    def settles(self, sdp: Sdps, thresholds: Floats) -> Bools:
        """(n, n_thresholds): whether each sitting would stop here, at each SDP threshold."""
        return self.may_stop[:, None] & reaches(sdp.low[:, None], thresholds)

    @property
    def settled(self) -> Bools:
        if not self.may_stop.any():
            return self.may_stop
        return self.settles(self.sdp(), np.array([self.exam.settings.sdp_threshold]))[:, 0]

    @property
    def stop(self) -> NDArray[np.str_]:
        """One of "sdp", "max_questions" or "exhausted"; empty while the sitting goes on."""
        return np.where(self.settled, "sdp", self.ending)

    def choose(self, rule: str | None = None) -> Ints:
        """Each sitting's next question, by the exam's rule unless another is named. One must be eligible."""
        settings, controls = self.exam.settings, self.exam.controls
        rule = rule or settings.select
        keys = SELECTORS[rule](self._turn())
        chance = np.zeros(len(self.seeds))
        if settings.choose_among > 1 and rule != "random":
            chance = uniforms(self.seeds, 1, self.asked.max() + 1)[np.arange(len(chance)), self.asked]
        among = self.eligible.copy()
        while True:
            chosen = one_of_the_best(keys, among, settings.choose_among, chance)
            spoiled = controls.dead_ends(self._done, self.available, chosen) & (among.sum(axis=1) > 1)
            if not spoiled.any():
                return chosen
            among[spoiled, chosen[spoiled]] = False

    def _turn(self) -> Turn:
        exam = self.exam
        return Turn(
            self.beliefs,
            self.available,
            self.eligible,
            self.seeds,
            exam.controls,
            exam.settings.sdp_threshold,
            exam.policy,
        )

    def advance(self, questions: Sequence[int] | Ints, correct: Sequence[bool] | Bools) -> "ExamState":
        """Raises ImpossibleAnswerError if the network rules an answer out."""
        beliefs = self.beliefs.after(
            np.asarray(questions, dtype=np.int64), np.asarray(correct, dtype=np.bool_)
        )
        return ExamState(self.exam, beliefs, self.seeds, self.available)

    def take(self, rows: Ints | Bools) -> "ExamState":
        return ExamState(self.exam, self.beliefs.take(rows), self.seeds[rows], self.available[rows])
