import csv
import io
import zipfile

import pytest
from openpyxl import Workbook

from cat_cli.api.responses import load_responses, load_skills
from cat_cli.errors import InputError
from cat_cli.files import table, xlsx
from tests.responses import samples


def workbook(fill):
    book, stream = Workbook(), io.BytesIO()
    for row in (["id", "Q1", "Q2"], ["007", 1, 0], [12, 0, 1]):
        book.active.append(row)
    fill(book)
    book.save(stream)
    return stream.getvalue()


def test_the_first_sheet_with_a_table_is_read_and_named(read):
    responses = read(workbook(lambda book: book.create_sheet("Cover", 0).append(["Results"])))
    assert responses.candidates == ("007", "12")
    assert any("Only the sheet Sheet" in note for note in responses.notes)


@pytest.mark.parametrize(
    ("data", "message"),
    [
        (workbook(lambda book: book.active.cell(3, 2, "#REF!")), "line 3, column Q1: '#REF!'"),
        (workbook(lambda book: book.active.cell(1_000_000, 90, 1)), "span 1,000,000 rows and 90 columns"),
        (workbook(lambda book: None)[:-200], "cannot be read as an xlsx"),
        (b"\xd0\xcf\x11\xe0 an old file", "Save it as xlsx or CSV"),
    ],
    ids=["error cell", "far cell", "cut short", "xls"],
)
def test_bad_workbooks_are_refused(read, data, message):
    with pytest.raises(InputError, match=message):
        read(data)


@pytest.mark.parametrize(
    "parts",
    [
        {"xl/a.xml": " " * 2_000_000},
        {
            "xl/sharedStrings.xml": f"<sst><si><t>{'x' * 30_000}</t></si></sst>",
            "xl/a.xml": '<c t="s"><v>0</v></c>' * 100,
        },
    ],
    ids=["padding", "one text repeated"],
)
def test_a_workbook_cannot_expand_without_bound(read, monkeypatch, parts):
    monkeypatch.setattr(xlsx, "MAX_SHEET_MEGABYTES", 1)
    stream = io.BytesIO()
    with zipfile.ZipFile(stream, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, text in {"xl/workbook.xml": "", **parts}.items():
            archive.writestr(name, text)
    with pytest.raises(InputError, match="unpacks past the limit"):
        read(stream.getvalue())


def test_too_many_questions_or_cells_are_refused(read, monkeypatch):
    with pytest.raises(InputError, match="10,001 questions"):
        read("student,question,correct\n" + "".join(f"a,q{at},1\n" for at in range(10_001)))
    monkeypatch.setattr(table, "MAX_SHEET_CELLS", 3)
    with pytest.raises(InputError, match="past the limit"):
        read("id,Q1\na,1\nb,1\n")


def test_a_long_sheet_keeps_its_rows_in_step(read):
    rows = "".join(f"s{at},{at % 2},{int(at % 3 == 0)}{',' * (at > 900)}\n" for at in range(1500))
    responses = read("id,Q1,Q2\n" + rows)
    assert responses.candidates == tuple(f"s{at}" for at in range(1500))
    assert responses.marks.tolist() == [[at % 2, at % 3 == 0] for at in range(1500)]


@pytest.mark.parametrize(
    "text",
    [
        "question,add,carry\nQ1,1,0\nQ2,1,1\n",
        "Skills map\n\nitem;add;carry\nQ1;x;\nQ2;X;x\n",
        "question,skill\nQ1,add\nQ2,Add\nQ2,carry\n",
        "question,text,skills\nQ1,One,add\nQ2,Two,add; carry\n",
        'question,skills\nQ1,add\nQ2,"add, carry"\n',
        "skill,question\nadd,Q1\nadd,Q2\ncarry,Q2\n",
        "Q1,add\nQ2,add\nQ2,carry\n",
    ],
)
def test_skills_as_a_matrix_or_a_list(tmp_path, text):
    (tmp_path / "skills.csv").write_text(text)
    assert load_skills(tmp_path / "skills.csv") == {"Q1": ("add",), "Q2": ("add", "carry")}


def test_a_stray_in_the_skills_matrix_is_named(tmp_path):
    (tmp_path / "skills.csv").write_text("question,add,carry\nQ1,1,0\nQ2,1,2\n")
    with pytest.raises(InputError, match="line 3: '2' under carry"):
        load_skills(tmp_path / "skills.csv")


def test_import_writes_our_layout_and_replaces_nothing_unasked(cli, tmp_path):
    (tmp_path / "log.csv").write_text(samples.LOG.replace("1,c3,Q3,0,1\n", ""))
    run = cli("import", "responses", "log.csv", "-o", "out.csv", "--json")
    assert (run.json["candidates"], run.json["points"]) == (3, [1, 2, 1])
    assert (tmp_path / "out.csv").read_text().splitlines() == [
        "candidate (empty = never shown),Q1,Q2,Q3",
        "POINTS,1,2,1",
        "a1,1,1,1",
        "b2,0,0,1",
        "c3,1,0,",
    ]
    assert cli("import", "responses", "log.csv", "-o", "out.csv").code == 2


def test_blanks_are_asked_about_only_on_a_terminal(cli, tmp_path, monkeypatch):
    (tmp_path / "in.csv").write_text("id,Q1,Q2\na,1,\n")
    command = ("import", "responses", "in.csv", "-o", "out.csv")
    run = cli(*command, stdin="wrong\n")
    assert (run.code, "--blank" in run.err, (tmp_path / "out.csv").exists()) == (2, True, False)
    monkeypatch.setattr("cat_cli.cli.responses.can_ask", lambda: True)
    assert cli(*command, stdin="what\nWrong\n").code == 0
    assert (tmp_path / "out.csv").read_text().endswith("a,1,0\n")


def test_the_shared_samples_all_hold_the_same_marks(shared):
    folder = shared / "samples" / "results"
    _, *rows = csv.reader((folder / "expected.csv").read_text().splitlines())
    expected = {row[0]: [cell == "1" for cell in row[1:]] for row in rows}
    for path in folder.iterdir():
        responses = load_responses(path, blank="wrong", bank=shared / "samples/banks/made_up_questions.csv")
        marks = zip(responses.candidates, (responses.marks == 1).tolist(), strict=True)
        assert {name[:3]: row for name, row in marks} == expected, path.name
        assert responses.points == (1, 1, 1, 2, 1)


def test_the_shared_exams_match_a_bare_reading(shared):
    for path in shared.glob("exams/*/responses.csv"):
        header, *rows = csv.reader(path.read_text().splitlines())
        responses = load_responses(path, blank="unasked")
        assert responses.questions == tuple(header[1:])
        assert responses.marks.tolist() == [[int(cell or -1) for cell in row[1:]] for row in rows]
        if (skills := path.with_name("skills.csv")).exists():
            assert tuple(load_skills(skills)) == responses.questions


def test_shared_letters_and_their_key_give_the_marks(shared):
    folder = shared / "exams" / "sat12"
    marked = load_responses(folder / "raw.csv", blank="unasked", bank=folder / "key.csv")
    assert marked.marks.tolist() == load_responses(folder / "responses.csv", blank="unasked").marks.tolist()


@pytest.mark.parametrize("end", ["\n", "\r\n", "\r"])
def test_lines_are_limited_in_number_and_length_however_they_end(read, monkeypatch, end):
    monkeypatch.setattr(table, "MAX_SHEET_ROWS", 3)
    monkeypatch.setattr(table, "MAX_LINE_LENGTH", 8)
    assert read(f"id,Q1{end}abcdef,1{end}b,0{end}").candidates == ("abcdef", "b")
    with pytest.raises(InputError, match="over 8 characters"):
        read(f"id,Q1{end}abcdefg,1{end}b,0{end}")
    with pytest.raises(InputError, match="3 lines"):
        read(f"id,Q1{end}a,1{end}b,0{end}c,0{end}")
