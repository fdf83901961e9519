"""Same-Decision Probabilities, with how they were obtained."""

from dataclasses import asdict, dataclass
from typing import Literal

import numpy as np

from cat_cli.engine.verdict import TOLERANCE
from cat_cli.model.arrays import Bools, Floats

MethodName = Literal["exact", "bounded", "sampled"]
METHODS: tuple[MethodName, ...] = ("exact", "bounded", "sampled")


@dataclass(frozen=True)
class Sdp:
    """`low`..`high` holds the true value: surely if bounded, with 99.9% confidence if sampled."""

    value: float
    low: float
    high: float
    method: MethodName

    @classmethod
    def exact(cls, value: float) -> "Sdp":
        value = min(max(float(value), 0.0), 1.0)
        return cls(value, value, value, "exact")

    @classmethod
    def between(cls, value: float, low: float, high: float, method: MethodName) -> "Sdp":
        high = min(max(float(high), 0.0), 1.0)
        low = min(max(float(low), 0.0), high)
        return cls(min(max(float(value), low), high), low, high, method)

    def within(self, coarser: "Sdp") -> "Sdp":
        """Nested intervals make a stop the same whichever other thresholds were being watched."""
        if self.method == "exact":
            return self
        low, high = np.clip([self.low, self.high], coarser.low, coarser.high)
        return Sdp.between(self.value, low, high, self.method)

    def undecided(self, threshold: float) -> bool:
        return self.low < threshold - TOLERANCE <= self.high

    def to_json(self) -> dict[str, float | str]:
        return asdict(self)


@dataclass(frozen=True, eq=False)
class Sdps:
    """An array of SDPs. Index it with one integer per axis for an `Sdp`."""

    fields: Floats  # (..., 4): value, low, high, and the method's place in METHODS.

    @classmethod
    def of(cls, sdps: list[Sdp]) -> "Sdps":
        rows = [(sdp.value, sdp.low, sdp.high, METHODS.index(sdp.method)) for sdp in sdps]
        return cls(np.array(rows, dtype=np.float64).reshape(-1, 4))

    @classmethod
    def exact(cls, values: Floats) -> "Sdps":
        return cls(np.stack([values, values, values, np.zeros_like(values)], axis=-1))

    @property
    def value(self) -> Floats:
        return self.fields[..., 0]

    @property
    def low(self) -> Floats:
        return self.fields[..., 1]

    @property
    def high(self) -> Floats:
        return self.fields[..., 2]

    def __getitem__(self, index: int | tuple[int, ...]) -> Sdp:
        value, low, high, method = self.fields[index].tolist()
        return Sdp(value, low, high, METHODS[int(method)])


def reaches(low: Floats, threshold: Floats | float) -> Bools:
    """Whether an SDP's lower bound is enough to stop."""
    return np.asarray(low >= threshold - TOLERANCE)
