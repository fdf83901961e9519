"""Exam records as JSON Lines. Each line's `check` covers it and all before it, so damage has a line."""

import hashlib
import json
import re
from codecs import BOM_UTF8
from contextlib import suppress
from dataclasses import asdict, dataclass
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING, Any

from cat_cli.errors import Fault, FaultsError, InputError
from cat_cli.exam.record import Answered, Asked, Event, Noted, Opening, Record, Result
from cat_cli.files.output import RECORD_OPENING
from cat_cli.files.text import read_bytes
from cat_cli.model.limits import MAX_RECORD_MEGABYTES

if TYPE_CHECKING:
    from pydantic import TypeAdapter

FORMAT = 1
_MARKER = json.loads(RECORD_OPENING + b"}")
_sorted_json = json.JSONEncoder(sort_keys=True).encode
_EVENTS: dict[str, type[Event]] = {
    "question": Asked,
    "answer": Answered,
    "result": Result,
    **dict.fromkeys(("clock", "interrupt", "resume", "impossible"), Noted),
}


class EmptyRecordError(InputError):
    """A record that was cut off within its opening line."""


@dataclass(frozen=True)
class Parsed:
    record: Record
    size: int  # The bytes that its whole lines take.
    check: str  # That of the last whole line.


def encode(entry: Opening | Event, previous_check: str) -> tuple[bytes, str]:
    """One line, and its check."""
    first = {**_MARKER, "format": FORMAT} if isinstance(entry, Opening) else {"event": entry.event}
    fields = first | asdict(entry) | {"time": entry.time.isoformat(timespec="milliseconds")}
    check = _check(fields, previous_check)
    return json.dumps(fields | {"check": check}, allow_nan=False).encode() + b"\n", check


def is_record(path: Path) -> bool:
    """Whether a file in a folder is meant as a record: by its ending, or else by how it starts."""
    if path.name.startswith(".") or not path.is_file():
        return False
    if path.suffix.lower() == ".jsonl":
        return True
    with suppress(OSError), path.open("rb") as stream:
        return stream.read(len(RECORD_OPENING)) == RECORD_OPENING
    return False


def read_record(path: Path) -> Record:
    return parse(read_bytes(path, MAX_RECORD_MEGABYTES), path).record


def parse(data: bytes, path: Path) -> Parsed:
    """A torn last line is dropped; damage anywhere else is refused."""
    first, *lines = data.rstrip().split(b"\n")
    opening, check = _read_opening(first, path, alone=not lines)
    size = len(first)
    events: list[Event] = []
    waiting: str | None = None
    for number, line in enumerate(lines, start=2):
        fields = _fields(line)
        if fields is None and number == len(lines) + 1 and _is_torn(line):
            return Parsed(Record(path, opening, tuple(events), torn=True), size, check)
        fields, check = _checked(fields, check, path, number)
        event: Event = _typed(_EVENTS.get(str(fields.get("event")), Noted), fields, path, number)
        if (events and isinstance(events[-1], Result)) or not _may_follow(event, waiting):
            raise _damage(path, number, "this line is out of place")
        if not isinstance(event, Noted):
            waiting = event.question.id if isinstance(event, Asked) else None
        events.append(event)
        size += 1 + len(line)
    return Parsed(Record(path, opening, tuple(events)), size, check)


def _read_opening(line: bytes, path: Path, *, alone: bool) -> tuple[Opening, str]:
    fields, start = _fields(line), line.removeprefix(BOM_UTF8)[: len(RECORD_OPENING)]
    if fields is None and alone and RECORD_OPENING.startswith(start) and _is_torn(line):
        raise EmptyRecordError(
            f"{path}: holds no exam; it was cut off before any question. Start a new exam."
        )
    if start != RECORD_OPENING and not _MARKER.items() <= (fields or {}).items():
        problem = "not the start of an exam record"
        raise FaultsError([Fault(str(path), 1, problem, "Give a .jsonl file as take-exam wrote it")])
    if fields and isinstance(fields.get("format"), int) and fields["format"] > FORMAT:
        problem = f"the record has format {fields['format']}, and this release reads format {FORMAT}"
        raise FaultsError([Fault(str(path), 1, problem, "Upgrade cat-sdp")])
    fields, check = _checked(fields, "", path, 1)
    return _typed(Opening, fields, path, 1), check


def _is_torn(line: bytes) -> bool:
    """A write that broke off lacks its end, or has a hole. Any other line may have been acknowledged."""
    return b"\0" in line or not re.search(rb'"check": "\w+"\W*}', line)


def _may_follow(event: Event, waiting: str | None) -> bool:
    if isinstance(event, Answered):
        return event.id == waiting or (waiting is None and event.typed is None)
    return waiting is None or not isinstance(event, Asked)


def _check(fields: dict[str, Any], previous: str) -> str:
    # Over the values and not the bytes, so that other line endings or spacing are no damage.
    return hashlib.sha256((previous + _sorted_json(fields)).encode()).hexdigest()[:16]


def _fields(line: bytes) -> dict[str, Any] | None:
    try:
        fields = json.loads(line)
    except (ValueError, RecursionError):
        return None
    return fields if isinstance(fields, dict) else None


def _checked(
    fields: dict[str, Any] | None, previous: str, path: Path, number: int
) -> tuple[dict[str, Any], str]:
    if fields is None:
        raise _damage(path, number, "this line is not a JSON object")
    stated = fields.pop("check", None)
    if stated != (check := _check(fields, previous)):
        raise _damage(path, number, "this line was changed, or a line before it is missing")
    return fields, check


@cache
def _adapter(kind: type) -> "TypeAdapter[Any]":
    from pydantic import TypeAdapter

    return TypeAdapter(kind)


def _typed(kind: type, fields: dict[str, Any], path: Path, number: int) -> Any:
    from pydantic import ValidationError  # Kept off the path that starts a new exam.

    try:
        return _adapter(kind).validate_python(fields)
    except ValidationError as error:
        first = error.errors()[0]
        raise _damage(path, number, f"{'.'.join(map(str, first['loc']))}: {first['msg']}") from None


def _damage(path: Path, number: int, problem: str) -> FaultsError:
    return FaultsError(
        [Fault(str(path), number, f"the record is damaged: {problem}", "Restore it from a copy")]
    )
