import csv
from collections import Counter

import numpy as np
import pytest

from cat_cli.api.check import check
from cat_cli.api.examples import CLINIC_BANK, CLINIC_NETWORK, CLINIC_RESPONSES
from cat_cli.api.load import load_exam
from cat_cli.model.bank import Choice, Numeric, Typed
from cat_cli.studies.simulate import simulate

NETWORK, BANK = load_exam(CLINIC_NETWORK, CLINIC_BANK)


@pytest.mark.parametrize("name", ["clinic.yaml", "starter.yaml"])
def test_an_example_is_clean_and_has_every_kind(name):
    paths = CLINIC_NETWORK.with_name(name), CLINIC_BANK.with_name(name)
    assert check(*paths).to_json() == {"ok": True, "faults": [], "warnings": []}
    kinds = {
        (type(item.key), getattr(item.key, "all_that_apply", False)) for item in load_exam(*paths)[1].items
    }
    assert kinds == {(Choice, False), (Choice, True), (Typed, False), (Numeric, False)}


def test_the_clinic_exam_is_whole():
    assert (len(BANK.items), NETWORK.decision.threshold) == (63, 0.8)
    assert {item.topic for item in BANK.items} == {
        "General knowledge",
        "Instruments",
        "Procedures",
        "Concepts",
    }
    assert all(item.explanation for item in BANK.items)
    assert [bool(item.alt) for item in BANK.items if item.image] == [True] * 4


@pytest.mark.parametrize("path", [CLINIC_NETWORK, CLINIC_BANK])
def test_the_clinic_files_say_what_they_are(path):
    text = path.read_text(encoding="utf-8")
    assert all(words in text for words in ("model-written", "not that paper's data", "not clinical guidance"))


def test_neither_letter_nor_length_gives_a_key_away():
    keys = [item.key for item in BANK.items if isinstance(item.key, Choice) and not item.key.all_that_apply]
    keys = [key for key in keys if len(key.choices) == 4]
    letters = Counter(key.answer for key in keys)
    assert max(letters.values()) - min(letters.values()) <= 1
    for pick in (min, max):
        hits = sum(pick(key.choices.values(), key=len) == key.choices[key.answer[0]] for key in keys)
        assert 0.1 < hits / len(keys) < 0.35


def test_the_volunteers_are_simulated_as_the_docs_say():
    with CLINIC_RESPONSES.open(encoding="utf-8", newline="") as stream:
        header, *rows = csv.reader(stream)
    drawn = simulate(NETWORK, 100, seed=0)
    kept = sorted([*np.flatnonzero(drawn.competent == 1)[:16], *np.flatnonzero(drawn.competent == 0)[:6]])
    assert header[1:] == [*NETWORK.ids, "competent"]
    assert [list(map(int, row[1:])) for row in rows] == [
        [*drawn.marks[at], drawn.competent[at]] for at in kept
    ]
