"""The paths that a cohort took through an exam, and where each SDP threshold stopped them."""

from dataclasses import dataclass, fields
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from cat_cli.engine.sdp import Sdps
from cat_cli.model.arrays import Bools, Floats, Ints

STOPS = np.array(["sdp", "max_questions", "exhausted"], dtype=object)


@dataclass(frozen=True, eq=False)
class Walks:
    """n walks and T thresholds. Most walks are short, so their states lie end to end, each from its start."""

    ends: Ints  # (n,): the answers in each walk.
    questions: NDArray[np.int16]  # (n_states,): the one just answered; -1 at a start.
    posteriors: Floats  # (n_states,)
    step_sdps: Floats  # (n_states, 4), or (0, 4) unless they were asked for.
    lengths: Ints  # (n, T)
    stops: NDArray[np.object_]  # (n, T): one of STOPS.
    final_posteriors: Floats  # (n, T)
    final_sdps: Floats  # (n, T, 4): read it through `sdp`.

    @classmethod
    def stacked(cls, parts: list["Walks"]) -> "Walks":
        return cls(*(np.concatenate([getattr(part, field.name) for part in parts]) for field in fields(cls)))

    @cached_property
    def starts(self) -> Ints:
        """(n,): add a number of answers for the state after them."""
        return np.cumsum(self.ends + 1) - self.ends - 1

    def path(self, walk: int, length: int) -> slice:
        """The states after each of a walk's first answers."""
        return slice(self.starts[walk] + 1, self.starts[walk] + 1 + length)

    @property
    def settled(self) -> Bools:
        return np.asarray(self.stops == "sdp")

    @property
    def sdp(self) -> Sdps:
        """At each stop: `walks.sdp[walk, threshold]`."""
        return Sdps(self.final_sdps)
