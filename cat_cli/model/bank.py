"""What the candidate sees, and the key that marks it."""

from collections.abc import Mapping
from dataclasses import dataclass
from decimal import Decimal
from functools import cached_property
from pathlib import Path


@dataclass(frozen=True)
class Choice:
    """Pick from a list."""

    choices: Mapping[str, str]  # Label to text, in the file's order.
    answer: tuple[str, ...]
    all_that_apply: bool = False  # The file gave the answer as a list.


@dataclass(frozen=True)
class Typed:
    """Type a word or phrase; letter case and spacing do not matter."""

    accept: tuple[str, ...]


@dataclass(frozen=True)
class Numeric:
    """Type a number."""

    number: Decimal
    tolerance: Decimal = Decimal(0)


@dataclass(frozen=True)
class Item:
    """One question of a bank."""

    id: str
    text: str
    key: Choice | Typed | Numeric
    image: str | None = None  # Relative to the bank's folder, with forward slashes.
    alt: str | None = None
    topic: str | None = None
    points: int | None = None
    explanation: str | None = None
    shuffle: bool | None = None  # None follows the bank.


@dataclass(frozen=True)
class Bank:
    """A whole bank file."""

    title: str
    items: tuple[Item, ...]
    shuffle: bool = False
    folder: Path = Path()  # Where its pictures are.

    @cached_property
    def by_id(self) -> dict[str, Item]:
        return {item.id: item for item in self.items}
