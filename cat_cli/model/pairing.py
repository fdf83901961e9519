"""Pairing a sheet's columns with a bank's questions."""

from collections.abc import Collection
from dataclasses import dataclass
from typing import Literal

from cat_cli.model.bank import Bank
from cat_cli.model.matching import match_ids, match_texts
from cat_cli.model.responses import Responses


@dataclass(frozen=True)
class Match:
    column: str
    question: str
    by: Literal["id", "text", "position"]


def match_columns(responses: Responses, bank: Bank, unusable: Collection[str] = ()) -> list[Match]:
    """By id, then by text, in the sheet's order. The ids in `unusable` identify nothing."""
    texts = dict(zip(responses.questions, responses.texts or responses.questions, strict=True))
    named = {item.id: item.id for item in bank.items if item.id not in unusable}
    by_id = match_ids({column: column for column in texts}, named)
    taken = set(by_id.values())
    by_text = match_texts(
        {column: text for column, text in texts.items() if column not in by_id},
        {item.id: item.text for item in bank.items if item.id not in taken},
    )
    return [
        Match(column, by_id[column], "id") if column in by_id else Match(column, by_text[column], "text")
        for column in texts
        if column in by_id or column in by_text
    ]
