from collections import Counter

import pytest

from cat_cli.exam.draws import key_as_shown, trial_plan
from cat_cli.model.bank import Bank, Choice, Item
from cat_cli.model.settings import Settings


def shown(*texts, answer=("A",), bank=True, item=None):
    question = Item("Q", "?", Choice(dict(zip("ABCDE", texts, strict=False)), answer), shuffle=item)
    return [key_as_shown(Bank("", (question,), shuffle=bank), question, seed) for seed in range(400)]


def orders(keys):
    return {tuple(key.choices.values()) for key in keys}


def test_the_key_follows_its_text_to_every_place_alike():
    keys = shown("w", "x", "y", "z", answer=("A", "C"))
    assert len(orders(keys)) == 24
    assert all(list(key.choices) == list("ABCD") for key in keys)
    assert all({key.choices[label] for label in key.answer} == {"w", "y"} for key in keys)
    assert min(Counter(key.choices["A"] for key in keys).values()) > 70
    assert keys == shown("w", "x", "y", "z", answer=("A", "C"))


@pytest.mark.parametrize(("bank", "item", "count"), [(False, None, 1), (True, False, 1), (False, True, 6)])
def test_a_question_overrides_its_bank(bank, item, count):
    assert len(orders(shown("x", "y", "z", bank=bank, item=item))) == count


@pytest.mark.parametrize(
    "texts",
    [("True", "False"), ("no", "Yes."), ("Vrai", "Faux"), ("x", "y", "Both A and B"), ("x", "y", "Only (a)")],
)
def test_choices_whose_order_matters_never_move(texts):
    assert orders(shown(*texts)) == {texts}


@pytest.mark.parametrize(
    "last",
    ["All of the above", "None of these.", "Neither", "All answers are correct", "Todas las anteriores"],
)
def test_all_of_the_above_stays_below_the_others(last):
    assert orders(shown("x", "y", last, "z")) == {("x", "y", last, "z"), ("y", "x", last, "z")}


def test_ordinary_words_do_not_stop_a_shuffle():
    assert len(orders(shown("A mirror", "Above the gum", "All teeth"))) == 6


def test_trial_questions_fall_within_the_minimum_length():
    settings = Settings(min_questions=4, trial=("T1", "T2", "T3"), trial_per_exam=2)
    plans = [trial_plan(settings, 20, seed) for seed in range(100)]
    assert {len(plan) for plan in plans} == {2}
    assert {pair for plan in plans for pair in plan} == {(at, t) for at in range(4) for t in settings.trial}
