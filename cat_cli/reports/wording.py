"""Figures as people read them, the same in the terminal and on a page."""

from collections.abc import Sequence
from dataclasses import dataclass

from rich.cells import cell_len, set_cell_size

from cat_cli.model.network import Network, PassMark
from cat_cli.model.phrases import counted
from cat_cli.studies.intervals import Estimate

MISSING = "-"


@dataclass(frozen=True)
class Table:
    title: str
    header: Sequence[str]
    rows: Sequence[Sequence[str]]
    caption: str = ""
    text_columns: int = 1
    marked: frozenset[int] = frozenset()  # Rows to highlight.
    key_columns: int = 1  # Those that name a row, repeated if the table has to be split.


def percent(share: float) -> str:
    """Only a share of exactly 0 or 1 reads as one."""
    if share in (0, 1):
        return f"{share:.0%}"
    return f"{min(max(share, 0.001), 0.999):.1%}"


def with_interval(share: Estimate | None) -> str:
    """Short enough for a table."""
    if share is None:
        return MISSING
    return f"{percent(share.value)} ({percent(share.low)[:-1]}-{percent(share.high)[:-1]})"


def length_with_interval(length: Estimate) -> str:
    digits = 1 if length.high < 99.9 else 0  # Keeps the widest table within 80 columns.
    return f"{length.value:.1f} ({length.low:.{digits}f}-{length.high:.{digits}f})"


def interval_words(share: Estimate) -> str:
    return f"95% interval {percent(share.low)} to {percent(share.high)}"


def clipped(text: str, room: int) -> str:
    """On one line, of at most `room` columns."""
    text = " ".join(text.split())
    return text if cell_len(text) <= room else set_cell_size(text, room - 1) + "…"


def pass_rule(network: Network) -> str:
    decision = network.decision
    if isinstance(decision, PassMark):
        total = int(network.points.sum())
        return f"The pass mark is {decision.needed(total):,} of {counted(total, 'point')}."
    states = " or ".join(decision.pass_states)
    return f"A pass needs a probability of at least {decision.threshold:g} that {decision.node} is {states}."
