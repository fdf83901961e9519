"""What a sitting's seed decides beside the scored questions: choice order and trial questions.

Draws are hashes, so that no release of Python or NumPy can change what an old record replays to.
"""

import hashlib
import itertools
import re
from collections.abc import Mapping
from dataclasses import replace

from cat_cli.exam.marking import fold
from cat_cli.model.bank import Bank, Choice, Item, Numeric, Typed
from cat_cli.model.settings import Settings

SEEDS = 2**64  # A sitting's seed is below this.

_TRUE_FALSE = [
    set(pair.split())
    for pair in (
        *("true false", "t f", "yes no", "right wrong", "correct incorrect", "vrai faux", "oui non"),
        *("wahr falsch", "richtig falsch", "ja nein", "verdadero falso", "sí no", "vero falso"),
        *("verdadeiro falso", "sim não", "waar onwaar", "ja nee"),
    )
]
_ABOUT_THE_OTHERS = re.compile(
    r"^(?:all|none|both|neither|either|any|other)\W*$"
    r"|\b(?:all|none|both|neither|either|any|each|one|two|some)\b.*"
    r"\b(?:above|below|these|those|them|others|previous|preceding|foregoing|following|listed"
    r"|options?|answers?|choices?|correct|true)\b"
    r"|\b(?:ci-dessus|précédentes|ces réponses|genannten|obigen|antworten|anteriores|precedenti"
    r"|bovenstaande)\b",
    re.IGNORECASE,
)
_POINTING = {"option", "answer", "choice", "only", "except", "as", "not"}


def _draw(seed: int, *about: str) -> int:
    return int.from_bytes(hashlib.sha256(ascii((seed, *about)).encode()).digest()[:8])


def key_as_shown(bank: Bank, item: Item, seed: int) -> Choice | Typed | Numeric:
    """The item's key after any shuffling. The labels stay in order, and the texts move."""
    key = item.key
    wanted = bank.shuffle if item.shuffle is None else item.shuffle
    if not (wanted and isinstance(key, Choice)) or _order_matters(key.choices):
        return key
    # "All of the above" stays put, and nothing moves past it.
    order: list[str] = []
    for fixed, run in itertools.groupby(
        key.choices, lambda x: bool(_ABOUT_THE_OTHERS.search(key.choices[x]))
    ):
        order += sorted(run, key=lambda label: 0 if fixed else _draw(seed, "choice", item.id, label))
    moves = dict(zip(key.choices, order, strict=True))
    return replace(
        key,
        choices={shown: key.choices[label] for shown, label in moves.items()},
        answer=tuple(shown for shown, label in moves.items() if label in key.answer),
    )


def _order_matters(choices: Mapping[str, str]) -> bool:
    """True or false, or a choice that names others by label, such as "both A and C"."""
    if {fold(text).rstrip(".") for text in choices.values()} in _TRUE_FALSE:
        return True
    labels = set(map(fold, choices))
    for text in choices.values():
        words = set(re.findall(r"\w+", text.casefold()))
        named = words & labels
        if len(named) > 1 or (named and words & _POINTING and len(words) <= 3):
            return True
    return False


def trial_plan(settings: Settings, n_questions: int, seed: int) -> list[tuple[int, str]]:
    """(scored answers before it, id) for each trial question, in the order of asking.

    They fall within the minimum length, so that every candidate gets them, and never last.
    """
    drawn = sorted(settings.trial, key=lambda trial: _draw(seed, "trial", trial))[: settings.trial_per_exam]
    places = max(1, settings.shortest(n_questions))
    return sorted(((_draw(seed, "place", trial) % places, trial) for trial in drawn), key=lambda x: x[0])
