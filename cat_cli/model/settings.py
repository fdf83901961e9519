"""The network's `exam` block. Free of NumPy, so that `--help` can read it."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import Any

from cat_cli.errors import InputError

RULES = ("sdp-gain", "information-gain", "margin", "random", "lookahead")
DEFAULT_MIN_QUESTIONS = 10


@dataclass(frozen=True)
class Settings:
    """How an exam chooses its questions and when it stops."""

    select: str = "sdp-gain"
    sdp_threshold: float = 0.99
    min_questions: int | None = None  # None is the default length, or the maximum if that is less.
    max_questions: int | None = None
    seed: int = 0
    time_limit_minutes: float | None = None
    required: tuple[str, ...] = ()
    min_per_skill: Mapping[str, int] = field(default_factory=dict)  # Counts the node's descendants.
    min_per_topic: Mapping[str, int] = field(default_factory=dict)
    never_together: tuple[tuple[str, ...], ...] = ()  # At most one of each group is asked.
    choose_among: int = 1  # Exposure control: ask any one of this many best questions.
    trial: tuple[str, ...] = ()  # Unscored: in the bank, but not among the network's questions.
    trial_per_exam: int | None = None  # None asks them all.

    def override(self, **changes: Any) -> "Settings":
        """These settings with each change that is not None, refused if any is out of range."""
        changed = replace(self, **{name: value for name, value in changes.items() if value is not None})
        if problems := changed.problems():
            raise InputError("\n".join(f"{problem}. {mend}." for _, problem, mend in problems))
        return changed

    def shortest(self, n_questions: int) -> int:
        """The minimum length on a bank of this size."""
        wanted = DEFAULT_MIN_QUESTIONS if self.min_questions is None else self.min_questions
        return min(wanted, self.longest(n_questions))

    def longest(self, n_questions: int) -> int:
        """The maximum length on a bank of this size."""
        return n_questions if self.max_questions is None else min(self.max_questions, n_questions)

    def problems(self) -> list[tuple[str, str, str]]:
        """(key, problem, mend) for each value that is wrong whatever the network."""
        found = []
        if self.select not in RULES:
            found.append(("select", f"there is no rule {self.select!r}", f"Use one of {', '.join(RULES)}"))
        if not 0 < self.sdp_threshold <= 1:
            problem = f"sdp_threshold is {self.sdp_threshold:g}"
            found.append(("sdp_threshold", problem, "Give a number above 0 and at most 1, such as 0.99"))
        if self.time_limit_minutes is not None and not 0 < self.time_limit_minutes < float("inf"):
            problem = f"time_limit_minutes is {self.time_limit_minutes:g}"
            found.append(("time_limit_minutes", problem, "Give a number of minutes above 0"))
        least = {"min_questions": 0, "max_questions": 1, "seed": 0, "choose_among": 1, "trial_per_exam": 0}
        for key, floor in least.items():
            if (value := getattr(self, key)) is not None and value < floor:
                found.append((key, f"{key} is {value}", f"Give a whole number of {floor} or more"))
        if self.min_questions and self.max_questions and self.min_questions > self.max_questions:
            problem = f"min_questions ({self.min_questions}) is above max_questions ({self.max_questions})"
            found.append(("min_questions", problem, "Lower the minimum or raise the maximum"))
        return found
