"""The EM loop, sped up by squared extrapolation (SQUAREM; Varadhan and Roland 2008)."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Generic, Protocol, Self, TypeVar

import numpy as np

from cat_cli.model.arrays import Floats

MAX_STEPS = 3_000


class Parameters(Protocol):
    def vector(self) -> Floats:
        """The numbers to extrapolate, on a scale where any value is allowed."""

    def at(self, vector: Floats) -> Self:
        """The same model with other such numbers."""


P = TypeVar("P", bound=Parameters)


@dataclass(frozen=True)
class Climb(Generic[P]):
    """Where EM ended, and why."""

    model: P
    trace: tuple[float, ...]  # The objective before each round.
    steps: int
    converged: bool  # False if the steps ran out first.


def climb(
    step: Callable[[P], tuple[P, float]], model: P, *, tolerance: float, max_steps: int = MAX_STEPS
) -> Climb[P]:
    """Repeat `step` until two rounds running each move the objective by less than `tolerance`.

    `step` returns a better model, and the objective of the one it was given.
    """
    trace: list[float] = []
    steps, reach = 0, 2.0
    while steps < max_steps:
        once, objective = step(model)
        trace.append(objective)
        if len(trace) > 2 and np.abs(np.diff(trace[-3:])).max() < tolerance:
            return Climb(once, tuple(trace), steps + 1, converged=True)
        twice, to_beat = step(once)
        start, middle = model.vector(), once.vector()
        first = middle - start
        bend = twice.vector() - middle - first
        stride = float(np.clip(np.linalg.norm(first) / (np.linalg.norm(bend) + 1e-300), 1.0, reach))
        landed, reached = step(twice.at(start + 2 * stride * first + stride**2 * bend))
        steps += 3
        if reached >= to_beat:
            model, reach = landed, max(reach, 2 * stride)
        else:
            model, reach = twice, max(1.0, stride / 2)
    return Climb(model, tuple(trace), steps, converged=False)


def shares(counts: Floats) -> Floats:
    """Each row over its total."""
    return np.asarray(counts / counts.sum(axis=-1, keepdims=True))
