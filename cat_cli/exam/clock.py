"""The time an exam has used, counted across interruptions."""

import time
from collections.abc import Callable
from datetime import UTC, datetime

# The clock runs on this long after an interruption, and then waits. Stopping the exam to think about
# the question on screen costs more than answering it, while a power cut does not cost the whole exam.
RUN_ON_SECONDS = 300.0

Clock = Callable[[], float]


def now() -> datetime:
    return datetime.now(UTC)


def running_clock(used: float = 0.0) -> Clock:
    """Seconds used. Neither setting the date back nor putting the computer to sleep stops it."""
    steady, wall = time.monotonic(), time.time()
    return lambda: round(used + max(time.monotonic() - steady, time.time() - wall), 3)


def charge_for(away: float) -> float:
    """What an interruption costs. A date that was set back costs the most that any can."""
    return min(away, RUN_ON_SECONDS) if away >= 0 else RUN_ON_SECONDS
