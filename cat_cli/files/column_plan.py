"""Which column of the results goes with which imported question, and what is left over."""

import re
from collections.abc import Callable, Sequence
from dataclasses import asdict, dataclass, replace
from functools import cached_property

from cat_cli.errors import InputError
from cat_cli.files.banks.imported import Entry, ImportedBank
from cat_cli.model.bank import Bank
from cat_cli.model.pairing import Match, match_columns
from cat_cli.model.phrases import counted, listed
from cat_cli.model.responses import Responses
from cat_cli.model.worth import whole_points


@dataclass(frozen=True, eq=False)
class ColumnPlan:
    imported: ImportedBank
    responses: Responses  # With the sheet's own names for its columns.
    matches: tuple[Match, ...]

    @cached_property
    def spare_columns(self) -> list[str]:
        matched = {match.column for match in self.matches}
        return [column for column in self.responses.questions if column not in matched]

    @cached_property
    def spare_questions(self) -> list[str]:
        matched = {match.question for match in self.matches}
        return [item.id for item in self.imported.bank.items if item.id not in matched]

    def settled(
        self, *, by_position: bool, confirm: Callable[["ColumnPlan"], bool] | None = None
    ) -> "ColumnPlan":
        """The plan to build on. Positions count only if asked for, or if `confirm` accepts them."""
        if not (self.spare_columns and self.spare_questions):
            return self
        placed = self.by_position()
        if placed and (by_position or (confirm and confirm(placed))):
            return placed
        if by_position or not self._is_convincing():
            raise self._refusal(could_place=placed is not None)
        return self

    def _is_convincing(self) -> bool:
        """A few matches among many leftovers on both sides are more likely chance than the same quiz."""
        leftovers = min(len(self.spare_columns), len(self.spare_questions))
        return leftovers == 0 if self.responses.numbered else leftovers <= len(self.matches)

    def by_position(self) -> "ColumnPlan | None":
        """This plan with what is left paired in order. None if the two files differ in length or order."""
        numbered, columns = self.responses.numbered, self.responses.questions
        places = _places(self.responses, len(self.imported.entries))
        entries = _entries_in_sheet(self.imported.entries, max(places))
        if entries is None:
            return None
        placed = {column: entries[place - 1].id for column, place in zip(columns, places, strict=True)}
        known = {match.column: match for match in self.matches if placed[match.column] == match.question}
        if len(known) < len(self.matches) and not numbered:
            return None
        matches = (
            known.get(column) or Match(column, name, "position") for column, name in placed.items() if name
        )
        return replace(self, matches=tuple(matches))

    def _refusal(self, *, could_place: bool) -> InputError:
        columns, questions = self.spare_columns, self.spare_questions
        problem = (
            f"{self.responses.source}: neither an id nor a text ties {counted(len(columns), 'column')} "
            f"({listed(columns, 3)}) to {counted(len(questions), 'question')} of the quiz."
        )
        if could_place:
            return InputError(
                f"{problem} If the columns are in the questions' order, and were the same questions for "
                "every candidate, add --by-position."
            )
        return InputError(
            f"{problem} Nor can they be matched by position, as the files differ in length or order. "
            "Head each column with its question's id, or give just the quiz's questions, in its order."
        )

    @cached_property
    def matched(self) -> tuple[Bank, Responses]:
        """Only what matched, under the bank's ids and in its order, and worth what the sheet says."""
        column_of = {match.question: match.column for match in self.matches}
        items = [item for item in self.imported.bank.items if item.id in column_of]
        responses = self.responses.aligned([column_of[item.id] for item in items])
        points = responses.points or tuple(item.points or 1 for item in items)
        priced = (replace(item, points=each) for item, each in zip(items, points, strict=True))
        return replace(self.imported.bank, items=tuple(priced)), replace(
            responses, questions=tuple(item.id for item in items), points=points, notes=self.responses.notes
        )

    def notes(self) -> list[str]:
        notes = []
        if columns := self.spare_columns:
            notes.append(f"Left out {counted(len(columns), 'column')} with no question: {listed(columns)}.")
        if questions := self.spare_questions:
            notes.append(
                f"Left out {counted(len(questions), 'question')} with no results: {listed(questions)}."
            )
        priced, stated = self.matched[0].items, self.imported.bank.by_id
        before = [stated[item.id].points or 1 for item in priced]
        after = [item.points or 1 for item in priced]
        if any(stated[item.id].points for item in priced) and whole_points(before) != whole_points(after):
            changed = [item.id for item, old in zip(priced, before, strict=True) if old != item.points]
            notes.append(
                f"The results and the questions disagree on worth; the results govern: {listed(changed)}."
            )
        return notes

    def to_json(self) -> dict[str, object]:
        return {
            "matches": [asdict(match) for match in self.matches],
            "unmatched_columns": self.spare_columns,
            "unmatched_questions": self.spare_questions,
        }


def plan_columns(imported: ImportedBank, responses: Responses) -> ColumnPlan:
    """An id made up from a question's position counts only where a sheet names every question so."""
    plan = ColumnPlan(imported, responses, tuple(match_columns(responses, imported.bank)))
    made_up = {entry.id for entry in imported.entries if entry.id and entry.made_up_id}
    if not any(match.by == "id" and match.question in made_up for match in plan.matches):
        return plan
    if not responses.numbered and not plan.spare_questions and plan.by_position():
        return plan
    return replace(plan, matches=tuple(match_columns(responses, imported.bank, made_up)))


def _places(responses: Responses, n_entries: int) -> list[int]:
    """Each column's place in the quiz: the number in its header if they all have one, or else its order."""
    found = [re.fullmatch(r"\D{0,12}(\d{1,5})", name) for name in responses.questions]
    numbers = [int(match[1]) for match in found if match]
    if len(set(numbers) - {0}) == len(found) and (responses.numbered or max(numbers) <= n_entries):
        return numbers
    return list(range(1, len(found) + 1))


def _entries_in_sheet(entries: Sequence[Entry], n_places: int) -> list[Entry] | None:
    """A sheet has a place for every question, essays included, or only for those that mark themselves."""
    scored = [entry for entry in entries if entry.scored]
    marked = [entry for entry in entries if entry.id]
    # A closing essay that nobody graded leaves no column.
    if len(scored) >= n_places and not any(entry.id for entry in scored[n_places:]):
        return scored
    return marked if len(marked) == n_places else None
