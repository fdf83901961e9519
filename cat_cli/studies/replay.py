"""Walking recorded answers through the exam, for several SDP thresholds at once."""

import math
import pickle
import signal
import threading
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass, replace
from functools import lru_cache
from typing import Any

import numpy as np
from numpy.typing import NDArray

from cat_cli.engine.cost import step_work
from cat_cli.errors import ImpossibleAnswerError
from cat_cli.exam.step import Exam, ExamState
from cat_cli.model.arrays import RIGHT, UNASKED, Floats, Ints, Marks
from cat_cli.model.network import Network
from cat_cli.rules.selectors import PLANS_FOR_THRESHOLD
from cat_cli.studies.walks import STOPS, Walks

Progress = Callable[[int, int], None]  # Walks done, and in all.

_MIN_CHUNK = {"exact": 256, "bounded": 32, "sampled": 16}  # Only the first is all matrix products.
_MIN_CHUNKS = 8
_WORTH_PROCESSES = 3e9  # Live-step work that repays starting them.


@dataclass(frozen=True, eq=False)
class _Protocol:
    thresholds: Floats
    earliest: Ints
    start_after: int
    to_end: bool
    steps: bool


def replay(
    network: Network,
    marks: Marks,
    seeds: Sequence[int] | Ints,
    *,
    thresholds: Sequence[float] | None = None,
    earliest: Sequence[int] | None = None,
    start_after: int = 0,
    to_end: bool = False,
    steps: bool = False,
    jobs: int | None = None,
    progress: Progress | None = None,
) -> Walks:
    """Give the exam to each row of `marks`, which follow the network's order and are never asked if UNASKED.

    The first `start_after` questions are random, with no stop among them; `earliest` delays each
    threshold's stop further. `to_end` goes on past the last stop.
    A rule that plans for its threshold walks once for each, and the paths are those for the last.
    An ImpossibleAnswerError carries the row.
    """
    levels = np.array([network.settings.sdp_threshold] if thresholds is None else thresholds)
    delays = np.maximum(np.zeros(len(levels), dtype=np.int64) if earliest is None else earliest, start_after)
    runs = np.arange(len(levels)).reshape(
        (-1, 1) if network.settings.select in PLANS_FOR_THRESHOLD else (1, -1)
    )
    results, done = [], 0
    for run in runs:
        exam_network = replace(
            network, settings=replace(network.settings, sdp_threshold=float(levels[run].max()))
        )
        protocol = _Protocol(levels[run], delays[run], start_after, to_end, steps)
        chunks = []
        for chunk in _chunks(exam_network, marks, np.array(seeds, dtype=np.uint64), protocol, jobs):
            chunks.append(chunk)
            done += len(chunk.lengths)
            if progress is not None:
                progress(done // len(runs), len(marks))
        results.append(Walks.stacked(chunks))
    per_threshold = ("lengths", "stops", "final_posteriors", "final_sdps")
    return replace(
        results[-1], **{name: np.hstack([getattr(w, name) for w in results]) for name in per_threshold}
    )


def _chunks(
    network: Network, marks: Marks, seeds: NDArray[Any], protocol: _Protocol, jobs: int | None
) -> Iterator[Walks]:
    exam = Exam(network)
    # The chunks do not depend on the number of jobs, so neither do the results' last bits.
    size = min(
        exam.engine.batch_size, max(_MIN_CHUNK[exam.engine.method], math.ceil(len(marks) / _MIN_CHUNKS))
    )
    tasks = [
        (marks[at : at + size], seeds[at : at + size], at, protocol) for at in range(0, len(marks), size)
    ]
    if jobs is None and len(marks) * math.sqrt(marks.shape[1]) * step_work(network) < _WORTH_PROCESSES:
        jobs = 1
    if jobs == 1 or len(tasks) == 1:
        return (_walk(exam, *task) for task in tasks)
    from joblib import Parallel, cpu_count, delayed

    jobs = min(cpu_count(), len(tasks), jobs or len(tasks))
    packed = pickle.dumps(network)
    parallel = Parallel(n_jobs=jobs, return_as="generator", batch_size=1, max_nbytes=None)
    with _deaf_to_ctrl_c():
        walks: Iterator[Walks] = parallel(delayed(_walk_elsewhere)(packed, *task) for task in tasks)
    return walks


@contextmanager
def _deaf_to_ctrl_c() -> Iterator[None]:
    """Workers started here stay so, and print no traceback of their own. This process ends them."""
    with ExitStack() as restore:
        if threading.current_thread() is threading.main_thread() and signal.getsignal(signal.SIGINT):
            restore.callback(signal.signal, signal.SIGINT, signal.signal(signal.SIGINT, signal.SIG_IGN))
        yield


@lru_cache(maxsize=1)
def _unpacked(packed: bytes) -> Exam:
    """A worker keeps its exam, and so its caches, from one chunk to the next."""
    return Exam(pickle.loads(packed))


def _walk_elsewhere(packed: bytes, marks: Marks, seeds: Ints, first_row: int, protocol: _Protocol) -> Walks:
    return _walk(_unpacked(packed), marks, seeds, first_row, protocol)


def _walk(exam: Exam, marks: Marks, seeds: Ints, first_row: int, protocol: _Protocol) -> Walks:
    (n, size), levels = marks.shape, len(protocol.thresholds)
    walks = Walks(  # Until the end, each walk has a row of states to itself.
        ends=np.zeros(n, dtype=np.int64),
        questions=np.full((n, size + 1), -1, dtype=np.int16),
        posteriors=np.full((n, size + 1), np.nan),
        lengths=np.full((n, levels), -1),
        stops=np.empty((n, levels), dtype=object),
        final_posteriors=np.empty((n, levels)),
        final_sdps=np.empty((n, levels, 4)),
        step_sdps=np.full((n, size + 1 if protocol.steps else 0, 4), np.nan),
    )
    state, rows, asked = exam.start(seeds, available=marks != UNASKED), np.arange(n), 0
    while True:
        walks.ends[rows], walks.posteriors[rows, asked] = asked, state.beliefs.posterior
        _note_stops(walks, state, rows, asked, protocol)
        going = (state.ending == "") & (protocol.to_end | (walks.lengths[rows] < 0).any(axis=1))
        if not going.any():
            break
        if not going.all():
            state, rows = state.take(going), rows[going]
        questions = walks.questions[rows, asked + 1] = state.choose(
            "random" if asked < protocol.start_after else None
        )
        try:
            state = state.advance(questions, marks[rows, questions] == RIGHT)
        except ImpossibleAnswerError as error:
            raise ImpossibleAnswerError(str(error), first_row + int(rows[error.row])) from None
        asked += 1
    reached = np.arange(size + 1) <= walks.ends[:, None]
    sdps = walks.step_sdps[reached] if protocol.steps else np.empty((0, 4))
    return replace(
        walks, questions=walks.questions[reached], posteriors=walks.posteriors[reached], step_sdps=sdps
    )


def _note_stops(walks: Walks, state: ExamState, rows: Ints, asked: int, protocol: _Protocol) -> None:
    """Record each threshold at which a walk ends here. The SDP is worked out only where it is needed."""
    pending, ending = walks.lengths[rows] < 0, state.ending
    started = asked >= protocol.earliest
    watched = pending & ((state.may_stop[:, None] & started) | (ending != "")[:, None] | protocol.steps)
    wanted = watched.any(axis=1) | protocol.steps
    if not wanted.any():
        return
    state, rows, pending, ending = state.take(wanted), rows[wanted], pending[wanted], ending[wanted]
    sdp = state.beliefs.sdp(np.where(watched[wanted], protocol.thresholds, 0.0))
    if protocol.steps:
        walks.step_sdps[rows, asked] = sdp.fields
    settled = state.settles(sdp, protocol.thresholds) & started
    at, level = np.nonzero(pending & (settled | (ending != "")[:, None]))
    walks.lengths[rows[at], level] = asked
    walks.stops[rows[at], level] = STOPS[np.where(settled[at, level], 0, 1 + (ending[at] == "exhausted"))]
    walks.final_posteriors[rows[at], level] = state.beliefs.posterior[at]
    walks.final_sdps[rows[at], level] = sdp.fields[at]
