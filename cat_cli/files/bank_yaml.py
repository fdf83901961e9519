"""Our question bank file. docs/formats.md describes it."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from decimal import Decimal
from pathlib import Path, PurePath, PureWindowsPath
from typing import Any

from cat_cli.errors import FaultsError
from cat_cli.files.yaml_reader import FORMAT, Reader, shown
from cat_cli.files.yaml_syntax import QUOTE_IT
from cat_cli.files.yaml_tree import Value
from cat_cli.files.yaml_writer import dump_yaml, given
from cat_cli.model.bank import Bank, Choice, Item, Numeric, Typed
from cat_cli.model.limits import MAX_QUESTIONS
from cat_cli.model.phrases import listed

# A picture is handed to the system's viewer, which would run a program or show the key just as readily.
PICTURE_SUFFIXES = (".png", ".jpg", ".jpeg", ".gif", ".svg", ".webp", ".bmp", ".tif", ".tiff")

_KEYS = ("format", "title", "shuffle", "questions")
_MARKING = ("choices", "answer", "accept", "number", "tolerance")
_KINDS = (("choices", "answer"), ("accept",), ("number",), ("number", "tolerance"))
_ITEM_KEYS = ("id", "text", "image", "alt", "topic", "points", "shuffle", *_MARKING, "explanation")


@dataclass
class BankFile:
    """A bank and where its questions stand.

    Where the reader has faults, the bank has gaps: it serves only to find more faults.
    """

    reader: Reader
    bank: Bank | None = None
    question_lines: dict[str, int] = field(default_factory=dict)
    key_lines: dict[tuple[str, str], int] = field(default_factory=dict)  # By question id and key.

    def sound(self) -> Bank:
        if self.reader.faults or self.bank is None:
            raise FaultsError(self.reader.faults)
        return self.bank


def parse_bank(text: str, name: str, folder: Path) -> Bank:
    """The bank in a file's text, with its pictures in `folder`. Raises FaultsError with every fault."""
    return read_bank(text, Reader(name), folder).sound()


def read_bank(text: str, reader: Reader, folder: Path) -> BankFile:
    file = BankFile(reader)
    root = reader.document(text, "question bank")
    if root is not None and root.keys >= {"nodes", "decision"}:
        reader.fault(
            root.line, "this is a network, not a question bank", "Give the network first, then the bank"
        )
        return file
    fields = reader.fields(root, "the bank", _KEYS, required=["questions"]) or {}
    title = reader.prose(fields.get("title"), "the title") or PurePath(reader.name).stem
    shuffle = reader.flag(fields.get("shuffle"), "shuffle") or False
    if (entries := fields.get("questions")) is None:
        return file
    if not isinstance(entries.data, list):
        reader.fault(
            entries.line, f"'questions' is {shown(entries)}, not a list", "Start each with '- id: ...'"
        )
    elif reader.within(entries, len(entries.data), MAX_QUESTIONS, "question"):
        items = [_read_item(file, entry, place, folder) for place, entry in enumerate(entries.data, 1)]
        file.bank = Bank(title, tuple(filter(None, items)), shuffle, folder)
    return file


def _read_item(file: BankFile, entry: Value, place: int, folder: Path) -> Item | None:
    reader = file.reader
    id_value = entry.data.get("id") if isinstance(entry.data, dict) else None
    item_id = reader.text(id_value, f"the id of question number {place}")
    what = f"question {shown(item_id)}" if item_id else f"question number {place}"
    fields = reader.fields(entry, what, _ITEM_KEYS, required=("id", "text"), verbatim=("answer", "accept"))
    if fields is None:
        return None
    item = Item(
        id=item_id or "",
        text=reader.prose(fields.get("text"), f"the text of {what}") or "",
        key=_read_key(reader, entry.line, what, fields) or Typed(()),
        image=_read_picture(reader, fields.get("image"), what, folder),
        alt=reader.prose(fields.get("alt"), f"'alt' of {what}"),
        topic=reader.text(fields.get("topic"), f"the topic of {what}"),
        points=reader.points(fields.get("points"), what),
        explanation=reader.prose(fields.get("explanation"), f"the explanation of {what}"),
        shuffle=reader.flag(fields.get("shuffle"), f"'shuffle' of {what}"),
    )
    if item_id is None:
        return None
    if item_id in file.question_lines:
        problem = f"the id {shown(item_id)} is repeated; it is first on line {file.question_lines[item_id]}"
        reader.fault(fields["id"].line, problem, "Give each question an id of its own")
        return None
    file.question_lines[item_id] = fields["id"].line
    file.key_lines.update({(item_id, key): value.line for key, value in fields.items()})
    return item


def _read_key(
    reader: Reader, line: int, what: str, fields: Mapping[str, Value]
) -> Choice | Typed | Numeric | None:
    keys = tuple(key for key in _MARKING if key in fields)
    if keys not in _KINDS:
        problem = f"{what} has {' and '.join(map(repr, keys)) or 'no answer'}"
        reader.fault(line, problem, "Give either 'choices' and 'answer', or 'accept', or 'number'")
    if "choices" in fields:
        return _read_choice(reader, what, fields)
    if "accept" in fields:
        return _read_typed(reader, what, fields["accept"])
    number = reader.decimal(fields.get("number"), f"'number' of {what}")
    tolerance = reader.decimal(fields.get("tolerance"), f"the tolerance of {what}") or Decimal(0)
    if tolerance < 0:
        reader.fault(fields["tolerance"].line, f"the tolerance of {what} is {tolerance}", "Give 0 or more")
    return None if number is None else Numeric(number, tolerance)


def _read_typed(reader: Reader, what: str, value: Value) -> Typed:
    entries = reader.items(value, f"'accept' of {what}")
    if entries == []:
        reader.fault(value.line, f"{what} accepts nothing", "List at least one answer")
    if value.plain and "," in str(value.data):
        problem = f"{what} accepts {shown(value)}, which could be one answer or several"
        reader.fault(value.line, problem, "Put several in [brackets], or one in 'single quotes'")
    for entry in entries or []:
        if entry.plain and str(entry.data).startswith(("\u201c", "\u2018")):
            problem = f"the curly quotes in {shown(entry)} would be part of the answer to {what}"
            reader.fault(entry.line, problem, "Use straight quotes, or none")
    return Typed(tuple(reader.prose(entry, f"an answer to {what}") or "" for entry in entries or []))


def _read_choice(reader: Reader, what: str, fields: Mapping[str, Value]) -> Choice | None:
    choices = _read_choices(reader, what, fields["choices"])
    answer = reader.names(fields.get("answer"), f"the answer of {what}")
    if choices is None or answer is None:
        return None
    line = fields["answer"].line
    if not answer:
        reader.fault(line, f"the answer of {what} is an empty list", "Name at least one choice")
    for label in answer:
        if label not in choices:
            owners = [other for other, text in choices.items() if text == label]
            guess = reader.guess(owners[0] if owners else label, choices)
            mend = f"{guess}Give one of {listed(list(choices))}, or a list of them in brackets"
            reader.fault(line, f"the answer {shown(label)} of {what} is not among its choices", mend)
    return Choice(choices, answer, all_that_apply=isinstance(fields["answer"].data, list))


def _read_choices(reader: Reader, what: str, value: Value) -> dict[str, str] | None:
    entries = reader.mapping(value, f"'choices' of {what}", "A: first choice, B: second choice")
    if entries is None:
        return None
    if len(entries) < 2:
        reader.fault(value.line, f"{what} has fewer than two choices", "Add another")
    choices, typed_as = {}, {""}
    for label, entry in entries.items():
        if label.strip().casefold() in typed_as:
            problem = f"the label {label!r} of {what} is blank, or another label in a different letter case"
            reader.fault(entry.line, problem, "Label the choices A, B, C and so on")
        typed_as.add(label.strip().casefold())
        if entry.data == "" and not entry.swallowed:
            mend = f"Fill it in; if a choice holds a comma or starts with #, {QUOTE_IT}"
            reader.fault(entry.line, f"choice {shown(label)} of {what} has no text", mend)
            choices[label] = ""
        else:
            choices[label] = reader.prose(entry, f"choice {shown(label)} of {what}") or ""
    return choices


def _read_picture(reader: Reader, value: Value | None, what: str, folder: Path) -> str | None:
    written = reader.text(value, f"the picture of {what}")
    if value is None or written is None:
        return None
    image = written.replace("\\", "/")
    if trouble := _picture_trouble(image, folder):
        reader.fault(value.line, f"the picture {shown(written)} of {what} {trouble[0]}", trouble[1])
    return image


def _picture_trouble(image: str, folder: Path) -> tuple[str, str] | None:
    move = "Put it in the bank's folder or below, and give its path from there"
    if PureWindowsPath(image).anchor or "://" in image:
        return "is not a path from the bank's folder", move
    try:
        path = (folder / image).resolve()
        if not path.is_relative_to(folder.resolve()):
            return "is outside the bank's folder", move
        if not path.is_file():
            return "is missing", f"Put it at {folder / image}, or mend the path"
    except (OSError, ValueError, RuntimeError):  # A name that the system refuses, or a loop of links.
        return "cannot be reached", move
    if path.suffix.lower() not in PICTURE_SUFFIXES:
        return "is not a picture file", f"Use one of {', '.join(PICTURE_SUFFIXES)}"
    return None


def dump_bank(bank: Bank, comment: str = "") -> str:
    """Text that `parse_bank` reads back as the same bank, under the lines of `comment`."""
    questions = [_item_block(item) for item in bank.items]
    document = given(
        format=FORMAT, title=bank.title or None, shuffle=bank.shuffle or None, questions=questions
    )
    return dump_yaml(document, comment)


def _item_block(item: Item) -> dict[str, Any]:
    marking: dict[str, Any]
    match item.key:
        case Choice(choices, answer, all_that_apply):
            marking = {
                "choices": dict(choices),
                "answer": answer if all_that_apply or answer[1:] else answer[0],
            }
        case Typed(accept):
            marking = {"accept": accept}
        case Numeric(number, tolerance):
            marking = {"number": number, "tolerance": tolerance or None}
    return given(
        id=item.id,
        text=item.text,
        image=item.image,
        alt=item.alt or None,
        topic=item.topic or None,
        points=item.points,
        shuffle=item.shuffle,
        **marking,
        explanation=item.explanation or None,
    )
