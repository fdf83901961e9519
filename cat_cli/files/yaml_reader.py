"""Typed values out of a YAML tree. A bad value is noted and read as None, so that reading goes on."""

import difflib
import math
import re
from collections.abc import Collection, Sequence
from decimal import Decimal

from cat_cli.errors import Fault, FaultsError, InputError
from cat_cli.files.yaml_syntax import QUOTE_IT
from cat_cli.files.yaml_tree import Value, parse_tree
from cat_cli.model.limits import MAX_FAULTS, MAX_POINTS
from cat_cli.model.phrases import counted

FORMAT = 1

_NUMBER = re.compile(r"[-+]?(\d++(\.\d*+)?|\.\d++)([eE][-+]?\d{1,3})?", re.ASCII)
_WHOLE = re.compile(r"([-+]?\d{1,40})(\.0*)?", re.ASCII)
_FLAGS = {"true": True, "yes": True, "on": True, "false": False, "no": False, "off": False}
_GUESS_BUDGET = 100_000  # Names compared for "did you mean"; two long lists would take minutes.


def shown(value: Value | str) -> str:
    """A value as a message quotes it."""
    data = value if isinstance(value, str) else value.data
    if not isinstance(data, str):
        return "a list" if isinstance(data, list) else "a mapping"
    return repr(data if len(data) <= 60 else f"{data[:57]}...") if data.strip() else "empty"


def _suggesting(name: str | None) -> str:
    return "" if name is None else f"Did you mean {shown(name)}? "


class Reader:
    """One file's faults, and the methods that find them. `what` names a value in messages."""

    def __init__(self, name: str) -> None:
        self.name = name
        self._faults: dict[Fault, None] = {}  # An ordered set: an alias repeats its anchor's faults.
        self._unlisted = 0
        self._guesses_left = _GUESS_BUDGET

    @property
    def faults(self) -> list[Fault]:
        """In the file's order."""
        faults = sorted(self._faults, key=lambda fault: fault.line or 0)
        if self._unlisted:
            problem = f"{counted(self._unlisted, 'more fault')} not listed"
            faults.append(Fault(self.name, None, problem, "Mend those above, and check again"))
        return faults

    def fault(self, line: int | None, problem: str, mend: str) -> None:
        fault = Fault(self.name, line, problem, mend)
        if len(self._faults) < MAX_FAULTS or fault in self._faults:
            self._faults[fault] = None
        else:
            self._unlisted += 1

    def refusal(self, line: int | None, error: InputError) -> None:
        """Note an error that reads "problem. Mend." as a fault."""
        problem, _, mend = str(error).removeprefix(f"{self.name}: ").removesuffix(".").rpartition(". ")
        self.fault(line, problem, mend)

    def closest(self, word: str, known: Collection[str]) -> str | None:
        self._guesses_left -= len(known) * (1 + len(word) // 20) ** 2
        if self._guesses_left < 0:
            return None
        folded = {name.casefold(): name for name in known}
        close = difflib.get_close_matches(word.casefold(), folded, n=1, cutoff=0.7)
        return folded[close[0]] if close else None

    def guess(self, word: str, known: Collection[str]) -> str:
        """The words to open a mend with, if a known name is close."""
        return _suggesting(self.closest(word, known))

    def document(self, text: str, kind: str) -> Value | None:
        """The top mapping, unless the file is no use at all."""
        try:
            root, faults = parse_tree(text, self.name)
        except FaultsError as error:
            root, faults = None, list(error.faults)
        for fault in faults:
            self.fault(fault.line, fault.problem, fault.mend)
        if root is None:
            return None
        if not isinstance(root.data, dict):
            mend = f"Give a YAML file that starts with 'format: {FORMAT}'; cat-sdp import converts others"
            self.fault(root.line, f"this is not a {kind} file", mend)
            return None
        version = self.whole(root.data.get("format"), "format", least=1)
        if version is not None and version > FORMAT:
            problem = f"the file is in format {version}, and this cat-sdp reads up to format {FORMAT}"
            self.fault(root.data["format"].line, problem, "Install a newer cat-sdp")
            return None
        return root

    def mapping(self, value: Value | None, what: str, example: str = "key: value") -> dict[str, Value] | None:
        if value is None:
            return None
        if isinstance(value.data, dict):
            return value.data
        self.fault(value.line, f"{what} is {shown(value)}, not a mapping", f"Write it as {{{example}}}")
        return None

    def fields(
        self,
        value: Value | None,
        what: str,
        known: Sequence[str],
        *,
        required: Sequence[str] = (),
        verbatim: Sequence[str] = (),
    ) -> dict[str, Value] | None:
        """A mapping's known keys. An empty or null one is absent, unless required or verbatim."""
        given = self.mapping(value, what, f"{known[0]}: ...")
        if value is None or given is None:
            return None
        found = {}
        for written, entry in given.items():
            key: str | None = written
            if written not in known:
                # Reading on as if the key were mended keeps one slip to one fault.
                key = self.closest(written, [other for other in known if other not in given])
                mend = f"{_suggesting(key)}The keys here are {', '.join(known)}"
                self.fault(entry.line, f"{what} has an unknown key, {shown(written)}", mend)
            if key and (key in required or not entry.is_null or (key in verbatim and entry.data)):
                found[key] = entry
        for key in required:
            if key not in found:
                self.fault(value.line, f"{what} has no {key!r}", "Add it")
        return found

    def items(self, value: Value | None, what: str) -> list[Value] | None:
        """A list; a lone value is a list of one."""
        if value is None:
            return None
        if isinstance(value.data, list):
            return value.data
        if isinstance(value.data, str) and value.data:
            return [value]
        self.fault(value.line, f"{what} is {shown(value)}, not a list", "Write it as [first, second]")
        return None

    def text(self, value: Value | None, what: str) -> str | None:
        if value is None:
            return None
        if not isinstance(value.data, str):
            mend = f"If it starts with a bracket or holds ': ', {QUOTE_IT}"
            self.fault(value.line, f"{what} is {shown(value)}, not text", mend)
        elif not value.data.strip():
            self.fault(value.line, f"{what} is empty", f"Fill it in; if it starts with # or &, {QUOTE_IT}")
        else:
            return value.data
        return None

    def prose(self, value: Value | None, what: str) -> str | None:
        """Text that a candidate sees or types, of which nothing may be lost unnoticed."""
        if value is not None and value.swallowed:
            problem = f"{what} loses {shown(value.swallowed)}, which YAML does not read as part of it"
            otherwise = (
                "" if "&" in value.swallowed else f"; if it is not, add a space after {value.swallowed[0]!r}"
            )
            self.fault(value.line, problem, f"If it is part of it, {QUOTE_IT}{otherwise}")
            return None
        return self.text(value, what)

    def names(self, value: Value | None, what: str) -> tuple[str, ...] | None:
        """A list of text with no repeats."""
        entries = self.items(value, what)
        if entries is None:
            return None
        names: dict[str, None] = {}
        for entry in entries:
            if (name := self.text(entry, f"an entry in {what}")) in names:
                self.fault(
                    entry.line, f"{shown(entry)} is repeated in {what}", "Rename or remove one of them"
                )
            elif name is not None:
                names[name] = None
        return tuple(names) if len(names) == len(entries) else None

    def number(self, value: Value | None, what: str) -> float | None:
        if value is None:
            return None
        digits = isinstance(value.data, str) and _NUMBER.fullmatch(value.data)
        if digits and math.isfinite(number := float(digits[0])):
            return number
        mend = "Write it in digits, with a decimal point and no commas or units, such as 0.25"
        self.fault(value.line, f"{what} is {shown(value)}, not a number", mend)
        return None

    def decimal(self, value: Value | None, what: str) -> Decimal | None:
        """A number with the digits it was typed with."""
        return None if value is None or self.number(value, what) is None else Decimal(str(value.data))

    def probability(self, value: Value | None, what: str) -> float | None:
        number = self.number(value, what)
        if value is None or number is None or 0 <= number <= 1:
            return number
        self.fault(value.line, f"{what} is {value.data}, not a probability", "Give a number from 0 to 1")
        return None

    def whole(self, value: Value | None, what: str, least: int = 0, most: float = math.inf) -> int | None:
        if value is None:
            return None
        digits = isinstance(value.data, str) and _WHOLE.fullmatch(value.data)
        if digits and least <= int(digits[1]) <= most:
            return int(digits[1])
        span = f"of {least} or more" if most == math.inf else f"from {least} to {most:,}"
        self.fault(value.line, f"{what} is {shown(value)}", f"Give a whole number {span}")
        return None

    def points(self, value: Value | None, question: str) -> int | None:
        return self.whole(value, f"'points' of {question}", least=1, most=MAX_POINTS)

    def flag(self, value: Value | None, what: str) -> bool | None:
        if value is None:
            return None
        flag = _FLAGS.get(value.data.lower()) if isinstance(value.data, str) else None
        if flag is None:
            self.fault(value.line, f"{what} is {shown(value)}", "Write true or false")
        return flag

    def within(self, value: Value, number: int, limit: int, noun: str) -> bool:
        """Whether a section holds at least one entry, and no more than its limit."""
        if number == 0:
            self.fault(value.line, f"there are no {noun}s", "Add at least one")
        elif number > limit:
            problem = f"there are {counted(number, noun)}, past the limit of {limit:,}"
            self.fault(value.line, problem, "Split the exam")
        return 0 < number <= limit
