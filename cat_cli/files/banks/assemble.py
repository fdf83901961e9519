"""From any reader's drafts to a bank: the rules that are the same for every format."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from zlib import crc32

from cat_cli.errors import InputError
from cat_cli.files.banks.draft import Draft, SkipError, Source
from cat_cli.files.banks.ids import choose_ids
from cat_cli.files.banks.imported import Entry, ImportedBank
from cat_cli.files.banks.pictures import MARKER, Gallery
from cat_cli.model.bank import Bank, Choice, Item
from cat_cli.model.limits import MAX_POINTS, MAX_QUESTIONS
from cat_cli.model.worth import whole_points

_FILE_NAME = re.compile(r".*\.(png|jpe?g|gif|svg|webp|bmp)", re.IGNORECASE)
_REFERS_TO_OTHERS = re.compile(
    r"(?i:\b(all|none|both|neither|any) of (the )?(above|below|previous|preceding)\b)"
    r"|^(?i:both |only |neither |either |options |answers )?[A-F](, [A-F])*,? (?i:and|&|or|nor) [A-F]\b"
)
_NAMED_IN_A_NOTE = 8


def assemble(source: Source, path: Path, file_format: str, shuffle: bool | None) -> ImportedBank:
    drafts = source.drafts
    if len(drafts) > MAX_QUESTIONS:
        raise InputError(f"{path}: has more than the limit of {MAX_QUESTIONS:,} questions. Split it.")
    gallery = Gallery(path.parent)
    weighted = any(draft.points for draft in drafts if draft.key)
    kept: list[tuple[Draft, Item]] = []
    entries = []
    for position, (draft, (item_id, made_up)) in enumerate(zip(drafts, choose_ids(drafts), strict=True), 1):
        if draft.reason is None:
            with draft.reading():
                _check(draft, weighted)
                kept.append((draft, _item(draft, item_id, gallery)))
        name, text = draft.name or draft.given_id, MARKER.sub("", draft.text).strip()
        kept_id = None if draft.reason else item_id
        entries.append(Entry(position, name, text, draft.line, kept_id, draft.reason, made_up, draft.scored))
    if not kept:
        lines = [f"{path}: holds no question that can be marked automatically.", *source.notes]
        raise InputError("\n".join(lines + [f"  {entry.label}: {entry.reason}." for entry in entries[:20]]))
    notes = [*source.notes, *_notes(kept)]
    points = _points([draft for draft, _ in kept], notes) if weighted else [None] * len(kept)
    shuffled = _shuffling(kept, source.shuffle, notes) if shuffle is None else [shuffle] * len(kept)
    bank = _bank(source.title or path.name.partition(".")[0], [item for _, item in kept], points, shuffled)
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
        if any(
            choices[right] == text
            for right in answer
            for label, text in choices.items()
            if label not in answer
        ):
            raise SkipError("a wrong choice reads the same as a right one")


def _item(draft: Draft, item_id: str, gallery: Gallery) -> Item:
    assert draft.key is not None
    explanation = MARKER.sub("[picture]", "\n".join(draft.feedback)) or None
    item = Item(
        item_id, draft.text, draft.key, topic=" ".join(draft.topic.split()) or None, explanation=explanation
    )
    choices = draft.key.choices if isinstance(draft.key, Choice) else {}
    in_stem, in_choices = MARKER.findall(draft.text), MARKER.findall("".join(choices.values()))
    if not in_stem and not in_choices:
        return item
    data = {address: gallery.find(address, draft.fetch) for address, _ in in_stem + in_choices}
    # The choices' pictures are not numbered in the author's order, where the right one is often first.
    pictures = list(
        dict.fromkeys(
            [*(data[at] for at, _ in in_stem), *sorted((data[at] for at, _ in in_choices), key=crc32)]
        )
    )

    def caption(match: re.Match[str]) -> str:
        return f"[picture {pictures.index(data[match[1]]) + 1}]" if len(pictures) > 1 else "[picture]"

    described = [(caption(match), match[2]) for match in MARKER.finditer(draft.text)]
    alt = " ".join(
        f"{name} {alt}" if len(pictures) > 1 else alt
        for name, alt in described
        if alt and not _FILE_NAME.fullmatch(alt)
    )
    text = MARKER.sub(caption, draft.text)
    item = replace(item, text=text.removesuffix("[picture]").strip() or text, alt=alt or None)
    if isinstance(draft.key, Choice):
        item = replace(
            item, key=replace(draft.key, choices={k: MARKER.sub(caption, v) for k, v in choices.items()})
        )
    return replace(item, image=gallery.add(pictures))


def _notes(kept: Sequence[tuple[Draft, Item]]) -> list[str]:
    remarks = {
        "Answers that earned partial credit now count as wrong in": [
            item.id for draft, item in kept if draft.partial_credit
        ],
        "Pictures in the feedback were left out of": [
            item.id for _, item in kept if "[picture]" in (item.explanation or "")
        ],
        "Ids that the file repeats were given their position:": [
            item.id for draft, item in kept if draft.given_id and item.id != " ".join(draft.given_id.split())
        ],
    }
    return [f"{remark} {_named(ids)}." for remark, ids in remarks.items() if ids]


def _points(drafts: Sequence[Draft], notes: list[str]) -> Sequence[int | None]:
    worths = [float(draft.points or 1) for draft in drafts]
    if all(worth.is_integer() for worth in worths):
        return [int(worth) for worth in worths]
    points = whole_points(worths)
    changes = ", ".join(
        f"{old:g} is now {new}" for old, new in sorted(set(zip(worths, points, strict=True)))[:8]
    )
    notes.append(f"Points were scaled to whole numbers: {changes}.")
    return points


def _shuffling(kept: Sequence[tuple[Draft, Item]], habit: bool | None, notes: list[str]) -> list[bool]:
    """The source's setting. Where it has none, shuffle if one letter would otherwise pass the exam."""
    unshuffled = [
        (draft, item.key) for draft, item in kept if isinstance(item.key, Choice) and not draft.shuffle
    ]
    if not habit and (letter := _favourite([key for _, key in unshuffled])):
        habit = all(draft.shuffle is None for draft, _ in unshuffled)
        outcome = "the choices are shuffled" if habit else "a candidate could pass on it. Add --shuffle"
        notes.append(f"{letter} is the answer to most questions, so {outcome}.")
    shuffled = [bool(habit) if draft.shuffle is None else draft.shuffle for draft, _ in kept]
    pinned = [
        at
        for at, (draft, item) in enumerate(kept)
        if shuffled[at] and draft.shuffle is None and _needs_order(item)
    ]
    for at in pinned:
        shuffled[at] = False
    if pinned:
        notes.append(
            f"Choices that refer to each other keep their order in {_named([kept[at][1].id for at in pinned])}."
        )
    return shuffled


def _favourite(keys: Sequence[Choice]) -> str | None:
    """The letter that is right more often than not, and well above chance."""
    if len(keys) < 3:
        return None
    ((answer, hits),) = Counter(key.answer for key in keys).most_common(1)
    by_chance = sum(1 / len(key.choices) for key in keys)
    return "".join(answer) if hits > len(keys) / 2 and hits > 1.5 * by_chance + 1 else None


def _needs_order(item: Item) -> bool:
    """A choice such as "both A and B" needs the order, but not at the price of a key that stays first."""
    if not isinstance(item.key, Choice) or item.key.answer == ("A",):
        return False
    return any(map(_REFERS_TO_OTHERS.search, item.key.choices.values()))


def _bank(title: str, items: Sequence[Item], points: Sequence[int | None], shuffled: Sequence[bool]) -> Bank:
    """The commoner setting is the bank's, and the other questions override it."""
    votes = [shuffle for item, shuffle in zip(items, shuffled, strict=True) if isinstance(item.key, Choice)]
    usual = 2 * sum(votes or shuffled) >= len(votes or shuffled)
    finished = tuple(
        replace(
            item, points=worth, shuffle=shuffle if shuffle != usual and isinstance(item.key, Choice) else None
        )
        for item, worth, shuffle in zip(items, points, shuffled, strict=True)
    )
    return Bank(title or "Questions", finished, usual)


def _named(ids: Sequence[str]) -> str:
    more = len(ids) - _NAMED_IN_A_NOTE
    return ", ".join(ids[:_NAMED_IN_A_NOTE]) + (f" and {more:,} more" if more > 0 else "")
