"""What is the same for every format: text, ids, shuffling, pictures and writing."""

import base64
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from cat_cli.api.import_bank import import_bank, read_bank
from cat_cli.errors import InputError
from cat_cli.files.banks.draft import SkipError
from cat_cli.files.banks.html_text import from_html
from tests.importing.keys import PNG, outcomes

GIFT = Path(__file__).parent / "files/questions.gift"


@pytest.mark.parametrize(
    ("html", "text"),
    [
        ("10<sup>-2</sup> m of H<sub>2</sub>O, e<sup>x+1</sup>", "10⁻² m of H₂O, e^(x+1)"),
        ("<p>a &lt; b&nbsp;</p>\n<p><b>c</b> <i>d</i><br>e</p>", "a < b\nc d\ne"),
        ("<pre>if x:\n    y</pre>", "if x:\n    y"),
        ('<ol type="I"><li>a</li><li><p>b</p></li></ol><ul><li>c</ul>', "I. a\nII. b\n- c"),
        ("<table><tr><td>1</td><td>2</td></tr><tr><td>3</td><td></td></tr></table>", "| 1 | 2 |\n| 3 | |"),
        ('Seen<!-- B --><span style="display: none">B</span><script>B</script>', "Seen"),
        ("the <u>word</u>", "the _word_"),
        ('<img data-equation-content="x^2" src="/equation_images/x">', r"\(x^2\)"),
        ("a</body></html> b", "a b"),
        ("if x < 3 & y > 2", "if x < 3 & y > 2"),
    ],
)
def test_html_keeps_its_meaning(html, text):
    assert from_html(html) == text


@pytest.mark.parametrize(
    "html", ["<audio src=a.mp3>", "<math><mi>x</mi></math>", "<u>" * 500 + "x"], ids=range(3)
)
def test_html_that_cannot_be_shown(html):
    with pytest.raises(SkipError):
        from_html(html)


@given(
    st.lists(
        st.sampled_from(["a", " ", "\N{NO-BREAK SPACE}", ">", "<b>", "</b>", "<span>", "</i>"]), max_size=9
    )
)
def test_the_short_cut_for_simple_html_agrees_with_the_parser(parts):
    html = f'<div><p dir="ltr">{"".join(parts)}<br></p></div>'
    assert from_html(html) == from_html(f"<!-- Only the parser reads this. -->{html}")


def test_ids_are_unique_and_keep_the_answer_secret(convert):
    names = ["Q2", "", "same", "Same", "About Paris", "knots: 1", "competent"]
    imported = convert("q.gift", "\n\n".join(f"::{name}:: City? {{=Paris ~Lyon}}" for name in names))
    assert list(imported.bank.by_id) == ["Q2", "Q2b", "same-3", "Same-4", "Q5", "knots-1", "competent-7"]
    assert [entry.made_up_id for entry in imported.entries] == [False, True, True, True, True, False, True]


def test_mending_a_skipped_question_moves_no_id(convert):
    assert list(convert("q.gift", "One? {}\n\nTwo? {T}").bank.by_id) == ["Q2"]
    assert list(convert("q.gift", "One? {F}\n\nTwo? {T}").bank.by_id) == ["Q1", "Q2"]


def test_one_letter_throughout_does_not_pass(convert):
    def aiken(answers):
        return "".join(f"Which?\nA. x\nB. y\nC. z\nANSWER: {answer}\n" for answer in answers)

    assert convert("q.txt", aiken("AAAAB")).bank.shuffle
    assert convert("q.txt", aiken("CCC")).bank.shuffle
    assert not convert("q.txt", aiken("ABCAB")).bank.shuffle
    assert convert("q.txt", aiken("ABCAB"), shuffle=True).bank.shuffle
    assert not convert("q.txt", aiken("AAAAB"), shuffle=False).bank.shuffle


def test_choices_that_refer_to_each_other_keep_their_order(convert):
    answers = ["~x ~y =Both A and B", "=x ~y ~None of the above", "=x ~y"]
    bank = convert("q.gift", "\n\n".join(f"Which? {{{text}}}" for text in answers)).bank
    assert (bank.shuffle, [item.shuffle for item in bank.items]) == (True, [False, None, None])


def picture(data):
    address = base64.b64encode(PNG + data).decode().replace("=", r"\=")
    return rf'<img alt\="the answer" src\="data:image/png;base64,{address}">'


def test_pictured_choices_share_a_sheet_that_does_not_tell_the_key(convert):
    one, two = picture(b"1"), picture(b"2")
    imported = convert("q.gift", f"Which? {{={one} ~{two}}}\n\nWhich? {{={two} ~{one}}}")
    assert sorted(outcomes(imported)) == ["*[picture 1]|[picture 2]", "*[picture 2]|[picture 1]"]
    (sheet,) = imported.pictures.values()
    shown_first = b"1" if outcomes(imported)[0].startswith("*[picture 1]") else b"2"
    assert base64.b64encode(PNG + shown_first) in sheet.partition(b"Picture 2")[0]
    assert [item.alt for item in imported.bank.items] == [None, None]


@pytest.mark.parametrize(
    ("address", "reason"),
    [
        ("../outside.png", "not in the file"),
        ("notes.png", "not one of PNG"),
        ("https://example.invalid/a.png", "on the web"),
    ],
)
def test_only_pictures_in_the_sources_folder_are_taken(convert, tmp_path, address, reason):
    (tmp_path / "in").mkdir()
    (tmp_path / "outside.png").write_bytes(PNG)
    (tmp_path / "in/notes.png").write_text("private")
    imported = convert("in/q.csv", f"question,answer,image\nOne?,true,{address}\nTwo?,true,")
    assert reason in imported.skipped[0].reason
    assert not imported.pictures


def test_a_drawing_cannot_bring_a_script(convert, tmp_path):
    (tmp_path / "a.svg").write_bytes(drawing := b"<svg><script>1</script></svg>")
    (sheet,) = convert("q.csv", "question,answer,image\nOne?,true,a.svg").pictures.values()
    assert b"<script" not in sheet
    assert base64.b64encode(drawing) in sheet


def test_a_picture_is_not_replaced_without_force(convert, tmp_path):
    imported = convert("q.gift", f"So? {picture(b'1')} {{T}}")
    written = tmp_path / "out" / imported.bank.items[0].image
    import_bank(tmp_path / "q.gift", tmp_path / "out/same.yaml")
    written.write_bytes(b"edited")
    with pytest.raises(InputError, match="already exists"):
        import_bank(tmp_path / "q.gift", tmp_path / "out/other.yaml")
    assert written.read_bytes() == b"edited"
    assert sorted(path.name for path in (tmp_path / "out").iterdir()) == [
        "bank.yaml",
        "pictures",
        "same.yaml",
    ]


def test_our_own_bank_is_read_with_its_pictures(convert, tmp_path):
    imported = convert("q.gift", f"So? {picture(b'1')} {{T}}")
    again = read_bank(tmp_path / "out/bank.yaml")
    assert (again.bank, again.pictures) == (imported.bank, imported.pictures)


def test_too_many_questions(convert):
    with pytest.raises(InputError, match="limit of 10,000 questions"):
        convert("q.gift", "So? {T}\n\n" * 10_001)


def test_the_command(cli):
    run = cli("import", "bank", GIFT, "-o", "bank.yaml")
    assert run.code == 0
    assert "6 found, 5 imported, 1 skipped" in run.out
    assert 'Skipped no. 6, r3, "Describe a splice.", line 21: an essay' in run.out
    assert cli("import", "bank", GIFT, "-o", "bank.yaml").code == 2
    result = cli("import", "bank", GIFT, "-o", "bank.yaml", "--force", "--json").json
    assert (result["found"], result["imported"], result["skipped"][0]["name"]) == (6, 5, "r3")


def test_a_named_encoding(cli, tmp_path):
    (tmp_path / "q.gift").write_bytes("Узел? {T}".encode("cp1251"))
    assert cli("import", "bank", "q.gift", "-o", "bank.yaml", "--encoding", "cp1251").code == 0
    assert "Узел?" in (tmp_path / "bank.yaml").read_text(encoding="utf-8")


def test_nothing_usable_writes_nothing(cli, tmp_path):
    (tmp_path / "q.gift").write_text("::e1:: Discuss. {}")
    run = cli("import", "bank", "q.gift", "-o", "bank.yaml")
    assert (run.code, "e1" in run.err, (tmp_path / "bank.yaml").exists()) == (2, True, False)
