"""A key on its own: a table of questions and their answers, with no wording."""

from dataclasses import replace
from pathlib import Path

from cat_cli.errors import InputError
from cat_cli.files.columns import parse_number
from cat_cli.files.responses.identity import words
from cat_cli.files.responses.keys import parse_key
from cat_cli.files.table import read_table
from cat_cli.model.bank import Bank, Item
from cat_cli.model.worth import whole_points

_SUFFIXES = (".csv", ".tsv", ".xlsx")
_ANSWER = {"answer", "key", "correct", "correct answer", "right answer"}
_POINTS = {"points", "worth", "marks", "weight"}


def read_key_file(path: Path) -> Bank | None:
    """None if the file is something more, such as a bank."""
    if path.suffix.casefold() not in _SUFFIXES:
        return None
    header, *rows = read_table(path)
    titles = list(map(words, header.cells[1:]))
    if not titles or titles[0] not in _ANSWER or not _POINTS.issuperset(titles[1:]):
        return None
    worths = [parse_number(cells[2] or "1") or 0 if titles[1:] else 1 for _, cells in rows]
    items: dict[str, Item] = {}
    for (line, cells), worth in zip(rows, worths, strict=True):
        if not cells[0] or not cells[1] or cells[0] in items or worth <= 0:
            raise InputError(
                f"{path}, line {line}: is not a new question with its answer. "
                "Give each question one row, an answer, and any points as a number above 0."
            )
        items[cells[0]] = Item(cells[0], "", parse_key(cells[1], f"{path}, line {line}"))
    points = whole_points(worths) if titles[1:] else (None,) * len(items)
    return Bank(
        path.stem,
        tuple(replace(item, points=each) for item, each in zip(items.values(), points, strict=True)),
    )
