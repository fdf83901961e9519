"""Moodle's GIFT format: https://docs.moodle.org/en/GIFT_format"""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache

from lark import Lark, Token, Tree, UnexpectedInput

from cat_cli.files.banks import keys
from cat_cli.files.banks.draft import Draft, SkipError, Source, unmarkable, within_limit
from cat_cli.files.banks.html_text import feedback_from, from_format
from cat_cli.files.banks.keys import FULL, Option
from cat_cli.files.banks.moodle_xml import category_topic

# One question. It is parsed alone, so that a slip in it costs no other.
_GRAMMAR = r"""
start: [TEXT] "{" answers "}" [TEXT]
answers: [BARE] ANSWER* [GENERAL]
TEXT: /(\\.|[^\\{}])++/s
BARE: /(?!####)(\\.|(?!####)[^\\{}=~])++/s
ANSWER: /[=~](\\.|[^\\{}=~#]++|(?!####)#)*+/s
GENERAL: /####(\\.|[^\\{}])*+/s
"""
_TITLE = re.compile(r"\s*::((?:\\.|[^\\])*?)::", re.DOTALL)
_FORMAT = re.compile(r"\s*\[(html|moodle|plain|markdown)\]", re.IGNORECASE)
_WEIGHT = re.compile(r"\s*%\s*(-?[0-9]{1,3}(?:[.,][0-9]*)?)\s*%")
_ESCAPE = re.compile(r"\\([\\:#={}~n])")
_UP_TO_HASH = re.compile(r"((?:\\.|&#[0-9]+;|[^\\#])*+)#?(.*)", re.DOTALL)
_ID = re.compile(r"\[id:((?:\\\]|[^\]]){1,200})\]")
_TRUTH = {"T": True, "TRUE": True, "F": False, "FALSE": False}
_BLANK = "_____"


@dataclass(frozen=True)
class _Answer:
    mark: str  # "=" or "~".
    weight: float
    text: str  # Still escaped, like the feedback.
    feedback: str


def read_gift(text: str, name: str) -> Source:
    drafts = []
    for draft, body in within_limit(_blocks(text), name):
        with draft.reading():
            _read_question(draft, body)
        drafts.append(draft)
    return Source(drafts, shuffle=True)  # Authors list the right answer first, and Moodle shuffles.


def _blocks(text: str) -> Iterator[tuple[Draft, str]]:
    """Each question's lines, without comments, and a draft that knows its place."""
    topic, given_id, gap = "", "", False
    draft = Draft(None)
    lines: list[str] = []
    for number, line in enumerate(text.split("\n"), start=1):
        bare = line.strip()
        if not bare:
            gap = True
        elif bare.startswith("//"):
            given_id = match[1].replace("\\]", "]").strip() if (match := _ID.search(bare)) else given_id
        elif bare.upper().startswith("$CATEGORY:"):
            topic, gap = category_topic(bare.partition(":")[2]), True
        else:
            if lines and _starts_question(bare, lines[-1], gap):
                yield draft, "\n".join(lines)
                lines = []
            if not lines:
                draft = Draft(number, topic=topic, given_id=given_id)
            lines.append(line.rstrip())
            given_id, gap = "", False
    if lines:
        yield draft, "\n".join(lines)


def _starts_question(line: str, previous: str, gap: bool) -> bool:
    """An empty line parts questions, but a stray or a missing one is forgiven where that is plain."""
    if previous.endswith("}"):
        return gap or line.startswith("::")
    return gap and line[0] not in "=~#}" and line != "{" and not previous.endswith(("{", "{#"))


@cache
def _parser() -> Lark:
    return Lark(_GRAMMAR, parser="lalr")


def _read_question(draft: Draft, body: str) -> None:
    if title := _TITLE.match(body):
        draft.name, body = from_format(_unescape(title[1]), "moodle"), body[title.end() :]
    text_format, body = _split_format(body, "moodle")
    draft.text = _unescape(body.partition("{")[0]).strip()
    if not re.search(r"(?<!\\)[{}]", body):
        draft.text = feedback_from(_unescape(body), text_format)
        draft.skip_as_description()
        return
    try:
        before, answers, after = _parser().parse(body + " ").children
    except UnexpectedInput:
        raise SkipError(
            "it needs exactly one pair of braces; part questions with an empty line, "
            "and write \\{ and \\} in text"
        ) from None
    assert isinstance(answers, Tree)
    stem, tail = str(before or ""), str(after or "").rstrip()
    is_gap = re.search(r"\w", tail) or (tail and not stem.rstrip().endswith(("?", ".", ":", ">")))
    draft.text = from_format(_unescape(stem + _BLANK + tail if is_gap else stem), text_format)
    bare, *marked, general = [str(token) if isinstance(token, Token) else "" for token in answers.children]
    if remark := _feedback(general[4:], text_format):
        draft.feedback.append(remark)
    _check_layout(bare, marked)
    _read_key(draft, bare.strip(), [_split_answer(token[0], token[1:]) for token in marked], text_format)


def _check_layout(bare: str, marked: list[str]) -> None:
    """An = or ~ set out unlike the other answers' marks is text, which would be read as an answer."""
    on_new_line = [previous.rstrip(" \t").endswith("\n") for previous in [bare, *marked[:-1]]]
    after_space = {previous[-1].isspace() for previous in marked[:-1]}
    if (sum(on_new_line) >= 2 and not all(on_new_line[1:])) or len(after_space) > 1:
        raise SkipError("an answer or its feedback has = or ~ in it; write \\= or \\~")


def _read_key(draft: Draft, bare: str, answers: list[_Answer], text_format: str) -> None:
    if bare.startswith("#"):
        first = [_split_answer("=", bare[1:])] if bare[1:].strip() else []
        keys.set_numeric(draft, [_numeric(answer, text_format) for answer in first + answers])
    elif bare and answers:
        raise SkipError(f"its first answer, {bare[:40]!r}, does not start with = or ~")
    elif bare:
        _read_lone_answer(draft, _split_answer("=", bare), text_format)
    elif not answers:
        raise unmarkable("essay")
    elif any(answer.mark == "~" for answer in answers):
        options = [
            Option(_text(answer.text, text_format), answer.weight, _feedback(answer.feedback, text_format))
            for answer in answers
        ]
        single = any(answer.mark == "=" and answer.weight >= FULL for answer in answers)
        if single and round(sum(answer.weight for answer in answers if 0 < answer.weight < FULL)) in (
            99,
            100,
        ):
            raise SkipError("one answer has =, but others share 100%; write \\= if that is part of its text")
        keys.set_choice(draft, options, multiple=not single)
    elif any("->" in answer.text for answer in answers):
        raise unmarkable("matching")
    elif any((answer.feedback or answer.text)[-1:].strip() for answer in answers[:-1]):
        raise SkipError("an answer or its feedback has = in it; write \\=, or put a space between answers")
    else:
        keys.set_moodle_typed(draft, [_typed(answer, text_format) for answer in answers])


def _read_lone_answer(draft: Draft, answer: _Answer, text_format: str) -> None:
    truth = _TRUTH.get(answer.text.strip().upper())
    if truth is None:
        keys.set_moodle_typed(draft, [_typed(answer, text_format)])
        return
    if_wrong, if_right = (_feedback(part, text_format) for part in _split_at_hash(answer.feedback))
    keys.set_true_false(draft, truth, *((if_right, if_wrong) if truth else (if_wrong, if_right)))


def _split_answer(mark: str, text: str) -> _Answer:
    weight = FULL if mark == "=" else 0.0
    if match := _WEIGHT.match(text):
        weight, text = float(match[1].replace(",", ".")), text[match.end() :]
    return _Answer(mark, weight, *_split_at_hash(text))


def _typed(answer: _Answer, text_format: str) -> Option:
    text = " ".join(_unescape(_split_format(answer.text, "")[1]).split())
    return Option(text, answer.weight, _feedback(answer.feedback, text_format))


def _numeric(answer: _Answer, text_format: str) -> tuple[keys.Span | None, Option]:
    option = _typed(answer, text_format)
    if option.text in ("", "*"):
        return None, option
    low, dots, high = option.text.partition("..")
    if dots:
        return (keys.number(low), keys.number(high)), option
    centre, _, tolerance = option.text.partition(":")
    return keys.around(keys.number(centre), keys.number(tolerance or "0", "tolerance")), option


def _split_at_hash(text: str) -> tuple[str, str]:
    match = _UP_TO_HASH.match(text)
    assert match is not None
    return match[1], match[2]


def _split_format(text: str, default: str) -> tuple[str, str]:
    match = _FORMAT.match(text)
    return (match[1].lower(), text[match.end() :]) if match else (default, text)


def _text(text: str, default_format: str) -> str:
    text_format, text = _split_format(text, default_format)
    return from_format(_unescape(text), text_format)


def _feedback(text: str, default_format: str) -> str:
    if not text:
        return ""
    text_format, text = _split_format(re.sub(r"\n[ \t]+", " ", text), default_format)
    return feedback_from(_unescape(text), text_format)


def _unescape(text: str) -> str:
    return _ESCAPE.sub(lambda match: "\n" if match[1] == "n" else match[1], text) if "\\" in text else text
