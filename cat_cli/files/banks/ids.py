"""Ids for imported questions: the source's id, else its name, else its position."""

import re
from collections import Counter
from collections.abc import Sequence

from cat_cli.files.banks.draft import Draft
from cat_cli.model.bank import Choice, Numeric, Typed

_LONGEST_NAME = 40  # Longer ones are sentences, often the question itself.
_RESERVED = ("competent",)  # A column of that name in the responses is not a question.


def choose_ids(drafts: Sequence[Draft]) -> list[tuple[str, bool]]:
    """(id, whether it was made from the position) for each, so that skipping one moves no other."""
    wanted = [" ".join(draft.given_id.split()) or _from_name(draft) for draft in drafts]
    uses = Counter(name.casefold() for name in (*wanted, *_RESERVED))
    taken = set(uses)
    ids = []
    for position, name in enumerate(wanted, start=1):
        if name and uses[name.casefold()] == 1:
            ids.append((name, False))
            continue
        made = f"{name}-{position}" if name else f"Q{position}"
        while made.casefold() in taken:
            made += "b"
        taken.add(made.casefold())
        ids.append((made, True))
    return ids


def _from_name(draft: Draft) -> str:
    """Candidates can see ids, though never names, so a name that gives the answer is not used."""
    name = _slug(draft.name)
    match draft.key:
        case Choice(choices, answer):
            answers = [choices[label] for label in answer]
        case Typed(accept):
            answers = list(accept)
        case Numeric(number):
            answers = [str(number)]
        case _:
            answers = []
    tells = name and any(
        len(answer) > 2 and f"-{_slug(answer).casefold()}-" in f"-{name.casefold()}-".replace("_", "-")
        for answer in answers
    )
    return "" if tells or len(name) > _LONGEST_NAME else name


def _slug(text: str) -> str:
    return re.sub(r"[^\w.]+", "-", text.replace("'", "")).strip("-.")
