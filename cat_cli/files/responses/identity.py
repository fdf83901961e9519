"""What a header says a column is, and which columns tell the candidates apart."""

import re
import unicodedata
from collections.abc import Sequence
from functools import lru_cache

from cat_cli.files.columns import Column, Sheet
from cat_cli.model.limits import MAX_SHEET_COLUMNS
from cat_cli.model.matching import first_spellings

_PERSON = (
    "student|candidate|user|learner|participant|examinee|respondent|person|pupil|trainee|employee|subject"
)
ID = re.compile(
    rf"(?:{_PERSON})(?: ?(?:id|no|nr|code))?|(?:\w+ )*(?:id|number|username|login)|userid|id\w* number"
    r"|matrikel\w*|id nummer|matricula|matricule|kennung|identifiant|benutzername"
)
NAME = re.compile(
    r"(?:\w+ ){0,2}(?:(?:sur|fore|first|last|full|vor|nach|familien)?name|(?:voor|achter)?naam)\d?|first|last"
    r"|nom|prenom|nom de famille|nombre|apellidos?|apellido s|nome|cognome|sobrenome"
)
QUESTION = re.compile(r"(?:question|item|problem|task|exercise|q)(?: ?(?:id|name|number|no|code))?")
TOTAL = re.compile(
    r"(?:(?:grand|final|raw|overall|total|test|exam|n|number|num|percent) )*"
    r"(?:totals?|score|sum|marks?|points|grade|correct|percent|percentage|pct|result|summe|gesamt|punkte"
    r"|(?:gesamt)?punktzahl|note|nota|totale|totaal|somme|suma|puntuacion|puntos)"
    r"(?: (?:out )?of)?(?: \d+){0,2}(?: percent)?"
    r"|(?:\w+ ){0,2}(?:sub)?total|(?:sub)?total(?: \w+){1,2}"
)
# These may hold 1 and 0 without being questions.
DETAIL = re.compile(
    r"pass(?:ed)?|fail(?:ed)?|pass fail|bestanden|verdict|outcome|status|rank|gender|sex|male|female|age"
    r"|group|class|section|cohort|year|school|form|version|booklet|attempt|absent|present|attended|date"
    r"|time|timestamp|duration|comments?|notes|remarks?|e ?mail(?: address)?"
    r"|re ?sit|re ?take|paid|consent|late|lateness.*|(?:view|submission|attempt) count|max(?:imum)? points"
)
_ANONYMOUS = frozenset({"", "-", "anonymous"})


@lru_cache(maxsize=MAX_SHEET_COLUMNS)
def words(header: str) -> str:
    """A header in small letters, without accents or punctuation."""
    bare = "".join(char for char in unicodedata.normalize("NFKD", header) if not unicodedata.combining(char))
    return " ".join(re.findall(r"[^\W_]+", bare.casefold().replace("%", " percent ")))


def find(columns: Sequence[Column], pattern: str | re.Pattern[str]) -> Column | None:
    return next((column for column in columns if re.fullmatch(pattern, words(column.header))), None)


def name_candidates(
    sheet: Sheet, columns: Sequence[Column], fallback: Sequence[Column] = ()
) -> tuple[list[str], str]:
    """Each row's candidate, and a note of where that came from.

    An id is preferred to an e-mail address, and that to a name, among those that tell the rows apart.
    """
    options = [[column] for column in columns if ID.fullmatch(words(column.header))]
    options += [[column] for column in columns if any(column.texts) and all(map(_is_address, column.texts))]
    options += [[column for column in columns if NAME.fullmatch(words(column.header))] or list(fallback)]
    namings = [(option, _joined(option)) for option in options if option]
    sizes = [len(set(names) - _ANONYMOUS) for _, names in namings]
    lines = sheet.lines.tolist()
    if not any(sizes):
        return [f"line {line}" for line in lines], "No column names the candidates, so each row is one."
    # A room number tells few rows apart; a name may tell a few too many, when it is spelt two ways.
    telling = [naming for naming, size in zip(namings, sizes, strict=True) if size >= 0.8 * max(sizes)]
    option, names = min(telling, key=lambda naming: not _ANONYMOUS.isdisjoint(naming[1]))
    for column in option:
        check_one_line(sheet, column)
    if not ID.fullmatch(words(option[0].header)):  # People type their own names, and differently each time.
        names = list(map(first_spellings(names).__getitem__, names))
    # Anonymous rows must not pass for one person's attempts.
    names = [f"line {line}" if name in _ANONYMOUS else name for name, line in zip(names, lines, strict=True)]
    return (
        names,
        f"Candidates are named by {' and '.join(column.header or 'the first column' for column in option)}.",
    )


def check_one_line(sheet: Sheet, names: Column) -> None:
    """A stray quote mark swallows the rows down to the next one."""
    broken = names.where(lambda text: "\n" in text)
    sheet.refuse(names, broken, "spans lines", 'Close or remove its quote mark ("), or its line break')


def _joined(columns: Sequence[Column]) -> list[str]:
    return list(map(str.strip, map(" ".join, zip(*columns, strict=True))))


def _is_address(text: str) -> bool:
    return text in _ANONYMOUS or ("@" in text and " " not in text)
