"""The expected SDP of a set of questions (Chen, Choi & Darwiche, Definition 2).

It is the chance that the verdict after those questions is the final verdict.
"""

from collections.abc import Sequence

import numpy as np

from cat_cli.engine.engine import Engine
from cat_cli.engine.enumeration import agreement, sheet_table
from cat_cli.engine.sampling import RISK, mean_interval, stream
from cat_cli.engine.sdp import Sdp
from cat_cli.engine.sheets import patterns
from cat_cli.model.arrays import UNASKED, Floats, Marks
from cat_cli.model.network import PassMark

MAX_LISTED = 18  # Unasked questions whose every sheet is listed.
_MAX_BRANCHING = {"exact": 12, "bounded": 4, "sampled": 0}  # Set sizes whose every outcome gets an SDP.
_SAMPLE_WORK = 1 << 25  # Samples x the cells of one candidate's tables.
_MIN_SAMPLES, _MAX_SAMPLES = 2_000, 100_000


def expected_sdps(engine: Engine, answers: Marks, sets: Sequence[Sequence[int]]) -> list[Sdp]:
    """For one sheet of `answers` (n_questions,), and each set of questions that it leaves unasked."""
    unasked = np.flatnonzero(answers == UNASKED).tolist()
    if len(unasked) <= MAX_LISTED:
        table = sheet_table(engine.beliefs(answers[None]).outlook, 0)
        others = [
            tuple(1 + at for at, question in enumerate(unasked) if question not in chosen) for chosen in sets
        ]
        return [
            Sdp.exact(agreement(table.sum(axis=axes), engine.network.decision.threshold)) for axes in others
        ]
    sample: _Sample | None = None
    results = []
    for chosen in sets:
        if len(chosen) == len(unasked):
            results.append(Sdp.exact(1.0))
        elif len(chosen) <= _MAX_BRANCHING[engine.method]:
            results.append(_by_outcome(engine, answers, list(chosen)))
        else:
            sample = sample or _Sample(engine, answers)
            results.append(sample.expected_sdp(list(chosen)))
    return results


def _by_outcome(engine: Engine, answers: Marks, chosen: list[int]) -> Sdp:
    outlook = engine.beliefs(answers[None]).outlook
    sheets = patterns(len(chosen))
    (chances,) = outlook.remainder(0, sorted(chosen)).weigh(sheets, [outlook.given(0)[engine.plan.root]])
    outcomes = np.tile(answers, (sheets.shape[1], 1))
    outcomes[:, sorted(chosen)] = sheets.T
    possible = chances > 0
    sdps = np.concatenate([beliefs.sdp().fields for beliefs in engine.batches(outcomes[possible])])
    value, low, high = chances[possible] @ sdps[:, :3]
    return Sdp.between(value, low, high, engine.method) if sdps[:, 3].any() else Sdp.exact(value)


class _Sample:
    """Whole sheets drawn given the answers; every set is scored on the same ones."""

    def __init__(self, engine: Engine, answers: Marks) -> None:
        self._engine, self._answers = engine, answers
        count = int(np.clip(_SAMPLE_WORK // engine.candidate_cells * 8, _MIN_SAMPLES, _MAX_SAMPLES))
        rng = stream(engine.network.settings.seed, answers.tobytes(), purpose=2)
        self._sheets = engine.draw(answers, count, rng)
        self._final = np.concatenate([beliefs.passing for beliefs in engine.batches(self._sheets)])

    def expected_sdp(self, chosen: list[int]) -> Sdp:
        short = np.tile(self._answers, (len(self._sheets), 1))
        short[:, chosen] = self._sheets[:, chosen]
        batches = self._engine.batches(short)
        terms: Floats
        if isinstance(self._engine.network.decision, PassMark):  # The SDP is free, and less noisy.
            terms = np.concatenate([beliefs.sdp().value for beliefs in batches])
        else:
            terms = np.concatenate([beliefs.passing for beliefs in batches]) == self._final
        mean = float(terms.mean())
        low, high = mean_interval(mean, len(terms), RISK)
        return Sdp.between(mean if mean < 1 else (1 + low) / 2, low, high, "sampled")
