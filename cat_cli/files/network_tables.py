"""The numbers in a network file: nodes' tables, and the three forms of a question."""

import math
from collections.abc import Mapping, Sequence

import numpy as np

from cat_cli.files.yaml_reader import Reader
from cat_cli.files.yaml_tree import Value
from cat_cli.model.arrays import Floats
from cat_cli.model.limits import MAX_NETWORK_CELLS, MAX_TABLE_CELLS, ROW_TOLERANCE
from cat_cli.model.network import GuessSlip, Logistic, Node
from cat_cli.model.phrases import counted

_ROUNDING = 1e-14  # A row this close to 1 stays as written, so that saving and loading change nothing.
_MAX_LOGIT_TERM = 1e6  # Far past certainty, and far short of overflow.
_FORMS = (("correct",), ("guess", "slip"), ("intercept", "slopes"))
_PER_ROW = "combination of the parents' states, with the last parent changing fastest"


class TableReader:
    """Reads tables and counts their cells. A size of None is unknown, for a fault already noted."""

    def __init__(self, reader: Reader) -> None:
        self.reader = reader
        self.cells = 0

    def fits(self, line: int, what: str, shape: Sequence[int]) -> bool:
        """Asked before a table is built: one line of `guess` and `slip` can stand for any size."""
        cells, before = math.prod(shape), self.cells
        if cells > MAX_TABLE_CELLS:
            problem = f"the table of {what} passes the limit of {MAX_TABLE_CELLS:,} cells"
            self.reader.fault(line, problem, "Give it fewer parents, or parents with fewer states")
            return False
        self.cells += cells
        if before <= MAX_NETWORK_CELLS < self.cells:
            problem = f"with {what}, the tables together pass the limit of {MAX_NETWORK_CELLS:,} cells"
            self.reader.fault(line, problem, "Use fewer parents, or parents with fewer states")
        return self.cells <= MAX_NETWORK_CELLS

    def numbers(
        self, value: Value | None, what: str, size: int | None, per: str, *, chances: bool = True
    ) -> list[float] | None:
        """A list with one number for each `per`."""
        entries = self.reader.items(value, what)
        if value is None or entries is None:
            return None
        if (
            chances
            and size
            and len(entries) == 2 * size
            and all(isinstance(e.data, str) and e.data.isdigit() for e in entries)
        ):
            problem = f"{what} has {len(entries):,} values, expected {size:,}"
            self.reader.fault(value.line, problem, "Write decimals with a point, not a comma")
            return None
        read = self.reader.probability if chances else self.logit_term
        numbers = [number for entry in entries if (number := read(entry, f"a value in {what}")) is not None]
        if size is not None and len(entries) != size:
            problem = f"{what} has {counted(len(entries), 'value')}, expected {size:,}"
            self.reader.fault(value.line, problem, f"Give one for each {per}")
            return None
        return numbers if len(numbers) == len(entries) else None

    def logit_term(self, value: Value | None, what: str) -> float | None:
        number = self.reader.number(value, what)
        if value is None or number is None or abs(number) <= _MAX_LOGIT_TERM:
            return number
        mend = f"Give a number between -{_MAX_LOGIT_TERM:.0f} and {_MAX_LOGIT_TERM:.0f}"
        self.reader.fault(value.line, f"{what} is {value.data}", mend)
        return None

    def distribution(self, value: Value, what: str, states: int | None) -> list[float] | None:
        row = self.numbers(value, what, states, "state")
        if row is None:
            return None
        total = math.fsum(row)
        if abs(total - 1) > ROW_TOLERANCE + _ROUNDING:
            self.reader.fault(
                value.line, f"{what} adds up to {total:.8g}", "Make its probabilities add up to 1"
            )
            return None
        return row if abs(total - 1) < _ROUNDING else [chance / total for chance in row]

    def node_table(
        self,
        line: int,
        what: str,
        fields: Mapping[str, Value],
        above: Sequence[int] | None,
        states: int | None,
    ) -> Floats | None:
        """`above` holds each parent's number of states."""
        root = "parents" not in fields or fields["parents"].data == []
        if root and "prior" in fields and "table" not in fields:
            rows = [self.distribution(fields["prior"], f"the prior of {what}", states)]
        elif "prior" in fields:
            problem = f"{what} has a 'prior' as well as {'a table' if root else 'parents'}"
            mend = "Give either 'prior' alone, or 'parents' and 'table'"
            self.reader.fault(fields["prior"].line, problem, mend)
            return None
        elif "table" not in fields:
            key, per = (
                ("prior", "a probability for each state") if root else ("table", f"a row for each {_PER_ROW}")
            )
            self.reader.fault(line, f"{what} has no {key!r}", f"Add it, with {per}")
            return None
        elif above is not None and not self.fits(line, what, [*above, states or 1]):
            return None
        else:
            rows = self.rows(fields["table"], what, None if above is None else math.prod(above), states)
        if above is None or states is None or None in rows:
            return None
        return np.array(rows, dtype=np.float64).reshape(*above, states)

    def rows(self, value: Value, what: str, size: int | None, states: int | None) -> list[list[float] | None]:
        if not isinstance(value.data, list) or not all(isinstance(row.data, list) for row in value.data):
            mend = "Write each row on a line of its own, as - [0.8, 0.2]"
            self.reader.fault(value.line, f"the table of {what} is not a list of rows", mend)
            return [None]
        rows = [self.distribution(row, f"row {at} of {what}", states) for at, row in enumerate(value.data, 1)]
        if size is not None and len(rows) != size:
            problem = f"the table of {what} has {counted(len(rows), 'row')}, expected {size:,}"
            self.reader.fault(value.line, problem, f"Give one for each {_PER_ROW}")
            return [None]
        return rows

    def question_table(
        self, line: int, what: str, fields: Mapping[str, Value], parents: Sequence[Node] | None
    ) -> tuple[Floats | None, GuessSlip | Logistic | None]:
        """Pr(right), and the compact form that it came from, if any."""
        keys = tuple(key for form in _FORMS for key in form if key in fields)
        if keys not in _FORMS:
            problem = f"{what} has {' and '.join(map(repr, keys)) or 'no probabilities'}"
            mend = "Give either 'correct', or 'guess' and 'slip', or 'intercept' and 'slopes'"
            self.reader.fault(line, problem, mend)
        shape = None if parents is None else [len(parent.states) for parent in parents]
        if shape is not None and not self.fits(line, what, shape):
            return None, None
        size = None if shape is None else math.prod(shape)
        correct = self.numbers(fields.get("correct"), f"'correct' of {what}", size, _PER_ROW)
        form = self.compact_form(what, fields, None if parents is None else len(parents))
        if parents is not None and form is not None:
            return form.table(parents), form
        return None if shape is None or correct is None else np.array(correct).reshape(shape), None

    def compact_form(
        self, what: str, fields: Mapping[str, Value], parents: int | None
    ) -> GuessSlip | Logistic | None:
        guess = self.reader.probability(fields.get("guess"), f"'guess' of {what}")
        slip = self.reader.probability(fields.get("slip"), f"'slip' of {what}")
        intercept = self.logit_term(fields.get("intercept"), f"'intercept' of {what}")
        slopes = self.numbers(fields.get("slopes"), f"'slopes' of {what}", parents, "parent", chances=False)
        if guess is not None and slip is not None:
            return GuessSlip(guess, slip)
        return None if intercept is None or slopes is None else Logistic(intercept, tuple(slopes))
