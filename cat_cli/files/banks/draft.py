"""What every bank reader gives: each question of the source, whether or not it can be used."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from decimal import Decimal
from itertools import islice
from typing import TypeVar

from cat_cli.errors import InputError
from cat_cli.model.bank import Choice, Numeric, Typed
from cat_cli.model.limits import MAX_QUESTIONS

_T = TypeVar("_T")
Fetch = Callable[[str], bytes | None]  # A picture's bytes, by the address that the question gives.


class SkipError(Exception):
    """A question cannot be asked and marked as its author meant. The message says why."""


@dataclass
class Draft:
    """One question. Its texts are plain, with each picture as a `pictures.marker`."""

    line: int | None
    name: str = ""
    given_id: str = ""
    topic: str = ""
    text: str = ""
    key: Choice | Typed | Numeric | None = None
    points: Decimal | None = None
    feedback: list[str] = field(default_factory=list)
    shuffle: bool | None = None  # None where the source does not say.
    partial_credit: bool = False
    fetch: Fetch | None = None  # For pictures that come inside the source.
    reason: str | None = None  # Why it is skipped.
    scored: bool = True

    @contextmanager
    def reading(self) -> Iterator[None]:
        """Keeps what was read before a `SkipError`, so that the question can be named."""
        try:
            yield
        except SkipError as error:
            self.reason = str(error)

    def skip_as_description(self) -> None:
        self.scored = False
        self.reason = "a description, with nothing to answer"


@dataclass
class Source:
    """One file's questions, in order."""

    drafts: list[Draft]
    title: str = ""
    shuffle: bool | None = None  # The format's own habit, if it has one.
    notes: list[str] = field(default_factory=list)


def within_limit(questions: Iterable[_T], name: str) -> list[_T]:
    """A file's questions, refused before they are read if they are too many."""
    kept = list(islice(questions, MAX_QUESTIONS + 1))
    if len(kept) > MAX_QUESTIONS:
        raise InputError(f"{name}: has more than the limit of {MAX_QUESTIONS:,} questions. Split it.")
    return kept


def unmarkable(kind: str) -> SkipError:
    if kind == "essay":
        return SkipError("an essay, which needs a person to mark it")
    return SkipError(f"its type, {kind}, has no equivalent here")
