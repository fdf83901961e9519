"""Marking an answer as it was typed. What cannot be read one way only is asked again."""

import re
import unicodedata
from collections.abc import Callable, Mapping
from dataclasses import dataclass

from cat_cli.errors import InvalidAnswerError
from cat_cli.exam.numbers import comma_as_point, is_within, read_number
from cat_cli.model.bank import Choice, Numeric, Typed
from cat_cli.model.limits import MAX_ANSWER_LENGTH

SKIP = "/skip"  # The slash keeps it apart from a right answer that is the word itself.

_INVISIBLE = dict.fromkeys(map(ord, "\ufeff\u200b\u00ad"))
_LOOKALIKES = str.maketrans("\u2018\u2019\u201c\u201d\u2010\u2011\u2013\u2212", "''\"\"----")
_STRAY_KEYS = re.compile(r"[\x00-\x08\x0e-\x1f\x7f-\x9f\ud800-\udfff\ufffd]")
_INITIALS = {"t": "true", "f": "false", "y": "yes", "n": "no"}


@dataclass(frozen=True)
class Mark:
    correct: bool
    skipped: bool = False
    chosen: tuple[str, ...] = ()  # The labels picked, in a question with choices.


def mark(key: Choice | Typed | Numeric, typed: str) -> Mark:
    """Raises InvalidAnswerError, which never depends on what the right answer is."""
    if len(typed) > MAX_ANSWER_LENGTH:
        raise InvalidAnswerError(f"That is longer than {MAX_ANSWER_LENGTH} characters. Type less.")
    text = typed.translate(_INVISIBLE).strip()
    if not text:
        raise InvalidAnswerError(f"Type an answer, or {SKIP} to have this one count as wrong.")
    if _STRAY_KEYS.search(text):
        raise InvalidAnswerError("That holds a stray key, such as an arrow. Type it again.")
    if fold(text) in (SKIP, SKIP[1:]) and fold(text) not in map(fold, _words(key)):
        return Mark(correct=False, skipped=True)
    match key:
        case Choice():
            picked = _pick_several(key.choices, text) if key.all_that_apply else {_pick(key.choices, text)}
            return Mark(picked == set(key.answer), chosen=tuple(x for x in key.choices if x in picked))
        case Typed():
            return Mark(not {fold(text), comma_as_point(fold(text))}.isdisjoint(map(fold, key.accept)))
        case Numeric():
            return Mark(is_within(read_number(text), key))


def fold(text: str) -> str:
    """Without letter case, spacing, or the differences between keyboards. Accents stay."""
    return unicodedata.normalize("NFC", _squeeze(text).casefold())


def labels_clash(choices: Mapping[str, str]) -> bool:
    """Whether some choice's text is another's label, as with blood groups. The label then wins."""
    labels = {fold(label): label for label in choices}
    return any(labels.get(fold(text), label) != label for label, text in choices.items())


def right_answer(key: Choice | Typed | Numeric) -> str:
    """The key in words, for practice."""
    match key:
        case Choice():
            return "; ".join(f"{label}) {text}" for label, text in key.choices.items() if label in key.answer)
        case Typed():
            return key.accept[0]
        case Numeric():
            return f"{key.number}" + (f" (within {key.tolerance})" if key.tolerance else "")


def _squeeze(text: str) -> str:
    return "".join(unicodedata.normalize("NFC", text).translate(_INVISIBLE).translate(_LOOKALIKES).split())


def _words(key: Choice | Typed | Numeric) -> tuple[str, ...]:
    if isinstance(key, Choice):
        return (*key.choices, *key.choices.values())
    return key.accept if isinstance(key, Typed) else ()


def _bare(text: str) -> str:
    return fold(text).strip("()[].:")


def _find(names: Mapping[str, str], text: str, *forms: Callable[[str], str]) -> str | None:
    """The label whose name is this text, in the first form under which any is."""
    for form in forms:
        found = [label for label, name in names.items() if form(name) == form(text) != ""]
        if len(found) > 1:
            raise InvalidAnswerError(f"That fits more than one choice. Type {_listed(found)}.")
        if found:
            return found[0]
    return None


def _by_label(choices: Mapping[str, str], text: str) -> str | None:
    return _find({label: label for label in choices}, text, _squeeze, fold)


def _by_text(choices: Mapping[str, str], text: str) -> str | None:
    # Exact case comes first: Co and CO are different answers.
    return _find(choices, text, _squeeze, fold, lambda each: comma_as_point(fold(each)).removesuffix("."))


def _one(choices: Mapping[str, str], text: str) -> str | None:
    """The choice named by `b`, its own text, `(b)`, the whole line as shown, or `t` for true."""
    return (
        _by_label(choices, text)
        or _by_text(choices, text)
        or _find({label: label for label in choices}, text, _bare)
        or _find({label: f"{label}) {name}" for label, name in choices.items()}, text, fold)
        or (_by_text(choices, _INITIALS[fold(text)]) if fold(text) in _INITIALS else None)
    )


def _pick(choices: Mapping[str, str], text: str) -> str:
    if (label := _one(choices, text)) is None:
        raise InvalidAnswerError(f"Choose one: type {_listed(list(choices))}.")
    return label


def _pick_several(choices: Mapping[str, str], text: str) -> set[str]:
    if label := _by_label(choices, text):
        return {label}
    if labels := _split(text, r"\s*[,;]\s*", lambda part: _by_label(choices, part)):
        return labels  # A list of labels always works, whatever the choices say.
    whole = _one(choices, text)
    letters = _split(text, r"(?i)(?:[\s,;+&/]|\band\b)+", lambda part: _by_label(choices, _bare(part)))
    letters = letters or _run_together(choices, text)
    if whole and letters and letters != {whole}:
        spelled = ", ".join(label for label in choices if label in letters)
        raise InvalidAnswerError(f"That can be read two ways. Type {whole} or {spelled} with the commas.")
    picked = {whole} if whole else letters
    for separator in (";", ",", r"(?i)[,;]|\band\b"):
        picked = picked or _split(text, separator, lambda part: _one(choices, part))
    if not picked:
        raise InvalidAnswerError(f"Type all that apply of {', '.join(choices)}, with commas between.")
    return picked


def _split(text: str, separator: str, find: Callable[[str], str | None]) -> set[str]:
    """The label of every part, or nothing if any part has none."""
    found = [find(part) for part in re.split(separator, text) if part.strip()]
    return {label for label in found if label} if all(found) else set()


def _run_together(choices: Mapping[str, str], text: str) -> set[str]:
    """`CA`. A letter typed twice is more likely a word or a slip."""
    labels = _split(text, "", lambda letter: _by_label(choices, letter))
    return labels if len(labels) == len(_squeeze(text)) else set()


def _listed(labels: list[str]) -> str:
    return " or ".join(filter(None, [", ".join(labels[:-1]), labels[-1]]))
