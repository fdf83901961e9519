"""Sheets, keys and skills as trainers type them."""

import pytest

from cat_cli.api.responses import load_skills
from cat_cli.errors import InputError
from cat_cli.model.bank import Bank, Choice, Item

TRUE_FALSE = {"A": "True", "B": "False"}


@pytest.mark.parametrize(
    "key",
    [
        "answer,question\nB,1\nAC,2\n",
        "Question,Answer,Topic\n1,B,Knots\n2,AC,Rope\n",
        "Notes,Points,Correct answer,Item\nAn easy one,1,B,1\n,1,AC,2\n",
    ],
)
def test_a_key_may_have_other_columns_in_any_order(read, tmp_path, key):
    (tmp_path / "key.csv").write_text(key)
    assert read("id,1,2\na,B,CA\nb,A,A\n", bank=tmp_path / "key.csv").marks.tolist() == [[1, 1], [0, 0]]


def test_a_bank_with_short_questions_is_no_key(read, tmp_path):
    (tmp_path / "bank.csv").write_text("question,A,B,answer\nQ1,reef,bowline,B\n")
    assert read("id,Q1\na,bowline\nb,reef\n", bank=tmp_path / "bank.csv").marks.tolist() == [[1], [0]]


def test_the_encoding_covers_the_key(read, tmp_path):
    (tmp_path / "key.csv").write_text("question,answer\nQ1,łódź\n", encoding="cp1250")
    sheet = "id,Q1\na,łódź\nb,lina\n".encode("cp1250")
    assert read(sheet, bank=tmp_path / "key.csv", encoding="cp1250").marks.tolist() == [[1], [0]]


def test_true_in_a_log_of_answers_may_be_wrong(read):
    log = "student,question,answer\na,q1,True\nb,q1,False\n"
    bank = Bank("Quiz", (Item("q1", "Rope is rigid.", Choice(TRUE_FALSE, ("B",))),))
    assert read(log, bank=bank).marks.tolist() == [[0], [1]]
    with pytest.raises(InputError, match="--bank"):
        read(log)


def test_a_logged_question_may_be_spelt_two_ways_or_like_a_summary(read):
    responses = read("user_id,problem_id,correct\na,mean,1\na,weight,0\nb,Mean,0\nb,weight,1\n")
    assert (responses.questions, responses.marks.tolist()) == (("mean", "weight"), [[1, 0], [0, 1]])


def test_an_address_in_other_capitals_is_a_repeat_attempt(read):
    responses = read("Email,Group,Q1,Q2\nann@x.org,1,0,1\nAnn@x.org,1,1,1\nbo@x.org,2,1,0\n")
    assert responses.candidates == ("ann@x.org", "bo@x.org")


@pytest.mark.parametrize(
    "row",
    ["Facility,0.5,1", "Std dev,0.5,0", "Mittelwert,0.5,1", "Sum,1,2", "Marks available,1,1", "id,Q1,Q2"],
)
def test_rows_that_are_no_candidates(read, row):
    assert read(f"id,Q1,Q2\na,1,1\n{row}\nb,0,1\n").candidates == ("a", "b")


@pytest.mark.parametrize("header", ["Q2 (3 pts)", "Q2 /3"])
def test_one_header_may_give_a_worth(read, header):
    responses = read(f"id,Q1,{header}\na,1,1\nb,0,1\n")
    assert (responses.questions, responses.points) == (("Q1", "Q2"), (1, 3))


def test_a_division_in_one_header_is_no_worth(read):
    assert read("id,What is 8 /2,What is 3 + 3\na,1,1\n").points is None


def test_tick_boxes_beside_the_questions_are_set_aside_or_named(read):
    responses = read("Name,Resit,View count,Q1,Q2,Badge\na,1,0,1,1,1\nb,0,1,0,1,0\n")
    assert responses.questions == ("Q1", "Q2", "Badge")
    assert any(note.endswith("is none: Badge.") for note in responses.notes)


def test_a_row_without_answers_is_named(read):
    assert read("id,Q1,Q2\nClass B,,\na,1,\n", blank="wrong").notes[-1].endswith("exam: Class B.")


def test_questions_down_the_side_are_refused(read):
    with pytest.raises(InputError, match="Transpose"):
        read(",Ann,Bo\nQ1,1,0\nQ2,1,1\n")


def test_a_percentage_that_a_spreadsheet_stored_as_a_number_is_its_choice(read):
    bank = Bank("Quiz", (Item("Q1", "How much?", Choice({"A": "7%", "B": "50%"}, ("A",))),))
    assert read("id,Q1\na,0.07\nb,0.5\nc,50%\nd,7%\ne,7%\n", bank=bank).marks.T.tolist() == [[1, 0, 0, 1, 1]]


@pytest.mark.parametrize(
    "text",
    [
        "question,skill,points,week\nQ1,add,1,1\nQ2,carry,1,1\n",
        "question,area,notes\nQ1,add,a hard one\nQ2,carry,\n",
        "question,add,carry,Remarks\nQ1,1,0,checked\nQ2,0,1,\n",
    ],
)
def test_other_columns_beside_the_skills(tmp_path, text):
    (tmp_path / "skills.csv").write_text(text)
    assert load_skills(tmp_path / "skills.csv") == {"Q1": ("add",), "Q2": ("carry",)}


def test_a_row_per_skill_is_refused(tmp_path):
    (tmp_path / "skills.csv").write_text('skill,questions\nadd,"Q1, Q2"\n')
    with pytest.raises(InputError, match="a row for each question"):
        load_skills(tmp_path / "skills.csv")


@pytest.mark.parametrize(
    "sheet",
    ['student,question,correct\n"a,q1,1\nb",q1,0\nc,q1,1\n', 'Group,ID,Q1,Q2\nx,"a,1,1\nx,b",0,1\nx,c,1,0\n'],
)
def test_a_stray_quote_cannot_swallow_a_candidate(read, sheet):
    with pytest.raises(InputError, match=r"line 2.*spans lines"):
        read(sheet)
