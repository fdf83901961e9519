"""Many records as one cohort: which of them count, and their answers as a table."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from cat_cli.errors import InputError
from cat_cli.exam.record import Record
from cat_cli.model.arrays import UNASKED
from cat_cli.model.responses import Responses


@dataclass(frozen=True)
class Cohort:
    """Real sittings, oldest first, finished or not; and a count of what was left out."""

    records: tuple[Record, ...]
    practice: int = 0
    copies: int = 0
    empty: int = 0

    @classmethod
    def of(cls, records: Iterable[Record], empty: int = 0) -> "Cohort":
        found = sorted(records, key=lambda record: (record.opening.time, len(record.events)))
        # A copy, such as a backup made in mid-exam, gives way to the longest record of its sitting.
        sittings = {(r.opening.time, r.opening.sitting_seed, r.opening.candidate): r for r in found}.values()
        real = tuple(record for record in sittings if not record.opening.practice)
        return cls(real, len(sittings) - len(real), len(found) - len(sittings), empty)

    @cached_property
    def attempts(self) -> list[int]:
        """For each record, which of its candidate's attempts at that exam it is."""
        seen: Counter[tuple[str, str]] = Counter()
        numbers = []
        for record in self.records:
            who = (record.name, record.opening.title)
            seen[who] += 1
            numbers.append(seen[who])
        return numbers

    @cached_property
    def names(self) -> list[str]:
        return [
            record.name if attempt == 1 else f"{record.name} (attempt {attempt})"
            for record, attempt in zip(self.records, self.attempts, strict=True)
        ]

    @property
    def notes(self) -> list[str]:
        counts = {
            "Practice records left out": self.practice,
            "Further copies of a sitting left out": self.copies,
            "Records cut off before any question left out": self.empty,
        }
        return [f"{what}: {count}." for what, count in counts.items() if count]

    def responses(self, source: str) -> Responses:
        """A row for each finished sitting, and a column for every question, trial questions included."""
        rows = {name: record for name, record in zip(self.names, self.records, strict=True) if record.result}
        notes = self.notes
        if unfinished := sum(record.result is None for record in self.records):
            notes.append(f"Unfinished records left out: {unfinished}.")
        if not rows:
            problem = f"{source}: holds no record of a finished exam, other than practice."
            raise InputError(" ".join([problem, *notes, "Give a folder that take-exam wrote to."]))
        titles = sorted({record.opening.title for record in self.records if record.result})
        if len(titles) > 1:
            raise InputError(
                f"{source}: holds records of different exams ({', '.join(map(repr, titles))}), whose "
                "question ids may clash. Give each exam a folder of its own."
            )
        if (banks := len({record.opening.bank.sha256 for record in rows.values()})) > 1:
            notes.append(f"The records come from {banks} versions of the bank; questions are matched by id.")

        points: dict[str, int] = {}
        for record in rows.values():
            points |= record.opening.points
        for record in rows.values():
            points |= {answer.id: 1 for answer in record.given if answer.id not in points}
        column = {question_id: at for at, question_id in enumerate(points)}
        marks = np.full((len(rows), len(column)), UNASKED, dtype=np.int8)
        for row, record in zip(marks, rows.values(), strict=True):
            row[[column[answer.id] for answer in record.given]] = [answer.correct for answer in record.given]
        worth = tuple(points.values())
        return Responses(tuple(rows), tuple(column), marks, points=worth, notes=tuple(notes), source=source)
