"""The exam as a candidate sees it in a terminal."""

import math
import sys

from rich.cells import cell_len
from rich.console import RenderableType
from rich.padding import Padding
from rich.table import Table
from rich.text import Text

from cat_cli.cli.console import console, plain
from cat_cli.cli.viewer import open_picture
from cat_cli.exam.marking import SKIP, fold, labels_clash
from cat_cli.exam.record import Result, Shown
from cat_cli.exam.sitting import Feedback, Sitting
from cat_cli.model.phrases import counted
from cat_cli.reports.ending import PRACTICE, posterior_name, time_words, why_it_ended
from cat_cli.reports.wording import percent

PICTURE = "/picture"
_WIDEST = 100  # Longer lines are hard to read.
_METER = 30


class Screen:
    """It scrolls rather than redraws, which suits screen readers, pipes and narrow windows alike."""

    encoding: str | None = None

    def __init__(self, sitting: Sitting) -> None:
        self._sitting = sitting
        self._out = console()
        self._at_prompt = False
        self._line, self._full, self._empty = "-#." if self._out.options.ascii_only else "─█░"

    def welcome(self) -> None:
        sitting, opening = self._sitting, self._sitting.opening
        self._say(opening.title + (" (practice)" if opening.practice else ""), "bold")
        if opening.candidate:
            self._say(f"Candidate: {opening.candidate}")
        if sitting.answered:
            self._say(f"Resumed after {counted(sitting.answered, 'answer')}.")
        self._say("The exam ends once its result is clear. You cannot go back to a question.")
        if minutes := opening.settings.time_limit_minutes:
            self._say(f"The time limit is {time_words(60 * minutes)}. After it, answers count as wrong.")
        self._say(f"Type {SKIP} to skip a question, which counts as wrong. Ctrl-C saves and stops.")
        self._path("Record", sitting.record, "dim")

    def question(self, shown: Shown) -> None:
        left = self._sitting.seconds_left
        title = f"Question {shown.number} "
        clock = "" if left is None else f" {time_words(math.ceil(left))} left"
        rule = self._line * (self._width - cell_len(title + clock))
        self._say("")
        self._print(Text.assemble((title, "bold"), (rule, "dim"), clock))
        self._say(shown.text.rstrip())
        if picture := self._sitting.picture:
            self._say("")
            self._path("Picture", picture)
            if shown.alt:
                self._say(f"It shows: {shown.alt}")
            if self._out.file.isatty():
                open_picture(picture)
        if shown.choices:
            grid = Table.grid(padding=(0, 1))
            grid.add_column(style="bold", justify="right", overflow="fold")
            grid.add_column(overflow="fold")
            for label, text in shown.choices.items():
                grid.add_row(Text(plain(f"{label})")), Text(plain(text.rstrip())))
            self._print(Padding(grid, (1, 0, 0, 2), expand=False))
        self._say("")
        self._say(_how_to_answer(shown), "dim")

    def prompt(self) -> None:
        print("> ", end="", flush=True)
        self._at_prompt = True

    def command(self, typed: str) -> bool:
        """Sees each line first, and says whether it was a request and not an answer."""
        if not (sys.stdin.isatty() and self._out.file.isatty()):
            print(plain(typed))  # No terminal has echoed it here.
        self._at_prompt = False
        if fold(typed) != PICTURE:
            return False
        if picture := self._sitting.picture:
            open_picture(picture)
            self._path("Opening", picture)
        else:
            self.invalid("This question has no picture.")
        return True

    def invalid(self, message: str) -> None:
        self._say(message, "yellow")

    def feedback(self, feedback: Feedback) -> None:
        opening = self._sitting.opening
        if feedback.correct:
            self._say("Right.", "green")
        else:
            self._say(f"Wrong. The answer is {feedback.right_answer}", "red")
        if feedback.explanation:
            self._say(feedback.explanation.rstrip())
        self._say("")
        self._meter(posterior_name(opening), feedback.posterior, f"passes at {100 * opening.threshold:g}%")
        stops = f"stops at {100 * opening.settings.sdp_threshold:g}%"
        self._meter("Verdict holds (SDP)", feedback.sdp.value, stops)

    def result(self, result: Result) -> None:
        opening = self._sitting.opening
        self._say("")
        self._say(self._line * self._width, "dim")
        colour = "green" if result.verdict == "pass" else "red"
        self._say(f"Result: {result.verdict.upper()}", f"bold {colour}")
        self._say("You passed." if result.verdict == "pass" else "You did not pass.")
        for sentence in why_it_ended(opening, result, self._sitting.answered):
            self._say(sentence)
        if opening.practice:
            self._say(PRACTICE)
        self._path("Record", self._sitting.record)

    @property
    def _width(self) -> int:
        return min(self._out.width, _WIDEST)

    def _meter(self, name: str, share: float, remark: str) -> None:
        start, end = f"{name:<20}", f" {percent(share):>5}  {remark:<15}"
        room = max(0, min(_METER, self._width - len(start + end)))
        filled = round(share * room)
        bar = (self._full * filled, "cyan"), (self._empty * (room - filled), "dim")
        self._print(Text.assemble(start, *bar, end.rstrip()))

    def _path(self, what: str, path: object, style: str = "") -> None:
        self._print(Text(plain(f"{what}: {path}"), style), soft_wrap=True)  # Whole, to be copied.

    def _say(self, text: str, style: str = "") -> None:
        self._print(Text(plain(text), style))

    def _print(self, what: RenderableType, *, soft_wrap: bool = False) -> None:
        # Rich exits on a broken pipe, and the exam has to say first where its record is.
        with self._out.capture() as captured:
            self._out.print(what, width=self._width, soft_wrap=soft_wrap)
        print("\n" * self._at_prompt + captured.get(), end="", flush=True)
        self._at_prompt = False


def _how_to_answer(shown: Shown) -> str:
    label = "number" if all(map(str.isdigit, shown.choices)) else "letter"
    hint = {
        "choice": f"Choose one: type its {label}.",
        "several": f"Choose all that apply: type their {label}s, with commas between.",
        "typed": "Type your answer.",
        "number": "Type a number.",
    }[shown.kind]
    if labels_clash(shown.choices):
        hint += f" Take care: the {label} before the bracket, not the one after it."
    return hint + (f" {PICTURE} opens the picture again." if shown.image else "")
