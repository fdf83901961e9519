"""Which skills each question needs: a matrix of 1 and 0, or a column of skill names."""

import re
from collections.abc import Sequence
from pathlib import Path

from cat_cli.errors import Fault, FaultsError, InputError
from cat_cli.files.columns import parse_number
from cat_cli.files.table import Row, read_table
from cat_cli.model.matching import first_spellings

_NEEDED = {"x": 1.0, "yes": 1.0, "true": 1.0, "\u2713": 1.0, "": 0.0, "no": 0.0, "false": 0.0, "-": 0.0}
_QUESTION = re.compile(r"id|(?:question|item)(?:[\s_]*id)?", re.IGNORECASE)
_REMARKS = re.compile(r"notes?|comments?|remarks?", re.IGNORECASE)
_NAMES = re.compile(r"(?:skill|topic|attribute|category|domain)s?[\s_]*(?:names?|\d+)?", re.IGNORECASE)


def read_skills(path: Path, encoding: str | None = None) -> dict[str, tuple[str, ...]]:
    header, *rows = _questions_first(read_table(path, encoding))
    if len(header.cells) < 2 or not rows:
        raise InputError(
            f"{path}: names no skills. Give the header question,skill and a row for each question."
        )
    if _NAMES.fullmatch(header.cells[0]):
        raise InputError(
            f"{path}: has a row per skill. Give the header question,skill and a row for each question."
        )
    named = [at for at, title in enumerate(header.cells) if at and _NAMES.fullmatch(title)]
    telling = [at for at in named if any(row.cells[at] for row in rows)] or range(1, len(header.cells))
    flags = [_flag(row.cells[at]) is not None for row in rows for at in telling if row.cells[at]]
    is_matrix = sum(flags) > len(flags) / 2 and not _numbers_skills(rows, telling)
    if not is_matrix and not named and any(row.cells[1] == header.cells[1] for row in rows):
        rows.insert(0, header)  # A list with no header: its first skill comes up again below.
    # One skill's name may hold a comma, so commas separate names only under a plural header.
    separators = "[;|,]" if any(header.cells[at].casefold().endswith("s") for at in named) else "[;|]"
    skills: dict[str, tuple[str, ...]] = {}
    faults = []
    for line, cells in rows:
        problems = [] if cells[0] else [("no question is named", "Put its id in the first column")]
        if is_matrix:
            problems += _matrix_problems(header.cells, cells, repeated=cells[0] in skills)
            names = [name for name, cell in zip(header.cells[1:], cells[1:], strict=True) if _flag(cell)]
        else:
            lists = [cells[at] for at in named] if named else cells[1:]
            names = [name.strip() for cell in lists for name in re.split(separators, cell) if name.strip()]
        faults += [Fault(str(path), line, problem, mend) for problem, mend in problems]
        skills[cells[0]] = tuple(dict.fromkeys([*skills.get(cells[0], ()), *names]))
    if faults:
        raise FaultsError(faults[:50])
    spelling = first_spellings(name for names in skills.values() for name in names)
    return {item: tuple(dict.fromkeys(spelling[name] for name in names)) for item, names in skills.items()}


def _questions_first(rows: list[Row]) -> list[Row]:
    at = next((at for at, title in enumerate(rows[0].cells) if _QUESTION.fullmatch(title)), 0)
    rest = [to for to, title in enumerate(rows[0].cells) if to != at and not _is_remark(title, to, rows)]
    return [Row(line, [cells[at], *(cells[to] for to in rest)]) for line, cells in rows]


def _is_remark(title: str, at: int, rows: list[Row]) -> bool:
    """In a music exam, Notes may be a skill."""
    return bool(_REMARKS.fullmatch(title)) and any(_flag(row.cells[at]) is None for row in rows[1:])


def _flag(cell: str) -> float | None:
    return _NEEDED.get(cell.casefold(), parse_number(cell))


def _numbers_skills(rows: list[Row], columns: Sequence[int]) -> bool:
    """One column headed `skill` that holds 1, 2, 3 names the skills by number."""
    return len(columns) == 1 and any((_flag(row.cells[columns[0]]) or 0) > 1 for row in rows)


def _matrix_problems(header: list[str], cells: list[str], *, repeated: bool) -> list[tuple[str, str]]:
    problems = [(f"{cells[0]} already has a row", "Keep one")] if repeated else []
    for name, cell in zip(header[1:], cells[1:], strict=True):
        if _flag(cell) not in (0, 1):
            problems.append(
                (f"{cell!r} under {name} is not 1 or 0", "Put 1 if the question needs that skill")
            )
        elif _flag(cell) and not name:
            problems.append(("a column has no header", "Head it with the skill's name"))
    return problems
