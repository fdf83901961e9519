"""From any reader's drafts to a bank: the rules that are the same for every format."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from cat_cli.errors import InputError
from cat_cli.files.banks.draft import Draft, SkipError, Source
from cat_cli.files.banks.ids import choose_ids
from cat_cli.files.banks.imported import Entry, ImportedBank
from cat_cli.files.banks.pictures import MARKER, Gallery
from cat_cli.files.banks.shuffling import settle_shuffling
from cat_cli.model.bank import Bank, Choice, Item
from cat_cli.model.limits import MAX_POINTS
from cat_cli.model.matching import first_spellings
from cat_cli.model.phrases import listed
from cat_cli.model.worth import whole_points


def assemble(source: Source, path: Path, file_format: str, shuffle: bool | None) -> ImportedBank:
    drafts = source.drafts
    gallery = Gallery(path)
    weighted = any(draft.points for draft in drafts if draft.key)  # Some banks give every question 0.
    topics = first_spellings(draft.topic for draft in drafts)
    kept, items, entries = [], [], []
    for position, (draft, (item_id, made_up)) in enumerate(zip(drafts, choose_ids(drafts), strict=True), 1):
        if draft.reason is None:
            with draft.reading():
                _check(draft, weighted)
                items.append(gallery.illustrate(_item(draft, item_id, topics[draft.topic]), draft.fetch))
                kept.append(draft)
        name, text = draft.name or draft.given_id, MARKER.sub("", draft.text).strip()
        kept_id = None if draft.reason else item_id
        entries.append(Entry(position, name, text, draft.line, kept_id, draft.reason, made_up, draft.scored))
    if not kept:
        lines = [f"{path}: holds no question that can be marked automatically.", *source.notes]
        raise InputError("\n".join(lines + [entry.skip_note for entry in entries[:20]]))
    notes = [*source.notes, *_notes(kept, items)]
    if weighted:
        items = [replace(item, points=worth) for item, worth in zip(items, _points(kept, notes), strict=True)]
    bank = Bank(source.title or path.name.partition(".")[0].strip() or "Questions", tuple(items))
    bank = settle_shuffling(bank, source.shuffle, shuffle, notes)
    return ImportedBank(bank, file_format, gallery.files, tuple(entries), tuple(notes))


def _check(draft: Draft, weighted: bool) -> None:
    if not draft.text.strip():
        raise SkipError("it has no text")
    if weighted and draft.points is not None and draft.points <= 0:
        raise SkipError("it is worth no points")
    if draft.points is not None and draft.points > MAX_POINTS:
        raise SkipError(f"it is worth more than the limit of {MAX_POINTS:,} points")
    if isinstance(draft.key, Choice):
        choices, answer = draft.key.choices, draft.key.answer
        if len(choices) < 2:
            raise SkipError("it has fewer than two choices")
        if not all(text.strip() for text in choices.values()):
            raise SkipError("one of its choices is empty")
        wrong = {text for label, text in choices.items() if label not in answer}
        if any(choices[label] in wrong for label in answer):
            raise SkipError("a wrong choice reads the same as a right one")


def _item(draft: Draft, item_id: str, spelt: str) -> Item:
    assert draft.key is not None
    topic = " ".join(spelt.split()) or None
    explanation = MARKER.sub("[picture]", "\n".join(draft.feedback)).strip() or None
    return Item(item_id, draft.text, draft.key, topic=topic, explanation=explanation, shuffle=draft.shuffle)


def _notes(drafts: Sequence[Draft], items: Sequence[Item]) -> list[str]:
    pairs = list(zip(drafts, items, strict=True))
    partial = [item.id for draft, item in pairs if draft.partial_credit]
    pictured = [item.id for draft, item in pairs if any(map(MARKER.search, draft.feedback))]
    renamed = [
        item.id for draft, item in pairs if draft.given_id and item.id.split() != draft.given_id.split()
    ]
    remarks = (
        ("Answers that earned partial credit now count as wrong in", partial),
        ("Pictures in the feedback were left out of", pictured),
        ("Ids that the file repeats were given their position:", renamed),
    )
    return [f"{remark} {listed(ids, 8)}." for remark, ids in remarks if ids]


def _points(drafts: Sequence[Draft], notes: list[str]) -> Sequence[int]:
    worths = [float(draft.points or 1) for draft in drafts]
    if all(worth.is_integer() for worth in worths):
        return [int(worth) for worth in worths]
    points = whole_points(worths)
    changes = [f"{old:g} is now {new}" for old, new in sorted(set(zip(worths, points, strict=True)))]
    notes.append(f"Points were scaled to whole numbers: {listed(changes, 8)}.")
    return points
