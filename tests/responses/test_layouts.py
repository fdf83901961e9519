import csv
import io
import re

import pytest
from openpyxl import Workbook

from cat_cli.errors import InputError
from cat_cli.model.network import parse_pass_mark
from tests.responses import samples
from tests.responses.samples import BANK, LAYOUTS, MARKS, NEEDING_A_BANK


def rows_of(text):
    return list(csv.reader(io.StringIO(text), delimiter=";" if text is samples.MOODLE_GERMAN else ","))


def as_csv(rows, **dialect):
    stream = io.StringIO()
    csv.writer(stream, **dialect).writerows(rows)
    return stream.getvalue()


def as_xlsx(rows):
    book, stream = Workbook(), io.BytesIO()
    for row in rows:
        book.active.append([float(cell) if re.fullmatch(r"\d+(\.\d+)?", cell) else cell for cell in row])
    book.save(stream)
    return stream.getvalue()


def each_cell(change, rows):
    return [list(map(change, row)) for row in rows]


SAVED = {
    "clean": as_csv,
    "tabs in UTF-16": lambda rows: as_csv(rows, delimiter="\t").encode("utf-16"),
    "semicolons and decimal commas": lambda rows: as_csv(
        each_cell(lambda cell: re.sub(r"(?<=\d)\.(?=\d)", ",", cell), rows), delimiter=";"
    ).encode("cp1252"),
    "spaces": lambda rows: as_csv(each_cell(lambda cell: f" {cell}\xa0", rows)),
    "capitals": lambda rows: as_csv([list(map(str.upper, rows[0])), *rows[1:]]),
    "title": lambda rows: as_csv([["Spring results"], ["Saved", "1 May"], [], *rows]),
    "empty rows": lambda rows: as_csv([each for row in rows for each in (row, [""] * len(row), [])]),
    "margin": lambda rows: as_csv([["", *row, ""] for row in rows]),
    "footnote": lambda rows: as_csv([*rows, ["Exported: 1 May"]]),
    "remark": lambda rows: as_csv([*rows[:2], [""] * len(rows[0]) + ["checked"], *rows[2:]]),
    "old Mac": lambda rows: as_csv(rows, lineterminator="\r"),
    "xlsx": lambda rows: as_xlsx([["Spring results"], [], *rows]),
}


@pytest.mark.parametrize("saved", SAVED)
@pytest.mark.parametrize("layout", LAYOUTS)
def test_every_layout_reads_the_same_however_it_was_saved(read, layout, saved):
    bank = BANK if layout in NEEDING_A_BANK else None
    responses = read(SAVED[saved](rows_of(LAYOUTS[layout])), bank=bank)
    assert [name.partition("@")[0] for name in responses.candidates] == ["a1", "b2", "c3"]
    assert responses.marks.tolist() == MARKS
    assert responses.points == (1, 2, 1)


@pytest.mark.parametrize("layout", sorted(LAYOUTS.keys() - {"letters", "log"}))
def test_partial_credit_changes_one_verdict(read, layout):
    responses = read(LAYOUTS[layout], bank=BANK)
    assert responses.verdicts_unlike_sheet(parse_pass_mark("45%"), responses.points) == 1
    assert responses.verdicts_unlike_sheet(parse_pass_mark("25%"), responses.points) == 0


@pytest.mark.parametrize("layout", ["canvas", "google forms", "microsoft forms", *NEEDING_A_BANK])
def test_a_bank_gives_its_ids_to_columns_with_its_text(read, layout):
    assert read(LAYOUTS[layout], bank=BANK).questions == ("sides", "round", "corners")


def test_each_rule_says_what_it_touched(read):
    notes = "\n".join(read(samples.MOODLE).notes)
    assert "Unfinished attempts are left out: 1 row." in notes
    assert "the first finished one counts: left out 1 row (b2@example.org)." in notes
    assert "Partial credit counts as wrong: 1 cell in 1 row." in notes
    assert "A skipped question counts as wrong: 1 cell in 1 row." in notes


@pytest.mark.parametrize(
    ("grade", "question"),
    [("評点/4.00", "問題 {} /{}.00"), ("Pont/4,00", "{}. kérdés /{},00"), ("Note/4", "Q{}/{}")],
)
def test_moodle_is_known_by_its_shape(read, grade, question):
    header = ["甲", "乙", "丙", grade, *(question.format(at, worth) for at, worth in ((1, 1), (2, 3)))]
    responses = read(
        as_csv([header, ["a", "b", "c", 3, 0, 3], ["a", "d", "c", 1, 1, "-"], ["丁", "", "", 2, 1, 1]])
    )
    assert (responses.candidates, responses.points) == (("a b", "a d"), (1, 3))
    assert responses.marks.tolist() == [[0, 1], [1, 0]]


def test_an_ungraded_essay_is_left_out_and_its_attempts_are_kept(read):
    responses = read(
        "Nom,Prénom,État,Note/3,Q. 1 /1,Q. 2 /2\n"
        "a,b,Terminé,Pas encore évalué,1,Nécessite évaluation\nc,d,Terminé,0,0,-\n"
    )
    assert (responses.questions, responses.marks.tolist()) == (("Q1",), [[1], [0]])
    assert any("carried no marks: Q2" in note for note in responses.notes)


def test_never_shown_is_not_skipped(read):
    canvas = read(samples.CANVAS.replace("Cube,0.0,,0.0", "Cube,0.0,,"), blank="wrong")
    log = read(samples.LOG.replace("1,c3,Q3,0,1\n", ""))
    assert canvas.marks[2].tolist() == log.marks[2].tolist() == [1, 0, -1]


def test_anonymous_rows_are_not_one_person(read):
    responses = read(re.sub(r"\w+@example.org", "anonymous", samples.MICROSOFT_FORMS))
    assert responses.candidates == ("line 2", "line 3", "line 4")


def test_a_log_of_answers_is_marked_by_the_bank(read):
    log = "student,question,answer\na,sides,4\na,round,CA\nb,round,B\n"
    assert read(log, bank=BANK).marks.tolist() == [[1, 1], [-1, 0]]


@pytest.mark.parametrize(
    ("sheet", "cause"),
    [
        (samples.MOODLE_RESPONSES, "different question on different rows.*--bank"),
        (samples.GOOGLE_SHEET, "no score for each question.*--bank"),
        (samples.MOODLE.replace("0.00,2.50,2.50", "0.00,oops,2.50"), "line 4, column Q. 2 /5.00: 'oops'"),
        (samples.CANVAS.replace("round?,2.0", "round?,"), "12: Which are round.*not in a pair"),
        (samples.GOOGLE_FORMS.replace(",Which are round?,", ",Other,"), "has lost the other"),
        (samples.LOG.replace("1,c3,Q1,1,1", "1,c3,Q1,7,1"), "line 9, column score: '7'"),
        ("wer,frage,richtig\na,x,1\na,y,0\nb,x,1\nb,y,1\n", "different question on different rows"),
        ("question,ann,bo\nQ1,1,0\nQ2,1,1\n", "Transpose"),
        ("name,city,total\na,Oslo,14\nb,Rome,12\n", "no known layout"),
    ],
)
def test_what_cannot_be_read_names_its_cause(read, sheet, cause):
    with pytest.raises(InputError, match=cause):
        read(sheet)


def test_moodles_numbers_are_not_forced_onto_other_ids(read):
    with pytest.raises(InputError, match="only numbered"):
        read(samples.MOODLE).aligned(["Q2", "Q3", "Q4"])
