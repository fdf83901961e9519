import pytest

from cat_cli.errors import InputError
from cat_cli.model.bank import Bank, Choice, Item
from cat_cli.model.responses import BlankError


def test_ids_stay_as_typed(read):
    names = ("007", "None", "NA", "1e3", "Zoë", "'t Hart", "Max")
    assert read("id,Q1\n" + "".join(f"{name},1\n" for name in names)).candidates == names


def test_an_empty_cell_needs_a_meaning(read):
    sheet = "id,Q1,Q2\na,1,\nb,NA,0\n"
    with pytest.raises(BlankError, match=r"2 empty cells.*--blank wrong.*--blank unasked"):
        read(sheet)
    assert read(sheet, blank="wrong").marks.tolist() == [[1, 0], [0, 0]]
    assert read(sheet, blank="unasked").marks.tolist() == [[1, -1], [-1, 0]]


def test_competent_is_a_judgement_and_may_be_missing(read):
    responses = read("id,Competent,Q1,Q2\na,1,1,1\nb,,0,1\nc,0,0,0\n")
    assert (responses.questions, responses.competent.tolist()) == (("Q1", "Q2"), [1, -1, 0])


@pytest.mark.parametrize("header", ["Passed", "Gender", "Total", "Score (%)", "Group"])
def test_a_column_of_ones_and_zeros_that_is_no_question_is_named(read, header):
    beside = read(f"id,Q1,Q2,{header}\na,1,0,1\nb,0,0,0\n")
    between = read(f"id,Q1,{header},Q2\na,1,1,0\nb,0,0,0\n")
    assert (beside.questions, between.questions) == (("Q1", "Q2"), ("Q1", header, "Q2"))
    assert all(header in "".join(responses.notes) for responses in (beside, between))


def test_subtotals_between_questions_are_no_questions(read):
    assert read("id,Q1,Q2,Part 1 total,Q3,Part 2 total\na,1,1,2,0,0\n").questions == ("Q1", "Q2", "Q3")


def test_columns_may_come_in_any_order(read):
    responses = read("competent,Q2,Q1,candidate\n,B,A,KEY\n1,B,A,a\n0,A,A,b\n")
    assert (responses.candidates, responses.competent.tolist()) == (("a", "b"), [1, 0])
    assert responses.marks.tolist() == [[1, 1], [0, 1]]


def test_the_first_attempt_is_the_lowest_numbered(read):
    assert read("id,Attempt,Q1\na,2,1\na,1,0\nb,1,1\n").marks.tolist() == [[0], [1]]


def test_unknown_columns_beside_the_questions_are_named(read):
    responses = read("Elev,Klasse,Q1,Q2,Poeng\nAnn,7b,1,1,2\nBo,7b,1,1,2\nCy,7c,0,1,1\n")
    assert (responses.candidates, responses.questions) == (("Ann", "Bo", "Cy"), ("Q1", "Q2"))
    assert any("Klasse, Poeng" in note for note in responses.notes)


@pytest.mark.parametrize("header", ["Q1,Q2,Q3", "add,take,times"])
def test_a_sheet_without_ids_keeps_its_first_question(read, header):
    assert read(f"{header}\n1,0,1\n1,1,1\n").marks.tolist() == [[1, 0, 1], [1, 1, 1]]


def test_a_surname_is_not_a_key(read):
    responses = read("Last name,First name,Q1,Q2\nKey,Ann,1,0\nWorth,Bo,0,1\n")
    assert responses.candidates == ("Key Ann", "Worth Bo")


@pytest.mark.parametrize("last", ["Average,0.5,1", ",1,2,3", "Total,1,2"])
def test_a_closing_summary_is_no_candidate(read, last):
    assert read(f"id,Q1,Q2,Q3\na,1,1,1\nb,0,1,1\n{last}\n").candidates == ("a", "b")


@pytest.mark.parametrize(
    "sheet",
    [
        "id,Q1,Q2\nPOINTS,1,2\na,1,1\nb,1,0\nc,0,0\n",
        "id,Q1,Q2\na,1,2\nb,1,1\nc,0,0\nMax points,1,2\n",
        "id,Q1 (1 pt),Q2 (2 pts)\na,1,2\nb,1,1\nc,0,0\n",
        "id;Q1;Q2\nPOINTS;1,67;3,33\na;1,67;3,33\nb;1,67;1\nc;0;0\n",
    ],
)
def test_worth_is_kept_whether_cells_are_marks_or_points(read, sheet):
    responses = read(sheet)
    assert (responses.questions, responses.points) == (("Q1", "Q2"), (1, 2))
    assert responses.marks.tolist() == [[1, 1], [1, 0], [0, 0]]


@pytest.mark.parametrize(
    ("header", "cells"), [("Total", (2, 1)), ("Score", (100, 50)), ("Result", ("100%", "50%"))]
)
def test_totals_become_shares(read, header, cells):
    assert read(f"id,Q1,Q2,{header}\na,1,1,{cells[0]}\nb,1,0,{cells[1]}\n").sheet_shares.tolist() == [1, 0.5]


def test_a_key_file_marks_letters(read, tmp_path):
    key = tmp_path / "key.csv"
    key.write_text("Question;Answer;Points\nq01;b;1\nq02;A C;2\n")
    responses = read("id,Q2,Q1\na,CA,B\nb,A,b\nc,AC,AB\n", bank=key)
    assert (responses.questions, responses.points) == (("q02", "q01"), (2, 1))
    assert responses.marks.tolist() == [[1, 1], [0, 1], [1, 0]]


def test_true_is_an_answer_where_there_is_a_key(read):
    sheet = "id,Q1\na,TRUE\nb,FALSE\n"
    bank = Bank("", (Item("Q1", "Is it?", Choice({"A": "True", "B": "False"}, ("B",))),))
    assert read(sheet).marks.tolist() == [[1], [0]]
    assert read(sheet, bank=bank).marks.tolist() == [[0], [1]]


def test_marks_are_not_taken_for_answers(read):
    bank = Bank("", (Item("Q1", "Sine of 0?", Choice({"A": "0", "B": "1"}, ("A",))),))
    assert read("id,Q1\na,1\nb,0\n", bank=bank).marks.tolist() == [[1], [0]]


def test_choices_that_look_like_labels_are_read_by_the_whole_column(read):
    bank = Bank("", (Item("Q1", "Group?", Choice({"A": "O", "B": "A", "C": "B"}, ("B",))),))
    assert read("id,Q1\na,A\nb,O\nc,B\n", bank=bank).marks.tolist() == [[1], [0], [0]]
    assert read("id,Q1\na,A\nb,C\nc,B\n", bank=bank).marks.tolist() == [[0], [0], [1]]


@pytest.mark.parametrize(
    ("sheet", "message"),
    [
        ("id,Q1,Q2\na,1,0\n\nb,1,2\n", "line 4, column Q2: '2'"),
        ("id,Q1,Q2\na,1,x\nb,1,y\n", "line 2, column Q2: 'x'.*KEY row"),
        ("id,add,take\na,1,1\nb,0,l\nc,0,1\n", "line 3, column take: 'l'"),
        ("id,add,take\na,1,1\nb,0,l\n", "line 3, column take: 'l'"),
        ("id,add,take,times\na,1,7,1\nb,0,8,1\n", "line 2, column take: '7'"),
        ("id,Q1,Q2\na,1,-1\n", "column Q2: '-1'"),
        (
            "id,Q1\nPOINTS,2\n" + "".join(f"s{at},1\n" for at in range(20)) + "z,2\n",
            "line 23, column Q1: '2'",
        ),
        ("id,Q1,Q2\nKEY,A,B\na,A,absent\n", "line 3, column Q2: 'absent'"),
        ("id,Q1,Q2\nKEY,A,B/C\na,A,B\n", "either letter or both"),
        ("id,Q1,Q2\nKEY,A,B\na,A,B\nKEY,B,A\nb,B,A\n", "line 4: a second KEY row"),
        ("id,Q1,Q2\nPOINTS,1,0\na,1,1\n", "line 2, column Q2: '0' is not a question's worth"),
        ("id,Q1,Q1\na,1,0\n", "2 columns are headed Q1"),
        ("id,Q1,Q2\na,1,0\nb,1,0,1\n", "line 3, column with no header"),
        ("a,1,0,1\nb,0,0,1\n", "no header row"),
        ("id,Q1,Q2\n,1,0\nb,1,1\n", "line 2, column id: the empty cell should name a candidate"),
        ('id,Q1\na,1\n"b,1\nc,0\n', "line 3: a cell runs on"),
        ("id,Q1,competent\na,1,2\n", "column competent: '2'"),
        ("id,Q1\n" + "a,1\n" * 50 + "b" + "," * 500 + "1\n", "line 52: has a cell far beyond"),
        ("id,Q1\n", "no rows"),
        ("\n", "empty"),
    ],
)
def test_faults_name_their_place(read, sheet, message):
    with pytest.raises(InputError, match=message):
        read(sheet)


def test_another_encoding_can_be_named(read):
    assert read("id,Q1\nЖ,1\n".encode("cp1251"), encoding="cp1251").candidates == ("Ж",)


def test_a_choice_that_a_spreadsheet_rounded_is_still_that_choice(read):
    bank = Bank("", (Item("Q1", "Half of 5?", Choice({"A": "2.50", "B": "3.00"}, ("A",))),))
    assert read("id,Q1\na,2.5\nb,3\n", bank=bank).marks.tolist() == [[1], [0]]


def test_only_a_header_with_no_number_stands_out_among_numbered_questions(read):
    found = read("id,Q1,Q2,Q3,aVeryLongNameForAQuestionAboutRatios4,Mentor\na,1,0,1,1,0\nb,0,1,1,0,1\n")
    (doubt,) = (note for note in found.notes if "not headed like" in note)
    assert doubt.endswith(": Mentor.")


def test_a_trial_questions_column_is_not_called_unmatched(read):
    notes = read("id,Q1,T1,X1\na,1,0,1\n").aligned(["Q1"], trial=["T1"]).notes
    assert notes[-2:] == (
        "Trial questions are not scored, and are left out: T1.",
        "Left out 1 column matching no question: X1.",
    )
