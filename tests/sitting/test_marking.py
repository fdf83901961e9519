from decimal import Decimal

import pytest
from hypothesis import given
from hypothesis import strategies as st

from cat_cli.errors import InvalidAnswerError
from cat_cli.exam.marking import labels_clash, mark
from cat_cli.exam.numbers import read_number
from cat_cli.model.bank import Choice, Numeric, Typed


def lettered(*texts):
    return dict(zip("ABCDE", texts, strict=False))


TOOLS = lettered("Scaler", "Periodontal probe", "Mirror, front surface", "Salt and water")


@pytest.mark.parametrize(
    "typed",
    ["b", " B ", "b)", "(b)", "B.", "periodontal  PROBE", "B) Periodontal probe", "\ufeffb", "b\u00a0"],
)
def test_one_choice_as_people_type_it(typed):
    assert mark(Choice(TOOLS, ("B",)), typed).correct
    assert not mark(Choice(TOOLS, ("A",)), typed).correct


@pytest.mark.parametrize("typed", ["", "  ", "e", "a, b", "ab", "probe", "2", "\x1b[Ab", ".", "b" * 1001])
def test_what_is_no_choice_is_asked_again(typed):
    with pytest.raises(InvalidAnswerError):
        mark(Choice(TOOLS, ("B",)), typed)


@pytest.mark.parametrize(
    ("typed", "chosen"),
    [
        *(
            (typed, "AC")
            for typed in ("a, c", "CA", "c a", "a;c", "A and C", "a+c", "a) c)", "a,c,", "a,a,c")
        ),
        ("scaler; mirror, front surface", "AC"),
        ("scaler, salt and water", "AD"),
        ("Scaler and periodontal probe", "AB"),
        ("Salt and water", "D"),
        ("a", "A"),
        ("dcba", "ABCD"),
    ],
)
def test_all_that_apply_needs_the_whole_set(typed, chosen):
    marked = mark(Choice(TOOLS, ("A", "C"), all_that_apply=True), typed)
    assert marked.chosen == tuple(chosen)
    assert marked.correct == (chosen == "AC")


@pytest.mark.parametrize("typed", ["a, e", "add", ",", "and"])
def test_a_slip_in_a_list_is_asked_again(typed):
    with pytest.raises(InvalidAnswerError):
        mark(Choice(TOOLS, ("A", "C"), all_that_apply=True), typed)


def test_a_label_beats_another_choices_text():
    groups = lettered("O", "A", "B", "AB")
    assert labels_clash(groups)
    assert not labels_clash(TOOLS)
    assert [mark(Choice(groups, ("A",)), typed).chosen for typed in ("a", "o", "ab")] == [
        ("A",),
        ("A",),
        ("D",),
    ]
    assert mark(Choice({"1": "2", "2": "4", "3": "1"}, ("1",)), "2").chosen == ("2",)


def test_letters_that_spell_a_choice_are_asked_again():
    states = Choice(lettered("NY", "CA", "TX"), ("B",), all_that_apply=True)
    with pytest.raises(InvalidAnswerError, match="Type B or A, C"):
        mark(states, "CA")
    assert mark(states, "c, a").chosen == ("A", "C")


def test_choice_texts_that_are_numbers_or_differ_by_case():
    assert mark(Choice(lettered("2", "1", "3.5"), ("A",)), "1").chosen == ("B",)
    assert mark(Choice(lettered("2", "1", "3.5"), ("A",)), "3,5").chosen == ("C",)
    elements = Choice(lettered("Co", "CO"), ("A",))
    assert mark(elements, "CO").chosen == ("B",)
    with pytest.raises(InvalidAnswerError, match="more than one"):
        mark(elements, "co")
    assert mark(Choice(lettered("True", "False"), ("B",)), "f").correct


@given(st.lists(st.text("abAB1 ,)", min_size=1, max_size=4), min_size=2, max_size=5), st.data())
def test_labels_work_whatever_the_choices_say(texts, data):
    choices = lettered(*texts)
    picked = data.draw(st.lists(st.sampled_from(list(choices)), min_size=1, unique=True))
    assert mark(Choice(choices, tuple(picked), all_that_apply=True), ",".join(picked).lower()).correct
    assert mark(Choice(choices, (picked[0],)), picked[0].lower()).correct


@given(st.text("abcAB ,.-/10e", max_size=6))
def test_asking_again_never_depends_on_the_key(typed):
    def refusal(key):
        try:
            mark(key, typed)
        except InvalidAnswerError as error:
            return str(error)

    assert refusal(Choice(TOOLS, ("A",))) == refusal(Choice(TOOLS, ("B",)))
    assert refusal(Choice(TOOLS, ("A",), True)) == refusal(Choice(TOOLS, ("B", "C"), True))
    assert refusal(Numeric(Decimal(1))) == refusal(Numeric(Decimal("1000.5")))
    assert refusal(Typed(("a",))) == refusal(Typed(("10",)))


@pytest.mark.parametrize(
    ("accepted", "typed", "correct"),
    [
        ("fixed bridge", "  Fixed   BRIDGE ", True),
        ("fixed bridge", "fixedbridge", True),
        ("fixed bridge", "bridge", False),
        ("caf\u00e9", "CAFE\u0301", True),
        ("caf\u00e9", "cafe", False),
        ("Ohm\u2019s law", "ohm's law", True),
        ("x\u00b2", "x2", False),
        ("1.10", "1.1", False),
        ("3.5", "3,5", True),
        ("None", "none", True),
    ],
)
def test_typed_answers(accepted, typed, correct):
    assert mark(Typed((accepted,)), typed).correct == correct


@pytest.mark.parametrize("key", [Choice(TOOLS, ("A",)), Typed(("bridge",)), Numeric(Decimal(0))])
@pytest.mark.parametrize("typed", ["/skip", " SKIP "])
def test_a_skip_is_wrong(key, typed):
    marked = mark(key, typed)
    assert marked.skipped
    assert not marked.correct


@pytest.mark.parametrize("key", [Typed(("skip",)), Choice(lettered("Hop", "Skip"), ("B",))])
def test_the_word_skip_can_be_the_right_answer(key):
    assert mark(key, "skip").correct
    assert mark(key, "/skip").skipped


@pytest.mark.parametrize(
    ("typed", "value"),
    [
        *((typed, "3.5") for typed in ("3.5", "3,5", "3,50", "+3.5", "7/2", "3 1/2", "35e-1", "3,5000")),
        *((typed, "1234567.5") for typed in ("1,234,567.5", "1.234.567,5", "1 234 567,5", "1'234'567.5")),
        ("\u22122", "-2"),
        ("-1 1/2", "-1.5"),
        (",5", "0.5"),
        ("0,125", "0.125"),
        ("1234,567", "1234.567"),
        ("1.000", "1"),
        ("1 000", "1000"),
        ("1,000,000", "1000000"),
        ("6.02 x 10^23", "6.02e23"),
    ],
)
def test_numbers_as_people_type_them(typed, value):
    assert read_number(typed) == Decimal(value)


@pytest.mark.parametrize(
    "typed",
    ["1,000", "-12,500", "nan", "inf", "1_0", "1/0", "1 2", "1,2,3", "121 C", "1e99999", "10\u00b2", "-"],
)
def test_unclear_numbers_are_asked_again(typed):
    with pytest.raises(InvalidAnswerError):
        read_number(typed)


def test_the_tolerance_is_exact_at_its_edge():
    key = Numeric(Decimal("0.3"), Decimal("0.1"))
    typed = ["0.2", "0,4", "0.4" + "0" * 40 + "1", "1e9999"]
    assert [mark(key, each).correct for each in typed] == [True, True, False, False]
