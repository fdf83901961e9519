"""Sit a recorded exam again with the answers as typed, and say where the record differs."""

import math
from collections.abc import Iterator
from dataclasses import fields, is_dataclass, replace

from cat_cli.engine.sdp import Sdp
from cat_cli.errors import InputError
from cat_cli.exam.record import Answered, Event, Noted, Record
from cat_cli.exam.sitting import Sitting
from cat_cli.exam.step import Exam
from cat_cli.model.bank import Bank

TOLERANCE = 1e-9  # Another computer's arithmetic differs in its last bits.
_NOT_COMPARED = ("time", "elapsed")


class _Replay:
    """A journal in memory, and a clock that reads what the record says."""

    closed = False

    def __init__(self) -> None:
        self.events: list[Event] = []
        self.elapsed = 0.0

    def append(self, event: Event) -> None:
        self.events.append(event)

    def close(self) -> None:
        self.closed = True


def first_difference(exam: Exam, bank: Bank, record: Record) -> str | None:
    """None if the record matches. An unfinished record matches as far as it goes."""
    replay = _Replay()
    sitting = Sitting(exam, bank, replace(record, events=()), replay, lambda: replay.elapsed)
    recorded = [(line, event) for line, event in enumerate(record.events, 2) if not isinstance(event, Noted)]
    for at, (line, event) in enumerate(recorded):
        if isinstance(event, Answered) and sitting.question:
            if at < len(replay.events):
                replay.events.pop()  # Time ran out before this question could be shown.
            replay.elapsed = event.elapsed
            try:
                if event.typed is None:
                    sitting.tick()
                else:
                    sitting.answer(event.typed)
            except InputError as error:
                return f"line {line}: the replay refuses this answer ({error})"
            replay.events = [each for each in replay.events if not isinstance(each, Noted)]
        if at == len(replay.events) or replay.events[at].event != event.event:
            return f"line {line}: the replay has no {event.event} here"
        if difference := next(_differences(event, replay.events[at], event.event), None):
            return f"line {line}: {difference}"
    return None


def _differences(recorded: object, replayed: object, name: str) -> Iterator[str]:
    if isinstance(recorded, Sdp) and isinstance(replayed, Sdp):
        same = max(recorded.low, replayed.low) <= min(recorded.high, replayed.high) + TOLERANCE
    elif isinstance(recorded, float) and isinstance(replayed, float):
        same = math.isclose(recorded, replayed, abs_tol=TOLERANCE)
    elif is_dataclass(recorded):
        for part in (field.name for field in fields(recorded) if field.name not in _NOT_COMPARED):
            yield from _differences(getattr(recorded, part), getattr(replayed, part), part)
        return
    elif isinstance(recorded, tuple) and isinstance(replayed, tuple) and len(recorded) == len(replayed):
        for pair in zip(recorded, replayed, strict=True):
            yield from _differences(*pair, name)
        return
    else:
        same = recorded == replayed
    if not same:
        yield f"{name} is {recorded!r} in the record and {replayed!r} in the replay"
