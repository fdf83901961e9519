"""Lines from standard input, with a limit on the wait, and the signals that end a sitting."""

import signal
import sys
import threading
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from queue import Empty, SimpleQueue

from cat_cli.model.limits import MAX_ANSWER_LENGTH

_LONGEST = 4 * MAX_ANSWER_LENGTH + 4  # Bytes enough to see that a line is too long.


class Keyboard:
    """A thread does the waiting, since Windows cannot poll standard input."""

    def __init__(self, encoding: str | None = None) -> None:
        self._encoding = encoding or sys.stdin.encoding
        self._lines: SimpleQueue[bytes] = SimpleQueue()
        self._reading = False

    def line(self, timeout: float | None) -> str | None:
        """None if nothing came in time. Raises EOFError at the end of input."""
        if timeout is None:
            data = _read_line()
        else:
            if not self._reading:
                self._reading = True
                threading.Thread(target=lambda: self._lines.put(_read_line()), daemon=True).start()
            try:
                data = self._lines.get(timeout=timeout)
            except Empty:
                return None
            self._reading = False
        if not data:
            raise EOFError
        return data.decode(self._encoding, errors="replace").rstrip("\r\n")

    def drop_unsent(self) -> None:
        """An answer half typed when time ran out must not reach the shell."""
        if sys.platform != "win32" and self._reading:
            import termios

            with suppress(termios.error, OSError):  # Input is not a terminal.
                termios.tcflush(sys.stdin, termios.TCIFLUSH)


def _read_line() -> bytes:
    # Unbuffered: a thread that waits inside the buffer holds a lock that Python needs in order to exit.
    stream = getattr(sys.stdin.buffer, "raw", sys.stdin.buffer)
    try:
        line = rest = bytes(stream.readline(_LONGEST))
        while len(rest) == _LONGEST and not rest.endswith(b"\n"):
            rest = stream.readline(_LONGEST)
    except OSError:  # The terminal is gone.
        return b""
    return line


@contextmanager
def one_interruption() -> Iterator[None]:
    """Ctrl-C, a hang-up and a polite kill raise KeyboardInterrupt, once, so that tidying up can finish."""
    raised = False

    def interrupt(*_: object) -> None:
        nonlocal raised
        if not raised:
            raised = True
            raise KeyboardInterrupt

    numbers = [getattr(signal, name) for name in ("SIGINT", "SIGTERM", "SIGHUP") if hasattr(signal, name)]
    before = {number: signal.signal(number, interrupt) for number in numbers}
    try:
        yield
    finally:
        for number, handler in before.items():
            signal.signal(number, handler)
