from pathlib import Path

import openpyxl
import pytest

from cat_cli.errors import InputError
from tests.importing.keys import outcomes

FILES = Path(__file__).parent / "files"
SHEET = (FILES / "questions.csv").read_text(encoding="utf-8")
KEYS = [
    "Clove hitch|*Bowline|Reef knot",
    "[*Clove|Bowline|*Rolling]",
    "None|*Polypropylene",
    (3, 0),
    ["standing", "fixed"],
]


def test_a_sheet(convert):
    imported = convert("q.csv", SHEET)
    assert outcomes(imported) == KEYS
    first = imported.bank.items[0]
    assert (first.id, first.topic, first.explanation) == ("007", "Knots", "It does not slip.")
    assert [item.points for item in imported.bank.items] == [1, 2, 1, 1, 1]
    assert not imported.bank.shuffle


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_a_sheet_as_people_save_it(convert, encoding):
    header, _, body = SHEET.replace(",", ";").replace("hitches;", "hitches,").partition("\n")
    saved = f"Sailing quiz\n\n{header.upper()}\n\n{body}".replace("\n", "\r\n")
    assert convert("q.txt", saved.encode(encoding)).bank == convert("q.csv", SHEET).bank


def test_a_workbook(convert, tmp_path):
    book = openpyxl.Workbook()
    for row in (
        ["Question", "Option 1", "Option 2", "Correct answer"],
        ["Strands?", 3, 4.5, 2],
        ["So?", None, None, True],
    ):
        book.active.append(row)
    book.save(tmp_path / "book.xlsx")
    assert outcomes(convert("q.xlsx", (tmp_path / "book.xlsx").read_bytes())) == ["3|*4.5", "*True|False"]


@pytest.mark.parametrize(
    ("table", "keys"),
    [
        ("question,A,B,answer\nOne?,x,y,Y\nTwo?,x,y,a; b", ["x|*y", "[*x|*y]"]),
        ("question,A,B,answer\nGroup?,B,A,A\nTwo?,x,y,B", ["*B|A", "x|*y"]),
        ("question,A,B,answer\nGroup?,B,A,A\nTwo?,x,y,y", ["B|*A", "x|*y"]),
        ("question,correct,wrong 1,wrong 2\nOne?,x,y,z", ["*x|y|z"]),
        ("question,Option 1,Option 2,answer\nOne?,x,y,B\nTwo?,x,y,1", ["x|*y", "*x|y"]),
        ("question,A,B,C,D,answer\nOne?,Good,Fair,Bad,x,Bad\nTwo?,x,y,,,B", ["Good|Fair|*Bad|x", "x|*y"]),
        ("question,options,key\nOne?,x|y,B", ["x|*y"]),
        ("question,answer,tolerance\nOne?,007,\nTwo?,2.5,0.1", [["007"], (2.5, 0.1)]),
        ("question,A,B,answer,correct answer\nOne?,x,y,,B", ["x|*y"]),
    ],
)
def test_ways_to_give_the_answer(convert, table, keys):
    assert outcomes(convert("q.csv", table)) == keys


@pytest.mark.parametrize(
    ("row", "reason"),
    [
        ("Group?,B,A,A", "one choice's label and another's text"),
        ("One?,x,y,C", "neither the label nor the text"),
        ("One?,x,y,", "answer is empty"),
        ("One?,,,B", "no choices"),
        (",x,y,B", "no text"),
        ("One, or two?,x,B,A", "under no header"),
    ],
)
def test_a_doubtful_row_is_skipped(convert, row, reason):
    assert reason in outcomes(convert("q.csv", f"question,A,B,answer\n{row}\nSo?,,,true"))[0]


def test_an_empty_choice_moves_no_letter(convert):
    key = convert("q.csv", "question,A,B,C,answer\nOne?,x,,z,C").bank.items[0].key
    assert (key.choices, key.answer) == ({"A": "x", "C": "z"}, ("C",))


@pytest.mark.parametrize(
    ("table", "message"),
    [
        ("name,q1,q2\nAda,1,0", "no column is headed 'question'"),
        ("question,A,A,answer\nOne?,x,y,A", "two columns"),
    ],
)
def test_an_unknown_table_is_refused(convert, table, message):
    with pytest.raises(InputError, match=f"q.csv, line 1: {message}"):
        convert("q.csv", table)


@pytest.mark.parametrize(
    "table", ["question,A,B,answer\nOne?,2,1,1\nTwo?,x,y,2", "question,1,2,answer\nOne?,x,y,1\nTwo?,x,y,0"]
)
def test_answers_that_count_the_choices_in_an_unknown_way(convert, table):
    with pytest.raises(InputError, match=r"line 3: .* Give each answer as a letter"):
        convert("q.csv", table)


def test_aiken(convert):
    text = (FILES / "questions.txt").read_text(encoding="utf-8")
    imported = convert("q.txt", text)
    assert outcomes(imported) == ["Clove hitch|*Bowline", "*Polypropylene|Nylon|Hemp"]
    for saved in (
        text.replace("\n\n", "\n"),
        text.replace("\n", "\r\n\r\n"),
        text.replace("ANSWER: B", "answer : b"),
    ):
        assert convert("q.txt", saved).bank == imported.bank


def test_an_aiken_stem_may_look_like_a_choice_and_span_lines(convert):
    imported = convert("q.txt", "A. niger and\nE. coli are <b>?\nA. alive\n   and well\nB. rope\nANSWER: A")
    assert imported.bank.items[0].text == "A. niger and\nE. coli are <b>?"
    assert outcomes(imported) == ["*alive and well|rope"]


def test_an_aiken_answer_never_goes_to_the_question_before(convert):
    imported = convert(
        "q.txt", "One?\nA. x\nB. y\nTwo?\nA. p\nB. q\nANSWER: B\nThree?\nA. x\nB. y\nANSWER: A"
    )
    assert outcomes(imported) == ["it has no ANSWER line", "p|*q", "*x|y"]


@pytest.mark.parametrize("style", ["0%", "0.0%"])
def test_a_workbook_keeps_its_percentages(convert, tmp_path, style):
    book = openpyxl.Workbook()
    for row in (["question", "A", "B", "answer"], ["Share?", 0.07, 0.5, "B"], ["Ratio?", 0.07, 0.5, "A"]):
        book.active.append(row)
    book.active["B2"].number_format = book.active["C2"].number_format = style
    book.save(tmp_path / "made.xlsx")
    assert outcomes(convert("q.xlsx", (tmp_path / "made.xlsx").read_bytes())) == ["7%|*50%", "*0.07|0.5"]


def test_a_topic_has_one_spelling(convert):
    imported = convert("q.csv", "topic,question,answer\nNœuds liés,One?,1\nnœuds  lie\u0301s,Two?,2\n")
    assert {item.topic for item in imported.bank.items} == {"Nœuds liés"}


def test_too_many_choices_in_one_cell_are_not_cut_short(convert):
    many = "|".join(f"knot {at}" for at in range(27))
    (skipped,) = convert("q.csv", f"question,choices,answer\nOne?,{many},A\nTwo?,x|y,B\n").skipped
    assert "27 choices" in skipped.reason


def test_aiken_as_typed_in_a_word_processor(convert):
    imported = convert(
        "q.txt",
        "One?\nA. x\nB. y\nCorrect answer: B\nExplanation: It is\nso.\n\n"
        "Two?\nA. x\nB. y\nANSWER: A. x\nFeedback: Yes.\n"
        "Three?\n\nA. x\nB. y\nANSWER: B\n\nRationale: And\nso on.\n",
    )
    assert outcomes(imported) == ["x|*y", "*x|y", "x|*y"]
    assert [(item.text, item.explanation) for item in imported.bank.items] == [
        ("One?", "It is\nso."),
        ("Two?", "Yes."),
        ("Three?", "And\nso on."),
    ]


def test_lists_of_choices_do_not_pass_for_columns(convert):
    rows = "".join(f"Question {at}?,v|w|x|y|z,B\n" for at in range(8))
    assert outcomes(convert("q.csv", "question,choices,answer\n" + rows)) == ["v|*w|x|y|z"] * 8


@pytest.mark.parametrize("rest", ["x?,1\n" * 200_001, "x?,1\n" * 900 + "a," * 30_000], ids=["long", "wide"])
def test_a_vast_table_is_refused_before_it_is_padded(convert, rest):
    with pytest.raises(InputError, match="limit of 200,000 rows or 25,000,000 cells"):
        convert("q.csv", "question,answer\n" + rest)
