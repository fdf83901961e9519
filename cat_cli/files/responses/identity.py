"""What a header says a column is, and which columns tell the candidates apart."""

import re
import unicodedata
from collections.abc import Sequence

from cat_cli.files.columns import Column, Sheet
from cat_cli.model.phrases import listed

_PERSON = (
    "student|candidate|user|learner|participant|examinee|respondent|person|pupil|trainee|employee|subject"
)
ID = re.compile(
    rf"(?:{_PERSON})(?: ?(?:id|no|nr|code))?|(?:\w+ )*(?:id|number|username|login)|userid|id\w* number"
    r"|matrikel\w*|id nummer|matricula|matricule|kennung|identifiant|benutzername"
)
NAME = re.compile(
    r"(?:\w+ ){0,2}(?:(?:sur|fore|first|last|full|vor|nach|familien)?name|(?:voor|achter)?naam)|first|last"
    r"|nom|prenom|nom de famille|nombre|apellidos?|apellido s|nome|cognome|sobrenome"
)
TOTAL = re.compile(
    r"(?:(?:grand|final|raw|overall|total|test|exam|n|number|num|percent) )*"
    r"(?:total|totals|score|sum|marks?|points|grade|correct|percent|percentage|pct|result|summe|gesamt|punkte"
    r"|punktzahl|gesamtpunktzahl|note|nota|totale|totaal|somme|suma|puntuacion|puntos)(?: (?:out )?of)?(?: \d+){0,2}"
)
# These may hold 1 and 0 without being questions.
DETAIL = re.compile(
    r"pass(?:ed)?|fail(?:ed)?|pass fail|bestanden|verdict|outcome|status|rank|gender|sex|male|female|age|group"
    r"|class|section|cohort|year|school|form|version|booklet|attempt|absent|present|attended|date|time|timestamp"
    r"|duration|comments?|notes|remarks?|e ?mail(?: address)?"
)
_ANONYMOUS = frozenset({"", "-", "anonymous"})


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

    An id is preferred to an e-mail address and that to a name, unless the later tells more rows apart.
    """
    options = [[column] for column in columns if ID.fullmatch(words(column.header))]
    options += [[column] for column in columns if any(column.texts) and all(map(_is_address, column.texts))]
    options += [[column for column in columns if NAME.fullmatch(words(column.header))] or list(fallback)]
    best: list[str] = []
    headers, most = [], 0
    for option in filter(None, options):
        names = (
            list(option[0])
            if len(option) == 1
            else [" ".join(parts).strip() for parts in zip(*option, strict=True)]
        )
        # Some rows may be anonymous, and those must not pass for one person's attempts.
        if (distinct := len(set(names) - _ANONYMOUS)) > most:
            best, headers, most = names, [column.header or "first" for column in option], distinct
    if not best:
        return [
            f"line {line}" for line in sheet.lines.tolist()
        ], "No column names the candidates; each row is one."
    names = [
        f"line {line}" if name in _ANONYMOUS else name
        for name, line in zip(best, sheet.lines.tolist(), strict=True)
    ]
    return names, f"Candidates are named by the column{'s' * (len(headers) > 1)} {listed(headers)}."


def _is_address(text: str) -> bool:
    return text in _ANONYMOUS or ("@" in text and " " not in text)
