"""Marking a column of answers against a bank, a key file or a KEY row."""

import re
import unicodedata
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from decimal import Decimal

import numpy as np

from cat_cli.errors import InputError, InvalidAnswerError
from cat_cli.exam.marking import fold, mark
from cat_cli.files.columns import Column, Sheet, parse_number
from cat_cli.files.responses.outcomes import EMPTY, STRAY, is_nothing
from cat_cli.model.arrays import RIGHT, WRONG, Marks
from cat_cli.model.bank import Bank, Choice, Item, Numeric, Typed
from cat_cli.model.matching import match_ids, match_texts

Key = Choice | Typed | Numeric

# Options, and the initials of true, yes, no and a spoilt answer.
_LETTERS = {letter: letter for letter in "ABCDEFGHIJKNTVXY"}
_SEVERAL = re.compile(r"[a-j](?:[\s,;+&]+[a-j])+|a?b?c?d?e?f?g?h?|(?-i:[A-H]{2,8})", re.IGNORECASE)
_EITHER = re.compile(r"[a-j](?:\s*(?:/|\||\sor\s)\s*[a-j])+", re.IGNORECASE)


def parse_key(answer: str, place: str) -> Key:
    """A key as people write it in one cell: `B`, `AC`, `121`, `True` or a word."""
    if _EITHER.fullmatch(answer):
        raise InputError(
            f"{place}: the key {answer!r} could mean either letter or both. "
            "Write AB if both are needed; if either will do, mark that column with 1 and 0."
        )
    letters = unicodedata.normalize("NFKC", answer).strip("().")
    if letters and (letters.upper() in _LETTERS or _SEVERAL.fullmatch(letters)):
        return Choice(_LETTERS, tuple(filter(str.isalpha, letters.upper())), all_that_apply=True)
    if fold(answer) in ("true", "false"):
        return Choice({"T": "True", "F": "False"}, (answer[0].upper(),))
    number = parse_number(answer)
    return Typed((answer,)) if number is None else Numeric(Decimal(repr(number)))


def items_for(headers: Sequence[str], bank: Bank | None) -> dict[int, Item]:
    """The question that each header names, by its id or else its text."""
    if bank is None:
        return {}
    pairs = match_ids(dict(enumerate(headers)), {item.id: item.id for item in bank.items})
    taken = set(pairs.values())
    pairs |= match_texts(
        {at: header for at, header in enumerate(headers) if at not in pairs},
        {item.id: item.text for item in bank.items if item.id not in taken},
    )
    return {at: bank.by_id[name] for at, name in pairs.items()}


def mark_answers(sheet: Sheet, column: Column, key: Key, *, from_form: bool = False) -> Marks:
    """A form records each choice's text and lets anything be typed; a hand-made sheet has letters."""
    by_text = from_form or _holds_texts(column, key)
    outcomes: Marks = column.map(lambda text: judge(key, text, by_text=by_text), np.int8)
    if from_form and not isinstance(key, Choice):
        outcomes[outcomes == STRAY] = WRONG
    mend = (
        "Correct the cell, or the key" if not from_form else "Give the bank the form's wording of the choices"
    )
    sheet.refuse(column, outcomes == STRAY, "is not a possible answer to that question", mend)
    return outcomes


def judge(key: Key, text: str, *, by_text: bool = False) -> int:
    picked = picked_by_text(key, text) if isinstance(key, Choice) else None
    if by_text and picked and isinstance(key, Choice):
        return RIGHT if picked == set(key.answer) else WRONG
    if (
        is_nothing(text)
        and not picked
        and not (isinstance(key, Typed) and fold(text) in map(fold, key.accept))
    ):
        return EMPTY
    with suppress(InvalidAnswerError):
        return RIGHT if mark(key, text).correct else WRONG
    if not isinstance(key, Choice):
        return STRAY
    with suppress(InvalidAnswerError):  # Two letters, where one was wanted.
        picked = picked or set(mark(replace(key, all_that_apply=True), text).chosen)
    return STRAY if not picked else RIGHT if picked == set(key.answer) else WRONG


def picked_by_text(key: Choice, text: str) -> set[str] | None:
    """The choices whose texts make up a cell. They may hold the commas that also separate them."""
    if exact := {label for label, choice in key.choices.items() if choice == text}:
        return exact
    rest, picked = fold(text), set()
    longest_first = sorted(((fold(choice), label) for label, choice in key.choices.items()), reverse=True)
    while rest:
        for choice, label in longest_first:
            if choice and rest.startswith(choice) and rest[len(choice) :][:1] in ("", ",", ";"):
                rest = rest[len(choice) + 1 :]
                picked.add(label)
                break
        else:
            return _picked_by_number(key, text)
    return picked or None


def _picked_by_number(key: Choice, text: str) -> set[str] | None:
    """A spreadsheet turns the choices 0.50 and 50% into 0.5."""
    number = parse_number(text)
    picked = {label for label, choice in key.choices.items() if _as_stored(choice) == number}
    return picked if number is not None and len(picked) == 1 else None


def _as_stored(choice: str) -> float | None:
    return parse_number(choice[:-1].rstrip() + "e-2" if choice.endswith("%") else choice)


def _holds_texts(column: Column, key: Key) -> bool:
    """With choices such as blood groups, one cell that is a text and no label decides for the column."""
    if not isinstance(key, Choice) or key.choices is _LETTERS:
        return False
    answers = [text for text in column.texts if not is_nothing(text)]
    labels = set(map(fold, key.choices))
    return all(picked_by_text(key, text) for text in answers) and not labels.issuperset(map(fold, answers))
