"""What a sitting leaves behind: an opening, then one event for everything that happened."""

from dataclasses import dataclass
from datetime import datetime
from functools import cached_property
from pathlib import Path
from typing import Literal

from cat_cli.engine.sdp import Sdp
from cat_cli.model.settings import Settings

Verdict = Literal["pass", "fail"]
Stop = Literal["sdp", "max_questions", "time_limit", "exhausted"]
Kind = Literal["choice", "several", "typed", "number"]


@dataclass(frozen=True)
class Source:
    """A file that the exam was read from."""

    path: str
    sha256: str


@dataclass(frozen=True)
class Opening:
    """All that is needed to run the same sitting again, given the two files."""

    version: str
    time: datetime
    candidate: str | None
    practice: bool
    title: str
    network: Source
    bank: Source
    settings: Settings
    sitting_seed: int
    threshold: float
    points_to_pass: int | None  # None when the decision is about a node.
    points: dict[str, int]  # Every scored question of the exam, in the network's order.
    prior: float  # The posterior before any answer.


@dataclass(frozen=True)
class Shown:
    """A question as the candidate saw it, after any shuffling. It holds no key."""

    id: str
    number: int
    kind: Kind
    text: str
    choices: dict[str, str]
    image: str | None
    alt: str | None


@dataclass(frozen=True)
class Skill:
    """What the answers say about one node. States run from weakest to strongest."""

    name: str
    states: tuple[str, ...]
    posterior: tuple[float, ...]
    asked: int
    right: int


@dataclass(frozen=True, kw_only=True)
class Stamped:
    time: datetime
    elapsed: float  # Seconds on the exam's clock.


@dataclass(frozen=True)
class Asked(Stamped):
    question: Shown
    trial: bool
    image_sha256: str | None
    event: Literal["question"] = "question"


@dataclass(frozen=True)
class Answered(Stamped):
    id: str
    typed: str | None  # None when time had run out.
    chosen: tuple[str, ...]
    correct: bool
    skipped: bool
    trial: bool
    posterior: float
    sdp: Sdp
    event: Literal["answer"] = "answer"


@dataclass(frozen=True)
class Noted(Stamped):
    """Something that moves only the clock."""

    event: Literal["clock", "interrupt", "resume", "impossible"]
    detail: str = ""


@dataclass(frozen=True)
class Result(Stamped):
    """How an exam ended."""

    verdict: Verdict
    posterior: float
    sdp: Sdp
    questions: int  # The scored questions behind the verdict, `timed_out` among them.
    timed_out: int
    stop: Stop
    settled: bool
    skills: tuple[Skill, ...]
    event: Literal["result"] = "result"


Event = Asked | Answered | Noted | Result


@dataclass(frozen=True)
class Record:
    """A whole record file. Event i is on line i + 2."""

    path: Path
    opening: Opening
    events: tuple[Event, ...] = ()
    torn: bool = False  # The last line was cut short, and is not among the events.

    @property
    def name(self) -> str:
        return self.opening.candidate or self.path.stem

    @cached_property
    def answers(self) -> list[Answered]:
        return [event for event in self.events if isinstance(event, Answered)]

    @cached_property
    def given(self) -> list[Answered]:
        """The answers that the candidate gave, as against those that the time limit did."""
        return [answer for answer in self.answers if answer.typed is not None]

    @cached_property
    def shown(self) -> dict[str, Shown]:
        return {event.question.id: event.question for event in self.events if isinstance(event, Asked)}

    @property
    def waiting(self) -> Asked | None:
        """The question that was on screen when the record ends."""
        last = next((event for event in reversed(self.events) if not isinstance(event, Noted)), None)
        return last if isinstance(last, Asked) else None

    @property
    def result(self) -> Result | None:
        return self.events[-1] if self.events and isinstance(self.events[-1], Result) else None

    @property
    def broken_off(self) -> bool:
        """Whether the network called an answer impossible, after which the exam cannot go on."""
        return any(event.event == "impossible" for event in self.events)

    @property
    def last(self) -> Stamped:
        return self.events[-1] if self.events else Stamped(time=self.opening.time, elapsed=0.0)

    @property
    def pauses(self) -> list[float]:
        """The seconds that the exam was down before each resume."""
        times = [self.opening.time, *(event.time for event in self.events)]
        return [
            (event.time - before).total_seconds()
            for before, event in zip(times, self.events, strict=False)
            if event.event == "resume"
        ]
