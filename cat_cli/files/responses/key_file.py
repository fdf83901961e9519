"""A key on its own: a table of questions and their answers, with no wording."""

import re
from dataclasses import replace
from pathlib import Path

from cat_cli.errors import InputError
from cat_cli.files.columns import parse_number
from cat_cli.files.responses.identity import QUESTION, words
from cat_cli.files.responses.keys import parse_key
from cat_cli.files.table import Row, read_table
from cat_cli.model.bank import Bank, Item
from cat_cli.model.worth import whole_points

_SUFFIXES = (".csv", ".tsv", ".xlsx")
_ANSWER = r"(?:correct |right )?answer|(?:answer )?key|correct"
_POINTS = r"points|worth|marks|weight"
_OF_A_BANK = r"(?:question ?)?text|stem|prompt|choices|options|tolerance"
_A_CHOICE = r"(?:(?:option|opt|choice|answer|alternative) ?)?[a1]|(?:wrong|incorrect|distractor).*"
_ID = re.compile(r"\S+|\D{1,12}\d+\w?")


def read_key_file(path: Path, encoding: str | None) -> Bank | None:
    """None if the file is something more, such as a bank."""
    if path.suffix.casefold() not in _SUFFIXES:
        return None
    header, *rows = read_table(path, encoding)
    if (columns := _columns(header, rows)) is None:
        return None
    question, answer, points = columns
    if not rows:
        raise InputError(f"{path}: has no rows under the header. Add each question and its answer.")
    worths = [1 if points is None else parse_number(cells[points] or "1") or 0 for _, cells in rows]
    items: dict[str, Item] = {}
    for (line, cells), worth in zip(rows, worths, strict=True):
        name = cells[question]
        if not name or not cells[answer] or name in items or worth <= 0:
            raise InputError(
                f"{path}, line {line}: is not a new question with its answer. "
                "Give each question one row, an answer, and any points as a number above 0."
            )
        items[name] = Item(name, "", parse_key(cells[answer], f"{path}, line {line}"))
    whole = (None,) * len(items) if points is None else whole_points(worths)
    return Bank(
        path.stem, tuple(replace(item, points=each) for item, each in zip(items.values(), whole, strict=True))
    )


def _columns(header: Row, rows: list[Row]) -> tuple[int, int, int | None] | None:
    """Where the ids, the answers and any points are. None if there is wording, or a choice, beside them."""

    def headed(pattern: str) -> list[int]:
        return [at for at, title in enumerate(header.cells) if re.fullmatch(pattern, words(title))]

    questions, answers, points = headed(f"id|{QUESTION.pattern}") or [0], headed(_ANSWER), headed(_POINTS)
    if len(answers) != 1 or len(questions) != 1 or answers == questions:
        return None
    worded = not all(_ID.fullmatch(row.cells[questions[0]] or "-") for row in rows)
    if len(header.cells) > 2 + len(points) and (worded or headed(_OF_A_BANK) or headed(_A_CHOICE)):
        return None
    return questions[0], answers[0], points[0] if points else None
