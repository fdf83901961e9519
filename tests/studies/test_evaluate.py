import csv

import numpy as np
import pytest

from cat_cli.api.studies import evaluate, simulate
from cat_cli.model.responses import Responses
from cat_cli.model.settings import RULES
from tests.studies import exams
from tests.studies.exams import IDS, POINTS, SHEETS, TEXT, sheet_text, small


@pytest.mark.parametrize("rule", RULES)
def test_every_step_and_ending_matches_enumeration(cli, files, rule):
    results = cli("evaluate", *files, "--steps", "--select", rule, "--json").json["candidates"]
    for sheet, result in zip(SHEETS, results, strict=True):
        answers = {}
        for step in result["steps"]:
            assert not answers or exams.sdp(answers) < 0.9
            answers[step["question"]] = sheet[IDS.index(step["question"])]
            assert step["correct"] is bool(answers[step["question"]])
            assert step["posterior"] == pytest.approx(exams.posterior(answers))
            assert step["verdict"] == ("pass" if exams.posterior(answers) >= 0.7 else "fail")
            assert step["sdp"]["value"] == pytest.approx(exams.sdp(answers))
        assert result["questions"] == len(answers)
        assert result["sdp"]["value"] == pytest.approx(exams.sdp(answers))
        assert result["sdp"]["low"] >= 0.9
        assert (result["posterior"], result["verdict"]) == (step["posterior"], step["verdict"])
        assert result["full_posterior"] == pytest.approx(exams.full_posterior(sheet))
        assert result["score"] == pytest.approx(np.dot(sheet, POINTS) / 8)


def test_the_summary_and_exposure_count_the_candidates(cli, files):
    document = cli("evaluate", *files, "--steps", "--json").json
    results, summary = document["candidates"], document["summary"]
    pairs = [(result["verdict"], result["full_verdict"]) for result in results]
    assert summary["false_passes"] == pairs.count(("pass", "fail")) > 0
    assert summary["false_fails"] == pairs.count(("fail", "pass")) > 0
    assert summary["agreement"] == pytest.approx(np.mean([ours == full for ours, full in pairs]))
    assert summary["mean_questions"] == pytest.approx(np.mean([result["questions"] for result in results]))
    passed = {at for at, result in enumerate(results) if result["verdict"] == "pass"}
    competent = {at for at, sheet in enumerate(SHEETS) if sum(sheet) >= 4}
    assert summary["precision"] == pytest.approx(len(passed & competent) / len(passed))
    assert summary["recall"] == pytest.approx(len(passed & competent) / len(competent))
    asked = [step["question"] for result in results for step in result["steps"]]
    assert document["exposure"] == pytest.approx({name: asked.count(name) / 64 for name in IDS})
    assert document == evaluate(*files, steps=True).to_json()


@pytest.mark.parametrize("rule", ["sdp-gain", "random"])
def test_a_result_is_the_same_alone_and_among_repeated_sheets(rule):
    cohort = simulate(small(), 300)
    together = evaluate(small(), cohort, select=rule)
    for row in (0, 150, 299):
        alone = evaluate(small(), Responses((f"sim{row + 1}",), IDS, cohort.marks[[row]]), select=rule)
        assert (alone.lengths[0], alone.passing[0]) == (together.lengths[row], together.passing[row])
    assert together.exposure.sum() == pytest.approx(together.lengths.mean())


def test_only_a_broken_promise_is_called_a_misfit(cli, files):
    results = evaluate(*files).to_json()["candidates"]
    misled = next(at for at, result in enumerate(results) if result["verdict"] != result["full_verdict"])
    for misses, n, misfit, doubt in ((2, 20, False, False), (1, 8, False, True), (6, 20, True, False)):
        rows = {f"c{at}": SHEETS[misled] if at < misses else [1] * 6 for at in range(n)}
        files[1].write_text(sheet_text(rows))
        out = cli("evaluate", *files).out
        assert ("does not fit these candidates" in out, "could be chance" in out) == (misfit, doubt)
    fitting = simulate(small(), 2000)
    assert not evaluate(small(), fitting, sdp_threshold=0.95).summary.misfit
    cut_off = evaluate(small(), fitting, max_questions=1, sdp_threshold=0.99).summary
    assert cut_off.agreement.high < 0.99
    assert (cut_off.misfit, cut_off.unsettled) == (False, 2000)


def test_incomplete_rows_are_counted_and_left_out_of_agreement(cli, files):
    rows = {"whole": [1] * 6, "part": ["", "", 1, "", "", ""], "absent": [""] * 6}
    files[1].write_text(sheet_text(rows))
    assert "--blank" in cli("evaluate", *files).err
    document = cli("evaluate", *files, "--blank", "unasked", "--steps", "--json").json
    _, part, absent = document["candidates"]
    assert [step["question"] for step in part["steps"]] == ["Q3"]
    assert (part["full_verdict"], part["full_posterior"], part["stop"], part["score"]) == (
        None,
        None,
        "exhausted",
        1,
    )
    assert (absent["questions"], absent["settled"], absent["score"]) == (0, False, None)
    summary = document["summary"]
    assert (summary["candidates"], summary["incomplete"], summary["agreement"], summary["precision"]) == (
        3,
        2,
        1,
        None,
    )
    assert (
        "Incomplete rows: 2 of 3" in cli("evaluate", *files, "--blank", "unasked", "--html", "page.html").out
    )


def test_unmatched_columns_and_questions_are_named(cli, files):
    files[1].write_text(sheet_text({"a": [1] * 6}, (*IDS[:5], "Q66")))
    run = cli("evaluate", *files, "--json", "--html", "page.html")
    assert "Q66" in run.err
    assert "unasked: Q6" in run.err
    assert run.json["summary"]["agreement"] is None


def test_an_impossible_row_names_its_candidate_and_question(cli, files):
    files[0].write_text(TEXT.replace("[0.4, 0.95]", "[1, 1]"))
    files[1].write_text(sheet_text({"ann": [1] * 6, "bo": [1, 1, 1, 1, 0, 1]}))
    run = cli("evaluate", *files)
    assert run.code == 2
    assert "candidate bo" in run.err
    assert "Q5" in run.err


def test_options_override_the_exam_block(cli, files):
    options = "--min-questions", 2, "--max-questions", 3, "--sdp-threshold", 0.95
    results = cli("evaluate", *files, *options, "--json").json["candidates"]
    assert {result["questions"] for result in results} == {2, 3}
    assert all(result["settled"] == (result["sdp"]["low"] >= 0.95) for result in results)
    assert {result["stop"] for result in results if not result["settled"]} == {"max_questions"}
    first, again, other = (
        cli("evaluate", *files, "--select", "random", "--seed", seed).out for seed in (1, 1, 2)
    )
    assert first == again != other


def test_the_csv_holds_everyone_and_no_formula(cli, files, tmp_path):
    files[1].write_text(sheet_text({"=1+1": [1] * 6, "[red]x": [0] * 6}))
    run = cli("evaluate", *files, "--csv", "out.csv")
    rows = list(csv.DictReader((tmp_path / "out.csv").read_text().splitlines()))
    assert [(row["id"], row["verdict"], row["score"]) for row in rows] == [
        ("'=1+1", "pass", "1.0"),
        ("[red]x", "fail", "0.0"),
    ]
    assert "[red]x" in run.out


def test_no_file_is_written_unless_all_can_be(cli, files, tmp_path):
    (tmp_path / "kept.csv").write_text("kept")
    assert cli("evaluate", *files, "--html", "new.html", "--csv", "kept.csv").code == 2
    assert cli("evaluate", *files, "--html", "new.html", "--csv", "./new.html").code == 2
    assert (tmp_path / "kept.csv").read_text() == "kept"
    assert not (tmp_path / "new.html").exists()


def test_a_large_cohort_gets_a_short_table(cli, files, tmp_path):
    cli("simulate", files[0], "--candidates", 30_000, "-o", "many.csv")
    run = cli("evaluate", files[0], "many.csv", "--html", "page.html", "--csv", "out.csv")
    assert "100 of 30,000 are shown" in run.out
    assert (tmp_path / "page.html").stat().st_size < 200_000
    assert len((tmp_path / "out.csv").read_text().splitlines()) == 30_001


def test_no_files_means_the_example_and_one_is_refused(cli, files):
    run = cli("evaluate", "--json")
    assert "clinic example" in run.err
    assert run.json["summary"]["candidates"] == 22
    assert cli("evaluate", files[0]).code == 2


def test_the_networks_points_govern_and_a_difference_is_named(cli, files):
    files[1].write_text(sheet_text({"POINTS": [3, 2, 1, 1, 1, 1], "a": [1, 1, 0, 0, 0, 0]}))
    run = cli("evaluate", *files, "--json")
    assert run.err.count("other points to Q2;") == 1
    assert run.json["candidates"][0]["score"] == 4 / 8


def test_a_key_marks_raw_answers_in_any_encoding(cli, files, tmp_path):
    (tmp_path / "key.csv").write_text("question,answer\n" + "".join(f"{name},B\n" for name in IDS))
    files[1].write_text(sheet_text({"Иван": "BBBBBA", "Ольга": "ACBDAA"}), encoding="cp1251")
    results = cli("evaluate", *files, "--bank", "key.csv", "--encoding", "cp1251", "--json").json[
        "candidates"
    ]
    assert [(result["id"], result["score"]) for result in results] == [("Иван", 7 / 8), ("Ольга", 1 / 8)]


def test_the_examiners_controls_hold_in_a_replay():
    network = small(TEXT.replace("exam: {", "exam: {required: [Q3], choose_among: 3, "))
    controlled, free = (evaluate(exam, simulate(small(), 300)).exposure for exam in (network, small()))
    assert controlled[2] == 1 > free[2]
    assert np.delete(controlled, 2).max() < 1 == free.max()
