"""From answers with weights to a key that is right or wrong. Only full marks count as right."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from decimal import Decimal
from string import ascii_uppercase

from cat_cli.files.banks.draft import Draft, SkipError
from cat_cli.model.bank import Choice, Numeric, Typed
from cat_cli.model.limits import MAX_IMPORTED_CHOICES

FULL = 100.0
_ROUNDING = 1.01  # Three right answers are often worth 33% each.
_NUMBER = re.compile(r"[+\N{MINUS SIGN}-]?(\d{1,30}([.,]\d{0,30})?|[.,]\d{1,30})([eE][+-]?\d{1,2})?")
_GROUPED = re.compile(r"\D?(?!0)\d{1,3},\d{3}")

Span = tuple[Decimal, Decimal]


@dataclass(frozen=True)
class Option:
    """An answer that the author listed."""

    text: str
    weight: float  # Percent of the question's marks.
    feedback: str = ""

    @property
    def full(self) -> bool:
        return self.weight >= FULL - 0.01


def is_number(text: str) -> bool:
    return _NUMBER.fullmatch(text.strip()) is not None


def number(text: str, what: str = "answer") -> Decimal:
    text = text.strip()
    if not is_number(text):
        raise SkipError(f"its {what}, {text!r}, is not a number")
    if _GROUPED.fullmatch(text):
        plain, decimal = text.replace(",", ""), text.replace(",", ".")
        raise SkipError(f"its {what}, {text!r}, can be read two ways; write {plain} or {decimal}")
    return Decimal(text.replace(",", ".").replace("\N{MINUS SIGN}", "-"))


def around(centre: Decimal, tolerance: Decimal) -> Span:
    return centre - abs(tolerance), centre + abs(tolerance)


def check_choices(count: int) -> None:
    if count > MAX_IMPORTED_CHOICES:
        raise SkipError(f"it has {count} choices, and the limit is {MAX_IMPORTED_CHOICES}")


def set_choice(
    draft: Draft,
    options: Sequence[Option],
    *,
    multiple: bool = False,
    labels: Sequence[str] = ascii_uppercase,
) -> None:
    options = [option for option in options if option.text or option.weight > 0]  # Editors leave empty boxes.
    check_choices(len(options))
    labelled = dict(zip(labels, options, strict=False))
    right = [label for label, option in labelled.items() if (option.weight > 0 if multiple else option.full)]
    total = sum(labelled[label].weight for label in right)
    if total < FULL - _ROUNDING:
        raise SkipError("no answer earns full marks")
    if total > FULL + 2 * _ROUNDING and len(right) > 1:
        raise SkipError("more than one answer earns full marks; keep one, or share 100% among those needed")
    draft.key = Choice({label: option.text for label, option in labelled.items()}, tuple(right), multiple)
    _keep_remarks(draft, options)
    draft.partial_credit &= not multiple  # There, the weights only say which choices are needed.


def set_true_false(draft: Draft, truth: bool, if_true: str = "", if_false: str = "") -> None:
    set_choice(draft, [Option("True", FULL * truth, if_true), Option("False", FULL * (not truth), if_false)])


def set_typed(draft: Draft, options: Sequence[Option], *, match_case: bool = False) -> None:
    accept = tuple(dict.fromkeys(option.text for option in options if option.full and option.text))
    if not accept:
        raise SkipError("no answer earns full marks")
    if match_case and any(text.lower() != text.upper() for text in accept):
        raise SkipError("its answer depends on letter case, which typed answers here ignore")
    draft.key = Typed(accept)
    _keep_remarks(draft, options)


def set_moodle_typed(draft: Draft, options: Sequence[Option], *, match_case: bool = False) -> None:
    """Moodle reads * as any text, and \\* as a star."""
    if any(option.full and re.search(r"(?<!\\)\*", option.text) for option in options):
        raise SkipError("its answer has the wildcard *; list the accepted answers, or write \\* for a star")
    literal = [Option(option.text.replace("\\*", "*"), option.weight, option.feedback) for option in options]
    set_typed(draft, literal, match_case=match_case)


def set_numeric(draft: Draft, answers: Sequence[tuple[Span | None, Option]]) -> None:
    """The first answer whose span holds the number marks it. A span of None holds any number."""
    right = [span for span, option in answers if option.full]
    if not right:
        raise SkipError("no answer earns full marks")
    spans = sorted(span for span in right if span is not None)
    if len(spans) < len(right):
        raise SkipError("any number earns full marks")
    low, high = spans[0]
    for start, end in spans:
        if start > end:
            raise SkipError(f"its range runs backwards, from {start} to {end}")
        if start > high:
            raise SkipError("separate ranges of numbers earn full marks")
        high = max(high, end)
    last = max(at for at, (_, option) in enumerate(answers) if option.full)
    for span, option in answers[:last]:
        if not option.full and (span is None or (span[0] <= high and low <= span[1])):
            raise SkipError("an answer worth less overlaps the right one and comes before it")
    draft.key = Numeric(_tidy((low + high) / 2), _tidy((high - low) / 2))
    _keep_remarks(draft, [option for _, option in answers])


def _tidy(value: Decimal) -> Decimal:
    return Decimal(f"{value.normalize():f}")


def _keep_remarks(draft: Draft, options: Sequence[Option]) -> None:
    draft.partial_credit = any(option.weight > 0 and not option.full for option in options)
    for option in options:
        if option.feedback:
            answer = "Any other answer" if option.text in ("", "*") else " ".join(option.text.split())
            draft.feedback.append(f"{answer}: {option.feedback}")
