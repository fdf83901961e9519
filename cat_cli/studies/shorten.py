"""The fixed paper whose verdict most often equals the full exam's: the set with the highest expected SDP."""

import math
from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace

import numpy as np

from cat_cli.engine.beliefs import Beliefs
from cat_cli.engine.enumeration import agreement, sheet_table
from cat_cli.engine.expected import MAX_LISTED, expected_sdps
from cat_cli.engine.sampling import stream
from cat_cli.engine.sdp import Sdp
from cat_cli.engine.verdict import TOLERANCE, lowest_passing
from cat_cli.errors import InputError
from cat_cli.exam.step import Exam
from cat_cli.model.arrays import UNASKED, Bools, Floats, Marks
from cat_cli.model.network import Network, PassMark
from cat_cli.studies.replay import Progress

_SEARCH_WORK = 1 << 31  # Simulated candidates x their tables' cells x the passes over them.
_MIN_SHEETS, _MAX_SHEETS = 200, 20_000
_GROWTH_POINTS = 8
# A verdict is softened over this many log-odds. A hard one gives the first questions no score at all.
_SOFT, _SHARP = 1.0, 0.2


@dataclass(frozen=True)
class ShortPaper:
    questions: tuple[str, ...]  # The most telling first.
    expected_sdp: Sdp  # The agreement with the full exam to expect.
    growth: tuple[tuple[int, Sdp], ...]  # The same for shorter and longer papers grown from this one.
    best_possible: bool  # Whether every set was tried.

    def to_json(self) -> dict[str, object]:
        return {
            "questions": list(self.questions),
            "expected_sdp": self.expected_sdp.to_json(),
            "growth": [{"questions": length, "expected_sdp": sdp.to_json()} for length, sdp in self.growth],
            "best_possible": self.best_possible,
        }


def shorten(network: Network, questions: int, *, progress: Progress | None = None) -> ShortPaper:
    """The best paper of so many questions that meets the examiner's controls."""
    size = len(network.questions)
    if not 1 <= questions <= size:
        raise InputError(f"a paper of {questions} questions cannot be made. Ask for 1 to {size}.")
    exam = Exam(
        replace(network, settings=replace(network.settings, min_questions=questions, max_questions=questions))
    )
    longest = min(size, max(2 * questions, _GROWTH_POINTS))
    search = _Search(exam, passes=questions + longest, progress=progress)
    if size <= MAX_LISTED:
        best = np.isin(range(size), _try_every_set(exam, questions))
        paper = search.grow([], questions, lambda _: best)
    else:
        paper = search.swap(search.grow([], questions, search.allowed))
    order = search.grow(paper, longest, search.allowed)
    lengths = sorted(
        {*np.linspace(0, len(order), _GROWTH_POINTS + 1)[1:].round().astype(int).tolist(), questions} - {0}
    )
    sdps = expected_sdps(exam.engine, search.blank, [order[:length] for length in lengths])
    return ShortPaper(
        questions=tuple(network.ids[at] for at in paper),
        expected_sdp=sdps[lengths.index(questions)],
        growth=tuple(zip(lengths, sdps, strict=True)),
        best_possible=size <= MAX_LISTED or questions == size,
    )


def _try_every_set(exam: Exam, length: int) -> list[int]:
    size, threshold = len(exam.network.questions), exam.network.decision.threshold

    def papers(table: Floats, kept: list[int], first: int) -> Iterator[tuple[float, list[int]]]:
        """Every way to drop more of kept[first:]. Sets that drop the same questions share their sums."""
        if len(kept) == length:
            yield agreement(table, threshold), kept
            return
        for at in range(first, length + 1):
            halves = table.reshape(3, 1 << at, 2, -1)
            yield from papers(halves[:, :, 0] + halves[:, :, 1], kept[:at] + kept[at + 1 :], at)

    table = sheet_table(exam.start([0]).beliefs.outlook, 0)
    ranked = sorted(papers(table, list(range(size)), 0), key=lambda paper: (-round(paper[0], 10), paper[1]))
    return next(kept for _, kept in ranked if exam.controls.met_by(np.isin(range(size), kept)))


class _Search:
    """Scores papers on simulated candidates, the same ones throughout."""

    def __init__(self, exam: Exam, passes: int, progress: Progress | None) -> None:
        self._exam, engine = exam, exam.engine
        self._passes, self._done, self._progress = passes, 0, progress
        self.blank: Marks = np.full(len(exam.network.questions), UNASKED, dtype=np.int8)
        count = int(np.clip(_SEARCH_WORK // (passes * engine.candidate_cells), _MIN_SHEETS, _MAX_SHEETS))
        self._sheets = engine.draw(self.blank, count, stream(exam.settings.seed, b"", purpose=3))
        self._final = np.concatenate([beliefs.passing for beliefs in engine.batches(self._sheets)])

    def allowed(self, paper: list[int]) -> Bools:
        asked, controls = self._mask(paper)[None], self._exam.controls
        everything = np.ones_like(asked)
        allowed = controls.eligible(asked, everything)[0]
        if controls.completion is not None and len(paper) < controls.longest:
            for question in np.flatnonzero(allowed):
                allowed[question] = not controls.dead_ends(asked, everything, np.array([question]))[0]
        return np.asarray(allowed)

    def grow(self, paper: list[int], length: int, allowed: Callable[[list[int]], Bools]) -> list[int]:
        paper = list(paper)
        while len(paper) < length and (among := allowed(paper) & ~self._mask(paper)).any():
            scores = self._scores(paper, _SOFT).mean(axis=0)
            paper.append(int(np.where(among, scores, -np.inf).argmax()))
        return paper

    def swap(self, paper: list[int]) -> list[int]:
        """Replace each question in turn, where another does better by more than the sampling error."""
        for at in range(len(paper)):
            others = paper[:at] + paper[at + 1 :]
            scores = self._scores(others, _SHARP)
            scores -= scores[:, [paper[at]]]
            gain = scores.mean(axis=0) - scores.std(axis=0) / math.sqrt(len(scores))
            rival = int(np.where(self.allowed(others), gain, -np.inf).argmax())
            if gain[rival] > TOLERANCE:
                paper[at] = rival
        return paper

    def _mask(self, paper: list[int]) -> Bools:
        return np.isin(range(len(self.blank)), paper)

    def _scores(self, paper: list[int], softness: float) -> Floats:
        """(n_sheets, n_questions): agreement with the final verdict, were each question added."""
        engine = self._exam.engine
        answers = np.where(self._mask(paper), self._sheets, UNASKED)
        starts = range(0, len(answers), engine.batch_size)
        scores = [
            self._agreement(beliefs, slice(start, start + engine.batch_size), softness)
            for start, beliefs in zip(starts, engine.batches(answers), strict=True)
        ]
        self._done += 1
        if self._progress is not None:
            self._progress(self._done, self._passes)
        return np.concatenate(scores)

    def _agreement(self, beliefs: Beliefs, rows: slice, softness: float) -> Floats:
        decision = self._exam.network.decision
        after = beliefs.posterior_by_answer
        if isinstance(decision, PassMark):  # The posterior is Pr(F = pass): average over F and the answer.
            passing = _softly_passing(after, decision.threshold, softness)
            return np.asarray((beliefs.chances * (after * passing + (1 - after) * (1 - passing))).sum(axis=0))
        passing = _softly_passing(
            np.where(self._sheets[rows], after[1], after[0]), decision.threshold, softness
        )
        return np.where(self._final[rows, None], passing, 1 - passing)


def _softly_passing(posterior: Floats, threshold: float, softness: float) -> Floats:
    cut = lowest_passing(threshold)
    above, below = (
        (posterior * (1 - cut)) ** (1 / softness),
        ((1 - posterior) * max(cut, TOLERANCE)) ** (1 / softness),
    )
    return np.asarray(above / (above + below))
