"""A cohort's exams under one selection rule, with no walk taken twice."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from cat_cli.engine.verdict import passes
from cat_cli.exam.step import sitting_seed
from cat_cli.model.arrays import Bools, Floats, Ints
from cat_cli.model.network import Network
from cat_cli.model.settings import Settings
from cat_cli.studies.cohort import Cohort
from cat_cli.studies.replay import Progress, replay
from cat_cli.studies.walks import Walks


@dataclass(frozen=True, eq=False)
class Sittings:
    """One sitting per candidate and order, each candidate's in a row. `at` picks one of the thresholds."""

    network: Network
    walks: Walks
    walk_of: Ints  # (n_sittings,): the row of `walks`.

    def lengths(self, at: int = 0) -> Ints:
        return self.walks.lengths[:, at][self.walk_of]

    def settled(self, at: int = 0) -> Bools:
        return self.walks.settled[:, at][self.walk_of]

    def passing(self, at: int = 0) -> Bools:
        return self.passing_after(self.lengths(at))

    def passing_after(self, lengths: Ints) -> Bools:
        return passes(self.posteriors_after(lengths), self.network.decision.threshold)

    def posteriors_after(self, lengths: Ints) -> Floats:
        """lengths: (..., n_sittings)"""
        return np.asarray(self.walks.posteriors[self.walks.starts[self.walk_of] + lengths])

    def exposure(self, at: int = 0) -> Floats:
        """(n_questions,): the share of sittings that ask each question."""
        lengths, shared_by = self.walks.lengths[:, at], np.bincount(self.walk_of)
        counts = np.zeros(len(self.network.questions))
        for step in range(lengths.max()):
            going = lengths > step
            asked = self.walks.questions[self.walks.starts[going] + step + 1]
            counts += np.bincount(asked, shared_by[going], len(counts))
        return counts / len(self.walk_of)


def by_chance(settings: Settings, start_after: int) -> bool:
    """Whether two sittings with the same answers can be asked different questions."""
    return settings.select == "random" or settings.choose_among > 1 or start_after > 0


def sit(
    cohort: Cohort,
    *,
    select: str | None = None,
    orders: int = 1,
    thresholds: Sequence[float] | None = None,
    earliest: Sequence[int] | None = None,
    start_after: int = 0,
    to_end: bool = False,
    steps: bool = False,
    jobs: int | None = None,
    progress: Progress | None = None,
) -> Sittings:
    """`select` overrides the exam's rule; the arguments after `orders` are those of `replay`."""
    settings = cohort.network.settings.override(select=select)
    network, marks = replace(cohort.network, settings=settings), cohort.responses.marks
    if by_chance(settings, start_after):
        names = cohort.responses.candidates
        seeds = [sitting_seed(settings.seed, name, order) for name in names for order in range(orders)]
        marks, walk_of = np.repeat(marks, orders, axis=0), np.arange(len(seeds))
    else:
        marks, seeds, walk_of = cohort.sheets, [0] * len(cohort.sheets), np.repeat(cohort.sheet_of, orders)
    walks = replay(
        network,
        marks,
        seeds,
        thresholds=thresholds,
        earliest=earliest,
        start_after=start_after,
        to_end=to_end,
        steps=steps,
        jobs=jobs,
        progress=progress,
    )
    return Sittings(network, walks, walk_of)
