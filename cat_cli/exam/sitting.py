"""One candidate's live exam: the shared step, with marking, trial questions, a clock and a record."""

import hashlib
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Literal, Protocol, Self, cast

import numpy as np

from cat_cli.engine.sdp import Sdp
from cat_cli.engine.verdict import verdict_name
from cat_cli.errors import CatError, ImpossibleAnswerError, InputError
from cat_cli.exam.clock import Clock, now
from cat_cli.exam.draws import key_as_shown, trial_plan
from cat_cli.exam.marking import Mark, mark, right_answer
from cat_cli.exam.record import Answered, Asked, Event, Kind, Noted, Record, Result, Shown, Stop, Verdict
from cat_cli.exam.skills import skill_profile
from cat_cli.exam.step import Exam, ExamState
from cat_cli.model.arrays import UNASKED
from cat_cli.model.bank import Bank, Choice, Numeric, Typed
from cat_cli.model.limits import MAX_ANSWER_LENGTH


class Journal(Protocol):
    """Where a sitting's events go. `append` returns once the event is safe, and a result closes it."""

    @property
    def closed(self) -> bool: ...
    def append(self, event: Event) -> None: ...
    def close(self) -> None: ...


@dataclass(frozen=True)
class Feedback:
    """What a practice exam tells after each answer."""

    id: str
    correct: bool
    right_answer: str
    explanation: str | None
    verdict: Verdict
    posterior: float
    sdp: Sdp


class Sitting:
    """An exam in progress. Show `question`, and pass each typed line to `answer`, until there is a `result`.

    Get one from `start_exam` or `resume_exam`, and close it, or use it in a `with` block.
    """

    def __init__(self, exam: Exam, bank: Bank, past: Record, journal: Journal, clock: Clock) -> None:
        self.opening = past.opening
        self.record = past.path
        self.result: Result | None = None
        self._network = network = exam.network
        self._bank, self._journal, self._clock = bank, journal, clock
        self._seed = past.opening.sitting_seed
        self._trials = trial_plan(past.opening.settings, len(network.ids), self._seed)
        self._answers = list(past.answers)
        self._asked = past.waiting
        marks = {answer.id: answer.correct for answer in past.answers}
        sheet = np.array([[marks.get(question_id, UNASKED) for question_id in network.ids]], dtype=np.int8)
        self._state = exam.start([self._seed], answers=sheet)
        self._move_on()

    @property
    def question(self) -> Shown | None:
        """The question that waits for an answer, or None once the exam is over."""
        return self._asked.question if self._asked else None

    @property
    def picture(self) -> Path | None:
        """Where the waiting question's picture is."""
        image = self.question and self.question.image
        return self._bank.folder / image if image else None

    @property
    def answered(self) -> int:
        """How many questions the candidate has answered or skipped, trial questions included."""
        return sum(answer.typed is not None for answer in self._answers)

    @property
    def seconds_left(self) -> float | None:
        """None if there is no time limit."""
        minutes = self.opening.settings.time_limit_minutes
        return None if minutes is None else max(0.0, 60 * minutes - self._clock())

    def answer(self, typed: str) -> Feedback | None:
        """Mark a line, put it on disk, and move on. Only a practice exam gives feedback.

        After InvalidAnswerError the same question waits. An answer that comes too late does not count.
        """
        if self._asked is None or self._journal.closed:
            raise InputError(f"{self.record}: this sitting is over or closed, and takes no more answers.")
        stamp = self._stamp()
        if self._is_late(stamp["elapsed"]):
            with self._closing_on_failure():
                self._note("clock", f"too late to count: {typed[:MAX_ANSWER_LENGTH]}")
                self._move_on()
            return None
        item = self._bank.by_id[self._asked.question.id]
        key = key_as_shown(self._bank, item, self._seed)
        marked = mark(key, typed)
        with self._closing_on_failure():
            self._keep(item.id, typed, marked, stamp)
            last, verdict = self._answers[-1], self._verdict()
            self._move_on()
        if not self.opening.practice:
            return None
        right = right_answer(key)
        return Feedback(item.id, last.correct, right, item.explanation, verdict, last.posterior, last.sdp)

    def tick(self) -> None:
        """Put the time used on record, and end the exam if it has run out.

        Call it every minute or so while a timed exam waits, and when `seconds_left` reaches 0.
        """
        if self._asked and self.seconds_left is not None and not self._journal.closed:
            with self._closing_on_failure():
                self._note("clock")
                self._move_on()

    def close(self, reason: str = "") -> None:
        """Release the record. An unfinished exam is noted as interrupted, and can be resumed."""
        if self.result is None and not self._journal.closed:
            with suppress(CatError):  # Every answer is already safe.
                self._note("interrupt", reason)
        self._journal.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    @contextmanager
    def _closing_on_failure(self) -> Iterator[None]:
        """After a step that broke off, only the record knows how far it came."""
        try:
            yield
        except BaseException:
            self.close()
            raise

    def _move_on(self) -> None:
        """Go on until a question waits or the exam has its result."""
        while not self._state.stop[0]:
            if not self._is_late(self._clock()):
                if self._asked is None:
                    self._ask(self._due_trial() or self._best_question())
                return
            # The rest are answered wrong, so that waiting gains nothing over a wrong answer.
            question_id = self.question.id if self.question else self._best_question()
            self._keep(question_id, None, Mark(correct=False), self._stamp())
        self._finish()

    def _best_question(self) -> str:
        return self._network.ids[int(self._state.choose()[0])]

    def _due_trial(self) -> str | None:
        ahead = self._trials[sum(answer.trial for answer in self._answers) :]
        return ahead[0][1] if ahead and ahead[0][0] <= self._state.asked[0] else None

    def _ask(self, question_id: str) -> None:
        item = self._bank.by_id[question_id]
        key = key_as_shown(self._bank, item, self._seed)
        choices = dict(key.choices) if isinstance(key, Choice) else {}
        shown = Shown(item.id, len(self._answers) + 1, _kind(key), item.text, choices, item.image, item.alt)
        picture = digest(self._bank.folder / item.image) if item.image else None
        asked = Asked(shown, self._is_trial(item.id), picture, **self._stamp())
        self._journal.append(asked)
        self._asked = asked

    def _keep(self, question_id: str, typed: str | None, marked: Mark, stamp: dict[str, Any]) -> None:
        try:
            after = self._after(question_id, marked.correct)
        except ImpossibleAnswerError:
            self._note("impossible", f"the network gives no chance to this answer to {question_id}: {typed}")
            raise
        answer = Answered(
            question_id,
            typed,
            marked.chosen,
            marked.correct,
            marked.skipped,
            self._is_trial(question_id),
            float(after.beliefs.posterior[0]),
            after.sdp()[0],
            **stamp,
        )
        self._journal.append(answer)
        self._answers.append(answer)
        self._state, self._asked = after, None

    def _after(self, question_id: str, correct: bool) -> ExamState:
        if self._is_trial(question_id):
            return self._state
        return self._state.advance([self._network.question_index[question_id]], [correct])

    def _finish(self) -> None:
        scored = [answer for answer in self._answers if not answer.trial]
        given = [answer for answer in scored if answer.typed is not None]
        result = Result(
            self._verdict(),
            float(self._state.beliefs.posterior[0]),
            self._state.sdp()[0],
            len(scored),
            len(scored) - len(given),
            "time_limit" if len(given) < len(scored) else cast("Stop", str(self._state.stop[0])),
            bool(self._state.settled[0]),
            skill_profile(self._state.exam.engine, given),
            **self._stamp(),
        )
        self._journal.append(result)
        self.result = result

    def _verdict(self) -> Verdict:
        return cast("Verdict", verdict_name(self._state.beliefs.passing[0]))

    def _is_trial(self, question_id: str) -> bool:
        return question_id not in self._network.question_index

    def _is_late(self, elapsed: float) -> bool:
        minutes = self.opening.settings.time_limit_minutes
        return minutes is not None and elapsed >= 60 * minutes

    def _note(self, event: Literal["clock", "interrupt", "impossible"], detail: str = "") -> None:
        self._journal.append(Noted(event, detail, **self._stamp()))

    def _stamp(self) -> dict[str, Any]:
        return {"time": now(), "elapsed": self._clock()}


def digest(path: Path) -> str:
    try:
        with path.open("rb") as stream:
            return hashlib.file_digest(stream, "sha256").hexdigest()
    except OSError as error:
        raise InputError(f"{path}: cannot be read ({error.strerror}). Check the path.") from None


def _kind(key: Choice | Typed | Numeric) -> Kind:
    if isinstance(key, Choice):
        return "several" if key.all_that_apply else "choice"
    return "typed" if isinstance(key, Typed) else "number"
