import csv
import itertools
import shutil
from pathlib import Path

import pytest

from cat_cli.api.load import load_network
from cat_cli.api.sit import start_exam
from cat_cli.exam.record import Skill
from cat_cli.reports.ending import posterior_words
from cat_cli.reports.sitting import standing
from tests.sitting.exams import borderline, sit


def take(files, knows=borderline, stop_after=None, **options):
    sit(sitting := start_exam(*files, **options), knows, stop_after)
    return sitting


def test_a_report_needs_only_the_record(cli, files):
    sitting = take(files, candidate="Ann")
    shutil.rmtree(files[0].parent)
    report = cli("report", sitting.record, "--json").json
    assert (report["verdict"], report["posterior"]) == (sitting.result.verdict, sitting.result.posterior)
    shifts = sorted((abs(a["posterior"] - a["posterior_before"]) for a in report["answers"]), reverse=True)
    assert [abs(a["posterior"] - a["posterior_before"]) for a in report["weighed_most"]] == shifts[:5]
    text = cli("report", sitting.record).out
    for words in ("Ann", report["verdict"].upper(), report["weighed_most"][0]["text"], "Odd", "Even"):
        assert words in text
    assert cli("report", sitting.record, "--verify", "--json").json["matches"] is False


def test_skills_match_enumeration_whichever_way_their_states_are_listed(cli, files):
    sitting = take(files, lambda name: int(name[1:]) % 2 == 0, min_questions=16)
    report = cli("report", sitting.record, "--json").json
    network, weights = load_network(files[0]), {}
    for ready, odd, even in itertools.product((0, 1), repeat=3):
        weight = network.node("Ready").table[ready]
        weight *= network.node("Odd").table[ready, odd] * network.node("Even").table[ready, even]
        for answer in report["answers"]:
            question = network.questions[network.question_index[answer["id"]]]
            right = question.correct[odd if question.parents == ("Odd",) else even]
            weight *= right if answer["correct"] else 1 - right
        weights[ready, odd, even] = weight
    skills = {skill["name"]: skill for skill in report["skills"]}
    for name, axis, strong in (("Ready", 0, 1), ("Odd", 1, 1), ("Even", 2, 0)):
        expected = sum(w for states, w in weights.items() if states[axis] == strong) / sum(weights.values())
        assert skills[name]["strong"] == pytest.approx(expected, abs=1e-12)
    assert (skills["Odd"]["standing"], skills["Even"]["standing"]) == ("weak", "strong")


@pytest.mark.parametrize(
    ("posterior", "asked", "expected"),
    [
        ((0.02, 0.98), 0, "not tested"),
        ((0.4, 0.6), 3, "unclear"),
        ((0.8, 0.2), 3, "probably weak"),
        ((0.03, 0.95, 0.02), 3, "middling"),
        ((0.0, 0.05, 0.5, 0.45), 3, "strong"),
    ],
)
def test_a_standing_claims_no_more_than_is_known(posterior, asked, expected):
    assert standing(Skill("S", tuple("abcd"[: len(posterior)]), posterior, asked, 0)) == expected


def test_a_contrast_is_no_skill(files):
    text = files[0].read_text()
    files[0].write_text(text.replace("- strong\n    - weak", "- minus\n    - plus"))
    assert [skill.name for skill in take(files).result.skills] == ["Ready", "Odd"]


def test_a_near_miss_never_reads_as_the_threshold():
    assert [posterior_words(p, 0.8) for p in (0.7999996, 0.8 - 1e-12, 0.79)] == ["79.999%", "80.0%", "79.0%"]


def test_an_unfinished_exam_has_no_verdict_and_shows_no_marks(cli, files):
    record = take(files, stop_after=3).record
    report = cli("report", record, "--json", "--html", "r.html", "--csv", "r.csv").json
    assert (report["verdict"], report["posterior"], report["questions"], report["answers"]) == (
        None,
        None,
        3,
        [],
    )
    assert "no verdict" in cli("report", record).out


def test_a_cohort_keeps_both_attempts_and_leaves_practice_out(cli, files):
    take(files, lambda _: False, candidate="Ann")
    take(files, lambda _: True, candidate="Ann")
    take(files, stop_after=1, candidate="Bo")
    practice = take(files, candidate="Cy", practice=True)
    report = cli("report", "records", "--json").json
    rows = [(row["candidate"], row["attempt"], row["verdict"]) for row in report["candidates"]]
    assert rows == [("Ann", 1, "fail"), ("Ann", 2, "pass"), ("Bo", 1, None)]
    assert (
        report["summary"].items()
        >= {"passes": 1, "fails": 1, "unfinished": 1, "practice_left_out": 1}.items()
    )
    text = cli("report", *Path("records").iterdir()).out
    assert "Practice records left out: 1" in text
    assert "Cy" not in text
    assert "(practice)" in cli("report", practice.record).out
    assert cli("report", "records", "--verify").out.count(": matches") == 4


@pytest.mark.parametrize("cohort", [True, False])
def test_names_stay_text_in_pages_and_sheets(cli, files, cohort):
    name = '=HYPERLINK("x")<script>'
    sitting = take(files, candidate=name)
    source = "records" if cohort else sitting.record
    assert cli("report", source, "--html", "r.html", "--csv", "r.csv").code == 0
    page = Path("r.html").read_text(encoding="utf-8")
    assert "<script>" not in page
    assert "&lt;script&gt;" in page
    row = next(csv.DictReader(Path("r.csv").read_text(encoding="utf-8-sig").splitlines()))
    assert (row["candidate"], row["verdict"]) == ("'" + name, sitting.result.verdict)
    assert cli("report", source, "--html", "r.html").code == 2
    assert "never replaced" in cli("report", source, "--csv", sitting.record, "--force").err


def test_verify_names_the_line_that_was_edited(cli, files):
    record = take(files, lambda _: False).record
    record.write_text(record.read_text().replace('"correct": false', '"correct": true', 1))
    run = cli("report", record, "--verify")
    assert run.code == 2
    assert "does not match" in run.out
    assert "line 3" in run.err
