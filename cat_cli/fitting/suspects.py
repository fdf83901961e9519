"""Questions that look mis-keyed or useless."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial
from typing import Literal

import numpy as np

from cat_cli.fitting.batches import batches_of
from cat_cli.fitting.graded import Graded
from cat_cli.fitting.graded_em import predict
from cat_cli.model.arrays import RIGHT, UNASKED, Floats, Marks

_USELESS_BELOW = 0.05
_CLEARLY = 2.5  # Standard errors below the typical question; chance alone seldom puts one there.
_LEAST_ANSWERS = 15
_CELLS_AT_ONCE = 1 << 18


@dataclass(frozen=True)
class Suspect:
    id: str
    kind: Literal["mis-keyed", "useless"]
    reason: str
    share_right: float
    correlation: float | None  # With the rest of the exam; None if all answers are alike.


def find_suspects(ids: Sequence[str], pilot: Graded, marks: Marks) -> tuple[Suspect, ...]:
    """Worst first. `pilot` is a model with only an ability."""
    rest_of = _rest_score if marks.min() > UNASKED else partial(_rest_ability, pilot)
    chunks = np.array_split(marks, marks.size // _CELLS_AT_ONCE + 1)
    asked, right, rest, rest_squared, both = np.sum(
        [_moments(part, rest_of(part)) for part in chunks], axis=0
    )
    n = np.maximum(asked, 1)
    share, mean = right / n, rest / n
    spread = np.sqrt(share * (1 - share) * np.maximum(rest_squared / n - mean**2, 0.0))
    judged = (asked >= _LEAST_ANSWERS) & (spread > 1e-9)
    correlations = np.divide(both / n - share * mean, spread, out=np.zeros(len(ids)), where=judged)
    typical = float(np.median(correlations[judged])) if judged.any() else 0.0
    weak = correlations < np.minimum(_USELESS_BELOW, typical - _CLEARLY / np.sqrt(n))
    found = []
    for at in np.argsort(correlations, kind="stable").tolist():
        name, correlation = ids[at], float(correlations[at])
        if asked[at] >= _LEAST_ANSWERS and right[at] == 0:
            found.append(Suspect(name, "mis-keyed", "nobody got it right", 0.0, None))
        elif asked[at] >= _LEAST_ANSWERS and right[at] == asked[at]:
            found.append(Suspect(name, "useless", "everyone got it right", 1.0, None))
        elif judged[at] and weak[at] and correlation < 0:
            found.append(Suspect(name, "mis-keyed", "runs against the rest", float(share[at]), correlation))
        elif judged[at] and weak[at]:
            found.append(Suspect(name, "useless", "unrelated to the rest", float(share[at]), correlation))
    return tuple(found)


def _moments(marks: Marks, rest: Floats) -> Floats:
    """(5, questions): sums of 1, the answer, the rest, its square, and the answer times the rest."""
    right, asked = marks == RIGHT, marks != UNASKED
    return np.array(
        [part.sum(axis=0) for part in (asked, right, rest * asked, rest**2 * asked, rest * right)]
    )


def _rest_score(marks: Marks) -> Floats:
    return np.asarray(marks.sum(axis=1, keepdims=True, dtype=np.float64) - marks)


def _rest_ability(pilot: Graded, marks: Marks) -> Floats:
    """Scores on different questions do not compare, so this is the mean ability without each answer."""
    posterior, chance = (
        predict(pilot, batches_of(marks, pilot.layout))[1],
        pilot.by_level.clip(1e-9, 1 - 1e-9),
    )
    rows, questions = np.nonzero(marks != UNASKED)
    right = marks[rows, questions, None] == RIGHT
    without = posterior[rows] / np.where(right, chance[questions], 1 - chance[questions])
    rest = np.zeros(marks.shape)
    rest[rows, questions] = without @ pilot.layout.levels / without.sum(axis=1)
    return rest
