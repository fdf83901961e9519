"""What a selection rule is given, and what it gives back."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

import numpy as np

from cat_cli.engine.beliefs import Beliefs
from cat_cli.engine.verdict import TOLERANCE
from cat_cli.model.arrays import Bools, Floats, Ints
from cat_cli.rules.chance import Seeds
from cat_cli.rules.controls import Controls
from cat_cli.rules.planning import Policy


@dataclass(frozen=True, eq=False)
class Turn:
    """A batch of sittings about to get their next question."""

    beliefs: Beliefs
    available: Bools  # (n, n_questions): what may be asked at all.
    eligible: Bools  # What may be asked now.
    seeds: Seeds
    controls: Controls
    sdp_threshold: float
    policy: Callable[[], Policy]  # Planned when first wanted, and kept.


@dataclass(frozen=True, eq=False)
class Key:
    """Higher is better, and scores within the tolerance of the best tie."""

    scores: Floats  # (n, n_questions)
    tolerance: Floats | float = TOLERANCE  # One, or (n, 1).


Selector = Callable[[Turn], Sequence[Key]]


def best(keys: Sequence[Key], among: Bools) -> Ints:
    """Each key breaks the ties of the one before; the first question in the file breaks the last."""
    for key in keys:
        scores = np.where(among, key.scores, -np.inf)
        among = among & (scores >= scores.max(axis=1, keepdims=True) - key.tolerance)
    return np.asarray(among.argmax(axis=1))


def one_of_the_best(keys: Sequence[Key], among: Bools, count: int, chance: Floats) -> Ints:
    """Exposure control, the "randomesque" way: any of the `count` best, by `chance` (n,) in 0..1."""
    ranks = (chance * np.minimum(among.sum(axis=1), count)).astype(np.int64)
    among = among.copy()
    for rank in range(ranks.max()):
        lower = np.flatnonzero(ranks > rank)
        among[lower, best(keys, among)[lower]] = False
    return best(keys, among)
