"""Moodle's XML export: https://docs.moodle.org/en/Moodle_XML_format"""

import re
from functools import partial

from cat_cli.files.banks import keys
from cat_cli.files.banks.draft import Draft, SkipError, Source, unmarkable, within_limit
from cat_cli.files.banks.html_text import feedback_from, from_format
from cat_cli.files.banks.keys import Option
from cat_cli.files.banks.pictures import from_base64, marker
from cat_cli.files.xml import Element, below, child_text, inner_markup

_NO = ("0", "false")
_KINDS = {"cloze": "embedded answers", "match": "matching"}


def read_moodle_xml(root: Element, name: str) -> Source:
    questions = below(root, "question")
    within_limit((question for question in questions if question.get("type") != "category"), name)
    drafts, topic = [], ""
    for question in questions:
        parts = _parts(question)
        if question.get("type") == "category":
            topic = category_topic(_raw(parts.get("category")))
            continue
        draft = Draft(question.sourceline, _raw(parts.get("name")), _value(parts, "idnumber"), topic)
        draft.fetch = partial(_embedded, question)
        with draft.reading():
            _read_question(draft, question, parts)
        drafts.append(draft)
    return Source(drafts, shuffle=True)


def category_topic(path: str) -> str:
    """`$course$/top/Default for Anatomy/Bones` is `Bones`: the rest is Moodle's own filing."""
    names = [name.strip().replace("//", "/") for name in re.split(r"(?<!/)/(?!/)", path)]
    own = [name for name in names if name and not re.fullmatch(r"\$\w+\$|top", name)]
    if len(own) > 1 and own[0].startswith("Default for "):
        del own[0]
    return "/".join(own)


def _read_question(draft: Draft, question: Element, parts: dict[str, Element]) -> None:
    kind = question.get("type", "unnamed").lower()
    if kind == "description":
        draft.text = _feedback(parts.get("questiontext"))
        draft.skip_as_description()
        return
    draft.text = _text(parts.get("questiontext"))
    if picture := _value(parts, "image_base64"):  # How Moodle 1.9 attached a picture.
        draft.text += marker(f"data:,{picture}")
    if grade := _value(parts, "defaultgrade"):
        draft.points = keys.number(grade, "default grade")
    if _value(parts, "hidden") == "1" or _value(parts, "status") in ("hidden", "draft"):
        raise SkipError("it is hidden or a draft in Moodle")
    if general := _feedback(parts.get("generalfeedback")):
        draft.feedback.append(general)
    answers = list(question.iterchildren("{*}answer"))
    if kind == "multichoice":
        draft.shuffle = _value(parts, "shuffleanswers").lower() not in _NO
        options = [_option(answer, _text(answer)) for answer in answers]
        keys.set_choice(draft, options, multiple=_value(parts, "single").lower() in _NO)
    elif kind == "truefalse":
        draft.shuffle = False
        options = [_option(answer, _raw(answer).capitalize()) for answer in answers]
        keys.set_choice(draft, sorted(options, key=lambda option: option.text != "True"))
    elif kind == "shortanswer":
        options = [_option(answer, _raw(answer)) for answer in answers]
        keys.set_moodle_typed(draft, options, match_case=_value(parts, "usecase").lower() in ("1", "true"))
    elif kind == "numerical":
        if below(question, "unit") and _value(parts, "unitgradingtype") not in ("", "0"):
            raise SkipError("its unit is marked as well as its number")
        keys.set_numeric(draft, [(_span(answer), _option(answer, _raw(answer))) for answer in answers])
    else:
        raise unmarkable(_KINDS.get(kind, kind))


def _option(answer: Element, text: str) -> Option:
    weight = float(keys.number(answer.get("fraction", "0"), "fraction"))
    return Option(text, weight, _feedback(next(answer.iterchildren("{*}feedback"), None)))


def _span(answer: Element) -> keys.Span | None:
    if _raw(answer) in ("", "*"):
        return None
    tolerance = keys.number(child_text(answer, "tolerance") or "0", "tolerance")
    return keys.around(keys.number(_raw(answer)), tolerance)


def _embedded(question: Element, path: str) -> bytes | None:
    files = [
        file
        for file in below(question, "file")
        if (file.get("path", "") + file.get("name", "")).lstrip("/") == path
    ]
    if len({file.text for file in files}) > 1:  # Each answer has a folder of its own.
        raise SkipError(f"it has different pictures that are all named {path!r}; rename them")
    return from_base64(files[0].text or "") if files else None


def _parts(question: Element) -> dict[str, Element]:
    return {str(child.tag): child for child in question}


def _value(parts: dict[str, Element], name: str) -> str:
    return (parts[name].text or "").strip() if name in parts else ""


def _raw(element: Element | None) -> str:
    """What is in an element's <text>. People who write the XML by hand leave HTML unescaped there."""
    text = None if element is None else next(element.iterchildren("{*}text"), None)
    return "" if text is None else inner_markup(text).strip()


def _text(element: Element | None) -> str:
    return "" if element is None else from_format(_raw(element), element.get("format", "moodle"))


def _feedback(element: Element | None) -> str:
    return "" if element is None else feedback_from(_raw(element), element.get("format", "moodle"))
