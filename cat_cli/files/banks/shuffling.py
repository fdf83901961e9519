"""Whether to shuffle each question's choices. Typing one letter throughout must not pass."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import replace

from cat_cli.model.bank import Bank, Choice, Item
from cat_cli.model.phrases import listed

_REFERS_TO_OTHERS = re.compile(
    r"(?i:\b(all|none|both|neither|any) of (the )?(above|below|previous|preceding)\b)"
    r"|^(?i:both |only |neither |either |options |answers )?[A-F](, [A-F])*,? (?i:and|&|or|nor) [A-F]\b"
)


def settle_shuffling(bank: Bank, habit: bool | None, wanted: bool | None, notes: list[str]) -> Bank:
    """Each item comes with what its source said. `wanted` overrides that, and `habit` fills its gaps."""
    keys = {item.id: item.key for item in bank.items if isinstance(item.key, Choice)}
    said = {item.id: item.shuffle if wanted is None else None for item in bank.items if item.id in keys}
    default = habit if wanted is None else wanted
    if default is None and (letter := _favourite([keys[at] for at in keys if said[at] is None])):
        default = True
        notes.append(f"{letter} is the answer to most questions, so the choices are shuffled.")
    if letter := _favourite([keys[at] for at in keys if said[at] is False]):
        notes.append(
            f"The file turns shuffling off, yet {letter} is the answer to most questions. Add --shuffle."
        )
    if default and (pinned := [at for at in keys if said[at] is None and _needs_order(keys[at])]):
        said |= dict.fromkeys(pinned, False)
        notes.append(f"Choices that refer to each other keep their order in {listed(pinned, 8)}.")
    shuffled = {at: bool(default) if own is None else own for at, own in said.items()}
    usual = 2 * sum(shuffled.values()) > len(shuffled) or (bool(default) and not shuffled)

    def settled(item: Item) -> Item:
        own = None if shuffled.get(item.id, usual) == usual else not usual
        return item if item.shuffle is own else replace(item, shuffle=own)

    return replace(bank, shuffle=usual, items=tuple(map(settled, bank.items)))


def _favourite(keys: Sequence[Choice]) -> str | None:
    """The letter that is right more often than not, and well above chance."""
    if len(keys) < 3:
        return None
    ((answer, hits),) = Counter(key.answer for key in keys).most_common(1)
    by_chance = sum(1 / len(key.choices) for key in keys)
    return "".join(answer) if hits > len(keys) / 2 and hits > 1.5 * by_chance + 1 else None


def _needs_order(key: Choice) -> bool:
    """A choice such as "both A and B" needs the order, but not at the price of a key that stays first."""
    return key.answer != ("A",) and any(map(_REFERS_TO_OTHERS.search, key.choices.values()))
