"""Numbers as people type them. How one is read never depends on the key, which would give it away."""

import re
from decimal import MAX_EMAX, MIN_EMIN, Context, Decimal

from cat_cli.errors import InvalidAnswerError
from cat_cli.model.bank import Numeric
from cat_cli.model.limits import MAX_ANSWER_LENGTH

# Enough digits that no typed number is rounded into, or out of, its tolerance.
_EXACT = Context(prec=2 * MAX_ANSWER_LENGTH, Emax=MAX_EMAX, Emin=MIN_EMIN)
_MINUS_SIGNS = str.maketrans("\u2212\u2013", "--")
_FRACTION = re.compile(r"(?:(\d+) )?(\d+) ?/ ?(\d+)")
_EXPONENT = re.compile(r"(.+?)(?:e| ?[x*\u00d7] ?10\^)([+-]?\d{1,4})", re.IGNORECASE)
_PLAIN = re.compile(r"\d+\.?\d*|\d*[.,]\d+")
_GROUPED = re.compile(r"([1-9]\d{0,2}([,. '\u2019])\d{3}(?:\2\d{3})*)(?:(?!\2)[.,](\d+))?")
_EITHER_WAY = re.compile(r"[1-9]\d{0,2},\d{3}")


def read_number(typed: str) -> Decimal:
    """3.5, 3,5, -2, 1/4, 1 1/2, 6.02e23 or 1,234.5. A lone point is always a decimal point."""
    text = " ".join(typed.translate(_MINUS_SIGNS).split())
    sign = -1 if text.startswith("-") else 1
    if text.startswith(("-", "+")):
        text = text[1:].lstrip()
    if (fraction := _FRACTION.fullmatch(text)) and int(fraction[3]):
        whole, above, below = (int(part or 0) for part in fraction.groups())
        return _EXACT.divide(sign * (whole * below + above), below)
    power = _EXPONENT.fullmatch(text)
    digits, exponent = power.groups() if power else (text, "0")
    return Decimal(f"{'-' if sign < 0 else ''}{_with_point(digits)}e{exponent}")


def _with_point(text: str) -> str:
    if _EITHER_WAY.fullmatch(text):
        whole, decimal = text.replace(",", ""), text.replace(",", ".")
        raise InvalidAnswerError(f"{text} can be read two ways. Type {whole} or {decimal}.")
    if _PLAIN.fullmatch(text):
        return text.replace(",", ".")
    if grouped := _GROUPED.fullmatch(text):
        return f"{grouped[1].replace(grouped[2], '')}.{grouped[3] or ''}"
    raise InvalidAnswerError("Type only a number, such as 12 or 3.5, with no unit.")


def is_within(value: Decimal, key: Numeric) -> bool:
    return _EXACT.abs(_EXACT.subtract(value, key.number)) <= key.tolerance


def comma_as_point(text: str) -> str:
    """3.5 for 3,5. Anything but a number with a clear decimal comma comes back unchanged."""
    clear = re.fullmatch(r"-?\d+,\d+", text) and not _EITHER_WAY.fullmatch(text.lstrip("-"))
    return text.replace(",", ".") if clear else text
