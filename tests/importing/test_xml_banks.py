import zipfile
from pathlib import Path

import pytest

from cat_cli.api.import_bank import read_bank
from cat_cli.errors import InputError
from tests.importing.keys import PNG, outcomes

FILES = Path(__file__).parent / "files"
MOODLE = (FILES / "questions.xml").read_text(encoding="utf-8")
CHOICES = "".join(
    f'<response_label ident="{x}"><material><mattext>{x}</mattext></material></response_label>' for x in "abc"
)
SINGLE = f"<response_lid><render_choice>{CHOICES}</render_choice></response_lid>"
MULTIPLE = SINGLE.replace("<response_lid>", '<response_lid rcardinality="Multiple">')
TYPED = "<response_str><render_fib/></response_str>"
NUMBER = "<response_num><render_fib/></response_num>"


def equal(*values):
    return "".join(f"<varequal>{value}</varequal>" for value in values)


def rule(test, score=100, action="Set", variable="SCORE"):
    change = f'<setvar action="{action}" varname="{variable}">{score}</setvar>'
    return f"<respcondition><conditionvar>{test}</conditionvar>{change}</respcondition>"


def item(response=SINGLE, rules=None, ident="i", stem="Which?", **fields):
    metadata = "".join(
        f"<qtimetadatafield><fieldlabel>{label}</fieldlabel><fieldentry>{entry}</fieldentry></qtimetadatafield>"
        for label, entry in fields.items()
    )
    return (
        f'<item ident="{ident}"><itemmetadata>{metadata}</itemmetadata><presentation><material>'
        f'<mattext texttype="text/html"><![CDATA[{stem}]]></mattext></material>{response}</presentation>'
        f"<resprocessing>{rules or rule(equal('a'))}</resprocessing></item>"
    )


def qti(*parts):
    return f"<questestinterop>{''.join(parts)}</questestinterop>"


def test_moodle(convert):
    imported = convert("q.xml", MOODLE)
    bank = imported.bank
    assert outcomes(imported) == [
        "Noose|*Bowline",
        "[*Clove|Bowline|*Rolling]",
        "True|*False",
        "a description, with nothing to answer",
        (3, 0.5),
        ["standing"],
    ]
    assert [entry.scored for entry in imported.entries] == [True, True, True, False, True, True]
    assert [(item.id, item.points) for item in bank.items] == [
        ("k1", 3),
        ("007", 1),
        ("Q3", 2),
        ("Q5", 2),
        ("Q6", 2),
    ]
    assert (bank.shuffle, [item.shuffle for item in bank.items[:3]]) == (False, [None, True, None])
    first = bank.items[0]
    assert (first.text, first.alt, first.topic) == ("Which knot is this?", "A loop", "Knots")
    assert first.explanation == "See chapter 2.\nBowline: Yes."
    assert (bank.folder / first.image).read_bytes() == PNG
    assert "bowline" not in first.image
    assert "partial credit now count as wrong in k1." in imported.notes[0]


@pytest.mark.parametrize(
    ("before", "addition", "reason"),
    [
        ('<answer fraction="100"><text>standing', "<usecase>1</usecase>", "letter case"),
        (
            '<answer fraction="100"><text>3',
            "<units><unit/></units><unitgradingtype>1</unitgradingtype>",
            "unit",
        ),
        ("<single>false", "<hidden>1</hidden>", "hidden"),
        ("<single>false", "<defaultgrade>0</defaultgrade>", "no points"),
    ],
)
def test_moodle_settings_that_cannot_be_kept(convert, before, addition, reason):
    skipped = convert("q.xml", MOODLE.replace(before, addition + before)).skipped
    assert [reason in entry.reason for entry in skipped if entry.scored] == [True]


def test_qti(convert):
    imported = convert("q.xml", (FILES / "questions.qti").read_bytes())
    assert outcomes(imported) == ["Clove hitch|*Bowline", (3, 0.5)]
    first = imported.bank.items[0]
    assert (first.id, first.topic, first.points, first.explanation) == ("k1", "Loops", 2, "Bowline: Voilà.")
    assert (imported.bank.title, imported.bank.shuffle) == ("Knots", True)


@pytest.mark.parametrize(
    ("response", "rules", "outcome"),
    [
        (SINGLE, rule(equal("a"), 0) + rule(equal("b"), 50) + rule(equal("c")), "a|b|*c"),
        (SINGLE, rule(f"<not>{equal('b')}</not>", 0) + rule("<other/>"), "a|*b|c"),
        (SINGLE, rule(equal("a"), 1, "Add", "Incorrect") + rule(equal("b"), 1, "Add"), "a|*b|c"),
        (MULTIPLE, rule(f"<and>{equal('a', 'c')}<not>{equal('b')}</not></and>"), "[*a|b|*c]"),
        (
            MULTIPLE,
            rule(equal("a"), -1, "Add") + rule(equal("b"), 1, "Add") + rule(equal("c"), 2, "Add"),
            "[a|*b|*c]",
        ),
        (TYPED, rule(equal("x", "y")) + rule(equal("z"), 50), ["x", "y"]),
        (NUMBER, rule(f"<or>{equal(2)}<and><vargt>1.5</vargt><varlte>2.5</varlte></and></or>"), (2, 0.5)),
    ],
)
def test_qti_keys_come_from_the_scoring_rules(convert, response, rules, outcome):
    assert outcomes(convert("q.xml", qti(item(response, rules)))) == [outcome]


@pytest.mark.parametrize(
    ("response", "rules", "reason"),
    [
        (SINGLE, rule(equal("a", "b")), "more than one"),
        (SINGLE, rule("<other/>"), "more than one"),
        (SINGLE, rule(equal("z")), "no answer earns"),
        (SINGLE, rule(equal("a"), 0), "a person must mark"),
        (SINGLE + SINGLE, None, "several parts"),
        (MULTIPLE, rule(f"<or>{equal('a', 'b')}</or>"), "one right set"),
        (MULTIPLE.replace("Multiple", "Ordered"), None, "ordering"),
        (TYPED, rule("<varsubstring>x</varsubstring>"), "pattern"),
        (TYPED, rule(f"<not>{equal('x')}</not>"), "pattern"),
        (NUMBER, rule("<vargt>3</vargt><varlt>5</varlt>"), "both ends"),
        (NUMBER, rule("<vargte>3</vargte>"), "both ends"),
        (NUMBER, rule("<or><vargte>3</vargte><varlte>5</varlte></or>"), "both ends"),
        (NUMBER, rule(equal(3), 0) + rule("<vargte>1</vargte><varlte>5</varlte>"), "overlaps"),
    ],
)
def test_doubtful_qti_rules_are_skipped(convert, response, rules, reason):
    assert reason in outcomes(convert("q.xml", qti(item(response, rules), item())))[0]


def test_a_canvas_course_with_its_banks(convert):
    def draw(bank):
        return (
            f"<section><selection_ordering><selection><sourcebank_ref>{bank}</sourcebank_ref>"
            "<points_per_item>3</points_per_item></selection></selection_ordering></section>"
        )

    copy = item(ident="c", stem="One?", assessment_question_identifierref="b1", points_possible=2)
    pictured = item(
        ident="b2", stem='Two? <img src="%24IMS-CC-FILEBASE%24/Media/a%20b.png?canvas_download=1">'
    )
    imported = convert(
        "course.imscc",
        {
            "g1/assessment_qti.xml": qti(f"<assessment>{item(stem='A lesser copy')}</assessment>"),
            "g1/assessment_meta.xml": "<quiz><shuffle_answers>true</shuffle_answers></quiz>",
            "non_cc_assessments/g1.xml.qti": qti(
                f"<assessment><section>{copy}{draw('b')}{draw('gone')}</section></assessment>"
            ),
            "non_cc_assessments/b.xml.qti": qti(
                f'<objectbank ident="b" title="Rope">{item(ident="b1", stem="One?")}{pictured}</objectbank>'
            ),
            "web_resources/Media/a b.png": PNG,
        },
    )
    assert [(i.text, i.topic, i.points) for i in imported.bank.items] == [
        ("One?", "Rope", 2),
        ("Two?", "Rope", 3),
    ]
    assert imported.bank.shuffle
    assert list(imported.pictures.values()) == [PNG]
    assert "not in the file (gone)" in imported.notes[1]


def test_a_zip_writes_nothing_under_its_own_names(convert, tmp_path):
    imported = convert("q.zip", {"q.xml": qti(item(stem='<img src="../x.png">')), "../x.png": PNG})
    written = {path.relative_to(tmp_path).as_posix() for path in tmp_path.rglob("*") if path.is_file()}
    assert written == {"q.zip", "out/bank.yaml", f"out/{imported.bank.items[0].image}"}
    assert not (tmp_path.parent / "x.png").exists()


def test_a_zip_takes_no_picture_from_outside_itself(convert, tmp_path):
    (tmp_path / "x.png").write_bytes(PNG)
    imported = convert("q.zip", {"q.xml": qti(item(stem='<img src="x.png">'), item())})
    assert outcomes(imported)[0] == "the package has no picture named 'x.png'"


def test_a_zip_that_unpacks_past_the_limit(convert, monkeypatch):
    monkeypatch.setattr("cat_cli.files.archive.MAX_IMPORT_MEGABYTES", 1)
    with pytest.raises(InputError, match="unpacks past the limit"):
        convert("q.zip", {"q.xml": " " * (2 << 20)})


def test_a_zip_whose_size_cannot_be_bounded(tmp_path):
    with zipfile.ZipFile(tmp_path / "q.zip", "w", zipfile.ZIP_BZIP2) as archive:
        archive.writestr("q.xml", qti(item()))
    with pytest.raises(InputError, match="unusual compression"):
        read_bank(tmp_path / "q.zip")


LAUGHS = "".join(f'<!ENTITY e{n + 1} "{f"&e{n};" * 10}">' for n in range(12))


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("q.xml", '<!DOCTYPE quiz [<!ENTITY e SYSTEM "other.txt">]><quiz>&e;</quiz>', "entities"),
        ("q.xml", f'<!DOCTYPE quiz [<!ENTITY e0 "ha">{LAUGHS}]><quiz a="&e12;">&e12;</quiz>', "entit"),
        ("q.xml", "<quiz>" + "<a>" * 500 + "</a>" * 500 + "</quiz>", "nested past the limit"),
        ("q.xml", "<quiz>\n<question></quiz>", "line 2: not well-formed"),
        ("q.xml", "<html/>", "opens with <html>"),
        ("q.zip", {"a.xml": "<assessmentItem/>"}, "QTI 2"),
        ("q.zip", b"PK\x03\x04 and no more", "not a readable zip"),
    ],
    ids=range(7),
)
def test_refusals(convert, name, content, message):
    with pytest.raises(InputError, match=message):
        convert(name, content)


@pytest.mark.parametrize(
    ("name", "found", "keys"),
    [
        ("moodle_questions.gift.txt", 9, ["A", "AC", None, None, "B", "A", "A"]),
        ("moodle_questions.aiken.txt", 2, ["B", "A"]),
        ("moodle_aiken_errors.txt", 5, ["A", "B"]),
        ("moodle_bank_example.xml", 13, ["A", "B", "B", None, None, None, None, "C", "A"]),
        ("canvas_quiz_qti12.zip", 4, ["A", "A", "AB"]),
        ("canvas_all_types_qti12.xml", 10, ["A", "A", None, "ABC", "A"]),
        ("generic_qti12_images.zip", 3, ["B", "D", "ACDG"]),
        ("made_up_questions.csv", 5, ["B", "B", "AB", "B", "A"]),
    ],
)
def test_other_tools_files(convert, shared, name, found, keys):
    imported = convert(name, (shared / "samples/banks" / name).read_bytes())
    assert len(imported.entries) == found
    assert ["".join(getattr(item.key, "answer", "")) or None for item in imported.bank.items] == keys


def test_nesting_far_past_the_limit_names_the_limit(convert):
    with pytest.raises(InputError, match="limit of 100 levels"):
        convert("q.xml", "<quiz>" + "<a>" * 5000 + "</a>" * 5000 + "</quiz>")
