"""Every error that is the user's to mend. Anything else is a bug, and keeps its traceback."""

from collections.abc import Iterable
from dataclasses import dataclass


class CatError(Exception):
    """The root, caught once by the command line."""

    exit_code = 1


class InputError(CatError):
    """Bad input or usage. The message names the file, the place and the mend."""

    exit_code = 2


class ImpossibleAnswerError(InputError):
    """The network gives an answer no chance at all, after the answers before it."""

    def __init__(self, message: str, row: int = 0) -> None:
        super().__init__(message)
        self.row = row  # The candidate's place in the batch.


class InvalidAnswerError(InputError):
    """What was typed is not an answer. Nothing was marked, and the same question waits."""


class ExamInterruptedError(CatError):
    """An exam ended without a verdict; its record is saved."""

    exit_code = 3


@dataclass(frozen=True)
class Fault:
    """One thing wrong with a file, and what to do about it."""

    file: str
    line: int | None
    problem: str
    mend: str

    def __str__(self) -> str:
        place = self.file if self.line is None else f"{self.file}, line {self.line}"
        return f"{place}: {self.problem}. {self.mend}."


class FaultsError(InputError):
    """All the faults found in some files, reported at once."""

    def __init__(self, faults: Iterable[Fault]) -> None:
        self.faults = tuple(faults)
        super().__init__(self.faults)

    def __str__(self) -> str:
        return "\n".join(map(str, self.faults))
