"""One QTI 1.2 item. QTI has no key, only scoring rules, so the key is found by running them."""

from collections.abc import Collection, Iterator, Mapping
from dataclasses import dataclass
from decimal import Decimal
from itertools import islice

from cat_cli.files.banks import keys
from cat_cli.files.banks.draft import Draft, SkipError, unmarkable
from cat_cli.files.banks.html_text import feedback_from, from_format
from cat_cli.files.banks.keys import FULL, Option
from cat_cli.files.banks.pictures import marker
from cat_cli.files.xml import Element, below, child_text, inner_markup, tag

_RESPONSES = tuple(f"{{*}}response_{kind}" for kind in ("lid", "str", "num", "xy", "grp"))
_MATERIALS = tuple(
    f"{{*}}mat{kind}" for kind in ("text", "emtext", "image", "audio", "video", "_formattedtext")
)
_ONE_BLANK = ("fill_in_multiple_blanks", "multiple_dropdowns")  # Readable when there is only one.
_READABLE = (
    "",
    "multiple_choice",
    "true_false",
    "multiple_answers",
    "short_answer",
    "numerical",
    *_ONE_BLANK,
)
_MOST_LABELS = 100  # Every rule is run for each.
_BOUNDS = ("vargte", "vargt", "varlte", "varlt")


@dataclass(frozen=True)
class _Rule:
    tests: list[Element]
    action: str  # On the score; "" if the rule only shows feedback.
    amount: float
    goes_on: str  # The `continue` attribute.
    feedback: list[str]

    @property
    def rewards(self) -> bool:
        return self.action in ("set", "add") and self.amount > 0


def metadata(element: Element) -> dict[str, str]:
    fields = below(element, "qtimetadatafield")
    return {child_text(field, "fieldlabel"): child_text(field, "fieldentry") for field in fields}


def read_item(draft: Draft, item: Element, fields: Mapping[str, str]) -> None:
    kind = fields.get("question_type", "").removesuffix("_question").lower().replace(" ", "_")
    presentation = next(item.iterchildren("{*}presentation"), None)
    if presentation is None:
        raise SkipError("it has no text")
    responses = list(presentation.iter(*_RESPONSES))
    if kind == "text_only" or (not responses and kind in _READABLE):
        draft.text = _words(presentation, lenient=True)
        draft.skip_as_description()
        return
    apart = {
        part
        for response in responses
        for part in (response.iter(*_MATERIALS) if kind else _choices(response))
    }
    draft.text = _words(presentation, apart)
    if points := fields.get("points_possible") or fields.get("cc_weighting") or fields.get("qmd_weighting"):
        draft.points = keys.number(points, "worth")
    if kind not in _READABLE:
        raise unmarkable(kind.replace("_", " "))
    if len(responses) > 1:
        raise SkipError("it has several parts to answer")
    rules = list(_rules(item))
    if not any(rule.rewards for rule in rules):
        raise SkipError("it has no right answer, so a person must mark it")
    remarks = {note.get("ident", ""): _words(note, lenient=True) for note in below(item, "itemfeedback")}
    draft.feedback += filter(None, (remarks.pop(name, "") for name in ("general_fb", "correct_fb")))
    if wrong := remarks.pop("general_incorrect_fb", ""):
        draft.feedback.append(f"A wrong answer: {wrong}")
    _read_key(draft, responses[0], kind, rules, remarks)
    said = "\n".join(draft.feedback)
    draft.feedback += [remark for remark in islice(remarks.values(), _MOST_LABELS) if remark not in said]
    if not fields and draft.points is None:
        draft.points = _declared_points(item, rules)


def _read_key(
    draft: Draft, response: Element, kind: str, rules: list[_Rule], remarks: Mapping[str, str]
) -> None:
    if kind in _ONE_BLANK:
        draft.text = draft.text.replace(f"[{response.get('ident', '').removeprefix('response_')}]", "_____")
    cardinality = response.get("rcardinality", "single").lower()
    blanks = below(response, "render_fib")
    is_numeric = tag(response) == "response_num" or kind == "numerical"
    is_numeric |= any(blank.get("fibtype", "string").lower() != "string" for blank in blanks)
    if tag(response) == "response_lid" and below(response, "render_choice") and cardinality != "ordered":
        _read_choice(draft, response, kind, rules, remarks, multiple=cardinality == "multiple")
    elif len(blanks) != 1:
        raise unmarkable("ordering" if cardinality == "ordered" else "pointing or grouping")
    elif is_numeric:
        keys.set_numeric(
            draft, [(_span(rule.tests), Option("", weight)) for rule, weight in _weighted(rules)]
        )
    else:
        tests = [
            (test, weight) for rule, weight in _weighted(rules) if weight > 0 for test in _leaves(rule.tests)
        ]
        if any(tag(test) != "varequal" for test, _ in tests):
            raise SkipError("its answer is matched by a pattern, not by a list of words")
        match_case = any(test.get("case", "").lower() == "yes" for test, _ in tests)
        keys.set_typed(draft, [Option(_value(test), weight) for test, weight in tests], match_case=match_case)


def _read_choice(
    draft: Draft,
    response: Element,
    kind: str,
    rules: list[_Rule],
    remarks: Mapping[str, str],
    *,
    multiple: bool,
) -> None:
    labels = below(response, "response_label")
    texts = {label.get("ident", "").strip(): _words(label) or (label.text or "").strip() for label in labels}
    if len(texts) < len(labels):
        raise SkipError("two of its choices have the same identifier")
    if len(labels) > _MOST_LABELS:
        raise SkipError(f"it has {len(labels):,} choices, which is too many to show")
    scoring = [rule for rule in rules if rule.action]
    if multiple:
        weights = _shares(scoring, texts)
    else:
        scores = {ident: _score(scoring, {ident}, single=True) for ident in texts}
        best = max(scores.values(), default=0)
        weights = {ident: FULL * score / best if best > 0 else 0 for ident, score in scores.items()}
    own = {
        _value(rule.tests[0]): " ".join(filter(None, map(remarks.get, rule.feedback)))
        for rule in reversed(rules)
        if rule.feedback and len(rule.tests) == 1
    }
    if kind == "fill_in_multiple_blanks":  # Its "choices" are the answers that it accepts.
        keys.set_typed(draft, [Option(text, FULL, own.get(ident, "")) for ident, text in texts.items()])
        return
    options = [Option(text, weights[ident], own.get(ident, "")) for ident, text in texts.items()]
    keys.set_choice(draft, options, multiple=multiple)
    if setting := below(response, "render_choice")[0].get("shuffle"):
        pinned = any(label.get("rshuffle", "").lower() == "no" for label in labels)
        draft.shuffle = setting.lower() == "yes" and not (pinned and options[0].weight <= 0)


def _shares(rules: list[_Rule], idents: Collection[str]) -> dict[str, float]:
    """The choices that rewarding rules ask for, if the rules need every one of them and no other."""
    tests = [test for rule in rules if rule.rewards for test in _leaves(rule.tests)]
    wanted = {_value(test) for test in tests if tag(test) == "varequal"}.intersection(idents)
    best = _score(rules, wanted, single=False)
    for ident in idents:
        score = _score(rules, wanted ^ {ident}, single=False)
        if score > best or (score == best and ident in wanted):
            raise SkipError("its scoring rules do not pick out one right set of choices")
    return {ident: FULL / len(wanted) if ident in wanted and best > 0 else 0 for ident in idents}


def _rules(item: Element) -> Iterator[_Rule]:
    # Some tools keep other tallies, of wrong answers for one, beside the score.
    tallies = [variable.get("varname", "SCORE").lower() for variable in below(item, "decvar")]
    score = tallies[0] if len(tallies) == 1 else next((name for name in tallies if "score" in name), "score")
    for condition in below(item, "respcondition"):
        tests: list[Element] = []
        action, amount, feedback = "", 0.0, []
        for part in condition:
            name = tag(part)
            if name == "conditionvar":
                tests += part
            elif name == "displayfeedback":
                feedback.append(part.get("linkrefid", ""))
            elif name == "setvar" and part.get("varname", score).lower() == score:
                action = part.get("action", "set").lower()
                amount = FULL if _value(part).endswith(".max") else float(keys.number(_value(part), "score"))
        if action not in ("", "set", "add", "subtract"):
            raise SkipError(f"its scoring rules use the action {action!r}")
        yield _Rule(tests, action, amount, condition.get("continue", "").lower(), feedback)


def _score(rules: list[_Rule], chosen: Collection[str], *, single: bool) -> float:
    """Rules that add go on unless told not to: exporters rely on that, though the standard stops."""
    score, matched = 0.0, False
    for rule in rules:
        # Side by side means "and", which no single choice could meet; exporters mean "or".
        either = single and all(tag(test) == "varequal" for test in rule.tests)
        if not (any if either else all)(_holds(test, chosen, matched) for test in rule.tests):
            continue
        matched = True
        score = (
            rule.amount if rule.action == "set" else score + rule.amount * (1 if rule.action == "add" else -1)
        )
        if rule.goes_on == "no" or (rule.action == "set" and rule.goes_on != "yes"):
            break
    return score


def _holds(test: Element, chosen: Collection[str], matched: bool) -> bool:
    name = tag(test)
    if name == "varequal":
        return _value(test) in chosen
    if name in ("other", "unanswered"):
        return not matched if name == "other" else not chosen
    if name not in ("and", "or", "not"):
        raise SkipError(f"its scoring rules use <{name}>")
    results = [_holds(part, chosen, matched) for part in test]
    return all(results) if name == "and" else any(results) == (name == "or")


def _weighted(rules: list[_Rule]) -> list[tuple[_Rule, float]]:
    best = max(rule.amount for rule in rules if rule.rewards)
    others = (["other"], ["not"])  # What is left over earns nothing, and needs no span.
    scoring = [r for r in rules if r.rewards or (r.action == "set" and [*map(tag, r.tests)] not in others)]
    return [(rule, FULL * rule.amount / best) for rule in scoring]


def _leaves(tests: list[Element]) -> Iterator[Element]:
    for test in tests:
        yield from _leaves(list(test)) if tag(test) in ("and", "or") else [test]


def _span(tests: list[Element]) -> keys.Span:
    leaves = list(_leaves(tests))
    if any(tag(test) not in ("varequal", *_BOUNDS) for test in leaves):
        raise SkipError("its answer is not one number or one range")
    unions = [union for test in tests for union in test.iter("{*}or")]
    if any(tag(part) in _BOUNDS for union in unions for part in union):
        raise SkipError("its answer is not one range with both ends included")
    values = {tag(test): keys.number(_value(test)) for test in leaves}
    # Canvas writes "to 4 digits" as a number or a range with an open end: the end itself is of no account.
    low = values.get("vargte", values.get("vargt") if "varequal" in values else None)
    high = values.get("varlte", values.get("varlt") if "varequal" in values else None)
    if len(leaves) == 1 and "varequal" in values:
        low = high = values["varequal"]
    if (
        low is None
        or high is None
        or len(values) < len(leaves)
        or not low <= values.get("varequal", low) <= high
    ):
        raise SkipError("its answer is not one number or one range with both ends included")
    return low, high


def _declared_points(item: Element, rules: list[_Rule]) -> Decimal | None:
    """Without metadata the score is in points, unless it is out of 100."""
    maxima = [variable.get("maxvalue") for variable in below(item, "decvar")]
    added = sum(rule.amount for rule in rules if rule.rewards and rule.action == "add")
    most = max(rule.amount for rule in rules if rule.rewards)
    is_sum = any(part.get("rcardinality", "").lower() == "multiple" for part in item.iter(*_RESPONSES))
    points = keys.number(next(filter(None, maxima), f"{max(most, added * is_sum):g}"), "worth")
    return None if points == 100 else points


def _choices(response: Element) -> Iterator[Element]:
    return (part for label in below(response, "response_label") for part in label.iter(*_MATERIALS))


def _words(element: Element, apart: Collection[Element] = (), *, lenient: bool = False) -> str:
    parts = []
    for part in element.iter(*_MATERIALS):
        if part in apart:
            continue
        name = tag(part)
        if name == "matimage":
            parts.append(marker(part.get("uri") or f"data:,{part.text or ''}"))
        elif name in ("mataudio", "matvideo"):
            if not lenient:
                raise SkipError("it holds sound or video, which a terminal cannot show")
        else:
            is_html = "html" in part.get("texttype", "").lower() or name == "mat_formattedtext"
            parts.append(
                (feedback_from if lenient else from_format)(
                    inner_markup(part), "html" if is_html else "plain"
                )
            )
    return "\n".join(filter(None, parts))


def _value(element: Element) -> str:
    return (element.text or "").strip()
