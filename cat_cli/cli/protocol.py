"""`take-exam --json`: one object a line, for other front ends."""

from dataclasses import asdict
from typing import Any

from cat_cli.cli.console import print_json
from cat_cli.exam.record import Result, Shown
from cat_cli.exam.sitting import Feedback, Sitting
from cat_cli.reports.ending import result_json


class JsonLines:
    """Feedback rides on the next event, so that every line typed gets exactly one line back."""

    encoding: str | None = "utf-8"

    def __init__(self, sitting: Sitting) -> None:
        self._sitting = sitting
        self._feedback: Feedback | None = None

    def welcome(self) -> None:
        pass

    def question(self, shown: Shown) -> None:
        picture = self._sitting.picture
        image = str(picture.absolute()) if picture else None
        self._send("question", asdict(shown) | {"image": image, "seconds_left": self._sitting.seconds_left})

    def prompt(self) -> None:
        pass

    def command(self, typed: str) -> bool:
        return False

    def invalid(self, message: str) -> None:
        print_json({"event": "invalid", "message": message})

    def feedback(self, feedback: Feedback) -> None:
        self._feedback = feedback

    def result(self, result: Result) -> None:
        self._send("result", result_json(self._sitting.opening, result))

    def _send(self, event: str, fields: dict[str, Any]) -> None:
        fields |= {"practice": self._sitting.opening.practice, "record": str(self._sitting.record.absolute())}
        if self._feedback:
            fields["feedback"], self._feedback = asdict(self._feedback), None
        print_json({"event": event, **fields})
