"""The loop of a live exam, the same for the screen and for JSON."""

import sys
from typing import NoReturn

import typer

from cat_cli.cli.commands import command_line
from cat_cli.cli.console import let_go_of_dead_streams, note, plain
from cat_cli.cli.keyboard import Keyboard, one_interruption
from cat_cli.cli.protocol import JsonLines
from cat_cli.cli.screen import Screen
from cat_cli.errors import ExamInterruptedError, ImpossibleAnswerError, InputError, InvalidAnswerError
from cat_cli.exam.sitting import Sitting
from cat_cli.model.phrases import counted

_TICK_SECONDS = 60.0


def conduct(sitting: Sitting, front: Screen | JsonLines) -> None:
    """Run the exam to its result, or say why it broke off and how to go on."""
    with sitting, one_interruption():
        try:
            front.welcome()
            keyboard = Keyboard(front.encoding)
            while shown := sitting.question:
                front.question(shown)
                _take_answer(sitting, front, keyboard)
            keyboard.drop_unsent()
            assert sitting.result
            front.result(sitting.result)
        except (KeyboardInterrupt, EOFError, OSError, ExamInterruptedError) as error:
            reason = _reason(error)
            sitting.close(reason)
            let_go_of_dead_streams("\n")  # Ends the prompt's line.
            if sitting.result is None:
                _break_off(sitting, reason, ExamInterruptedError.exit_code)
        except ImpossibleAnswerError as error:
            raise InputError(
                f"{error} This exam has no verdict and cannot be resumed. Its record is {sitting.record}."
            ) from None
        except InputError as error:
            _break_off(sitting, f"error: {error}", error.exit_code)


def _take_answer(sitting: Sitting, front: Screen | JsonLines, keyboard: Keyboard) -> None:
    while True:
        front.prompt()
        typed = _wait(sitting, keyboard)
        if typed is None:
            return
        if front.command(typed):
            continue
        try:
            feedback = sitting.answer(typed)
        except InvalidAnswerError as error:
            front.invalid(str(error))
            continue
        if feedback:
            front.feedback(feedback)
        return


def _wait(sitting: Sitting, keyboard: Keyboard) -> str | None:
    """The next line, or None if time runs out first."""
    while sitting.question:
        left = sitting.seconds_left
        if (typed := keyboard.line(None if left is None else min(left, _TICK_SECONDS))) is not None:
            return typed
        sitting.tick()
    return None


def _reason(error: BaseException) -> str:
    if isinstance(error, ExamInterruptedError):
        return str(error)
    if isinstance(error, OSError):
        return "The output was closed."
    return "The input ended." if isinstance(error, EOFError) else "Interrupted."


def _break_off(sitting: Sitting, reason: str, exit_code: int) -> NoReturn:
    command = command_line("take-exam", "--resume", sitting.record)
    note(f"{reason} Saved: {counted(sitting.answered, 'answer')}, and no verdict yet. To continue:")
    print(plain(command), file=sys.stderr)  # Never wrapped, so that it can be copied.
    raise typer.Exit(exit_code)
