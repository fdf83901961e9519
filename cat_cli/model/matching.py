"""Which column of a sheet is which question."""

import re
import unicodedata
from collections import Counter
from collections.abc import Callable, Iterable, Mapping
from typing import TypeVar

Name = TypeVar("Name")
_NUMBERING = re.compile(r"^\d{1,4}[.)]\s+")
_DECORATION = re.compile(r"[\s_\"'`\u2018\u2019\u201c\u201d]+|[.:?*\s]+$")


def loose_id(name: str) -> str:
    """The same for `Q1`, `q01` and `Q. 1`."""
    parts = re.findall(r"\d+|[^\W\d_]+", unicodedata.normalize("NFKC", name).casefold())
    return " ".join(part.lstrip("0") or "0" for part in parts)


def loose_text(text: str) -> str:
    """The same whatever the letter case, spacing, quote marks and closing punctuation."""
    return _DECORATION.sub("", _NUMBERING.sub("", unicodedata.normalize("NFKC", text).casefold()))


def first_spellings(names: Iterable[str]) -> dict[str, str]:
    """Each name as it was first spelt, whatever its letter case, spacing and way of typing accents."""
    first: dict[str, str] = {}
    return {
        name: first.setdefault(" ".join(unicodedata.normalize("NFKC", name).casefold().split()), name)
        for name in dict.fromkeys(names)
    }


def match_ids(columns: Mapping[Name, str], ids: Mapping[str, str]) -> dict[Name, str]:
    """Pair the keys whose values are the same id."""
    return _pair(columns, ids, str, str.casefold, loose_id)


def match_texts(columns: Mapping[Name, str], texts: Mapping[str, str]) -> dict[Name, str]:
    """Pair the keys whose values are the same wording."""
    return _pair(columns, texts, str, loose_text)


def _pair(
    left: Mapping[Name, str], right: Mapping[str, str], *forms: Callable[[str], str]
) -> dict[Name, str]:
    """Try each form in turn on what is left. A form that two share on either side pairs nothing."""
    pairs: dict[Name, str] = {}
    for form in forms:
        taken = set(pairs.values())
        ours = _sole({key: form(value) for key, value in left.items() if key not in pairs})
        theirs = _sole({key: form(value) for key, value in right.items() if key not in taken})
        pairs |= {key: theirs[value] for value, key in ours.items() if value in theirs}
    return pairs


def _sole(values: Mapping[Name, str]) -> dict[str, Name]:
    counts = Counter(values.values())
    return {value: key for key, value in values.items() if value and counts[value] == 1}
