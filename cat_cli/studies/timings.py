"""The paper's Figure 6: how long one decision takes, by the number of unasked questions."""

import statistics
import time
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from operator import attrgetter, methodcaller

import numpy as np

from cat_cli.exam.step import Exam, ExamState
from cat_cli.model.arrays import UNASKED, Marks
from cat_cli.model.network import Network
from cat_cli.model.settings import Settings
from cat_cli.studies.simulate import simulate

_MOST_UNASKED, _SIZES, _REPEATS = 30, 6, 9


@dataclass(frozen=True)
class Timing:
    task: str  # stop or select
    rule: str
    unasked: int
    seconds: float  # The median over simulated sheets, with the update for their answers.


def time_rules(network: Network, rules: Sequence[str]) -> Iterator[Timing]:
    """Every rule meets the same part-finished sheets, and starts with empty caches."""
    tasks: dict[tuple[str, str], Callable[[ExamState], object]] = {
        ("stop", "posterior"): attrgetter("beliefs.passing"),
        ("stop", "sdp"): methodcaller("sdp"),
        **{("select", rule): methodcaller("choose", rule) for rule in rules},
    }
    most = min(_MOST_UNASKED, len(network.questions))
    sizes = sorted({-(-most * step // _SIZES) for step in range(1, _SIZES + 1)})
    whole = simulate(network, _REPEATS * len(sizes), network.settings.seed).marks
    places = np.random.default_rng(network.settings.seed).random(whole.shape).argsort(axis=1)
    sheets = np.where(places < np.repeat(sizes, _REPEATS)[:, None], np.int8(UNASKED), whole)
    # Random sheets need not meet the examiner's controls, and the clock is on the rules alone.
    bare = replace(network, settings=Settings(sdp_threshold=network.settings.sdp_threshold))
    for (task, rule), decide in tasks.items():
        exam = Exam(bare)
        for size, batch in zip(sizes, np.split(sheets, len(sizes)), strict=True):
            yield Timing(task, rule, size, statistics.median(_time(exam, sheet, decide) for sheet in batch))


def _time(exam: Exam, sheet: Marks, decide: Callable[[ExamState], object]) -> float:
    start = time.perf_counter()
    decide(exam.start([0], answers=sheet[None]))
    return time.perf_counter() - start
