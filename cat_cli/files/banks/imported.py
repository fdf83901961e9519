"""A bank made from another tool's file, with an account of every question that the file held."""

from collections.abc import Mapping
from dataclasses import asdict, dataclass

from cat_cli.model.bank import Bank


@dataclass(frozen=True)
class Entry:
    """What became of one question of the source."""

    position: int  # From 1.
    name: str  # In the source; may be empty.
    text: str
    line: int | None
    id: str | None  # In the bank; None if it was skipped.
    reason: str | None = None  # Why it was skipped.
    made_up_id: bool = False  # The id only says where it stands, so it identifies nothing in other files.
    scored: bool = True  # False for a description, which has no column in a sheet of results.

    @property
    def label(self) -> str:
        """How its author would find it."""
        opening = " ".join(self.text.split())
        opening = opening if len(opening) <= 40 else f"{opening[:37]}..."
        parts = [
            f"no. {self.position}",
            self.name,
            opening and f'"{opening}"',
            self.line and f"line {self.line}",
        ]
        return ", ".join(str(part) for part in parts if part)

    @property
    def skip_note(self) -> str:
        return f"Skipped {self.label}: {self.reason}."

    def to_json(self) -> dict[str, object]:
        return {key: value for key, value in asdict(self).items() if key not in ("made_up_id", "scored")}


@dataclass(frozen=True)
class ImportedBank:
    bank: Bank
    format: str
    pictures: Mapping[str, bytes]  # By their paths from the bank's folder.
    entries: tuple[Entry, ...]
    notes: tuple[str, ...] = ()

    @property
    def skipped(self) -> tuple[Entry, ...]:
        return tuple(entry for entry in self.entries if entry.id is None)

    def to_json(self) -> dict[str, object]:
        return {
            "format": self.format,
            "found": len(self.entries),
            "imported": len(self.bank.items),
            "skipped": [entry.to_json() for entry in self.skipped],
            "ids": [item.id for item in self.bank.items],
            "shuffle": self.bank.shuffle,
            "pictures": list(self.pictures),
            "notes": list(self.notes),
        }
