"""Moodle's Responses report: `Question 1, Response 1, Right answer 1`, in any language.

A column is a slot, which random questions fill differently on each row, so cells are sorted by their text.
"""

import re
from dataclasses import replace

import numpy as np

from cat_cli.errors import InputError
from cat_cli.files.columns import Column, Sheet
from cat_cli.files.responses.keys import judge
from cat_cli.files.responses.moodle import GRADE, read_attempts
from cat_cli.files.responses.outcomes import SKIPPED, Reading, Scored
from cat_cli.files.responses.plain_columns import holds_marks
from cat_cli.files.responses.rules import check_size
from cat_cli.model.arrays import RIGHT, UNASKED, WRONG
from cat_cli.model.bank import Bank, Item
from cat_cli.model.matching import loose_text
from cat_cli.model.phrases import counted, listed

_SLOT = re.compile(r"[^\d/]{0,40}(\d{1,5})[^\d/]{0,40}")


def read(sheet: Sheet, bank: Bank | None) -> Reading | None:
    grade_at = next((at for at, header in enumerate(sheet.headers) if GRADE.fullmatch(header)), 0)
    slots: dict[str, list[int]] = {}
    for at in range(grade_at + 1, len(sheet.columns)):
        if not (match := _SLOT.fullmatch(sheet.headers[at])):
            break
        slots.setdefault(match[1], []).append(at)
    slotted = [sheet.columns[at] for columns in slots.values() for at in columns]
    # Moodle puts a name, a status and three times before the grade, and writes more than "Q" above a slot.
    if grade_at < 5 or all(len(column.header) < 6 or holds_marks(column) for column in slotted):
        return None
    if any(len(columns) != 3 for columns in slots.values()):
        raise InputError(
            f"{sheet.name}: is Moodle's Responses report, which has no marks, and whose columns may be "
            "different questions on different rows. Export the Grades report instead, or this one with the "
            "question text and the right answer shown."
        )
    sheet, attempts = read_attempts(sheet, grade_at)
    triples = [[sheet.columns[at] for at in columns] for columns in slots.values()]
    if bank is None:
        raise _needs_bank(sheet, [shown for shown, _, _ in triples])
    questions, unknown = _sort_by_question(sheet, triples, bank)
    note = f"Left out {counted(len(unknown), 'question')} not in the bank: {listed(unknown, 5)}."
    notes = attempts.notes + [note] * bool(unknown)
    return replace(attempts, layout="Moodle responses", questions=questions, notes=notes)


def _needs_bank(sheet: Sheet, shown: list[Column]) -> InputError:
    mend = "Add --bank with the quiz's questions, so that each answer is put under its own question"
    for column in shown:
        if len({text.partition(":")[0] for text in column.texts} - {"", "-"}) > 1:
            return InputError(
                f"{sheet.name}, column {column.header}: is a different question on different rows, because "
                f"the quiz drew or shuffled its questions at random. {mend}."
            )
    return InputError(f"{sheet.name}: is Moodle's Responses report, which has no marks. {mend}.")


def _sort_by_question(
    sheet: Sheet, triples: list[list[Column]], bank: Bank
) -> tuple[list[Scored], list[str]]:
    by_text: dict[str, list[Item]] = {}
    for item in bank.items:
        by_text.setdefault(loose_text(item.text), []).append(item)
    check_size(sheet.name, len(sheet.lines), len(bank.items))
    outcomes = {item.id: np.full(len(sheet.lines), UNASKED, dtype=np.int8) for item in bank.items}
    unknown: dict[str, None] = {}
    for shown, response, right in triples:
        known: dict[tuple[str, str, str], tuple[Item | None, int]] = {}
        for row, cells in enumerate(zip(shown, response, right, strict=True)):
            if cells not in known:
                found = _find(by_text, cells[0], cells[2])
                known[cells] = found, _outcome(found, cells[1], cells[2]) if found else UNASKED
            found, outcome = known[cells]
            if found:
                outcomes[found.id][row] = outcome
            elif cells[0] not in ("", "-"):
                unknown[cells[0].partition(":")[0].strip()[:60]] = None
    return [Scored(name, each) for name, each in outcomes.items() if (each != UNASKED).any()], list(unknown)


def _find(by_text: dict[str, list[Item]], shown: str, right: str) -> Item | None:
    """The cell is the question's text, then perhaps a colon and its choices. The key tells twins apart."""
    for end in (len(shown), *(match.start() for match in reversed(list(re.finditer(":", shown))))):
        items = by_text.get(loose_text(shown[:end]), [])
        if len(items) > 1:
            items = [item for item in items if judge(item.key, right, by_text=True) == RIGHT]
        if len(items) == 1:
            return items[0]
    return None


def _outcome(item: Item, response: str, right: str) -> int:
    if response in ("", "-"):
        return SKIPPED
    if sorted(map(str.strip, response.split(";"))) == sorted(map(str.strip, right.split(";"))):
        return RIGHT
    # The report names one right answer, where the bank may accept several, or a range of numbers.
    return RIGHT if judge(item.key, response, by_text=True) == RIGHT else WRONG
