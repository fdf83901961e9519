"""Any network: sample the ways to finish, from the side that opposes the verdict.

Say the verdict is pass, with posterior p and threshold t. It changes on the sheets whose final
posterior f is below t, and Pr(change) = (1 - p) E[1{f < t} / (1 - f) | the fail event]. Each term lies
between 0 and (1 - p) / (1 - t), a range that shrinks as the verdict firms up, so few samples settle a
high SDP. A failing verdict is the mirror image.
"""

import hashlib
import math
from collections.abc import Iterator

import numpy as np

from cat_cli.engine.case import Case, Prospect
from cat_cli.engine.plan import Plan
from cat_cli.engine.sdp import Sdp
from cat_cli.engine.verdict import lowest_passing, passes
from cat_cli.model.arrays import Bools, Floats

RISK = 0.001  # That any interval of one state misses, on either side, over all its looks.
_LOOKS = (512, 2_048, 8_192, 32_768, 131_072, 262_144)  # Samples so far at each look.
_STOP_LOOKS = 4
_STOP_WORK = 1 << 27  # Samples x table cells.
_FINEST_WORK = 1 << 31
_FINEST_WIDTH = 0.002
_SELECTION_SAMPLES = 4_096
_BELOW_ONE = math.nextafter(1.0, 0.0)


def sample_work(plan: Plan) -> int:
    """Table cells touched for one sampled sheet."""
    return plan.cells + 8 * len(plan.network.questions) + plan.question_cells // 16


def stream(seed: int, answers: bytes, purpose: int) -> np.random.Generator:
    """Random numbers that depend only on the seed and the answers."""
    digest = int.from_bytes(hashlib.blake2b(answers, digest_size=16).digest())
    return np.random.Generator(np.random.SFC64([seed, purpose, digest]))


def mean_interval(mean: float, count: int, risk: float) -> tuple[float, float]:
    """For independent terms in 0..1, by the Chernoff bound (Hoeffding 1963, Theorem 1)."""
    allowed = math.log(2 / risk) / count

    def edge(outside: float) -> float:
        inside = mean
        for _ in range(40):
            middle = (inside + outside) / 2
            pairs = ((mean, middle), (1 - mean, 1 - middle))
            if (
                all(b > 0 for _, b in pairs)
                and sum(a * math.log(a / b) for a, b in pairs if a > 0) <= allowed
            ):
                inside = middle
            else:
                outside = middle
        return outside

    return edge(0.0), edge(1.0)


class Sampling:
    def __init__(self, plan: Plan) -> None:
        self._seed = plan.network.settings.seed
        self._work = sample_work(plan)

    def refinements(self, case: Case) -> Iterator[Sdp]:
        return self._looks(case, _LOOKS[:_STOP_LOOKS], _STOP_WORK)

    def finest(self, case: Case) -> Sdp:
        for sdp in self._looks(case, _LOOKS, _FINEST_WORK):
            if sdp.high - sdp.low <= _FINEST_WIDTH:
                break
        return sdp

    def _looks(self, case: Case, looks: tuple[int, ...], budget: int) -> Iterator[Sdp]:
        opposition = _Opposition(case)
        if opposition.most == 0:
            yield Sdp.exact(1.0)
            return
        rng = stream(self._seed, case.key, purpose=0)
        total, drawn = 0.0, 0
        for count in looks:
            if drawn and count * self._work > budget:
                return
            total += sum(float(terms.sum()) for _, terms in opposition.draw(count - drawn, rng))
            drawn = count
            low, high = mean_interval(min(total / count, 1.0), count, RISK / len(_LOOKS))
            mean = total / count or high / 2  # No change seen is no proof that there is none.
            value, floor = (min(1 - opposition.most * share, _BELOW_ONE) for share in (mean, high))
            yield Sdp.between(value, floor, 1 - opposition.most * low, "sampled")

    def prospect(self, case: Case) -> Prospect:
        opposition = _Opposition(case)
        outlook, row = case.outlook, case.row
        right, unasked = outlook.right[row], outlook.unasked[row]
        change, right_and_change, error = 0.0, np.zeros(len(right)), 0.0
        if opposition.most > 0:
            count = min(_SELECTION_SAMPLES, max(_LOOKS[0], _STOP_WORK // self._work))
            # A stream of its own, so that choosing questions cannot bias the stop check.
            blocks = list(opposition.draw(count, stream(self._seed, case.key, purpose=1)))
            sheets, terms = (np.concatenate(part, axis=-1) for part in zip(*blocks, strict=True))
            terms = terms * opposition.most
            change, error = float(terms.mean()), 2 * float(terms.std()) / math.sqrt(count)
            # Pr(right | the opposing event) is known exactly, which leaves only a covariance to sample.
            with_pass = outlook.right_and_pass[row]
            right_and_change = change * (right - with_pass if case.passing else with_pass) / opposition.mass
            right_and_change[unasked] += sheets @ (terms - change) / count
        if case.passing:
            return Prospect(1 - change, right - right_and_change, error)
        return Prospect(change, right_and_change, error)


class _Opposition:
    """Sheets drawn given the event that opposes the current verdict."""

    def __init__(self, case: Case) -> None:
        self._case = case
        self._side = 0 if case.passing else 1
        self._remainder = case.outlook.remainder(case.row)
        cut = lowest_passing(case.outlook.threshold)
        self._least = 1 - cut if case.passing else cut  # The opposing event's chance on a changed verdict.
        self.mass = float(case.roots[self._side].sum())
        self.most = self.mass / self._least  # Markov's bound on Pr(change).

    def draw(self, count: int, rng: np.random.Generator) -> Iterator[tuple[Bools, Floats]]:
        """Blocks of sheets, and their terms as shares of `most`."""
        case, remainder = self._case, self._remainder
        for start in range(0, count, remainder.block):
            sheets, _ = remainder.draw(case.roots[self._side], min(remainder.block, count - start), rng)
            endings = remainder.weigh(sheets, case.roots)
            endings /= endings.sum(axis=0)
            changed = passes(endings[1], case.outlook.threshold) != case.passing
            yield sheets, changed * self._least / np.maximum(endings[self._side], self._least)
