import json
import re
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from cat_cli.api.import_bank import read_bank
from cat_cli.files.banks.gift import read_gift
from cat_cli.files.banks.html_text import from_format
from tests.importing.keys import key_of, outcomes

GOOD = "\n\nSound? {T}"


def test_a_whole_file(convert):
    imported = convert("q.txt", (Path(__file__).parent / "files/questions.gift").read_bytes())
    bank = imported.bank
    assert outcomes(imported) == [
        "*Bowline|Clove hitch|Reef knot",
        "True|*False",
        "[*Clove|*Rolling|Bowline]",
        (3, 0.5),
        ["standing", "fixed"],
        "an essay, which needs a person to mark it",
    ]
    assert list(bank.by_id) == ["k1", "007", "k3", "r1", "r2"]
    assert [item.topic for item in bank.items] == ["Knots"] * 3 + ["Rope"] * 2
    assert bank.items[0].explanation == "Loops are in chapter 2.\nBowline: It does not slip."
    assert bank.items[4].text == "The _____ part takes the load."
    assert bank.shuffle
    assert (imported.skipped[0].name, imported.skipped[0].line) == ("r3", 21)


@pytest.mark.parametrize(
    ("answers", "key"),
    [
        ("~a~b=c", "a|b|*c"),
        ("~%50%a =b", "a|*b"),
        ("~%100%a ~b", "[*a|b]"),
        ("~%33%a ~%33%b ~%33%c ~d", "[*a|*b|*c|d]"),
        ("=%50%a =%50%b ~c", "[*a|*b|c]"),
        (r"=2+2\=4 ~C\# ~a -> b", "*2+2=4|C#|a -> b"),
        ("=&#955; ~a<b ~<p>", "*λ|a<b|<p>"),
        ("\n=a\n\n~b\n\n", "*a|b"),
        ("true", "*True|False"),
        ("=T =yes", ["T", "yes"]),
        (r"=2\*3 =%50%six =%0%*", ["2*3"]),
        ("#-3..-1", (-2, 1)),
        ("#1,5", (1.5, 0)),
        ("#\N{MINUS SIGN}\N{FULLWIDTH DIGIT TWO}", (-2, 0)),
        ("#=1e3:10 =%50%1000:99", (1000, 10)),
        ("#=1..3 =2..5", (3, 2)),
    ],
)
def test_keys(convert, answers, key):
    assert outcomes(convert("q.gift", f"Which? {{{answers}}}")) == [key]


@pytest.mark.parametrize(
    ("answers", "reason"),
    [
        ("=a =b ~c", "more than one answer"),
        ("=2+2=4 ~5", "has = or ~ in it"),
        ("~%50%x=1 ~%50%y ~z", "has = or ~ in it"),
        ("~%50%x = 1 ~%50%y ~z", "others share 100%"),
        ("=x=5", "has = in it"),
        ("\n=four#since 2+2 = 4\n=IV\n", "has = or ~ in it"),
        ("~a ~b", "no answer earns"),
        ("~%50%a ~b", "no answer earns"),
        ("=a ~a", "reads the same"),
        ("= ~a", "is empty"),
        ("a ~b", "does not start with"),
        ("=bow*", "wildcard"),
        ("=a -> 1 =b -> 2", "matching"),
        ("#=1 =5", "separate ranges"),
        ("#=%0%2 =2:1", "overlaps"),
        ("#5..1", "backwards"),
        ("#1,000", "two ways"),
        ("#nan", "not a number"),
        ("#1e999999", "not a number"),
        ("=a} and {=b", "one pair of braces"),
    ],
)
def test_a_doubtful_key_is_never_guessed(convert, answers, reason):
    doubtful, sound = outcomes(convert("q.gift", f"Which? {{{answers}}}{GOOD}"))
    assert reason in doubtful
    assert sound == "*True|False"


def test_a_missing_brace_or_empty_line_costs_no_other_question(convert):
    imported = convert("q.gift", "::a:: One? {=x ~y\n\n::b:: Two? {T}\n::c:: Three? {F}")
    assert [entry.id for entry in imported.entries] == [None, "b", "c"]


def test_true_false_feedback_is_for_the_wrong_answer_first(convert):
    assert convert("q.gift", "So? {T#No.#Yes.}").bank.items[0].explanation == "True: Yes.\nFalse: No."


WORDS = st.text("ab é=~#{}:\\%/>", min_size=1, max_size=8).map(lambda text: f"x{text}x")


@given(WORDS, st.lists(WORDS, min_size=2, max_size=5, unique=True), st.sampled_from([" ", "\n"]), st.data())
def test_escaped_text_comes_back_as_written(stem, choices, gap, data):
    def escape(text):
        return re.sub(r"[=~#{}:\\]", r"\\\g<0>", text)

    right = data.draw(st.sampled_from(choices))
    answers = gap.join(("=" if choice == right else "~") + escape(choice) for choice in choices)
    (draft,) = read_gift(f"{escape(stem)}{{{gap}{answers}{gap}}}", "q").drafts
    assert draft.text == stem
    assert key_of(draft) == "|".join("*" * (choice == right) + choice for choice in choices)


def expected_key(case):
    """From another parser's tree; None where the question cannot be marked."""

    def text(choice):
        return " ".join(from_format(choice["text"]["text"], choice["text"]["format"]).split())

    if case["type"] == "TF":
        return "*True|False" if case["isTrue"] else "True|*False"
    if case["type"] not in ("MC", "Short", "Numerical"):
        return None
    choices = case["choices"]
    choices = [{"text": choices, "isCorrect": True, "weight": None}] if isinstance(choices, dict) else choices
    full = [choice for choice in choices if choice["isCorrect"] and choice["weight"] in (None, 100)]
    if case["type"] == "Short":
        return [text(choice) for choice in full]
    if case["type"] == "Numerical":
        span = full[0]["text"]
        if span["type"] == "high-low":
            low, high = span["numberLow"], span["numberHigh"]
            return pytest.approx(((low + high) / 2, (high - low) / 2))
        return pytest.approx((span["number"], span.get("range", 0)))
    if len(full) > 1:
        return None
    key = "|".join("*" * (c in full if full else (c["weight"] or 0) > 0) + text(c) for c in choices)
    return key if full else f"[{key}]"


def test_agrees_with_another_parser_on_its_cases(shared):
    files = sorted((shared / "samples/banks/gift_cases").glob("*.gift"))
    assert len(files) == 51
    for file in files:
        cases = json.loads(file.with_suffix(".json").read_text(encoding="utf-8"))
        cases = [case for case in cases if case["type"] != "Category"]
        drafts = read_gift(file.read_text(encoding="utf-8"), file.name).drafts
        assert [draft.key and key_of(draft) for draft in drafts] == list(map(expected_key, cases)), file.name
        for draft, case in zip(drafts, cases, strict=True):
            assert (draft.name, draft.given_id) == (case["title"] or "", case["id"] or ""), file.name
            stem = from_format(case["stem"]["text"], case["stem"]["format"])
            assert re.findall(r"[^\W_]+", draft.text) == re.findall(r"[^\W_]+", stem), file.name
        if any(draft.key for draft in drafts):
            assert len(read_bank(file).bank.items) == sum(draft.key is not None for draft in drafts)
