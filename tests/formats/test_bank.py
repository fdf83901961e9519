from decimal import Decimal
from pathlib import Path

import pytest

from cat_cli.api.load import load_bank, load_exam, load_network
from cat_cli.files.bank_yaml import parse_bank
from cat_cli.model.bank import Choice, Numeric, Typed
from tests.formats.samples import BANK, NETWORK, edited, faults_of, write_pair


def parsed(text):
    return parse_bank(text, "b.yaml", Path())


def with_picture(path):
    return edited(BANK, "    accept:", f"    image: {path}\n    accept:")


def test_every_kind_is_read():
    assert [item.key for item in parsed(BANK).items] == [
        Choice({"A": "three", "B": "four"}, ("B",)),
        Typed(("four",)),
        Numeric(Decimal("0.125"), Decimal("0.005")),
    ]


def test_a_list_of_one_is_still_all_that_apply():
    assert parsed(edited(BANK, "answer: B", "answer: [B]")).items[0].key.all_that_apply


@pytest.mark.parametrize("text", ["No", "010", "1.10", "12:30", "null", "~", "2024-01-02", "1_000", "="])
def test_text_stays_as_typed(text):
    bank = (
        BANK.replace("Q1", text).replace("B: four", f"{text}: {text}").replace("answer: B", f"answer: {text}")
    )
    first, second, _ = parsed(bank.replace("[four]", text)).items
    assert (first.id, first.key.choices[text], first.key.answer) == (text, text, (text,))
    assert second.key.accept == (text,)


def test_a_question_may_override_shuffle():
    bank = parsed(edited(BANK, "answer: B", "answer: B\n    shuffle: no") + "shuffle: True\n")
    assert (bank.shuffle, bank.items[0].shuffle, bank.items[1].shuffle) == (True, False, None)


@pytest.mark.parametrize(
    ("old", "new", "line", "words"),
    [
        ("answer: B", "answer: C", 7, "not among its choices"),
        ("answer: B", "answer: b", 7, "Did you mean 'B'?"),
        ("answer: B", "answer: four", 7, "Did you mean 'B'?"),
        ("answer: B", "answer: A, B", 7, "in brackets"),
        ("answer: B", "answer: []", 7, "empty list"),
        ("answer: B", "answer: [B, B]", 7, "repeated"),
        ("answer: B", "anwser: B", 7, "Did you mean 'answer'?"),
        ("    answer: B\n", "", 4, "'choices' and 'answer'"),
        ("B: four", "B: four, B: five", 6, "'B' is repeated"),
        ("A: three", "b: three", 6, "letter case"),
        ("A: three, ", "", 6, "fewer than two"),
        ("A: three", "A: three, or so", 6, "holds a comma"),
        ("A: three", "A: &x three", 6, "loses '&x'"),
        ("A: three", "A: !x three", 6, "tag"),
        ("{A: three, B: four}", "[three, four]", 6, "A: first choice"),
        ("Spell 4.", "Où est la dent #14?", 11, "loses '#14?'"),
        ("Spell 4.", "[Spell]", 11, "not text"),
        ("Spell 4.", "", 11, "is empty"),
        ("id: Q2", "id: Q1", 10, "first on line 4"),
        ("id: Q2\n    ", "", 10, "question number 2 has no 'id'"),
        ("[four]", "[4,000]", 12, "loses ',000'"),
        ("[four]", "four, vier", 12, "one answer or several"),
        ("[four]", "[\u201cfour\u201d]", 12, "curly quotes"),
        ("format: 1", "```yaml\nformat: 1", 1, "Remove the lines"),
        ("format: 1", "format:\u00a01", 1, "no-break"),
        ("title: Small", "title:\u00a0Small", 2, "no-break"),
        ("[four]", "[]", 12, "accepts nothing"),
        ("[four]", "[four, ' ']", 12, "is empty"),
        ("[four]", "[four]\n    number: 4", 10, "'accept' and 'number'"),
        ("0.125", "0,125", 15, "decimal point"),
        ("0.005", "-1", 16, "0 or more"),
        ("title: Small", "shuffle: maybe", 2, "true or false"),
        ("format: 1", "format: 2", 1, "newer"),
    ],
)
def test_one_slip_is_one_fault_with_its_line_and_mend(old, new, line, words):
    (fault,) = faults_of(parsed, edited(BANK, old, new))
    assert (fault.file, fault.line) == ("b.yaml", line)
    assert words in str(fault)


def test_comments_and_used_anchors_lose_nothing():
    text = edited(BANK, "Spell 4.", "&ask Spell 4.  #1 of 2").replace("What is 1/8?", "*ask # again")
    assert [item.text for item in parsed(text).items[1:]] == ["Spell 4.", "Spell 4."]


@pytest.fixture
def folder(tmp_path):
    inside = tmp_path / "bank"
    (inside / "pictures").mkdir(parents=True)
    for path in (inside / "pictures" / "a.PNG", inside / "run.bat", tmp_path / "outside.png"):
        path.write_bytes(b"x")
    return inside


@pytest.mark.parametrize("written", ["pictures/a.PNG", "pictures\\a.PNG"])
def test_a_picture_is_found_beside_the_bank(folder, written):
    bank = load_bank(write_pair(folder, bank=with_picture(written))[1])
    assert (bank.folder, bank.items[1].image) == (folder, "pictures/a.PNG")


@pytest.mark.parametrize(
    ("written", "words"),
    [
        ("pictures/b.png", "is missing"),
        ("pictures", "is missing"),
        ("../outside.png", "is outside"),
        ("/a.png", "not a path from"),
        ("C:\\a.png", "not a path from"),
        ("run.bat", "not a picture"),
        ('"a\\0.png"', "the picture"),
        pytest.param("x" * 5000, "the picture", id="long"),
    ],
)
def test_a_picture_must_be_one_and_inside(folder, written, words):
    (fault,) = faults_of(parse_bank, with_picture(written), "b", folder)
    assert fault.line == 12
    assert words in fault.problem


@pytest.mark.parametrize(
    ("target", "words"), [("../outside.png", "is outside"), ("run.bat", "not a picture")]
)
def test_a_link_is_judged_by_its_target(folder, target, words):
    try:
        (folder / "link.png").symlink_to(target)
    except OSError:
        pytest.skip("this account may not make links")
    (fault,) = faults_of(parse_bank, with_picture("link.png"), "b", folder)
    assert words in fault.problem


def test_all_faults_of_both_files_come_at_once(tmp_path):
    network = edited(NETWORK, "[0.4, 0.6]", "[0.4, 0.7]").replace("[S, D]", "[S, X]")
    bank = edited(BANK, "answer: B", "answer: E").replace("Q3", "q3").replace("points: 2", "points: 3")
    faults = faults_of(load_exam, *write_pair(tmp_path, network, bank.replace("Sums", "Sets")))
    assert [(Path(fault.file).stem, fault.line) for fault in faults] == [
        *(("network", line) for line in (16, 23, 24)),
        *(("bank", line) for line in (7, 8, 9, 13)),
    ]
    assert "Did you mean 'q3'?" in faults[2].mend


def test_a_missing_file_does_not_hide_the_others_faults(tmp_path):
    _, bank = write_pair(tmp_path, bank=edited(BANK, "answer: B", "answer: E"))
    missing, key = faults_of(load_exam, tmp_path / "none.yaml", bank)
    assert "cannot be read" in missing.problem
    assert key.line == 7


def test_swapped_files_are_named_as_such(tmp_path):
    faults = faults_of(load_exam, *reversed(write_pair(tmp_path)))
    assert [fault.mend for fault in faults] == ["Give the network first, then the bank"] * 2


def test_trial_questions_are_in_the_bank_only(tmp_path):
    network, bank = NETWORK + "exam: {trial: [T1]}\n", BANK + "  - {id: T1, text: New, number: 1}\n"
    assert load_exam(*write_pair(tmp_path, network, bank))[1].items[-1].id == "T1"
    (fault,) = faults_of(load_exam, *write_pair(tmp_path, network=network))
    assert (fault.line, "not in the bank" in fault.problem) == (25, True)
    (fault,) = faults_of(load_exam, *write_pair(tmp_path, bank=bank))
    assert "trial" in fault.mend


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize("newline", ["\n", "\r\n", "\r"])
def test_files_saved_other_ways_read_the_same(tmp_path, encoding, newline):
    path = tmp_path / "bank.yaml"
    path.write_text(edited(BANK, "Spell 4.", "Épelez 4 °C"), encoding=encoding, newline=newline)
    assert load_bank(path).items[1].text == "Épelez 4 °C"
    path.write_text(edited(NETWORK, "Sums", "Sum\x1b"), encoding=encoding, newline=newline)
    assert [fault.line for fault in faults_of(load_network, path)] == [22]
